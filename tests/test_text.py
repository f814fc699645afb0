from collections import Counter

import numpy as np
import pytest
import stopwordsiso
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.snowball import SnowballStemmer
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer

from termlab.errors import TermLabError
from termlab.recipe import Hashing, Pruning, Tokenising
from termlab.text import counting
from termlab.text.counting import count_terms
from termlab.text.hashing import (
    assign_buckets,
    expected_sharing,
    hash_counts,
    inner_product_errors,
    observed_sharing,
)
from termlab.text.languages import STEMMERS, STOP_LISTS, stemmer
from termlab.text.pruning import emptied_documents, frequencies, kept_terms
from termlab.text.tokens import locate_tokens, spans_of

ascii_texts = st.lists(st.text("abC1 ,\n\t'", max_size=30), max_size=6).map(
    lambda texts: [*texts, "ab c a b1 c"]
)


def terms(text, **settings):
    return list(count_terms([text], Tokenising(**settings)).terms)


@given(ascii_texts, st.sampled_from([(1, 1), (1, 2), (2, 3), (3, 3)]))
def test_counts_equal_scikit_learns(texts, ngrams):
    reference = CountVectorizer(token_pattern="[a-z0-9]+", ngram_range=ngrams)
    expected = reference.fit_transform(texts).toarray()
    counts = count_terms(texts, Tokenising(ngrams=ngrams))
    assert list(counts.terms) == list(reference.get_feature_names_out())
    assert counts.matrix.toarray().tolist() == expected.tolist()


def test_batches_share_one_vocabulary(monkeypatch):
    monkeypatch.setattr(counting, "BATCH_DOCUMENTS", 2)
    counts = count_terms(["b a", "", "c b b", " ", "a"], Tokenising())
    assert counts.matrix.toarray().tolist() == [[1, 1, 0], [0] * 3, [0, 2, 1], [0] * 3, [1, 0, 0]]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("Café cafe\u0301 ＣＡＦÉ", {}, ["café"]),
        ("किताब, पानी", {}, ["किताब", "पानी"]),
        ("a_b\u00a0c ❤\ufe0f", {}, ["a", "b", "c"]),
        ("央行宣布下调利率", {}, ["下调", "利率", "央行", "宣布"]),
        ("央行宣佈下調利率", {}, ["下調", "利率", "央行", "宣佈"]),
        ("用Python写代码", {}, ["python", "代码", "写", "用"]),
        ("央行宣布 利率", {"unit": "segmented"}, ["利率", "央行宣布"]),
        ("利率高，a", {"unit": "characters", "ngrams": (2, 2)}, ["a", "利率", "率高"]),
        ("पानी", {"unit": "characters"}, ["नी", "पा"]),
        ("The interest of a bill", {"stop_lists": ["en"]}, ["bill", "interest"]),
        ("我們的比賽", {"stop_lists": ["zh"]}, ["比賽"]),
        ("Reuter said so", {"own_stop_words": ["REUTER", "so"]}, ["said"]),
        ("prices priced a", {"stem": "english", "min_length": 2}, ["price"]),
        ("", {"ngrams": (1, 2)}, []),
    ],
)
def test_terms_by_hand(text, settings, expected):
    assert terms(text, **settings) == expected


def test_every_language_of_the_libraries_is_offered():
    assert set(STOP_LISTS) == set(stopwordsiso.langs())
    assert set(STEMMERS) == set(SnowballStemmer.languages)
    assert all(stemmer(language)("taxi") for language in STEMMERS)


def test_unknown_languages_are_refused():
    with pytest.raises(TermLabError, match="No stemmer for 'elvish'"):
        terms("a", stem="elvish")
    with pytest.raises(TermLabError, match="No stop list"):
        terms("a", stop_lists=["xx"])


@given(st.text(max_size=40) | st.text("利率比赛 aB,ﬁΣé", max_size=20))
def test_located_tokens_are_the_counted_ones(text):
    counts = count_terms([text], Tokenising())
    located = Counter(term for token in locate_tokens(text, Tokenising()) for term in token.terms)
    assert located == dict(zip(counts.terms, counts.matrix.toarray()[0], strict=True))


def test_terms_are_found_in_the_text_as_written():
    text = "ﬁne: Prices of ＯＩＬ，央行利率"
    tokens = locate_tokens(text, Tokenising(stem="english", stop_lists=["en"]))
    found = [text[slice(*spans_of(term, tokens)[0])] for term in ("price oil", "利率", "fine")]
    assert found == ["Prices of ＯＩＬ", "利率", "ﬁne"]


def test_pruning_limits_are_inclusive():
    matrix = count_terms(["a a b", "a c", "a b", "c", ""], Tokenising()).matrix
    kept = kept_terms(frequencies(matrix), Pruning(min_occurrences=3, max_documents=3))
    assert kept.tolist() == [True, False, False]
    assert emptied_documents(matrix, kept).tolist() == [False, False, False, True, False]


def test_the_articles_pruning_of_r8(r8):
    found = frequencies(count_terms(r8.texts[r8.training_rows], Tokenising()).matrix)
    assert len(found.documents) == 19_982
    assert kept_terms(found, Pruning(min_occurrences=6, max_occurrences=1999)).sum() == 5786


@given(ascii_texts, st.integers(1, 9), st.booleans())
def test_hashing_equals_scikit_learns(texts, buckets, signed):
    reference = HashingVectorizer(
        token_pattern="[a-z0-9]+", n_features=buckets, alternate_sign=signed, norm=None
    )
    hashed = hash_counts(count_terms(texts, Tokenising()), Hashing(buckets, signed))
    assert hashed.toarray().tolist() == reference.transform(texts).toarray().tolist()


def test_the_articles_hash_vectors():
    # The words of the article's four documents, each in alphabetical order.
    bags = [
        "china come i to to travel",
        "a car china in is polupar this",
        "and apple i love tea",
        "in is papers science some the to work write",
    ]
    counts = count_terms(bags, Tokenising(min_length=2))
    assert len(counts.terms) == 19
    assert hash_counts(counts, Hashing(6)).toarray().tolist() == [
        [0, 2, -1, 0, 1, -1],
        [1, 1, -1, 0, 0, -1],
        [2, 0, 0, 0, 0, -2],
        [0, 4, -1, 1, 0, -1],
    ]


def test_collisions_follow_the_theory_and_signs_remove_the_bias(town):
    counts = count_terms(town.texts, Tokenising())
    observed = observed_sharing(assign_buckets(counts.terms, Hashing(4096)).bucket)
    assert observed == pytest.approx(expected_sharing(len(counts.terms), 4096), abs=0.03)
    signed, unsigned = (inner_product_errors(counts, Hashing(64, s)) for s in (True, False))
    assert np.abs(signed.mean()) < 0.05 < 0.2 < unsigned.mean()


@pytest.mark.parametrize(
    ("limit", "unit"), [("MAX_WORD_NGRAMS", "words"), ("MAX_TOKENS", "characters")]
)
def test_too_many_ngrams_are_refused(monkeypatch, limit, unit):
    monkeypatch.setattr(counting, limit, 3)
    assert len(terms("a b c", unit=unit)) == 3
    with pytest.raises(TermLabError, match="the limit is 3"):
        terms("a b c d", unit=unit, ngrams=(1, 2))
