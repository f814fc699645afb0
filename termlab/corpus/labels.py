"""Labels as typed, to classes."""

import re
import unicodedata
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from termlab.corpus import limits
from termlab.corpus.model import Note


def number_classes(labels: pd.Index, name: str) -> tuple[tuple[str, ...], NDArray[np.intp]]:
    """The sorted classes, and each label's position among them."""
    positions, classes = pd.factorize(labels, sort=True)
    limits.check_classes(len(classes), name)
    return tuple(classes), positions


def merge_spellings(
    labels: pd.Index, is_test: NDArray[np.bool_], name: str
) -> tuple[pd.Index, tuple[Note, ...]]:
    """Labels that differ only in case, spacing or a final ".0" take their commonest spelling."""
    codes, found = pd.factorize(labels)
    spellings = found.tolist()
    groups = defaultdict(list)
    for code, spelling in enumerate(spellings):
        groups[_key(spelling)].append(code)
    limits.check_classes(len(groups), name)
    if len(groups) == len(spellings):
        return labels, ()
    # Test rows choose a spelling only for a class that no training row has.
    in_training, in_test = Counter(codes[~is_test].tolist()), Counter(codes[is_test].tolist())
    notes = []
    for group in groups.values():
        if len(group) > 1:
            counts = in_training if any(code in in_training for code in group) else in_test
            kept = spellings[min(group, key=lambda code: (-counts[code], spellings[code]))]
            others = tuple(f"“{spellings[code]}”" for code in group if spellings[code] != kept)
            notes.append(Note(f"Label spellings merged into “{kept}”", others))
            for code in group:
                spellings[code] = kept
    return pd.Index(spellings, dtype="str").take(codes), tuple(notes)


def _key(label: str) -> str:
    folded = unicodedata.normalize("NFKC", label).casefold()
    visible = re.sub("[\u200b\u200e\u200f\u2060\ufeff]", "", folded)
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", " ".join(visible.split()))
