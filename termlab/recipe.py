"""Every setting that steers a result, as one hashable value with a versioned JSON form."""

import json
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, model_validator
from pydantic.dataclasses import dataclass

from termlab.errors import TermLabError

RECIPE_VERSION = 1
PAPER_SCHEMES = (
    *("tf", "tf.idf", "tf.chi", "tf.ig", "tf.eccd", "tf.rf"),
    *("iqf.qf.icf", "dc", "bdc", "tf.dc", "tf.bdc"),
)

STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)
Count = Annotated[int, Field(ge=1, le=10**9)]
GramLength = Annotated[int, Field(ge=1, le=5)]
Classifier = Literal["svm", "knn", "bayes", "centroid"]


@dataclass(frozen=True, config=STRICT)
class Tokenising:
    """How a text becomes terms. The defaults drop nothing."""

    unit: Literal["words", "segmented", "characters"] = "words"
    stop_lists: tuple[str, ...] = ()  # language codes, such as "en" and "zh"
    own_stop_words: tuple[str, ...] = ()
    stem: str | None = None  # a Snowball language, such as "english"
    min_length: Annotated[int, Field(ge=1, le=20)] = 1
    ngrams: tuple[GramLength, GramLength] = (1, 1)

    @model_validator(mode="after")
    def _shortest_first(self) -> Self:
        if self.ngrams[0] > self.ngrams[1]:
            raise ValueError("give the shorter n-gram length first")
        return self

    @property
    def segments_chinese(self) -> bool:
        return self.unit == "words"


@dataclass(frozen=True, config=STRICT)
class Pruning:
    """Inclusive limits on a term's training documents and training occurrences."""

    min_documents: Count = 1
    max_documents: Count | None = None
    min_occurrences: Count = 1
    max_occurrences: Count | None = None


@dataclass(frozen=True, config=STRICT)
class Selection:
    """Keep the `size` terms that a score or scheme ranks highest."""

    score: str = "W"
    size: Count = 500


@dataclass(frozen=True, config=STRICT)
class Hashing:
    buckets: Annotated[int, Field(ge=1, le=2**22)] = 4096
    signed: bool = True


@dataclass(frozen=True, config=STRICT)
class Splitting:
    """`auto` takes the given split; failing that, folds for a small corpus, else a holdout."""

    method: Literal["auto", "given", "holdout", "folds"] = "auto"
    test_share: Annotated[float, Field(gt=0, lt=1)] = 1 / 3
    folds: Annotated[int, Field(ge=2, le=20)] = 5
    repeats: Annotated[int, Field(ge=1, le=10)] = 3
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0


@dataclass(frozen=True, config=STRICT)
class Classifying:
    """A `k` or `C` of None is chosen by 3 × 3-fold cross-validation inside the training data."""

    k: Annotated[int, Field(ge=1, le=1000)] | None = 10
    votes: Literal["similarity", "uniform"] = "similarity"
    C: Annotated[float, Field(ge=0.0001, le=10_000)] | None = 1.0
    balanced: bool = False


@dataclass(frozen=True, config=STRICT)
class Recipe:
    """All that a comparison needs besides its corpus.

    >>> Recipe(schemes=["tf.idf", "tf.rf:local=sqrt"], pruning=Pruning(min_documents=2)).schemes
    ('tf.idf', 'tf.rf:local=sqrt')
    """

    schemes: tuple[str, ...] = PAPER_SCHEMES
    formulas: tuple[tuple[str, str], ...] = ()  # (name, term factor) of the user's own schemes
    classifiers: tuple[Classifier, ...] = ("svm", "knn")
    tokenising: Tokenising = Tokenising()
    pruning: Pruning = Pruning()
    selection: Selection | None = None
    hashing: Hashing | None = None
    own_class: bool = False  # weight a *training* document by its own class's factors
    splitting: Splitting = Splitting()
    classifying: Classifying = Classifying()

    def to_dict(self) -> dict[str, Any]:
        # Defaults are written out too, so a stored recipe keeps its meaning if one changes.
        return {"version": RECIPE_VERSION, **asdict(self)}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, ensure_ascii=False)

    @staticmethod
    def from_json(text: str | bytes) -> "Recipe":
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise TermLabError(f"The recipe is not valid JSON: {error}.") from None
        version = fields.pop("version", None) if isinstance(fields, dict) else None
        if version != RECIPE_VERSION:
            raise TermLabError(
                f'A recipe must be a JSON object with "version": {RECIPE_VERSION}. '
                "If a newer TermLab wrote this one, upgrade TermLab."
            )
        return checked_recipe(fields)


