"""A closed little language of arithmetic over arrays shaped (classes, terms).

A formula is parsed with `ast` and walked; nothing is ever passed to `eval`.
"""

import ast
import difflib
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from termlab.errors import TermLabError

MAX_LENGTH = 400
MAX_DEPTH = 30

Values = NDArray[np.float64]
Lookup = Callable[[str], Values]


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Any]
    meaning: str


def _rank(values: Values) -> Values:
    return np.argsort(-values, axis=0, kind="stable").argsort(axis=0).astype(np.float64) + 1


# Keyed by name and number of arguments: max(x) runs over the classes, max(x, y) does not.
FUNCTIONS = {
    ("log2", 1): Function(np.log2, "logarithm to base 2; also written lg"),
    ("ln", 1): Function(np.log, "natural logarithm; also written log"),
    ("log10", 1): Function(np.log10, "logarithm to base 10"),
    ("sqrt", 1): Function(np.sqrt, "square root"),
    ("exp", 1): Function(np.exp, "e to the power x"),
    ("abs", 1): Function(np.abs, "absolute value"),
    ("probit", 1): Function(ndtri, "inverse of the normal distribution function"),
    ("max", 2): Function(np.maximum, "the larger of x and y"),
    ("min", 2): Function(np.minimum, "the smaller of x and y"),
    ("sum", 1): Function(lambda x: x.sum(axis=0, keepdims=True), "sum over the classes"),
    ("mean", 1): Function(lambda x: x.mean(axis=0, keepdims=True), "mean over the classes"),
    ("max", 1): Function(lambda x: x.max(axis=0, keepdims=True), "largest over the classes"),
    ("min", 1): Function(lambda x: x.min(axis=0, keepdims=True), "smallest over the classes"),
    ("rank", 1): Function(_rank, "1 for the class with the largest x, 2 for the next, and so on"),
}
FUNCTION_MEANINGS = {
    f"{name}({', '.join('xy'[:count])})": each.meaning for (name, count), each in FUNCTIONS.items()
}
OVER_CLASSES = {("sum", 1), ("mean", 1), ("max", 1), ("min", 1), ("rank", 1)}
ALIASES = {"lg": "log2", "log": "ln"}
TYPED_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-", "²": "**2"})

ZERO_OVER_ZERO = "0/0 is taken as 0"
ZERO_LOG_ZERO = "0·log 0 is taken as 0"


def signature(call: ast.Call) -> tuple[str, int]:
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    return ALIASES.get(name, name), len(call.args)


@lru_cache(maxsize=1024)
def parse(formula: str, names: frozenset[str]) -> ast.expr:
    """The formula's tree, or an error that points at the mistake."""
    if len(formula) > MAX_LENGTH:
        raise TermLabError(f"A formula may have at most {MAX_LENGTH} characters.")
    text = " ".join(unicodedata.normalize("NFKC", formula.translate(TYPED_SIGNS)).split())
    if not text:
        raise TermLabError("The formula is empty. Try log2(2 + A / max(1, B)).")
    for position, character in enumerate(text):
        if not (character.isascii() and (character.isalnum() or character in " _.,+-*/()")):
            _point_at(text, position, f"Only arithmetic is accepted, and {character!r} is not.")
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        position = (error.offset or len(text) + 1) - 1
        _point_at(text, position, "A bracket, an operator or a value is missing here.")
    _check(tree, text, names, depth=1)
    return tree


def _check(node: ast.expr, text: str, names: Collection[str], depth: int) -> None:
    if depth > MAX_DEPTH:
        _point_at(text, node.col_offset, f"A formula may nest at most {MAX_DEPTH} operations.")
    children: list[ast.expr] = []
    match node:
        case ast.Constant(value) if type(value) in (int, float) and value < 1e100:  # type: ignore[operator]
            pass
        case ast.Name(name):
            if name not in names:
                _point_at(text, node.col_offset, f"Unknown name '{name}'.{_hint(name, names)}")
        case ast.UnaryOp(ast.USub() | ast.UAdd(), operand):
            children = [operand]
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow(), right):
            children = [left, right]
        case ast.Call(ast.Name(written), children, []):
            name, given = signature(node)
            takes = sorted(count for known, count in FUNCTIONS if known == name)
            if not takes:
                hint = _hint(written, [known for known, _ in FUNCTIONS])
                hint = " Write * to multiply." if written in names else hint
                _point_at(text, node.col_offset, f"Unknown function '{written}'.{hint}")
            if given not in takes:
                wanted = " or ".join(map(str, takes))
                _point_at(text, node.col_offset, f"{written} takes {wanted} value(s), not {given}.")
        case _:
            _point_at(
                text, node.col_offset, "Only arithmetic is accepted: + - * / ^ and functions."
            )
    for child in children:
        _check(child, text, names, depth + 1)


def _hint(word: str, known: Collection[str]) -> str:
    close = [name for name in known if name == word.swapcase()]
    close += difflib.get_close_matches(word, sorted(known), n=1)
    return f" Did you mean '{close[0]}'?" if close else ""


def _point_at(text: str, position: int, message: str) -> NoReturn:
    raise TermLabError(f"{message}\n  {text}\n  {' ' * position}^")


def names_in(tree: ast.expr) -> list[str]:
    """The variables of a formula, each once, from left to right."""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in called]
    return list(dict.fromkeys(node.id for node in sorted(names, key=lambda n: n.col_offset)))


def evaluate(
    tree: ast.expr, lookup: Lookup, classes: int = 1, conventions: set[str] | None = None
) -> Values:
    """The formula's values. The conventions that came into play are added to `conventions`."""

    def zero_where(result: Values, applies: Callable[[], Any], convention: str) -> Values:
        undefined = np.isnan(result)
        if undefined.any():
            undefined &= applies()
            result[undefined] = 0
            if conventions is not None and undefined.any():
                conventions.add(convention)
        return result

    def operate(a: Values, operator: ast.operator, b: Values) -> Values:
        match operator:
            case ast.Add():
                return a + b
            case ast.Sub():
                # Rounding dust such as 1 - H/log K = 2e-16 would grow to 1 in a unit vector.
                difference = a - b
                difference[np.abs(difference) < 1e-13 * np.abs(a)] = 0
                return difference
            case ast.Mult():
                return zero_where(a * b, lambda: (a == 0) | (b == 0), ZERO_LOG_ZERO)
            case ast.Div():
                return zero_where(a / b, lambda: (a == 0) & (b == 0), ZERO_OVER_ZERO)
        return a**b

    def value(node: ast.expr) -> Values:
        match node:
            case ast.Name(name):
                return lookup(name)
            case ast.UnaryOp(operator, operand):
                return -value(operand) if isinstance(operator, ast.USub) else value(operand)
            case ast.BinOp(left, operator, right):
                return operate(value(left), operator, value(right))
            case ast.Call():
                arguments = [value(argument) for argument in node.args]
                if signature(node) in OVER_CLASSES:
                    arguments = [np.broadcast_to(x, (classes, x.shape[1])) for x in arguments]
                return FUNCTIONS[signature(node)].apply(*arguments)
        return np.full((1, 1), ast.literal_eval(node), np.float64)

    with np.errstate(all="ignore"):
        return value(tree)
