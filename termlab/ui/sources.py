"""The corpora that a link can name: `sample:`, `catalogue:`, `class:` or `shared:`, then a key."""

import os
from collections.abc import Callable, Collection
from pathlib import Path

from termlab.corpus import catalogue
from termlab.corpus.model import Corpus
from termlab.corpus.samples import SAMPLES, load_sample
from termlab.corpus.shelf import teacher_corpora
from termlab.errors import TermLabError
from termlab.ui import sharing
from termlab.ui.cache import shared
from termlab.ui.links import PRIVATE


def class_corpora() -> dict[str, Callable[[], Corpus]]:
    folder = os.environ.get("TERMLAB_CORPORA")
    return teacher_corpora(Path(folder)) if folder else {}


def open_source(source: str) -> Corpus:
    """The corpus, or an error that says why it is not there. It never downloads."""
    kind, _, key = source.partition(":")
    if source == PRIVATE:
        raise TermLabError(
            "This address was made with an uploaded corpus, which stays private to the browser "
            "tab that uploaded it. Upload it again, or ask its owner for a shared link."
        )
    if kind == "shared" and not sharing.is_kept(key):
        raise TermLabError("The corpus shared through this link has expired or been withdrawn.")
    if kind == "catalogue" and key in catalogue.CATALOGUE and not catalogue.is_downloaded(key):
        title = catalogue.CATALOGUE[key].title
        raise TermLabError(f"This link uses {title}. Download it under Corpus, Catalogue.")
    offered: dict[str, Collection[str]] = {
        "sample": SAMPLES,
        "catalogue": catalogue.CATALOGUE,
        "shared": [key],
    }
    if key not in (class_corpora() if kind == "class" else offered.get(kind, ())):
        raise TermLabError(f"This link names a corpus that this server does not have: {source}")
    return _read(kind, key)


@shared
def _read(kind: str, key: str) -> Corpus:
    if kind == "class":
        return class_corpora()[key]()
    readers: dict[str, Callable[[str], Corpus]] = {
        "sample": load_sample,
        "catalogue": catalogue.fetch,
        "shared": sharing.retrieve,
    }
    return readers[kind](key)
