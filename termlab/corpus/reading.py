"""Files in, a corpus out."""

import csv
import gzip
import io
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from termlab.corpus.model import Corpus
from termlab.home import HOME


def corpus_from_texts(
    texts: Iterable[str],
    labels: Iterable[object] | None = None,
    *,
    is_test: Iterable[bool] | None = None,
    name: str = "Corpus",
) -> Corpus:
    index = pd.Index(list(texts), dtype="str")
    places = pd.Index([f"document {row + 1}" for row in range(len(index))], dtype="str")
    codes, classes = np.zeros(len(index), np.intp), ()
    if labels is not None:
        codes, names = pd.factorize(pd.Index([str(label) for label in labels]), sort=True)
        classes = tuple(names)
    split = np.zeros(len(index), bool) if is_test is None else np.array(list(is_test), bool)
    return Corpus(name, index, places, classes, codes, split)


def read_corpus(source: str | Path, test: str | Path | None = None) -> Corpus:
    training = _pairs(source)
    pairs = training + (_pairs(test) if test else [])
    return corpus_from_texts(
        [text for _, text in pairs],
        [label for label, _ in pairs],
        is_test=np.arange(len(pairs)) >= len(training),
        name=Path(source).stem,
    )


def _pairs(source: str | Path) -> list[list[str]]:
    path = Path(source) if Path(source).exists() else HOME / "sample_data" / f"{source}.csv"
    content = path.read_bytes()
    text = (gzip.decompress(content) if path.suffix == ".gz" else content).decode()
    if path.suffix == ".csv":
        return list(csv.reader(io.StringIO(text)))[1:]
    lines = text.split("\n")[3 if ".tab" in path.suffixes else 0 :]
    return [line.split("\t" if "\t" in lines[1] else ":", 1) for line in lines if line]
