"""A file for each document, loose or in a folder for each class."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from termlab.corpus.choices import ImportChoices
from termlab.corpus.decoding import NotTextError, decode, guess_note
from termlab.corpus.files import File
from termlab.corpus.table import Row, Table, frame_of, notes_on
from termlab.corpus.vocabulary import are_one_split, part_of

_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype\s+html|html)\b", re.I)
# Text copied out of web pages keeps its entities, "&nbsp" often without the semicolon.
_ENTITY = re.compile(r"&(#?\w{1,10};|nbsp)")
_INLINE_TAGS = ["a", "b", "i", "u", "em", "strong", "span", "font", "small", "mark", "abbr"]


def is_html(name: str, start: str) -> bool:
    return name.lower().endswith((".html", ".htm", ".xhtml")) or bool(_HTML_START.match(start))


def read_documents(files: Sequence[File], name: str, choices: ImportChoices) -> Table:
    folders, parts = _without_parts({file.name: file.folders for file in files})
    depth = _class_depth(list(folders.values()))
    has_classes = depth is not None
    outside, unreadable = [], []
    encodings: dict[tuple[str, bool], list[str]] = defaultdict(list)

    def rows() -> Iterator[Row]:
        for file in files:
            path = folders[file.name]
            is_outside = depth is not None and len(path) <= depth and choices.label_column != ""
            if is_outside or (parts and file.name not in parts):
                outside.append(file.name)
                continue
            try:
                text = decode(file, choices.encoding)
            except NotTextError:
                unreadable.append(file.name)
                continue
            encodings[text.encoding, text.is_guess].append(file.name)
            folder = "".join(path[-1:] if depth is None else path[depth : depth + 1])
            part = [parts[file.name]] if parts else []
            yield file.name, [folder, _plain(file.name, text.whole()), *part]

    cells = frame_of(rows(), ["folder", "text", *(["split"] if parts else [])], name)
    notes = notes_on("Left out, not in a class folder", outside, left_out=True)
    notes += notes_on(
        "Left out, not a text file or in no clear encoding", unreadable, left_out=True
    )
    usual = max(encodings, key=lambda key: len(encodings[key]), default=None)
    for key, names in encodings.items():
        if key[1]:  # the odd ones out are named, as they are the likeliest to be wrong
            notes += (guess_note(key[0], () if key == usual else tuple(names)),)
    read_as = ImportChoices(
        encoding=usual[0] if usual and len(encodings) == 1 else choices.encoding,
        text_columns=("text",),
        label_column="folder" if has_classes else "",
        split_column="split" if parts else "",
    )
    layout = "A folder for each class" if has_classes else "One document a file"
    return Table(name, layout, cells, read_as, notes)


def _without_parts(folders: dict[str, list[str]]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Take train/ and test/ out of the paths, and say which of them each file was under."""
    named = {folder: part_of(folder) for folder in set().union(*folders.values())}
    sides = {name: folder for name, path in folders.items() for folder in path if named[folder]}
    parts = {name: str(named[folder]) for name, folder in sides.items()}
    # Beside "bus" and "car", a folder "train" is a class.
    others = {tuple(path) for name, path in folders.items() if name not in parts}
    inside = {tuple(folders[name]) for name in parts}
    has_peers = max(map(len, others), default=0) >= max(map(len, inside), default=0)
    if len(set(parts.values())) < 2 or has_peers or not are_one_split(set(sides.values())):
        return folders, {}
    words = {folder for folder, part in named.items() if part}
    return {name: [f for f in path if f not in words] for name, path in folders.items()}, parts


def _class_depth(paths: list[list[str]]) -> int | None:
    """How many wrapping folders stand above the class folders; None if there are no classes."""
    depth = 0
    while paths := [path for path in paths if len(path) > depth]:
        if len({path[depth] for path in paths}) > 1:
            return depth
        depth += 1
    return None


def _plain(name: str, content: str) -> str:
    if not is_html(name, content[:500]):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), content)
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(content)
    page.strip_tags(["script", "style", "noscript", "template"])
    page.unwrap_tags(_INLINE_TAGS)  # so that "<b>W</b>ord" stays one word
    page.merge_text_nodes()
    return " ".join(page.root.text(separator=" ").split()) if page.root else ""
