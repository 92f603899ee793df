"""Bytes to text, so that how a file was saved makes no difference."""

from __future__ import annotations

import re
import unicodedata
from functools import partial
from pathlib import Path

import chardet

from agents.diagnostics import Position, Problem, Source, WorldError, mistake
from agents.language.typography import ODD_SPACES, ZERO_WIDTH
from agents.loading.document.garbling import SAVE_AS_UTF_8, garbling

MAX_FILE_SIZE = 2_000_000  # bytes

#: Given more to choose from, chardet takes `Åsa` for Polish, and `è già qui` for Russian.
_ENCODINGS = (
    *("ascii", "utf-8", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a word processor's document or a zip file",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
}
_SAVE_AS_TEXT = "Save it as plain text, in UTF-8."
LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNSEEN = re.compile(f"[{ZERO_WIDTH}]")
_SPACE = re.compile(f"[{ODD_SPACES}]|(?<=[:-])[\t\u3000]")
_DEBRIS = re.compile("[\ufeff\x1a]|^ï»¿")  # the last is a byte-order mark, read as Windows-1252
# YAML refuses a tab even where nothing but a comment follows it.
_IDLE_TABS = re.compile(r"^[ \t]++(?=#)|(?<![ \t]) *+\t[ \t]*+$", re.MULTILINE)
_WIDE_INDENT = re.compile("^ *+\u3000[ \u3000]*", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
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
    return decode(name, data)


def decode(name: str, data: bytes) -> tuple[Source, list[Problem]]:
    whole = Position(Source(name, ""))
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise mistake(f"this is {kind}, not plain text", whole, _SAVE_AS_TEXT)
    _refuse_large(len(data), whole)
    found = chardet.detect(
        data, max_bytes=MAX_FILE_SIZE, include_encodings=_ENCODINGS, compat_names=False
    )
    # It names none where there are control characters, which `source_of` will point out.
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise WorldError(_unreadable(name, data, encoding, error.start)) from None
    if encoding != "cp1252":
        return source_of(name, text), []
    if problem := garbling(Source(name, _DEBRIS.sub("", LINE_END.sub("\n", text)))):
        raise WorldError(problem)
    source = source_of(name, text)
    return source, [_not_utf_8(source)]


def source_of(name: str, text: str) -> Source:
    """Text with one kind of line end and of space, and one spelling of each accent."""
    _refuse_large(len(text), Position(Source(name, "")))
    typed = _DEBRIS.sub("", LINE_END.sub("\n", text))
    text = _SPACE.sub(" ", _UNSEEN.sub("", typed))
    # Where every space in a line is an odd one, it was pasted from a web page, and none is meant.
    lines = enumerate(zip(typed.split("\n"), text.split("\n"), strict=True), 1)
    kept = {n: line for n, (line, plain) in lines if line != plain and " " in line}
    text = _IDLE_TABS.sub(lambda blank: " " * len(blank[0]), text)
    text = _WIDE_INDENT.sub(lambda indent: indent[0].replace("\u3000", "  "), text)
    if heap := _ACCENT_HEAP.search(text):
        raise mistake("this is not text", Source(name, text).position(heap.start()))
    composed = partial(unicodedata.normalize, "NFC")
    source = Source(name, composed(text), {n: composed(line) for n, line in kept.items()})
    if control := _CONTROL.search(source.text):
        message = f"there is an invisible character here (U+{ord(control[0]):04X})"
        hint = "Delete it. If the file is not plain text, save it as that, in UTF-8."
        if control[0] == "\0":
            message += ": the file may be damaged"
            hint = _SAVE_AS_TEXT
        raise mistake(message, source.position(control.start()), hint)
    return source


def _refuse_large(size: int, position: Position) -> None:
    if size > MAX_FILE_SIZE:
        message = f"a file may be at most {MAX_FILE_SIZE // 1_000_000} MB"
        raise WorldError(Problem(message, position, code="limit"))


def _unreadable(name: str, data: bytes, encoding: str, start: int) -> Problem:
    before = LINE_END.sub("\n", data[:start].decode(encoding, "replace"))
    message = "this file is damaged, or its encoding is not all UTF-8, UTF-16 or Windows-1252"
    position = Position(Source(name, ""), before.count("\n") + 1, len(before) - before.rfind("\n"))
    return Problem(message, position, SAVE_AS_UTF_8, "encoding")


def _not_utf_8(source: Source) -> Problem:
    first = _NOT_ASCII.search(source.text)
    message = "this file is not in UTF-8, so it was read as Windows-1252"
    hint = first and f"If `{first[0][:20]}` is not what you typed, save the file as UTF-8."
    position = source.position(first.start() if first else 0)
    return Problem(message, position, hint, "encoding", "warning")
