"""The hashing trick (Weinberger et al. 2009), with scikit-learn's hash function."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from termlab.recipe import Hashing
from termlab.text.counting import TermCounts


@dataclass(frozen=True, eq=False)
class Buckets:
    """For each term, the bucket it falls in and the sign it is added with."""

    bucket: NDArray[np.int32]
    sign: NDArray[np.int32]


def assign_buckets(terms: pd.Index, hashing: Hashing) -> Buckets:
    from sklearn.feature_extraction import FeatureHasher

    if terms.empty:
        return Buckets(np.zeros(0, np.int32), np.zeros(0, np.int32))
    hasher = FeatureHasher(hashing.buckets, input_type="string", alternate_sign=hashing.signed)
    one_a_row = hasher.transform(zip(terms.tolist()))
    return Buckets(one_a_row.indices, one_a_row.data.astype(np.int32))


def move_columns(
    counts: csr_array, targets: NDArray[np.integer], signs: NDArray[np.integer] | int, width: int
) -> csr_array:
    """Add each column, times its sign, to its target column. A target of -1 drops it."""
    moves = targets >= 0
    starts = np.concatenate([[0], moves.cumsum()]).astype(np.int32)
    entries = np.broadcast_to(signs, moves.shape)[moves].astype(np.int32)
    mapping = csr_array((entries, targets[moves].astype(np.int32), starts), (len(moves), width))
    # The product stores no zeros, so terms that cancel leave nothing behind.
    moved = counts @ mapping
    moved.sort_indices()
    return moved


def hash_counts(counts: TermCounts, hashing: Hashing) -> csr_array:
    """Documents × buckets; equal to `HashingVectorizer(norm=None)` on the same terms."""
    buckets = assign_buckets(counts.terms, hashing)
    return move_columns(counts.matrix, buckets.bucket, buckets.sign, hashing.buckets)


def expected_sharing(terms: int, buckets: int) -> float:
    """The share of terms that a uniformly random hash leaves in a bucket with another term."""
    return 1 - (1 - 1 / buckets) ** max(terms - 1, 0)


def observed_sharing(buckets: NDArray[np.int32]) -> float:
    _, load = np.unique(buckets, return_counts=True)
    return float(load[load > 1].sum() / max(1, load.sum()))


def model_bytes(classes: int, features: int, vocabulary: pd.Index | None = None) -> int:
    """A linear model's weights and term factors, plus the vocabulary if it needs one."""
    return 8 * (classes + 1) * features + (0 if vocabulary is None else vocabulary.nbytes)


def inner_product_errors(
    counts: TermCounts, hashing: Hashing, functions: int = 20, pairs: int = 50
) -> NDArray[np.float64]:
    """Hashed minus true inner product, for seeded random pairs of unit-length documents.

    Signs remove the bias on average over hash functions, so each batch of pairs gets its own.
    """
    from sklearn.preprocessing import normalize

    documents, random, errors = counts.matrix.shape[0], np.random.default_rng(0), []
    for salt in range(functions):
        first = random.integers(documents, size=pairs)
        second = (first + random.integers(1, max(2, documents), size=pairs)) % documents
        unit = normalize(counts.matrix[np.concatenate([first, second])])
        used = np.unique(unit.indices)
        hashed = hash_counts(TermCounts(unit[:, used], counts.terms[used] + f"#{salt}"), hashing)
        true, estimate = ((both[:pairs] * both[pairs:]).sum(axis=1) for both in (unit, hashed))
        errors.append(estimate - true)
    return np.concatenate(errors)
