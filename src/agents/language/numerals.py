"""How numbers and lengths of time are written."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from unicodedata import category

from agents.dates import GREGORIAN, Months
from agents.diagnostics import Phrase, Position, Problem, nearest, slip_warning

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

MULTIPLES = {"hundred": 100, "k": 1000, "thousand": 1000, "grand": 1000, "million": 10**6}
_WITH_UNIT = re.compile(r"(\d{1,15}(?:\.\d{1,15})?) ?([^\W\d]+)(?: [^\W\d]+)*")
#: Lengths of time in all but name, which no bare number would stand for.
_LONG_UNITS = ("fortnight", "month", "season", "year", "night", "am", "pm")


def is_currency_sign(text: str, at: int) -> bool:
    """The `£` of `£50` or the `€` of `50 €`, which adds nothing to the number."""
    if category(text[at]) != "Sc":
        return False
    before, after = text[:at].rstrip()[-1:], text[at + 1 :].lstrip(" -−.")[:1]
    return after.isdecimal() or (before.isdecimal() and not after.isalpha())


def without_unit(amount: str) -> str | None:
    """The hint for `50 pounds` or `10k`. None if a length of time may have been meant."""
    if not (match := _WITH_UNIT.fullmatch(amount)):
        return None
    number, unit = match[1], match[2].lower()
    if unit in MULTIPLES:
        return f"Write `{(Decimal(number) * MULTIPLES[unit]).normalize():f}`."
    if unit in ("percent", "per") and "cent" in amount.lower():
        return f"Write `{(Decimal(number) / 100).normalize():f}`."
    if nearest(unit, (*_MINUTES, *_LONG_UNITS), closeness=0.8):
        return None
    return f"Write `{number}`. Only a length of time has a unit: s, min, h or days."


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
        hint += f", or {decimal} if it is a fraction." if number.count(",") == 1 else "."
    return Problem(f"`{number}` has a comma in it, which numbers never do", position, hint, "slip")


def points_in_thousands(phrase: Phrase, start: int = 0, end: int | None = None) -> list[Problem]:
    """A warning for each `1.000` in this part of a phrase, outside quotes."""
    found = _QUOTED_OR_THOUSANDS.finditer(phrase.text, start, end or len(phrase.text))
    return [_point_in(each[1], phrase.locate(each.start())) for each in found if each[1]]


def _point_in(number: str, position: Position) -> Problem:
    message = f"`{number}` is read as {float(number):g}, since a point never marks thousands"
    hint = f"Write {number.replace('.', '')}, or {float(number)} if it is a fraction."
    return slip_warning(message, position, hint)
