"""What a comparison shows once chance is allowed for, as a table and in plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from termlab.errors import TermLabError
from termlab.evaluation.classifiers import CLASSIFIERS
from termlab.evaluation.comparison import Comparison, Result
from termlab.evaluation.metrics import METRICS
from termlab.evaluation.significance import ALPHA, holm, uncertainty

NAMED_RIVALS = 5


@dataclass(frozen=True, eq=False)
class Verdict:
    sentences: tuple[str, ...]  # one a classifier, the best classifier first
    winners: dict[str, str]  # by classifier, the scheme that beats all others, if one does
    table: pd.DataFrame  # scheme, classifier, score, low, high, gap, p; the majority row last
    metric: str
    baseline: str
    method: str


def judge(comparison: Comparison, metric: str = "micro_f1", baseline: str | None = None) -> Verdict:
    """Gaps and p-values are against `baseline`: by default tf.idf, or else the first scheme."""
    schemes = [result.scheme for result in comparison.results]
    baseline = baseline or ("tf.idf" if "tf.idf" in schemes else schemes[0])
    if metric not in METRICS or baseline not in schemes:
        raise TermLabError("Judge by micro_f1 or macro_f1, against one of the schemes that ran.")
    results = [*comparison.results, comparison.majority]
    majority = len(results) - 1
    found = uncertainty(comparison, results, metric)
    table = pd.DataFrame(
        {
            "scheme": [result.scheme for result in results],
            "classifier": [result.classifier for result in results],
            "score": (scores := np.array([getattr(result, metric) for result in results])),
            "low": found.low,
            "high": found.high,
        }
    )
    ranked = np.argsort(-scores[:majority], kind="stable")
    groups = {
        classifier: [row for row in ranked if results[row].classifier == classifier]
        for classifier in dict.fromkeys(results[row].classifier for row in ranked)
    }

    def corrected(pairs: list[tuple[int, int]]) -> dict[tuple[int, int], float]:
        return dict(zip(pairs, holm(np.array([found.p[pair] for pair in pairs])), strict=True))

    bases = {r.classifier: row for row, r in enumerate(results) if r.scheme == baseline}
    tested = [(row, bases[results[row].classifier]) for row in ranked if row not in bases.values()]
    gaps, p_values = np.full((2, len(results)), np.nan)
    for (row, base), p in corrected(tested).items():
        gaps[row], p_values[row] = scores[row] - scores[base], p

    # The leader is picked after seeing the scores, so every pair counts as a test made.
    every_pair = corrected(
        [
            (row, other)
            for rows in groups.values()
            for place, row in enumerate(rows)
            for other in [*rows[place + 1 :], majority]
        ]
    )
    sentences, winners = [], {}
    for classifier, (leader, *others) in groups.items():
        close = [results[row].scheme for row in others if every_pair[leader, row] >= ALPHA]
        learned = scores[leader] > scores[majority] and every_pair[leader, majority] < ALPHA
        sentences.append(_sentence(results[leader], metric, learned, close, len(others)))
        if learned and others and not close:
            winners[classifier] = results[leader].scheme
    table = table.assign(gap=gaps, p=p_values)
    return Verdict(tuple(sentences), winners, table, metric, baseline, found.method)


def _sentence(leader: Result, metric: str, learned: bool, close: list[str], rivals: int) -> str:
    opening = f"With {CLASSIFIERS[leader.classifier]},"
    score = f"{100 * getattr(leader, metric):.2f}% m{METRICS[metric][1:]}"
    if not learned:
        return f"{opening} no scheme is clearly better than always guessing the largest class."
    if not rivals:
        return f"{opening} {leader.scheme} scores {score}."
    if not close:
        return f"{opening} {leader.scheme} wins with {score}, clearly ahead of every other scheme."
    verb = "is" if len(close) == 1 else "are"
    doubt = f"{_listed(close)} {verb} too close to call"
    return f"{opening} {leader.scheme} leads at {score}, but {doubt}."


def _listed(names: Sequence[str]) -> str:
    if len(names) > NAMED_RIVALS + 1:
        names = [*names[:NAMED_RIVALS], f"{len(names) - NAMED_RIVALS} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def cautions(comparison: Comparison) -> list[str]:
    """Facts about the run that a reader of its scores should know."""
    corpus, folds, k = comparison.corpus, comparison.splits.folds, comparison.recipe.classifying.k
    notes = []
    smallest = min(len(fold.training) for fold in folds)
    if "knn" in comparison.recipe.classifiers and k and k > smallest:
        notes.append(
            f"k = {k} is more than the {smallest} training documents, so all of them vote."
        )
    untrained = {
        corpus.classes[label]
        for fold in folds
        for label in np.setdiff1d(corpus.labels[fold.test], corpus.labels[fold.training])
    }
    if untrained:
        notes.append(
            f"Tested without any training document, and so counted as wrong: "
            f"{_listed(sorted(untrained))}. Add documents or leave such classes out."
        )
    if stalled := [result.scheme for result in comparison.results if not result.converged]:
        notes.append(
            f"The SVM had not converged after 1,000 passes for {_listed(stalled)}. "
            "Lower C, or scale the vectors to unit length."
        )
    return notes


def score_table(comparison: Comparison, verdict: Verdict) -> pd.DataFrame:
    """The results for reading, in percent: best classifier first, and its best scheme first."""
    results, judged = [*comparison.results, comparison.majority], verdict.table
    table = pd.DataFrame(
        {
            "Scheme": judged.scheme.replace("", "none"),
            "Classifier": judged.classifier.map(CLASSIFIERS | {"majority": "Largest class"}),
            "Micro-F1": [100 * result.micro_f1 for result in results],
            "Macro-F1": [100 * result.macro_f1 for result in results],
            "95% interval": [
                f"{100 * low:.1f}–{100 * high:.1f}"
                for low, high in zip(judged.low, judged.high, strict=True)
            ],
            f"Gap to {verdict.baseline}": 100 * judged.gap,
            "p": ["" if np.isnan(p) else "<0.001" if p < 0.001 else f"{p:.3f}" for p in judged.p],
        }
    )
    best = judged.groupby("classifier").score.transform("max")
    last = judged.classifier == "majority"
    return table.iloc[np.lexsort((-judged.score, table.Classifier.to_numpy(str), -best, last))]
