"""Getting a corpus in: samples, uploads, pasted text, the catalogue and the teacher's folder."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from termlab.corpus import catalogue
from termlab.corpus.choices import ENCODINGS, SEPARATORS, ImportChoices
from termlab.corpus.files import File
from termlab.corpus.model import Corpus
from termlab.corpus.reading import Layout, preview, read_files
from termlab.corpus.samples import SAMPLES
from termlab.errors import TermLabError
from termlab.ui.controls import bound, guarded, switch
from termlab.ui.display import table
from termlab.ui.literal import message, shortened, small
from termlab.ui.session import Session
from termlab.ui.sources import class_corpora, open_source


@dataclass(frozen=True)
class Upload:
    """The files last given, kept so that the import choices can still be changed."""

    files: tuple[File, ...] = ()
    test_files: tuple[File, ...] = ()
    choices: ImportChoices = ImportChoices()  # noqa: RUF009
    layout: Layout | None = None
    error: str = ""


def _upload() -> Upload:
    return st.session_state.get("upload", Upload())


def choose_source(session: Session) -> None:
    offered = class_corpora()
    ways = {"upload": "Upload", "paste": "Paste", "samples": "Samples", "catalogue": "Catalogue"}
    ways = ({"class": "This class"} if offered else {}) | ways
    way = switch("Open a corpus", "open", ways, label_visibility="collapsed")
    if way == "upload":
        _uploaders(session)
    elif way == "paste":
        hint = "One document a line, with its label and a tab before it if it has one"
        text = st.text_area("Text", key="pasted", placeholder=hint, persist_state="session")
        if st.button("Read this text", type="primary"):
            _read(session, Upload((File("Pasted text", text.encode()),)))
            st.rerun()
    elif way == "catalogue":
        _catalogue(session)
    else:
        kind = "sample" if way == "samples" else "class"
        titles = (
            {k: s.title for k, s in SAMPLES.items()}
            if kind == "sample"
            else dict(zip(offered, offered, strict=True))
        )
        key = session.source.removeprefix(f"{kind}:")
        bound(
            st.selectbox,
            "Corpus",
            f"source:{kind}",
            key if key in titles and key != session.source else None,
            partial(_open, session, kind),
            options=list(titles),
            format_func=titles.get,
            index=None,
        )
        if kind == "sample" and key in SAMPLES:
            small(SAMPLES[key].description)
    if error := _upload().error:
        kept = f" {shortened(session.edited.name, 40)} is still open." if session.edited else ""
        message(error + kept, "error")


def _open(session: Session, kind: str, key: str | None) -> None:
    if key:
        session.open(open_source(f"{kind}:{key}"), f"{kind}:{key}")
        st.session_state.upload = Upload()


def _uploaders(session: Session) -> None:
    # An uploader would add the next files to the last, so each one is used once.
    serial = st.session_state.setdefault("uploads", 0)

    def receive(part: str) -> None:
        given = st.session_state[f"{part}:{serial}"]
        files, upload = tuple(File(each.name, each.getvalue()) for each in given), _upload()
        if not files:
            return
        st.session_state.uploads = serial + 1
        if part == "test":
            _read(session, replace(upload, test_files=files))
        else:
            _read(session, Upload(files, () if upload.files else upload.test_files))

    labels = {"files": "Corpus: a table, text files, JSON or a zip", "test": "Test file (optional)"}
    for part, label in labels.items():
        key = f"{part}:{serial}"
        st.file_uploader(label, None, True, key, on_change=receive, args=(part,))
    upload = _upload()
    if upload.test_files and not upload.files:
        small("The test file is in. Now upload the corpus to train on.")


def _read(session: Session, upload: Upload) -> None:
    """A failure is kept with the upload and leaves the open corpus in place."""
    layout, error = None, ""
    try:
        if upload.files:
            layout = preview(upload.files, upload.choices)
            session.open(read_files(upload.files, upload.test_files, upload.choices))
    except TermLabError as refusal:
        error = str(refusal)
    st.session_state.upload = replace(upload, layout=layout, error=error)


def _catalogue(session: Session) -> None:
    keys, named = list(catalogue.CATALOGUE), session.source.removeprefix("catalogue:")
    index = keys.index(named) if named in keys else 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = st.selectbox("Public corpus", keys, index, lambda k: catalogue.CATALOGUE[k].title)
        words = "Open" if catalogue.is_downloaded(key) else "Download and open"
        pressed = st.button(words, type="primary")
    small(f"{catalogue.CATALOGUE[key].description} {catalogue.CATALOGUE[key].credit}")
    if pressed:
        bar = st.progress(0.0, "Downloading")
        try:
            corpus: Corpus = catalogue.fetch(key, lambda done: _advance(bar, done))
        except TermLabError as error:
            bar.empty()
            message(str(error), "error")
        else:
            session.open(corpus, f"catalogue:{key}")
            st.session_state.upload = Upload()
            st.rerun()


def _advance(bar: Any, done: float) -> None:
    bar.progress(min(done, 1.0), f"Downloading · {done:.0%}")


def import_choices(session: Session) -> None:
    upload = _upload()
    if not upload.files:
        return
    layout = upload.layout
    found = layout.choices if layout else upload.choices
    columns = {name: name for name in (layout.columns if layout else ())}

    def choose(name: str, value: Any) -> None:
        # Other columns come out of another sheet, separator or header, so those are found anew.
        changes = {name: value}
        if "column" not in name:
            changes |= {"text_columns": (), "label_column": None, "split_column": None}
        _read(session, replace(upload, choices=replace(upload.choices, **changes)))

    def menu(label: str, name: str, offered: dict[Any, str], unset: Any = None) -> None:
        value = getattr(found, name)
        value = unset if value is None else value
        offered = offered if value in offered or value is None else {value: str(value)} | offered
        options = {"options": list(offered), "format_func": offered.get, "placeholder": "Detected"}
        bound(st.selectbox, label, name, value, partial(choose, name), index=None, **options)

    with st.expander(_summary(layout), expanded=bool(upload.error)):
        with st.container(horizontal=True):
            menu("Encoding", "encoding", {value: name for name, value in ENCODINGS.items()})
            if found.separator is not None or not layout:
                names = {value: name.capitalize() for name, value in SEPARATORS.items()}
                menu("Separator", "separator", names | {"none": "None: a document a line"})
            if found.header is not None:
                menu("First row", "header", {True: "Column names", False: "A document"})
            if layout and layout.sheets:
                menu("Sheet", "sheet", {name: name for name in layout.sheets})
        if layout:
            with st.container(horizontal=True):
                texts = [name for name in found.text_columns if name in columns]
                save = partial(choose, "text_columns")
                bound(st.multiselect, "Text columns", "text_columns", texts, save, options=columns)
                menu("Label column", "label_column", {"": "No labels"} | columns, "")
                menu("Train/test column", "split_column", {"": "No such column"} | columns, "")
            table(layout.rows.map(lambda cell: shortened(str(cell), 200)), "First rows", rows=5)
        if upload.test_files:
            drop = guarded(_read, session, replace(upload, test_files=()))
            st.button("Remove the test file", on_click=drop)


def _summary(layout: Layout | None) -> str:
    details = [layout.format, layout.choices.encoding] if layout else []
    return " · ".join(filter(None, ["Check or change how it was read", *details]))
