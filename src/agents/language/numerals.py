"""How numbers and lengths of time are written."""

from __future__ import annotations

import re

from agents.diagnostics import Position, Problem

NUMERAL = re.compile(r"(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")
COMMA_NUMBER = re.compile(r"(?<![\w.:])\d++(?:,\d++)+(?![.:]\d)")
_UNIT = re.compile(r"\s*([a-z]+)(?![^\W\d])", re.IGNORECASE)
_MINUTES = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1 / 60),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 1.0),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 60.0),
    **dict.fromkeys(["d", "day", "days"], 1440.0),
    **dict.fromkeys(["week", "weeks"], 10080.0),
}


def duration_at(text: str, start: int) -> tuple[float, int] | None:
    """The minutes of a `1 h 30 min` that begins at ``start``, and where it ends."""
    minutes, end, at = 0.0, start, start
    while (numeral := NUMERAL.match(text, at)) and (
        (unit := _UNIT.match(text, numeral.end())) and unit[1].lower() in _MINUTES
    ):
        minutes += float(numeral[0]) * _MINUTES[unit[1].lower()]
        end = at = unit.end()
        while text[at : at + 1].isspace():
            at += 1
    return (minutes, end) if end > start else None


def comma_in_number(number: str, position: Position) -> Problem:
    whole, decimal = number.replace(",", ""), number.replace(",", ".")
    hint = f"Write {decimal}, with a point."
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number):
        hint = f"Write {whole}" + (
            f", or {decimal} if it is a fraction." * (number.count(",") == 1)
        )
    return Problem(f"`{number}` has a comma in it, which numbers never do", position, hint, "slip")
