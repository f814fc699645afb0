"""A corpus as the rest of TermLab sees it, whatever file it came from."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


@dataclass(frozen=True)
class Note:
    """One line of a corpus's receipt: what happened, and to which rows or files."""

    message: str
    places: tuple[str, ...] = ()
    left_out: bool = False
    is_finding: bool = False  # about the documents as they now are, so renewed by an edit

    def __str__(self) -> str:
        return self.summary(20)

    def summary(self, places: int) -> str:
        shown = ", ".join(self.places[:places])
        more = f" and {len(self.places) - places:,} more" if len(self.places) > places else ""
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
        # Names and notes count too: a cached result must not show one user another's file names.
        described = (self.name, self.classes, self.notes, self.credit)
        content = hashlib.sha256(repr(described).encode())
        content.update(self.labels.tobytes() + self.is_test.tobytes())
        for strings in (self.texts, self.places):
            for block in _bytes_of(strings):
                content.update(block)
        return content.hexdigest()

    @cached_property
    def text_groups(self) -> NDArray[np.intp]:
        """A number for each document, shared by texts that differ only in case or spacing."""
        # Most texts are told apart by their first words; only the rest are read to the end.
        prints = np.array([_fingerprint(text.split(None, 16)[:16]) for text in _each(self.texts)])
        alike = pd.Index(prints).duplicated(keep=False)
        prints[alike] = [_fingerprint(text.split()) for text in _each(self.texts[alike])]
        return pd.factorize(prints)[0]

    def described(self, **changes: Any) -> "Corpus":
        """The same documents with another name, credit or notes, keeping work already done."""
        twin = replace(self, **changes)
        if "text_groups" in vars(self) and twin.texts is self.texts:
            vars(twin)["text_groups"] = self.text_groups
        return twin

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


def _fingerprint(words: list[str]) -> int:
    return hash(" ".join(words).lower())


def _each(strings: pd.Index) -> Iterator[str]:
    for start in range(0, len(strings), 5_000):
        yield from strings[start : start + 5_000].tolist()


def _bytes_of(strings: pd.Index) -> Iterator[bytes | memoryview]:
    """The strings' lengths and then their bytes, uncopied, however Arrow has chunked them."""
    column = pa.chunked_array(pa.array(strings, pa.large_string()))
    yield pc.binary_length(column).to_numpy().tobytes()
    for chunk in column.chunks:
        _, offsets, data = chunk.buffers()
        if len(chunk) and data is not None:
            ends = np.frombuffer(offsets, np.int64)
            yield memoryview(data)[ends[chunk.offset] : ends[chunk.offset + len(chunk)]]
