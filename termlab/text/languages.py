"""Stop lists, stemmers and Chinese segmentation. None of them downloads anything."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from typing import Any

from termlab.errors import TermLabError

# The usual English lists also remove topic words such as "interest", "bill" and "computer".
ENGLISH_FUNCTION_WORDS = """
    a an the this that these those each every either neither some any no all both few many much
    more most less least several such other another own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
    himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what whatever whoever whichever when whenever where wherever why how
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something
    am is are was were be been being have has had having do does did doing
    can cannot could may might must shall should will would ought
    about above across after against along among around as at before behind below beneath beside
    besides between beyond by despite down during except for from in inside into of off on onto
    out outside over per since through throughout till to toward towards under until up upon via
    with within without
    and but or nor so yet if unless because although though while whereas whether than then
    not also again ever never here there now just only too very quite rather still thus however
    therefore hence
    s t d ll m re ve don doesn didn isn aren wasn weren hasn hadn wouldn couldn shouldn mustn
"""

STOP_LISTS = dict(
    entry.split(":")
    for entry in """
    en:English zh:Chinese af:Afrikaans ar:Arabic hy:Armenian eu:Basque bn:Bengali br:Breton
    bg:Bulgarian ca:Catalan hr:Croatian cs:Czech da:Danish nl:Dutch eo:Esperanto et:Estonian
    fi:Finnish fr:French gl:Galician de:German el:Greek gu:Gujarati ha:Hausa he:Hebrew hi:Hindi
    hu:Hungarian id:Indonesian ga:Irish it:Italian ja:Japanese ko:Korean ku:Kurdish la:Latin
    lv:Latvian lt:Lithuanian ms:Malay mr:Marathi no:Norwegian fa:Persian pl:Polish pt:Portuguese
    ro:Romanian ru:Russian sk:Slovak sl:Slovenian so:Somali st:Sotho es:Spanish sw:Swahili
    sv:Swedish tl:Tagalog th:Thai tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese yo:Yoruba zu:Zulu
    """.split()  # noqa: SIM905
)

# NLTK's own list, named here because importing NLTK takes most of a second.
STEMMERS = (
    *("english", "porter", "arabic", "danish", "dutch", "finnish", "french", "german"),
    *("hungarian", "italian", "norwegian", "portuguese", "romanian", "russian", "spanish"),
    "swedish",
)


@cache
def stop_list(language: str) -> frozenset[str]:
    if language not in STOP_LISTS:
        raise TermLabError(f"No stop list for '{language}'. Use one of: {', '.join(STOP_LISTS)}.")
    if language == "en":
        return frozenset(ENGLISH_FUNCTION_WORDS.split())
    import stopwordsiso

    words = frozenset(stopwordsiso.stopwords(language))
    if language == "zh":
        words |= {_converter("s2t").convert(word) for word in words}
    return words


@cache
def stemmer(language: str) -> Callable[[str], str]:
    if language not in STEMMERS:
        raise TermLabError(f"No stemmer for '{language}'. Use one of: {', '.join(STEMMERS)}.")
    from nltk.stem.snowball import SnowballStemmer

    return partial(_stem, SnowballStemmer(language))


@lru_cache(maxsize=2**17)  # one for all languages, so that it stays near 30 MB
def _stem(snowball: Any, word: str) -> str:
    return snowball.stem(word)


def segment(run: str) -> list[str]:
    """The words in a run of Chinese characters, spelled as they were written."""
    import rjieba

    # jieba's dictionary is simplified Chinese, so cut that and copy the cuts back.
    simplified = _converter("t2s").convert(run)
    words = rjieba.cut(simplified if len(simplified) == len(run) else run)
    if simplified == run:
        return words
    return [run[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]


@cache
def _converter(direction: str) -> Any:
    import opencc

    return opencc.OpenCC(direction)