PRESETS = {
    "defaults": Recipe(),
    "paper": Recipe(
        tokenising=Tokenising(stop_lists=("en",), stem="english", min_length=2), own_class=True
    ),
}


def checked_recipe(fields: dict[str, Any]) -> Recipe:
    """A recipe from nested plain values, or a message naming the first bad one."""
    try:
        return TypeAdapter(Recipe).validate_python(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        setting = ".".join(part for part in problem["loc"] if isinstance(part, str))
        raise TermLabError(f"The setting {setting} cannot be used: {problem['msg']}.") from None


def amended(recipe: Recipe, changes: dict[str, Any]) -> Recipe:
    """The recipe with settings replaced by dotted name, as in {"classifying.k": 5}."""
    fields = asdict(recipe)
    for name, value in changes.items():
        section, _, setting = name.partition(".")
        others = fields[section] if isinstance(fields.get(section), dict) else {}
        fields[section] = others | {setting: value} if setting else value
    return checked_recipe(fields)


def describe(recipe: Recipe) -> str:
    """In a few words, how the recipe's settings differ from the defaults."""
    tokens, pruning, classifying = recipe.tokenising, recipe.pruning, recipe.classifying
    selection, hashing, splitting = recipe.selection, recipe.hashing, recipe.splitting
    in_use = {key.split(":")[0] for key in (*recipe.schemes, selection.score if selection else "")}
    lengths = "–".join(map(str, dict.fromkeys(tokens.ngrams)))

    def limits(name: str, lowest: int, highest: int | None) -> str:
        if highest is None:
            return f"{name} ≥ {lowest:,}" if lowest > 1 else ""
        return f"{lowest:,} ≤ {name} ≤ {highest:,}"

    phrases = [
        tokens.unit == "segmented" and "already segmented",
        tokens.unit == "characters" and f"character {lengths}-grams",
        tokens.unit != "characters" and lengths != "1" and f"word {lengths}-grams",
        (tokens.stop_lists or tokens.own_stop_words) and "stop words removed",
        tokens.stem and f"{tokens.stem.capitalize()} stems",
        tokens.min_length > 1 and f"{tokens.min_length}+ characters",
        limits("documents", pruning.min_documents, pruning.max_documents),
        limits("occurrences", pruning.min_occurrences, pruning.max_occurrences),
        selection and f"top {selection.size:,} terms by {selection.score}",
        hashing and f"{hashing.buckets:,} {'signed' if hashing.signed else 'unsigned'} buckets",
        recipe.own_class and "own-class training weights",
        classifying.k != Classifying().k and f"k = {classifying.k or 'chosen'}",
        classifying.votes == "uniform" and "uniform votes",
        Classifying().C != classifying.C and f"C = {classifying.C or 'chosen'}",
        classifying.balanced and "balanced classes",
        splitting.method == "holdout" and f"{splitting.test_share:.0%} held out",
        splitting.method == "folds" and f"{splitting.repeats} × {splitting.folds} folds",
        splitting.seed != 0 and f"seed {splitting.seed}",
        *(f"{name} = {formula}" for name, formula in recipe.formulas if name in in_use),
    ]
    return ", ".join(str(phrase) for phrase in phrases if phrase) or "default settings"
