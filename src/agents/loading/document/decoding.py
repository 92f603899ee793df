"""Bytes to text, so that how a file was saved makes no difference."""

from __future__ import annotations

import codecs
import re
import unicodedata
from pathlib import Path

from agents.diagnostics import Position, Problem, Source, WorldError, mistake

MAX_FILE_SIZE = 2_000_000  # bytes

_MARKS = {  # UTF-32's come first, as one of them starts with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a word processor's document or a zip file",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
}
_SAVE_AS_TEXT = "Save it as plain text, in UTF-8."
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNSEEN = re.compile("[\xad\u200b\u2060\ufeff\x1a]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f]|(?<=[:-])[\t\u3000]")
# YAML refuses a tab even where nothing but a comment follows it.
_IDLE_TABS = re.compile(r"^[ \t]++(?=#)|(?<![ \t]) *+\t[ \t]*+$", re.MULTILINE)
_WIDE_INDENT = re.compile("^ *+\u3000[ \u3000]*", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
# Sorting a heap of accents into their normal order takes quadratic time.
_ACCENT_HEAP = re.compile(r"[^\w\x00-\xff]{1000}")


def read_source(path: Path) -> tuple[Source, list[Problem]]:
    """A file's text, and any warnings about how it was saved."""
    name = str(path)
    whole = Position(Source(name, ""))
    try:
        if path.is_dir():
            raise mistake("this is a folder, not a file", whole)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_SIZE + 1)
    except FileNotFoundError:
        raise mistake("there is no such file", whole) from None
    except (OSError, ValueError) as error:
        raise mistake(f"cannot read it: {getattr(error, 'strerror', error)}", whole) from None
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise mistake(f"this is {kind}, not plain text", whole, _SAVE_AS_TEXT)
    _refuse_large(len(data), whole)
    if encoding := _wide_encoding(data):
        try:
            return source_of(name, data.decode(encoding)), []
        except UnicodeError:
            raise mistake("this file is damaged, or is not text", whole, _SAVE_AS_TEXT) from None
    return _decode_narrow(name, data)


def source_of(name: str, text: str) -> Source:
    """Text with one kind of line end and of space, and one spelling of each accent."""
    _refuse_large(len(text), Position(Source(name, "")))
    text = _SPACE.sub(" ", _UNSEEN.sub("", _LINE_END.sub("\n", text)))
    text = _IDLE_TABS.sub(lambda blank: " " * len(blank[0]), text)
    text = _WIDE_INDENT.sub(lambda indent: indent[0].replace("\u3000", "  "), text)
    if heap := _ACCENT_HEAP.search(text):
        raise mistake("this is not text", _position(Source(name, text), heap.start()))
    source = Source(name, unicodedata.normalize("NFC", text))
    if control := _CONTROL.search(source.text):
        message = f"there is an invisible character here (U+{ord(control[0]):04X})"
        hint = "Delete it. If the file is not plain text, save it as that, in UTF-8."
        raise mistake(message, _position(source, control.start()), hint)
    return source


def _refuse_large(size: int, position: Position) -> None:
    if size > MAX_FILE_SIZE:
        message = f"a file may be at most {MAX_FILE_SIZE // 1_000_000} MB"
        raise WorldError(Problem(message, position, code="limit"))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero byte beside every space and colon.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(name: str, data: bytes) -> tuple[Source, list[Problem]]:
    """UTF-8, with any bytes that are not read as Windows-1252: pasting can mix the two."""
    text = data.decode("utf-8", "surrogateescape")
    if not (first := _STRAY_BYTES.search(text)):
        return source_of(name, text), []

    def western(stray: re.Match[str]) -> str:
        return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")

    source = source_of(name, _STRAY_BYTES.sub(western, text))
    before = source_of(name, text[: first.start()]).text
    message = "this file is not in UTF-8, so it was read as Windows-1252"
    hint = f"If `{western(first)[:20]}` is not what you typed, save the file as UTF-8."
    return source, [Problem(message, _position(source, len(before)), hint, "encoding", "warning")]


def _position(source: Source, index: int) -> Position:
    line = source.text.count("\n", 0, index) + 1
    return Position(source, line, index - source.text.rfind("\n", 0, index))
