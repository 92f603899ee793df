"""A line of YAML as a writer sees it, for saying what is wrong with one and mending it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from agents.diagnostics import Position, Problem
from agents.loading import keys

MAX_DEPTH = 50
FULL_STOPS = tuple(".!?…\"”’'。！？")
#: `takes:30 min`, but not the colon of `09:30`.
_TIGHT_COLON = re.compile(r"[^:：]*?(?:(?<![\d\s]):(?=\S)|:(?!\d\d|\s|$)|：)")
_SPEECH = re.compile(r"(?!say )[^=:\"“”$]{1,80}? says (?![-+*]?=)", re.IGNORECASE)
_PARTS = re.compile(
    r"""(?P<lead>\s*(?:-\s+)*)"""
    r"""(?:(?P<key>"[^"]*"|'[^']*'|[^\s"'\[{#](?:(?!\s\#).)*?):(?:\s+|$))?(?P<value>.*)"""
)


class Slip(Exception):
    """A fault that stops YAML. ``mended`` is its line as it was surely meant, if that is known."""

    def __init__(
        self,
        message: str,
        position: Position,
        hint: str | None = None,
        mended: str | None = None,
        code: str = "slip",
    ) -> None:
        super().__init__(message)
        self.problem = Problem(message, position, hint, code)
        self.line, self.mended = position.line, mended


class YamlLine(NamedTuple):
    """``lead`` is the indentation with any dashes; ``head`` is all that comes before the value."""

    number: int
    text: str
    lead: str
    key: str | None
    head: str
    value: str

    @classmethod
    def of(cls, lines: Sequence[str], number: int) -> YamlLine:
        text = lines[number - 1] if 0 < number <= len(lines) else ""
        parts = _PARTS.match(text)
        assert parts
        head = text[: parts.start("value")]
        return cls(number, text, parts["lead"], parts["key"], head, parts["value"].rstrip())

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def has_dash(self) -> bool:
        return "-" in self.lead

    @property
    def whole(self) -> YamlLine:
        """The line with all that follows its dashes as one value."""
        return self._replace(key=None, head=self.lead, value=self.text[len(self.lead) :].rstrip())


def neighbour(lines: Sequence[str], line: YamlLine, step: int) -> YamlLine | None:
    """The nearest line above (-1) or below (+1) that says anything."""
    number = line.number + step
    while 0 < number <= len(lines):
        if lines[number - 1].lstrip()[:1] not in ("", "#"):
            return YamlLine.of(lines, number)
        number += step
    return None


def is_prose(lines: Sequence[str], line: YamlLine) -> bool:
    """Whether the line's value is, or is part of, a text, a title or a `say`."""
    while not (says(line.whole.value) or says(line.value)):
        if line.key:
            return keys.is_prose(line.key.strip().casefold())
        above = neighbour(lines, line, -1)
        while above and not _hangs_from(line, above):
            above = neighbour(lines, above, -1)
        if above is None:
            return False
        line = above
    return True


def _hangs_from(line: YamlLine, above: YamlLine) -> bool:
    if line.has_dash and not above.has_dash:  # a list's key may be level with its dashes
        return above.indent <= line.indent
    return above.indent < line.indent


def says(text: str) -> bool:
    return text[:4].casefold() == "say " or is_speech(text)


def is_speech(text: str) -> bool:
    return bool(_SPEECH.match(text))


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def needs_quotes(cause: str, position: Position, lines: Sequence[str], line: YamlLine) -> Slip:
    """Shows the line with its value quoted."""
    mended = line.head + quoted(re.sub(r"(?<=\S)\s\s++# .*", "", line.value))
    quotes = "straight quotes" if line.value[:1] in "“‘„«" else "quotes"
    hint = f"Put it in {quotes}:\n  {mended.strip()[:400]}"
    below = neighbour(lines, line, +1)
    margin = len(line.lead) + 1 if line.key else len(line.lead)
    goes_on = below and below.indent >= margin
    return Slip(cause, position, hint, None if goes_on else mended)


def too_deep(position: Position) -> Slip:
    return Slip(f"this is nested more than {MAX_DEPTH} deep", position, code="limit")


def space_after_colon(text: str) -> str | None:
    """``text`` with the space that its first colon lacks; None if that is not what it lacks."""
    if not (match := _TIGHT_COLON.match(text)) or match.end() == 1:
        return None
    return f"{match[0][:-1]}: {text[match.end() :].lstrip()}".rstrip()


def tight_colon(typed: str, position: Position, mended: str | None = None) -> Slip:
    message = "put a space after the colon"
    if "：" in typed.partition(":")[0]:
        message = "`：` is not YAML's colon: type `:` and a space"
    return Slip(message, position, f"Write `{(space_after_colon(typed) or '')[:200]}`.", mended)
