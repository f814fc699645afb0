"""The server's background chores: loading libraries early and handing back freed memory."""

import ctypes
import gc
import sys
import threading
import time
from functools import cache

import pyarrow as pa

import termlab
from termlab.recipe import PRESETS, amended

TIDY_SECONDS = 10


@cache
def begin() -> None:
    """Call once the first page is out, so that it does not have to share the processor."""
    threading.Thread(target=_chores, daemon=True).start()


def _chores() -> None:
    tiny = termlab.corpus_from_texts(["tea 茶叶", "rice", "teas", "rice bowl"], list("xyxy"))
    termlab.judge(termlab.compare(tiny, amended(PRESETS["paper"], {"schemes": ["tf"]})))
    # The libraries' objects live for ever; walking them makes each full collection slow.
    gc.collect()
    gc.freeze()
    while True:
        time.sleep(TIDY_SECONDS)
        _hand_back_memory()


def _hand_back_memory() -> None:
    """Allocators keep what each thread has freed, and every page run has a thread of its own."""
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
