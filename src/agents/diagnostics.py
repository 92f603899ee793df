"""Errors and warnings, each with the place in a file that it is about."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal
from unicodedata import combining, east_asian_width

_EXCERPT = 100  # characters of a long line shown on each side of the caret
_MOST_COMPARED = 300
_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Source:
    """A file's name and text."""

    name: str
    text: str
    #: By number, the lines whose no-break spaces or zero-width marks ``text`` does not have.
    typed: dict[int, str] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        """With one more, for where a line after the last would start."""
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def position(self, index: int) -> Position:
        """Where ``text[index]`` stands."""
        line = self.text.count("\n", 0, index) + 1
        return Position(self, line, index - self.text.rfind("\n", 0, index))

    def where(self, line: int, column: int) -> str:
        return f"{self.name}:{line}:{column}"

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


@dataclass(frozen=True, slots=True)
class Position:
    """A place in a file. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def index(self) -> int:
        """In its source's text."""
        return self.source.line_starts[self.line - 1] + self.column - 1

    def __str__(self) -> str:
        return self.source.where(self.line, self.column)


@dataclass(frozen=True, slots=True)
class Phrase:
    """Something a writer typed, and where it starts."""

    text: str
    position: Position

    @classmethod
    def typed(cls, text: str, where: str) -> Phrase:
        """A phrase that comes from no file, such as a command-line argument."""
        return cls(text, Position(Source(where, text)))

    def locate(self, offset: int) -> Position:
        """Where ``text[offset]`` stands in the file.

        YAML drops quotes and folds lines, so the text is matched against the file rather than
        counted along it.
        """
        source, line, column = self.position.source, self.position.line, self.position.column - 1
        found = self.position
        for character in self.text[: offset + 1]:
            if character.isspace():
                continue
            while (index := source.line(line).find(character, column)) < 0:
                line, column = line + 1, 0
                if line > len(source.lines):
                    return found
            found, column = Position(source, line, index + 1), index + 1
        return found


@dataclass(frozen=True, slots=True)
class Span:
    """Part of a phrase."""

    phrase: Phrase
    start: int
    end: int

    @classmethod
    def of(cls, phrase: Phrase) -> Span:
        return cls(phrase, 0, len(phrase.text))

    @property
    def text(self) -> str:
        return self.phrase.text[self.start : self.end]

    @property
    def position(self) -> Position:
        return self.phrase.locate(self.start)


@dataclass(frozen=True)
class Problem:
    """One error or warning."""

    message: str
    position: Position | None = None
    hint: str | None = None
    code: str = "invalid"
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        where = f"{self.position}: " if self.position else ""
        lines = [f"{where}{self.severity}: {self.message}", *self._excerpt()]
        if self.hint:
            lines += [f"  {line}" for line in self.hint.split("\n")]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        at = self.position
        return {
            "severity": self.severity,
            "code": self.code,
            "file": at and at.file,
            "line": at and at.line,
            "column": at and at.column,
            "message": self.message,
            "hint": self.hint,
        }

    def _excerpt(self) -> list[str]:
        if not self.position or not (line := self.position.source.line(self.position.line)):
            return []
        caret = self.position.column - 1
        first = max(0, caret - _EXCERPT)
        shown = "".join(c if c.isprintable() else " " for c in line[first : caret + _EXCERPT])
        return [f"    {shown.rstrip()}", f"    {' ' * text_width(shown[: caret - first])}^"]


def text_width(text: str) -> int:
    """How many columns of a terminal it takes."""
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c))


class StorydayError(Exception):
    """The base of every error that storyday raises on purpose."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class WorldError(StorydayError):
    """A world, story test, take or expression cannot be read."""


class RunError(StorydayError):
    """A story cannot go on: a division by zero, say. What happened before it is kept."""


class UsageError(StorydayError, ValueError):
    """A wrong call, such as asking about a character who is not in the world."""


def mistake(message: str, position: Position, hint: str | None = None) -> WorldError:
    return WorldError(Problem(message, position, hint))


def slip_warning(message: str, position: Position, hint: str) -> Problem:
    """What may be a slip, but may be just what was meant."""
    return Problem(message, position, hint, "slip", "warning")


def misuse(message: str, hint: str | None = None) -> UsageError:
    return UsageError(Problem(message, hint=hint, code="usage"))


def nearest(word: str, known: Iterable[str], closeness: float = 0.6) -> str | None:
    """The one of ``known`` that is spelt most like ``word``, if any is that close."""
    from difflib import get_close_matches

    word = word.casefold()[:80]
    spellings = {name.casefold()[:80]: name for name in known}
    candidates = list(spellings)
    if len(candidates) > _MOST_COMPARED:  # of a crowd, only its neighbours in the alphabet
        candidates.sort()
        first = max(0, bisect_left(candidates, word) - _MOST_COMPARED // 2)
        candidates = candidates[first : first + _MOST_COMPARED]
    found = get_close_matches(word, candidates, n=1, cutoff=closeness)
    if not found and closeness <= 0.6 and len(word) > 2:  # `chapel`, for St Bride's chapel
        found = [name for name in candidates if f" {word} " in f" {name} "]
    return spellings[found[0]] if found else None


def did_you_mean(word: str, known: Iterable[str], closeness: float = 0.6) -> str | None:
    name = nearest(word, known, closeness)
    return None if name is None else f"Did you mean `{name}`?"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def some(names: Sequence[str], joiner: str = "and") -> str:
    """`Ann, Bo, Cy and 17 more`."""
    if len(names) <= _MOST_NAMED:
        return listed(names, joiner)
    return listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"], joiner)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


_CONTROLS = {
    code: "\ufffd"
    for code in (*range(32), *range(127, 160), *range(0xD800, 0xE000))
    if chr(code) not in "\n\t"
} | dict.fromkeys(map(ord, "\r\x85\u2028\u2029"), "\n")


def clean(text: str) -> str:
    """With one kind of line break, and no control characters, which could command a terminal."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_CONTROLS)


def lines_of(text: str) -> list[str]:
    """Those that are not blank, cleaned and trimmed. A no-break space is no blank."""
    return list(filter(None, (line.strip(" \t") for line in clean(text).split("\n"))))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def one_line(text: str) -> str:
    return " ".join(lines_of(text))
