"""Named bytes, from an upload or from disk."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
