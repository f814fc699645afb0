"""A corpus as the rest of TermLab sees it, whatever file it came from."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray


@dataclass(frozen=True)
class Note:
    """One line of a corpus's receipt: what happened, and to which rows or files."""

    message: str
    places: tuple[str, ...] = ()
    left_out: bool = False

    def __str__(self) -> str:
        shown = ", ".join(self.places[:20])
        more = f" and {len(self.places) - 20:,} more" if len(self.places) > 20 else ""
        return f"{self.message}: {shown}{more}" if shown else self.message


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents in the order they were read. Equal content makes equal corpora."""

    name: str
    texts: pd.Index  # Arrow-backed strings
    places: pd.Index  # where each document stood: "line 4", "food/1.txt"
    classes: tuple[str, ...]  # sorted; empty for a corpus without labels
    labels: NDArray[np.intp]  # positions in `classes`; all 0 without labels
    is_test: NDArray[np.bool_]  # all False unless the files gave a split
    notes: tuple[Note, ...] = ()
    credit: str = ""

    def __len__(self) -> int:
        return len(self.texts)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Corpus) and self.digest == other.digest

    @cached_property
    def digest(self) -> str:
        # Names count too: a cached result must not show one user another's file name.
        content = hashlib.sha256(repr((self.name, self.classes)).encode())
        content.update(self.labels.tobytes() + self.is_test.tobytes())
        for strings in (self.texts, self.places):
            for string in strings.tolist():
                content.update(string.encode() + b"\xff")
        return content.hexdigest()

    @cached_property
    def text_groups(self) -> NDArray[np.intp]:
        """A number for each document, shared by texts that differ only in case or spacing."""
        fingerprints = [hash(tuple(text.lower().split())) for text in self.texts.tolist()]
        return pd.factorize(np.array(fingerprints))[0]

    @property
    def has_split(self) -> bool:
        return bool(self.is_test.any())

    @property
    def training_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(~self.is_test)

    @property
    def class_sizes(self) -> dict[str, int]:
        sizes = np.bincount(self.labels, minlength=len(self.classes))
        return {name: int(sizes[label]) for label, name in enumerate(self.classes)}
