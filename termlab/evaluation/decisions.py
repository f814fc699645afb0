"""Why one document went to one class: its terms, and its neighbours' votes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from termlab.evaluation.classifiers import (
    Linear,
    cosine_neighbours,
    fit_linear,
    knn_predictions,
    votes_of,
)
from termlab.evaluation.comparison import Comparison, Result
from termlab.evaluation.splits import Rows
from termlab.recipe import Classifying
from termlab.text.counting import TermCounts
from termlab.weighting.training import Training, features_of, learn, project, weigh_training
from termlab.weighting.variants import resolve
from termlab.weighting.weights import Weighting, unit_length, weigh


@dataclass(frozen=True, eq=False)
class Model:
    """The model behind one fold of a result, fitted again; fitting repeats exactly."""

    rows: Rows
    training: Training
    weighting: Weighting
    settings: Classifying
    fitted: Linear | csr_array  # KNN keeps the training vectors


@dataclass(frozen=True, eq=False)
class Decision:
    predicted: int
    rival: int  # the true class if the prediction is wrong, else the runner-up
    scores: dict[int, float]  # by class: the decision value or the votes
    terms: pd.DataFrame  # term, count, weight, pull (above 0: towards `predicted`, from `rival`)
    unknown: list[str]
    head_start: float = 0.0  # a linear model's offsets; with the pulls they add up to the margin
    neighbours: pd.DataFrame | None = None  # row, label, similarity, vote


def refit(comparison: Comparison, counts: TermCounts, result: Result, fold: int) -> Model:
    recipe, rows = comparison.recipe, comparison.splits.folds[fold].training
    training = learn(counts.of_rows(rows), comparison.corpus.labels[rows], recipe)
    scheme, settings = resolve(result.scheme, recipe.formulas), result.settings[fold]
    weighting, fitted = weigh_training(training, scheme, recipe.own_class)
    if result.classifier != "knn":
        fitted = fit_linear(result.classifier, fitted, training.labels, settings)
    return Model(rows, training, weighting, settings, fitted)


def decide(model: Model, document: TermCounts, label: int | None = None) -> Decision:
    """Classify one document. Its `label` only picks the class to contrast the answer with."""
    training, fitted = model.training, model.fitted
    classes = training.classes
    vector = weigh(model.weighting, project(training, document))
    neighbours, offsets = None, np.zeros(len(classes))
    if isinstance(fitted, Linear):
        scores, vector, offsets = fitted.scores(vector)[0], fitted.inputs(vector), fitted.offsets
        predicted, by_class = int(scores.argmax()), fitted.weights[:, vector.indices]
    else:
        k = model.settings.k or 1
        found = cosine_neighbours(vector, fitted, k, model.weighting.scheme.norm)
        predicted = int(knn_predictions(found, training.labels, model.settings, (k,))[0, 0])
        used = found.rows[0] >= 0
        rows, votes = found.rows[0, used], votes_of(found, model.settings)[0, used]
        labels, vector = training.labels[rows], unit_length(vector)
        scores = np.bincount(labels, votes, len(classes))
        # Summed similarities are linear in the document too, with the neighbours as weights.
        by_class = np.zeros((len(classes), vector.nnz))
        if len(rows):
            np.add.at(by_class, labels, unit_length(fitted[rows])[:, vector.indices].toarray())
        similarities = found.similarities[0, used]
        neighbours = pd.DataFrame(
            {"row": model.rows[rows], "label": classes[labels], "similarity": similarities}
        ).assign(vote=votes)
    others = [each for each in np.argsort(-scores, kind="stable") if each != predicted]
    rival = next((each for each in others if classes[each] == label), [*others, predicted][0])
    pulls = vector.data * (by_class[predicted] - by_class[rival])
    terms, unknown = _by_term(training, document, vector, pulls)
    return Decision(
        int(classes[predicted]),
        int(classes[rival]),
        dict(zip(classes.tolist(), scores.tolist(), strict=True)),
        terms,
        unknown,
        float(offsets[predicted] - offsets[rival]),
        neighbours,
    )


def _by_term(
    training: Training, document: TermCounts, vector: csr_array, pulls: np.ndarray
) -> tuple[pd.DataFrame, list[str]]:
    """Hand each feature's weight and pull to its terms; those in one bucket share by count."""
    names, counts = document.terms[document.matrix.indices], document.matrix.data
    features, signs = features_of(training, names)
    signed = pd.Series(counts * signs)
    total = signed.groupby(features).transform("sum")
    part = (signed / total.where(total != 0)).fillna(0).to_numpy()
    by_feature = pd.DataFrame({"weight": vector.data, "pull": pulls}, vector.indices)
    table = by_feature.reindex(features, fill_value=0.0).mul(part, axis=0).reset_index(drop=True)
    table = table.assign(term=names, count=counts)[["term", "count", "weight", "pull"]]
    known = features >= 0
    return table[known].sort_values("pull", key=abs, ascending=False), names[~known].tolist()
