"""Dropping terms that are too rare or too common in the training documents."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from termlab.recipe import Pruning


@dataclass(frozen=True, eq=False)
class Frequencies:
    """For each term, how many documents hold it and how often it occurs."""

    documents: NDArray[np.int64]
    occurrences: NDArray[np.int64]


def frequencies(counts: csr_array) -> Frequencies:
    documents = np.bincount(counts.indices, minlength=counts.shape[1])
    return Frequencies(documents, counts.sum(axis=0, dtype=np.int64))


def kept_terms(found: Frequencies, pruning: Pruning) -> NDArray[np.bool_]:
    return (
        (found.documents >= pruning.min_documents)
        & (found.documents <= (pruning.max_documents or np.inf))
        & (found.occurrences >= pruning.min_occurrences)
        & (found.occurrences <= (pruning.max_occurrences or np.inf))
    )


def emptied_documents(counts: csr_array, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The documents that had terms and keep none."""
    return (np.diff(counts.indptr) > 0) & (counts @ kept.astype(counts.dtype) == 0)
