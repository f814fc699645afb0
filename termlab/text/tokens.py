"""From a piece of text to its words and terms, and back to their places in the text."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import regex

from termlab.recipe import Tokenising
from termlab.text.languages import segment, stemmer, stop_list

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
CHINESE_RUN = regex.compile(r"(\p{Han}+)")
CHARACTER = regex.compile(r"\X")


@dataclass(frozen=True)
class Token:
    """A word where it stands in a text, with the terms it yields (none if it is dropped)."""

    start: int
    end: int
    terms: tuple[str, ...]


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def split_words(text: str, segment_chinese: bool) -> list[str]:
    if text.isascii() and text.isalnum():
        return [text.lower()]
    runs: list[str] = WORD.findall(fold(text))
    if not segment_chinese or text.isascii():
        return runs
    words: list[str] = []
    for run in runs:
        for position, part in enumerate(CHINESE_RUN.split(run)):
            words += segment(part) if position % 2 else WORD.findall(part)
    return words


@lru_cache(maxsize=32)
def term_maker(tokenising: Tokenising) -> Callable[[str], list[str]]:
    """A function from a word to its terms: one, none, or its character n-grams."""
    listed = (word for language in tokenising.stop_lists for word in stop_list(language))
    stop_words = {*map(fold, listed), *WORD.findall(fold(" ".join(tokenising.own_stop_words)))}
    stem = stemmer(tokenising.stem) if tokenising.stem else str
    min_length, by_character = tokenising.min_length, tokenising.unit == "characters"

    def terms_of(word: str) -> list[str]:
        if len(word) < min_length or word in stop_words:
            return []
        term = stem(word) or word
        return character_grams(term, *tokenising.ngrams) if by_character else [term]

    return terms_of


def character_grams(word: str, shortest: int, longest: int) -> list[str]:
    """N-grams inside one word. A mark stays with its letter; a short word stays whole."""
    letters = word if word.isalnum() else CHARACTER.findall(word)
    grams = [
        "".join(letters[start : start + length])
        for length in range(shortest, longest + 1)
        for start in range(len(letters) - length + 1)
    ]
    return grams or [word]


def locate_tokens(text: str, tokenising: Tokenising) -> list[Token]:
    terms_of = term_maker(tokenising)
    tokens = []
    for piece in regex.finditer(r"\S+", text):
        # Folding can change a text's length, so remember where each folded character came from.
        letters = [(fold(m[0]), m) for m in CHARACTER.finditer(text, *piece.span())]
        folded = "".join(letter for letter, _ in letters).replace("ς", "σ")
        spans = [match.span() for letter, match in letters for _ in letter]
        cursor = 0
        for word in split_words(piece[0], tokenising.segments_chinese):
            found = folded.find(word.replace("ς", "σ"), cursor)
            start, end = piece.span()
            if found >= 0:
                cursor = found + len(word)
                start, end = spans[found][0], spans[cursor - 1][1]
            tokens.append(Token(start, end, tuple(terms_of(word))))
    return tokens


def spans_of(term: str, tokens: list[Token]) -> list[tuple[int, int]]:
    """Where a term stands among tokens. A word n-gram reaches across dropped words."""
    kept = [token for token in tokens if token.terms]
    parts = term.split(" ")
    return [
        (kept[first].start, kept[first + len(parts) - 1].end)
        for first in range(len(kept) - len(parts) + 1)
        if parts[0] in kept[first].terms
        and all(part in kept[first + step].terms for step, part in enumerate(parts))
    ]
