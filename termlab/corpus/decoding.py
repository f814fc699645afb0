"""Bytes to text."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass, field

import chardet

from termlab.corpus.choices import ENCODINGS
from termlab.corpus.files import File
from termlab.corpus.model import Note
from termlab.errors import TermLabError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CANDIDATES = tuple({*_UNICODE, *ENCODINGS.values()})
_TITLES = {encoding: title for title, encoding in ENCODINGS.items()}


class NotTextError(TermLabError):
    """The file is a picture, a PDF or the like."""


class UnclearEncodingError(NotTextError):
    """The file is probably text, but no encoding fits it."""


@dataclass(frozen=True)
class Text:
    """A text file. It is decoded as it is read, so that a large one is never held twice."""

    name: str
    content: bytes = field(repr=False)
    encoding: str
    is_guess: bool

    def _stream(self, newline: str | None) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.content), self.encoding, "replace", newline)

    def start(self) -> str:
        return self._stream("").read(20_000).lstrip("\ufeff")

    def whole(self) -> str:
        return self._stream(None).read().lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        """The lines without their ends. Among LF line ends, a stray CR is only a space."""
        start = self.start()
        ends_with_cr = start.count("\r") >= start.count("\n")
        for line in self._stream(None if ends_with_cr else "\n"):
            # Files joined end to end have a byte-order mark at each joint.
            yield line.rstrip("\r\n").replace("\r", " ").lstrip("\ufeff")


def decode(file: File, encoding: str | None = None) -> Text:
    content = file.content
    # NUL bytes are stray padding, which makes chardet call a file binary, except in UTF-16 and 32.
    has_mark = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_wide = has_mark or content[:8].count(0) > 2
    if encoding:
        encoding = _checked(encoding, file)
        is_wide = encoding.startswith(("utf-16", "utf-32"))
    if not is_wide:
        content = content.replace(b"\0", b"").removesuffix(b"\x1a")  # DOS's end-of-file mark
    if encoding:
        return Text(file.name, content, encoding, is_guess=False)
    guess = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_CANDIDATES, compat_names=False
    )
    found = guess["encoding"]
    if found is None:
        raise NotTextError(
            f"{file.name} is not a text file or a table that TermLab can read. "
            "Save it as CSV, as a workbook or as plain text; if it is text, choose its encoding."
        )
    # One damaged byte rules out a file's true encoding, and what is left fits very badly.
    if found not in _UNICODE and len(content) > 2_000 and guess["confidence"] < 0.01:
        raise UnclearEncodingError(
            f"The encoding of {file.name} is unclear; it may be damaged or mix several. "
            "Choose the encoding, and the receipt will name the lines that do not fit it."
        )
    found = "utf-8" if found in ("ascii", "utf-8-sig") else found
    return Text(file.name, content, found, is_guess=found not in _UNICODE)


def guess_note(encoding: str, places: tuple[str, ...] = ()) -> Note:
    title = _TITLES.get(encoding, encoding)
    return Note(f"Read as {title}; if the text looks garbled, choose another encoding", places)


def _checked(encoding: str, file: File) -> str:
    try:
        Text(file.name, file.content, encoding, is_guess=False).start()
    except UnicodeError:
        raise TermLabError(f"{file.name} is not in {encoding}. Choose another encoding.") from None
    except (LookupError, ValueError):
        raise TermLabError(
            f"There is no encoding called “{encoding}”. "
            f"Choose an encoding such as {', '.join(ENCODINGS.values())}."
        ) from None
    return encoding if encoding in _TITLES else codecs.lookup(encoding).name
