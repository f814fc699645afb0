"""How much TermLab agrees to read. Each check runs before the memory in question is spent."""

from termlab.errors import TermLabError

MAX_BYTES = 500_000_000  # after unpacking
MAX_DOCUMENTS = 500_000
MAX_FILES = 200_000
MAX_CLASSES = 1_000
MAX_CELLS = 50_000_000  # a few bytes of a workbook or of JSON can stand for very many cells


def check_bytes(count: int, name: str) -> None:
    if count > MAX_BYTES:
        raise TermLabError(
            f"{name} takes the corpus over the limit of {MAX_BYTES / 1e6:,.0f} MB unpacked. "
            "Open a part of it."
        )


def check_documents(count: int, name: str) -> None:
    if count > MAX_DOCUMENTS:
        raise TermLabError(
            f"{name} holds more than the limit of {MAX_DOCUMENTS:,} documents. Open a part of it."
        )


def check_files(count: int, name: str) -> None:
    if count > MAX_FILES:
        raise TermLabError(
            f"{name} holds more than the limit of {MAX_FILES:,} files. "
            "Open a part of it, or put the documents in one table."
        )


def check_classes(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise TermLabError(
            f"{name} has {count:,} different labels, over the limit of {MAX_CLASSES:,} classes. "
            "The usual cause is a column of unique ids taken for the labels: "
            "choose another label column, or none."
        )


def check_cells(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise TermLabError(
            f"{name} spans more than the limit of {MAX_CELLS:,} cells. "
            "Save a copy with only the rows and columns that hold texts and labels."
        )
