"""How numbers and lengths of time are written."""

from __future__ import annotations

import re
from functools import lru_cache

from agents.dates import GREGORIAN, Months
from agents.diagnostics import Phrase, Position, Problem, slip_warning

NUMERAL = re.compile(r"(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?")
COMMA_NUMBER = re.compile(r"(?<![\w.:])\d++(?:,\d++)+(?![.:]\d)")
POINTED_NUMBER = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:\.\d{3}){2,}(?!\d)")
#: A fraction has no use for a last zero, so `1.250` is doubted, and `0.250` and `3.142` are not.
_QUOTED_OR_THOUSANDS = re.compile(
    r"""["“„][^"“”„]*["“”]|(?<!\w)['‘][^'‘’]*['’]"""
    r"|(?<!\w)(?<!\w\.)([1-9]\d{0,2}\.\d\d0)(?!\.?\d|[eE][-+]?\d)"
)
_UNIT = re.compile(r"\s*([a-z]+)(?![^\W\d])", re.IGNORECASE)
_MINUTES = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1 / 60),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 1.0),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 60.0),
    **dict.fromkeys(["d", "day", "days"], 1440.0),
    **dict.fromkeys(["week", "weeks"], 10080.0),
}


@lru_cache(maxsize=8)
def _units(months: Months) -> dict[str, float]:
    month, year = (days * _MINUTES["day"] for days in months.lengths)
    return _MINUTES | {"month": month, "months": month, "year": year, "years": year}


def duration_at(text: str, start: int, months: Months | None = None) -> tuple[float, int] | None:
    """The minutes of a `1 h 30 min` that begins at ``start``, and where it ends."""
    minutes, units = 0.0, _units(months or GREGORIAN)
    end = at = start
    while numeral := NUMERAL.match(text, at):
        unit = _UNIT.match(text, numeral.end())
        if not unit or unit[1].lower() not in units:
            break
        minutes += float(numeral[0]) * units[unit[1].lower()]
        end = at = unit.end()
        while text[at : at + 1].isspace():
            at += 1
    return (minutes, end) if end > start else None


def comma_in_number(number: str, position: Position) -> Problem:
    whole, decimal = number.replace(",", ""), number.replace(",", ".")
    hint = f"Write {decimal}, with a point."
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", number):
        hint = f"Write {whole}"
        if number.count(",") == 1:
            hint += f", or {decimal} if it is a fraction."
    return Problem(f"`{number}` has a comma in it, which numbers never do", position, hint, "slip")


def points_in_thousands(phrase: Phrase, start: int = 0, end: int | None = None) -> list[Problem]:
    """A warning for each `1.000` in this part of a phrase, outside quotes."""
    found = _QUOTED_OR_THOUSANDS.finditer(phrase.text, start, end or len(phrase.text))
    return [_point_in(each[1], phrase.locate(each.start())) for each in found if each[1]]


def _point_in(number: str, position: Position) -> Problem:
    message = f"`{number}` is read as {float(number):g}, since a point never marks thousands"
    hint = f"Write {number.replace('.', '')}, or {float(number)} if it is a fraction."
    return slip_warning(message, position, hint)
