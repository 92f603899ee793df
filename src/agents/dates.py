"""Dates and months, Gregorian or a world's own: how they are written and how they are counted."""

from __future__ import annotations

import datetime
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from agents.diagnostics import did_you_mean

MAX_YEAR, MAX_MONTHS, MAX_MONTH_DAYS = 9999, 99, 366
#: A date as a number is its digits in a row, 1811_09_029, so that numbers sort as dates do.
A_MONTH, A_YEAR = 1000, 100_000
NEEDS_A_START = "Give the world a dated start, as in `start: 1 September 1811`."

_ISO = re.compile(r"(?P<year>\d{4})([-/])(?P<month>\d\d?)\2(?P<day>\d{1,3})(?!\d)")
_FIGURES = re.compile(r"(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?")
_DAY = r"(?:the\s+)?(?P<day>\d{1,3})(?:st|nd|rd|th)?"
_NO_MORE = r"(?!\w|[:.]\d)"
_ANY_MONTH = re.compile(
    r"\d(?:st|nd|rd|th)?\s+(?:of\s+)?([^\W\d]{2,})|([^\W\d]{2,})\.?\s+(?:the\s+)?\d", re.IGNORECASE
)


@dataclass(frozen=True, order=True)
class Date:
    year: int
    month: int  # from 1
    day: int
    month_name: str

    @property
    def number(self) -> int:
        return self.year * A_YEAR + self.month * A_MONTH + self.day

    @property
    def iso(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def years_since(self, other: Date) -> int:
        """Whole years. In a common year, 29 February has come round by 1 March."""
        return max(0, (self.number - other.number) // A_YEAR)

    def __str__(self) -> str:
        return f"{self.day} {self.month_name} {self.year}"


@dataclass(frozen=True)
class TypedDate:
    """A date as it was typed. With no day it is the whole month; with no year, any year's."""

    year: int | None
    month: int
    day: int | None
    month_name: str

    @property
    def first(self) -> int:
        """As `Date.number` has it."""
        return (self.year or 0) * A_YEAR + self.month * A_MONTH + (self.day or 1)

    @property
    def last(self) -> int:
        return self.first if self.day else self.first + MAX_MONTH_DAYS

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.day, self.month_name, self.year) if part)


class Period(NamedTuple):
    """Days from one to another, both included, by `Date.number`. Without years, it comes round."""

    first: int
    last: int

    @classmethod
    def between(cls, first: TypedDate, last: TypedDate) -> Period:
        """A year given at one end settles the other's. Raises ValueError."""
        wraps = first.first % A_YEAR > last.last % A_YEAR
        opens, closes = first.first, last.last
        if first.year and not last.year:
            closes += (first.year + wraps) * A_YEAR
        elif last.year and not first.year:
            opens += (last.year - wraps) * A_YEAR
        elif first.year and opens > closes:
            raise ValueError(f"{last} is before {first}: put the earlier date first")
        return cls(opens, closes)

    @property
    def is_yearly(self) -> bool:
        return self.last < A_YEAR

    def includes(self, date: Date) -> bool:
        number = date.number % A_YEAR if self.is_yearly else date.number
        if self.first <= self.last:
            return self.first <= number <= self.last
        return number >= self.first or number <= self.last


