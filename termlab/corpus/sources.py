"""Which of the files given are the corpus, and which reader each of them needs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from termlab.corpus.archives import unpack
from termlab.corpus.choices import ImportChoices
from termlab.corpus.decoding import NotTextError, Text, decode, guess_note
from termlab.corpus.files import File, bare_name, is_about_the_corpus, is_system_file
from termlab.corpus.formats import delimited, documents, records, research, workbook
from termlab.corpus.model import Note
from termlab.corpus.table import FILE_NAME, FOLDER, Table, notes_on
from termlab.corpus.vocabulary import Part, are_one_split, part_of
from termlab.errors import TermLabError

_TABLE_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".json", ".jsonl", ".ndjson", ".parquet", ".arff"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
}
_UNREAD_SUFFIXES = {".doc", ".docx", ".odt", ".rtf", ".pdf", ".pptx", ".xml", ".numbers"}
_OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*(\{\s*"|\[\s*"|"[^"\n]*"\s*[,\]]))')
_MAX_LOOSE_TABLES = 20  # more .txt files than this are documents


def read_tables(
    files: Sequence[File], name: str, choices: ImportChoices
) -> tuple[list[Table], tuple[Note, ...]]:
    """The tables that these files hold, and notes on the files that were passed over."""
    members = sorted(_named_apart(unpack(files)), key=_natural_order)
    hidden = [file.name for file in members if is_system_file(file.name)]
    if len(members) == 1:
        hidden = []
    members = _except(members, hidden)
    about = [file.name for file in members if is_about_the_corpus(file.name)]
    if len(about) == len(members):
        about = []
    members = _except(members, about)
    if not members:
        raise TermLabError(f"{name} holds no documents: there are no files to read in it.")
    notes = notes_on("Left out, hidden or system files", hidden, left_out=True)
    notes += notes_on("Left out, about the corpus and not part of it", about, left_out=True)

    chosen = _table_files(members, choices)
    if not chosen:
        strays = [file.name for file in members if file.suffix in _TABLE_SUFFIXES]
        notes += notes_on("Left out, a table among single documents", strays, left_out=True)
        return [documents.read_documents(_except(members, strays), name, choices)], notes
    others = [file.name for file in _except(members, [file.name for file in chosen])]
    notes += notes_on("Left out, beside the corpus's tables", others, left_out=True)
    tables = [table for file in chosen for table in _read_file(file, choices)]
    if len(chosen) > 1 and not any(part_of_table(table) for table in tables):
        in_folders = len({tuple(file.folders) for file in chosen}) > 1
        tables = [_with_origin(table, in_folders) for table in tables]
    return tables, notes


def part_of_table(table: Table) -> Part | None:
    return _part_of_path(table.name)


def _part_of_path(name: str) -> Part | None:
    return next(filter(None, map(part_of, reversed(name.split("/")))), None)


def _table_files(files: list[File], choices: ImportChoices) -> list[File]:
    """The files that hold many documents each; none if each file is one document."""
    if len(files) == 1:
        return files
    tables = [file for file in files if file.suffix in _TABLE_SUFFIXES]
    is_flat = len({tuple(file.folders) for file in files}) == 1
    if len(files) <= _MAX_LOOSE_TABLES:
        parts = [file for file in files if part_of(file.base_name)]
        if len({part_of(file.base_name) for file in parts}) > 1:
            parts = [file for file in parts if file in tables] or parts
            is_pair = is_flat and are_one_split(bare_name(file.name) for file in parts)
            if parts[0] in tables or is_pair:
                return parts
        if is_flat and not tables:
            return files if choices.separator else _labelled_lines(files)
    if is_flat and len(files) <= _MAX_LOOSE_TABLES:
        rest = _except(files, [file.name for file in tables])
        size = sum(len(file.content) for file in tables)
        is_mostly_tables = size >= sum(len(file.content) for file in rest)
        return tables if is_mostly_tables or len(rest) <= 2 else []
    return tables if 2 * len(tables) > len(files) else []


def _labelled_lines(files: list[File]) -> list[File]:
    """All the files, if each is plainly a table in spite of its name."""
    for file in files:
        try:
            text = decode(file)
        except NotTextError:
            return []
        lines = list(islice(filter(None, map(str.strip, text.lines())), 20))
        has_tabs = len(lines) > 1 and all("\t" in line for line in lines)
        if not has_tabs and not research.is_fasttext(text):
            return []
    return files


def _read_file(file: File, choices: ImportChoices) -> list[Table]:
    """Content decides before the name does, since files are often misnamed."""
    if file.suffix in _UNREAD_SUFFIXES:
        raise TermLabError(
            f"{file.name} is in a format that TermLab does not read. "
            "Save it as plain text, as CSV or as a workbook."
        )
    if file.content.startswith(_OFFICE_SIGNATURES):
        return workbook.read_workbook(file, choices)
    if file.content.startswith(b"PAR1") and b"\0" in file.content:
        return [records.read_parquet(file)]
    text = decode(file, choices.encoding)
    if documents.is_html(file.name, text.start()) and not choices.separator:
        return [documents.read_documents([file], file.name, choices)]
    try:
        table = _read_text(text, file.suffix, choices)
    except RecursionError:
        raise TermLabError(f"{file.name} is nested too deeply. Save it as a flat table.") from None
    if text.is_guess:
        table = replace(table, notes=(guess_note(text.encoding), *table.notes))
    return [table]


def _read_text(text: Text, suffix: str, choices: ImportChoices) -> Table:
    is_named_json = suffix in (".json", ".jsonl", ".ndjson") and text.start().strip()
    if is_named_json or (not choices.separator and _JSON_START.match(text.start())):
        is_lines = records.is_json_lines(text)
        return (records.read_json_lines if is_lines else records.read_json)(text, choices)
    if research.is_arff(text):
        return research.read_arff(text)
    if not choices.separator and research.is_fasttext(text):
        return research.read_fasttext(text)
    return delimited.read_delimited(text, choices)


def _with_origin(table: Table, in_folders: bool) -> Table:
    origin = {FILE_NAME: bare_name(table.name)}
    if in_folders:
        origin[FOLDER] = PurePosixPath(table.name).parent.name
    added = {column: value for column, value in origin.items() if column not in table.cells}
    return replace(table, cells=table.cells.assign(**added))


def _named_apart(files: list[File]) -> list[File]:
    """Uploads from different folders can share a name, and places must not."""
    by_name: dict[str, File] = {}
    for number, file in enumerate(files, start=1):
        name = file.name
        while name in by_name:
            name = re.sub(r"(\.\w+)?$", rf" ({number})\1", name, count=1)
        by_name[name] = File(name, file.content)
    return list(by_name.values())


def _natural_order(file: File) -> list[str]:
    """2.txt before 10.txt, and the same order from a zip as from its folder."""
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), file.name)
    return [*padded.split("/"), file.name]


def _except(files: list[File], names: list[str]) -> list[File]:
    unwanted = set(names)
    return [file for file in files if file.name not in unwanted]
