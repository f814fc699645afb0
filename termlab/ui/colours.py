"""One fixed colour for each class and each scheme."""

import zlib
from collections.abc import Iterable, Sequence

from termlab.weighting.schemes import SCHEMES

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#8a94a0"
# Okabe and Ito's colours, then Paul Tol's: for colour-blind readers, on light and dark.
PALETTE = (
    *(BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", ORANGE, "#999933", "#7b68c8", GREY),
    *("#aa4499", "#44aa99", "#cc6677", "#117733", "#c9b458", "#6699cc", "#a6611a", "#99bb55"),
    *("#ee8866", "#5f6b78", "#b39ddb"),
)
_FIRST = ("tf.idf", "tf.chi", "tf.rf", "tf.ig", "tf.dc", "tf.bdc", "tf.eccd", "iqf.qf.icf", "tf")
_SCHEME_ORDER = list(dict.fromkeys([*_FIRST, "dc", "bdc", *SCHEMES]))
_SCORES = {"TFIDF": BLUE, "W": "#aa4499", "frequency": GREY}


def class_colours(classes: Sequence[str]) -> dict[str, str]:
    return {name: PALETTE[position % len(PALETTE)] for position, name in enumerate(classes)}


def scheme_colours(keys: Iterable[str]) -> dict[str, str]:
    """A variant or formula takes one of the later colours, by its name."""

    def position(key: str) -> int:
        if key in SCHEMES:
            return _SCHEME_ORDER.index(key) % len(PALETTE)
        return len(_FIRST) + zlib.crc32(key.encode()) % (len(PALETTE) - len(_FIRST))

    return {key: _SCORES.get(key) or PALETTE[position(key)] for key in keys}