@dataclass(frozen=True)
class Months:
    """The months of a year, and their days. An ordinal counts days: 1 is the first of year 1."""

    names: tuple[str, ...]
    days: tuple[int, ...]

    @property
    def lengths(self) -> tuple[int, int]:
        """The days in `1 month` and in `1 year`."""
        return self.days[0], sum(self.days)

    def days_in(self, year: int, month: int) -> int:
        return self.days[month - 1]

    def ordinal(self, year: int, month: int, day: int) -> int:
        return (year - 1) * self._before[-1] + self._before[month - 1] + day

    def date(self, ordinal: int) -> Date:
        years, days = divmod(ordinal - 1, self._before[-1])
        month = bisect_right(self._before, days)
        return Date(years + 1, month, days - self._before[month - 1] + 1, self.names[month - 1])

    @cached_property
    def _before(self) -> list[int]:
        return [0, *accumulate(self.days)]

    @cached_property
    def spellings(self) -> dict[str, int]:
        return {_folded(name): number for number, name in enumerate(self.names, 1)}

    def named(self, word: str) -> TypedDate | None:
        month = self.spellings.get(_folded(word))
        return TypedDate(None, month, None, self.names[month - 1]) if month else None

    def match(self, text: str, start: int = 0) -> tuple[TypedDate, int] | None:
        """The date or month that begins at ``start``, and where it ends. Raises ValueError."""
        if match := _ISO.match(text, start):
            year, month, day = (int(match[part]) for part in ("year", "month", "day"))
            if not 1 <= month <= len(self.names):
                raise ValueError(f"`{match[0]}` is year, month, day, and there is no month {month}")
            return self._checked(year, month, day), match.end()
        for pattern in self._patterns:
            match = pattern.match(text, start)
            if match and (named := self.named(match["month"])):
                return self._worded(named.month, match["day"], match["year"]), match.end()
        return None

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], ...]:
        words = sorted({*self.spellings, *self.names}, key=len, reverse=True)
        names = "|".join(r"\s+".join(map(re.escape, word.split())) for word in words)
        month = rf"(?P<month>{names})(?![^\W\d])(?:\.(?![.\w]))?"
        # What follows a comma may be the day of the next date in a list.
        ends = rf"{_NO_MORE}(?!\s+(?:of\s+)?(?:{names})\b|[-/]\d\d?[-/])"
        year = rf"(?:(?:,\s*|\s+)(?P<year>\d{{1,9}}){ends})?"
        forms = (
            rf"{_DAY}\.?\s*(?:(?:day\s+)?of\s+)?{month}{year}",
            rf"(?P<day>\d\d?)-{month}-(?P<year>\d{{4}})",
            rf"{month}(?:\s+{_DAY}{_NO_MORE})?{year}",
        )
        return tuple(re.compile(form, re.IGNORECASE) for form in forms)

    def _worded(self, month: int, day: str | None, year: str | None) -> TypedDate:
        if day and not year and len(day) == 3 and int(day) > max(self.days):  # `May 410`
            day, year = None, day
        return self._checked(int(year) if year else None, month, int(day) if day else None)

    def _checked(self, year: int | None, month: int, day: int | None) -> TypedDate:
        name = self.names[month - 1]
        if year is not None and not 1 <= year <= MAX_YEAR:
            raise ValueError(f"years count from 1 to {MAX_YEAR}")
        most = self.days_in(year, month) if year else self.days[month - 1]
        if day is not None and not 1 <= day <= most:
            which = name if most == self.days[month - 1] else f"{name} {year}"
            raise ValueError(f"there is no {day} {which}: it has {most} days")
        return TypedDate(year, month, day, name)

    def refuse_figures(self, text: str) -> None:
        """`1/9/1811` is one date in London and another in Boston."""
        if not (match := _FIGURES.fullmatch(text)) or (not match[4] and match[2] != "/"):
            return
        a, b = int(match[1]), int(match[3])
        year = f" {match[4]}" if match[4] else ""
        readings = [
            f"`{day} {self.names[month - 1]}{year}`"
            for day, month in dict.fromkeys([(a, b), (b, a)])
            if 1 <= month <= len(self.names) and 1 <= day <= self.days[month - 1]
        ]
        if len(readings) == 2:
            raise ValueError(f"`{text}` could be {' or '.join(readings)}: write the one you mean")
        example = readings[0] if readings else f"`1 {self.names[0]}{year}`"
        raise ValueError(f"`{text}` has its month in figures: name it, as in {example}")

    def not_a_date(self, text: str) -> ValueError:
        for word in re.findall(r"[^\W\d]{3,}", text):
            if not self.named(word) and (hint := did_you_mean(word, self.names)):
                return ValueError(f"`{word}` is not a month. {hint}")
        message = f"`{text}` is not a date, such as `1 {self.names[0]}`"
        if self == GREGORIAN:
            return ValueError(f"{message} or `25 March 1812`")
        return ValueError(f"{message}. The months are {', '.join(self.names)}.")


@dataclass(frozen=True)
class _Gregorian(Months):
    """It repeats every 400 years, which lets a story run on past the last year that Python has."""

    _CYCLE = 146_097

    @property
    def lengths(self) -> tuple[int, int]:
        return 30, 365

    def days_in(self, year: int, month: int) -> int:
        if month != 2:
            return self.days[month - 1]
        return self.ordinal(year, 3, 1) - self.ordinal(year, 2, 1)

    def ordinal(self, year: int, month: int, day: int) -> int:
        cycles, years = divmod(year - 1, 400)
        return cycles * self._CYCLE + datetime.date(years + 1, month, day).toordinal()

    def date(self, ordinal: int) -> Date:
        cycles, days = divmod(ordinal - 1, self._CYCLE)
        real = datetime.date.fromordinal(days + 1)
        return Date(real.year + 400 * cycles, real.month, real.day, self.names[real.month - 1])

    @cached_property
    def spellings(self) -> dict[str, int]:
        full = {name.lower(): number for number, name in enumerate(self.names, 1)}
        return {**{name[:3]: number for name, number in full.items()}, "sept": 9, **full}


GREGORIAN: Months = _Gregorian(
    (
        *("January", "February", "March", "April", "May", "June"),
        *("July", "August", "September", "October", "November", "December"),
    ),
    (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31),
)


def month_word(text: str) -> str | None:
    """The word that stands where a month would, next to a number."""
    match = _ANY_MONTH.search(text)
    return match[1] or match[2] if match else None


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
