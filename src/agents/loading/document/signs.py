"""Signs that YAML takes for its own where a writer means them plainly: `! & # :` and quotes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from agents.diagnostics import Position, Problem
from agents.language.numerals import points_in_thousands
from agents.loading import keys
from agents.loading.document.lines import (
    FULL_STOPS,
    Slip,
    YamlLine,
    needs_quotes,
    quoted,
    says,
    space_after_colon,
    tight_colon,
)
from agents.loading.document.syntax_errors import include_tag, odd_start, unclosed_quote
from agents.loading.nodes import Node, Scalar

_HARMLESS_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "map", "seq")
}
_HOLE = re.compile(r"\$\{[^{}]*\}")
_COMMENT = re.compile(r"(?P<gap>[ \t]+)#(?P<words>.*)")


def is_text(key: str, value: str) -> bool:
    return keys.is_prose(key) or says(value)


def doubtful_numbers(scalar: Scalar, key: str) -> list[Problem]:
    """In prose, only what is inside `${…}` is read as a number."""
    if "." not in scalar.text:
        return []
    if not is_text(key, scalar.text):
        return points_in_thousands(scalar.phrase)
    holes = _HOLE.finditer(scalar.text)
    return [found for hole in holes for found in points_in_thousands(scalar.phrase, *hole.span())]


def leading(position: Position, lines: Sequence[str], bracketed: bool) -> Slip:
    """A value that starts at ``position`` with a sign of YAML's."""
    line = YamlLine.of(lines, position.line)
    head, value = line.text[: position.column - 1], line.text[position.column - 1 :].rstrip()
    if bracketed or head.count("{") + head.count("[") > head.count("}") + head.count("]"):
        return Slip(f"text that starts with `{value[:1]}` needs quotes", position)
    key = line.key if head.strip(" -") else None
    return odd_start(position.source, lines, line._replace(key=key, head=head, value=value))


def check_tag(
    tag: str, position: Position, lines: Sequence[str], bracketed: bool, key: str
) -> None:
    if tag in _HARMLESS_TAGS:
        return
    typed = lines[position.line - 1][position.column - 1 :]
    if not keys.is_prose(key) and (slip := include_tag(typed, position)):
        raise slip
    if not keys.is_prose(key) and not tag.startswith("!"):
        raise Slip("this file holds only plain values, with no `!!` before them", position)
    if not keys.is_prose(key) and bracketed:
        text = lines[position.line - 1]
        mended = re.sub(r"!(?!=)\s*", "not ", text[position.column - 1 :])
        raise Slip(
            "write `not` in place of `!`", position, None, text[: position.column - 1] + mended
        )
    raise leading(position, lines, bracketed)


def check_key(key: Scalar, lines: Sequence[str]) -> None:
    """`goal:{takes: 1 h}` is to YAML the key `goal:{takes`."""
    if key.plain and ":" in key.text and (spaced := space_after_colon(key.text)):
        mended = lines[key.position.line - 1].replace(key.text, spaced, 1)
        raise tight_colon(mended.strip().replace(spaced, key.text, 1), key.position, mended)


def split_tight(key: Scalar, problems: list[Problem]) -> tuple[Scalar, Node]:
    """A key in braces with no value: just a name, or `{takes:30 min}`."""
    if not key.plain or not (spaced := space_after_colon(key.text)):
        return key, replace(key, text="", plain=True)
    problems.append(tight_colon(key.text, key.position).problem)
    name, _, value = spaced.partition(": ")
    return replace(key, text=name.rstrip(":")), replace(key, text=value)


def check_quoted(scalar: Scalar, lines: Sequence[str], bracketed: bool) -> None:
    """A quote left open takes in the lines below, as far as the next one."""
    position = scalar.position
    if scalar.last_line == position.line or bracketed:
        return
    first = YamlLine.of(lines, position.line)
    if first.key:
        margin = len(first.lead)
    elif first.has_dash:
        margin = first.indent
    else:
        margin = first.indent - 1
    for number in range(position.line + 1, scalar.last_line + 1):
        line = YamlLine.of(lines, number)
        if line.indent <= margin and (line.key or line.has_dash):
            if re.match(r"'\w", first.value):
                raise needs_quotes("text that starts with `'` needs quotes", position, lines, first)
            raise unclosed_quote(position)


def dropped_text(scalar: Scalar, lines: Sequence[str], end: int, key: str) -> Problem | None:
    """A warning where what follows a `#` looks like more of the value, and not like a comment."""
    line = lines[scalar.last_line - 1] if scalar.last_line <= len(lines) else ""
    if not (comment := _COMMENT.match(line, end)):
        return None
    text, words = scalar.text, comment["words"].rstrip()
    close = len(comment["gap"]) == 1
    if is_text(key, text):
        unfinished = close and not text.endswith(FULL_STOPS)
        runs_on = re.match(r" (\d|[a-z].*[.!?…]$)", words)
        suspect = words[:1].strip() or (unfinished and runs_on)
    else:
        suspect = text and close and words[:1].isdigit()
    if not suspect:
        return None
    position = Position(scalar.position.source, scalar.last_line, comment.end("gap") + 1)
    message = f"`#` starts a comment, so YAML dropped `#{words[:80]}`"
    hint = f"To keep it, use quotes: {quoted(f'{text} #{words}'.strip())[:400]}"
    return Problem(message, position, hint, "dropped-text", "warning")
