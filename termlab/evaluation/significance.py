"""95% intervals and paired tests, each suited to how the documents were split.

One split, micro-F1: Wilson's interval and McNemar's exact test.
One split, macro-F1: the jackknife over test documents, with a paired t-test.
Folds: the corrected resampled t-test of Nadeau and Bengio 2003, since folds share training data.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from termlab.evaluation.comparison import Comparison, Result
from termlab.evaluation.metrics import share, tally
from termlab.weighting.formula import Values

ALPHA = 0.05


@dataclass(frozen=True, eq=False)
class Uncertainty:
    low: Values  # by result
    high: Values
    p: Values  # results × results, uncorrected
    method: str


def uncertainty(comparison: Comparison, results: Sequence[Result], metric: str) -> Uncertainty:
    truth, folds = comparison.truth, comparison.splits.folds
    scores = np.array([getattr(result, metric) for result in results])
    if len(folds) > 1:
        parts = [np.flatnonzero(comparison.splits.fold_numbers == n) for n in range(len(folds))]
        by_fold = [
            [getattr(tally(truth[part], result.predicted[part]), metric) for part in parts]
            for result in results
        ]
        overlap = len(truth) / sum(len(fold.training) for fold in folds)
        method = "corrected resampled t-test over the folds"
        return _by_t(scores, np.array(by_fold), 1 / len(folds) + overlap, method)
    if metric == "micro_f1":
        return _by_counts(np.array([result.predicted == truth for result in results]))
    samples = np.array([macro_pseudovalues(truth, result.predicted) for result in results])
    return _by_t(scores, samples, 1 / len(truth), "jackknife t-test over the test documents")


def _by_counts(right: NDArray[np.bool_]) -> Uncertainty:
    documents = right.shape[1]
    low, high = np.transpose(
        [stats.binomtest(n, documents).proportion_ci(1 - ALPHA, "wilson") for n in right.sum(1)]
    )
    only_first = right.astype(np.float64) @ ~right.T
    fewer, disputed = np.minimum(only_first, only_first.T), only_first + only_first.T
    p = np.minimum(1, 2 * stats.binom.cdf(fewer, disputed, 0.5))
    return Uncertainty(low, high, p, "exact McNemar test")


def _by_t(scores: Values, samples: Values, variance_factor: float, method: str) -> Uncertainty:
    freedom = samples.shape[1] - 1
    if freedom == 0:
        return Uncertainty(0 * scores, 0 * scores + 1, np.ones((len(scores),) * 2), method)
    margin = stats.t.ppf(1 - ALPHA / 2, freedom) * samples.std(1, ddof=1) * variance_factor**0.5
    p = np.ones((len(scores), len(scores)))
    for row, sample in enumerate(samples):
        gaps = sample - samples
        error = np.maximum(gaps.std(1, ddof=1) * variance_factor**0.5, 1e-9)
        p[row] = 2 * stats.t.sf(np.abs(gaps.mean(1)) / error, freedom)
    return Uncertainty(np.maximum(scores - margin, 0), np.minimum(scores + margin, 1), p, method)


def macro_pseudovalues(truth: NDArray, predicted: NDArray) -> Values:
    """Each document's pull on macro-F1, from the score with that document left out."""
    counted = tally(truth, predicted)
    right, size, f1 = counted.right, counted.actual + counted.predicted, counted.f1
    # Leaving a document out changes the F1 of its true and its predicted class, and no other.
    without_a_hit = np.where(size > 2, share(2 * right - 2, size - 2), f1) - f1
    without_a_miss = share(2 * right, size - 1) - f1
    change = np.where(
        truth == predicted, without_a_hit[truth], without_a_miss[truth] + without_a_miss[predicted]
    )
    pull = -(len(truth) - 1) * change / counted.occurs.sum()
    return counted.macro_f1 + pull - pull.mean()


def holm(p: Values) -> Values:
    """Holm's step-down correction for making all these tests at once."""
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)
