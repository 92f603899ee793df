"""A file's text as it is saved, so that a splice leaves every other byte as it was."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from agents.diagnostics import Position, Problem, Source, UsageError, WorldError, misuse
from agents.files import Edit, edit_together
from agents.loading.document.decoding import LINE_END, decode, source_of

#: Each keeps a byte-order mark as a character, and so writes it back.
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_LINE_END = re.compile(f"({LINE_END.pattern}|\n)")


class UnsafeEdit(UsageError):
    """An edit that might change more than was asked for. It has to be made by hand."""


class FileChanged(UsageError):
    """Something else has written to a file since it was read."""


def unsafe(position: Position, cause: str) -> UnsafeEdit:
    return UnsafeEdit(Problem(cause, position, "Make this edit by hand.", "usage"))


class Splice(NamedTuple):
    """Puts ``text`` in place of ``source.text[start:end]``."""

    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in _in_order(splices):
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]


def _in_order(splices: Iterable[Splice]) -> list[Splice]:
    """Those that add at one place keep the order in which they were given."""
    return sorted(splices, key=lambda splice: (splice.start, splice.end))


@dataclass(frozen=True)
class SavedText:
    source: Source
    data: bytes
    encoding: str

    @classmethod
    def read(cls, source: Source) -> SavedText:
        """Raises FileChanged unless its file still reads as ``source``."""
        data = _bytes_of(source)
        for encoding in _ENCODINGS:
            with suppress(UnicodeError, WorldError):
                if source_of("", data.decode(encoding)).text == source.text:
                    return cls(source, data, encoding)
        raise _changed(source)

    def can_hold(self, text: str) -> bool:
        return text.encode(self.encoding, "ignore").decode(self.encoding) == text

    def spliced(self, splices: Iterable[Splice]) -> SavedText:
        """Raises UnsafeEdit."""
        splices = _in_order(splices)
        if not splices:
            return self
        saved = self.data.decode(self.encoding)
        parts = _LINE_END.split(saved)  # a line, its end, the next line, …
        in_saved = []
        for start, end, text in splices:
            first, last = self.source.position(start), self.source.position(end)
            line_end = parts[min(2 * first.line - 1, len(parts) - 2)] if parts[1:] else "\n"
            text = text.replace("\n", line_end)
            in_saved.append(Splice(_index(parts, first), _index(parts, last), text))
        with suppress(UnicodeError, WorldError):
            data = spliced(saved, in_saved).encode(self.encoding)
            source, _ = decode(self.source.name, data)
            if source.text == source_of("", spliced(self.source.text, splices)).text:
                return SavedText(source, data, self.encoding)
        cause = "the file would not read back right: there may be an invisible character here"
        raise unsafe(self.source.position(splices[0].start), cause)


def write_over(old: Collection[SavedText], new: Iterable[SavedText]) -> None:
    """Every file or none. Raises FileChanged, or UsageError if one cannot be written."""
    for text in old:
        if _bytes_of(text.source) != text.data:
            raise _changed(text.source)
    before = {text.source.name: text.data for text in old}
    edits = [
        Edit(Path(os.path.realpath(text.source.name)), before[text.source.name], text.data)
        for text in new
        if text.data != before[text.source.name]
    ]
    if edits:
        edit_together(edits[-1].path.parent, edits)


def _bytes_of(source: Source) -> bytes:
    try:
        return Path(source.name).read_bytes()
    except OSError as error:
        raise misuse(f"cannot read {source.name}: {error.strerror}") from None


def _changed(source: Source) -> FileChanged:
    message = f"{source.name} has changed meanwhile, so nothing was written"
    return FileChanged(Problem(message, code="usage"))


def _index(parts: list[str], at: Position) -> int:
    """Reading tidies spaces and accents, so a column as read may not be the column as saved."""
    number, column = 2 * (at.line - 1), at.column - 1
    start, saved, read = sum(map(len, parts[:number])), parts[number], at.source.line(at.line)
    if column == len(read):
        return start + len(saved.rstrip("\x1a"))  # after that, some editors read no more
    for _, first, end, saved_first, saved_end in SequenceMatcher(None, read, saved).get_opcodes():
        if first <= column < end:
            return start + min(saved_first + column - first, saved_end)
    raise AssertionError("every column is in some block")
