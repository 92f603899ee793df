"""Times of day, weekdays, durations and windows: how they are written and what they mean."""

from __future__ import annotations

import itertools
import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from unicodedata import normalize

from agents.arguments import brief, check_range
from agents.dates import (
    GREGORIAN,
    MAX_YEAR,
    NEEDS_A_START,
    Date,
    Months,
    Period,
    TypedDate,
    month_word,
)
from agents.diagnostics import UsageError, did_you_mean, misuse

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
MAX_DAYS = 36_500
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEKDAY_SPELLINGS = {
    **{name[:3].lower(): number for number, name in enumerate(WEEKDAYS)},
    "tues": 1,
    "weds": 2,
    "thur": 3,
    "thurs": 3,
    **{name.lower(): number for number, name in enumerate(WEEKDAYS)},
}
NAMED_TIMES = {"noon": 12 * HOUR, "midday": 12 * HOUR, "midnight": 0}

_HALF = r"\s*(?P<half>[ap])(?:m\b|\.m\b\.?)"
TIME = re.compile(
    rf"(?P<h>\d{{1,2}})(?=:\d|(?:\.\d\d)?\s*[ap]\.?m\b)"
    rf"(?:[:.](?P<m>\d\d)(?::(?P<s>\d\d))?)?(?!\d)(?:{_HALF})?",
    re.IGNORECASE,
)
RANGE = re.compile(r"\.{2,3}|[…–—−-]|\bto\b", re.IGNORECASE)
AND = re.compile(r",|&|\band\b", re.IGNORECASE)
_HOURS = re.compile(r"\d|\b(?:noon|midday|midnight)\b", re.IGNORECASE)
TIME_IN_TEXT = re.compile(
    rf"(?<![\d:])(?:{TIME.pattern}|\b(?:noon|midday|midnight)\b)", re.IGNORECASE
)
_WEEKDAY_FIRST = re.compile(r"([a-z]+)\b[.,]*\s*", re.IGNORECASE)
#: What may stand between a date and its time.
_PADDING = re.compile(r"^(?:[\s,]|(?:at|on)\b)+|(?:[\s,]|\bat|(?<=\d)T){1,9}$", re.IGNORECASE)
_EVERY = re.compile(r"(?:every|each)\s+(?:(\d\d?)\s*)?(month|quarter|year)s?|quarterly", re.I)
_MOMENT = re.compile(
    r"(?:day\s*(?P<day>\d{1,9})\b|(?P<weekday>[^\W\d]+)\.?)?[\s,]*(?P<time>.*)", re.S
)


def to_seconds(minutes: float) -> int:
    return math.floor(minutes * MINUTE + 0.5 + 1e-9)  # a half that rounding left short is a half


def parse_time(text: str) -> int:
    """Seconds since midnight for ``09:30``, ``9pm`` or ``noon``. Raises ValueError."""
    text = normalize("NFKC", text).strip()
    if text.lower() in NAMED_TIMES:
        return NAMED_TIMES[text.lower()]
    if not (match := TIME.fullmatch(text)):
        raise ValueError(f"`{text}` is not a time of day, such as 09:30 or 9pm")
    hours, minutes, seconds = (int(match[part] or 0) for part in "hms")
    possible = minutes < 60 and seconds < 60
    if match["half"]:
        possible = possible and 1 <= hours <= 12
        hours %= 12
        if match["half"].lower() == "p":
            hours += 12
    total = hours * HOUR + minutes * MINUTE + seconds
    if not possible or total > DAY:
        raise ValueError(f"there is no such time as {text}")
    return total


def parse_weekday(text: str) -> int:
    word = normalize("NFKC", text).strip().rstrip(".").lower()
    number = WEEKDAY_SPELLINGS.get(word, WEEKDAY_SPELLINGS.get(word.removesuffix("s")))
    if number is None:
        raise ValueError(f"`{text}` is not a weekday. {did_you_mean(text, WEEKDAYS) or ''}".strip())
    return number


def show_time(seconds: int) -> str:
    hours, rest = divmod(seconds, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    return f"{hours:02}:{minutes:02}" + (f":{rest:02}" if rest else "")


def show_duration(seconds: int) -> str:
    parts = []
    for size, unit in (DAY, "day"), (HOUR, "h"), (MINUTE, "min"), (1, "s"):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{'s' if unit == 'day' and count > 1 else ''}")
    return " ".join(parts) or "0 min"


def in_time_window(time: int, start: int, end: int) -> bool:
    """From ``start`` up to but not including ``end``, past midnight if need be."""
    return (time - start) % DAY < _window_length(start, end)


def in_weekdays(weekday: int, first: int, last: int) -> bool:
    return (weekday - first) % 7 <= (last - first) % 7


def _window_length(start: int, end: int) -> int:
    return (end - start) % DAY or DAY


def _refuse_half_days(text: str, ends: list[str], start: int, end: int) -> None:
    """`9:00..5:00` and `2:00..5:00 pm` are hardly meant on the 24-hour clock."""
    first, last = (time.strip().lower() for time in ends)
    falls_back = re.fullmatch(r"[1-9]:\d\d", last) and end < start < 13 * HOUR
    shares_pm = re.fullmatch(r"[1-9]\d?:\d\d", first) and re.match(r"\d+:\d\d\s*p", last)
    if falls_back or (shares_pm and start + 12 * HOUR < end):
        raise ValueError(
            f"`{text}` could be morning or afternoon: give both times am or pm, "
            "or write them as in 09:00..17:00"
        )


def _refuse_either_midnight(text: str, day: str, time: str) -> None:
    if day and normalize("NFKC", time).strip().lower() == "midnight":
        raise ValueError(
            f"`{text}` could mean either end of the day: write 00:00 for the midnight "
            "that begins it, or 24:00 for the one that ends it"
        )


def _range_of_days(text: str) -> tuple[int, int]:
    days = [parse_weekday(day.strip()) for day in RANGE.split(text, maxsplit=1)]
    return days[0], days[-1]


def each_weekday(text: str) -> list[str]:
    """`Friday..Sunday 18:00` as three moments. Any other text is left as it is."""
    time = _HOURS.search(text)
    days = text[: time.start()] if time else text
    if RANGE.search(days) or AND.search(days):
        with suppress(ValueError):
            return [f"{WEEKDAYS[day]} {text[len(days) :]}" for day in Window.parse(days).weekdays]
    return [text]


@dataclass(frozen=True)
class Window:
    """A stretch of the day, on some days of the week."""

    weekdays: tuple[int, ...]
    start: int
    end: int
    text: str
    periods: tuple[Period, ...] = ()  # with none, all the year round

    @property
    def is_days_alone(self) -> bool:
        return not TIME_IN_TEXT.search(self.text)

    @property
    def length(self) -> int:
        return _window_length(self.start, self.end)

    @classmethod
    def parse(cls, text: str) -> Window:
        """Read ``Monday..Friday 22:00..02:00``; either half may be left out. Raises ValueError."""
        hours = _HOURS.search(text)
        split = hours.start() if hours else len(text)
        days, times = text[:split].strip(" ,"), text[split:]
        weekdays = tuple(range(7))
        if days:
            ranges = [_range_of_days(part) for part in AND.split(days) if part.strip()]
            weekdays = tuple(day for day in weekdays if any(in_weekdays(day, *r) for r in ranges))
        ends = RANGE.split(times) if times else ["00:00", "24:00"]
        if len(ends) != 2 or not (times or days) or not weekdays:
            raise ValueError(f"`{text}` is not a window, such as 09:00..17:00")
        start, end = map(parse_time, ends)
        _refuse_half_days(text, ends, start, end)
        _refuse_either_midnight(text, days, ends[0])
        if days and start == DAY:
            weekdays = tuple(sorted((day + 1) % 7 for day in weekdays))
        return cls(weekdays, start % DAY, end, text)


def merged(stretches: Iterable[tuple[int, int]]) -> list[int]:
    """When the stretches, taken together, open, close, open, close…"""
    edges: list[int] = []
    for opens, closes in sorted(stretches):
        if edges and opens <= edges[-1]:
            edges[-1] = max(closes, edges[-1])
        else:
            edges += opens, closes
    return edges


class Hours:
    """Any number of windows, as one weekly timetable."""

    def __init__(self, windows: Iterable[Window]) -> None:
        self.windows = tuple(windows)
        stretches = []
        for window in self.windows:
            for weekday in window.weekdays:
                opens = weekday * DAY + window.start
                closes = opens + window.length
                stretches.append((opens, min(closes, WEEK)))
                if closes > WEEK:
                    stretches.append((0, closes - WEEK))
        #: Seconds into the week at which it opens, closes, opens, closes…
        self.edges = merged(stretches)
        #: The same, for the hours that it keeps in every week of the year.
        self.sure_edges = self.edges
        #: How far ahead it is worth looking for an opening.
        self.horizon = WEEK

    def edges_in(self, week: int) -> list[int]:
        return self.edges

    def include(self, since_monday: int) -> bool:
        return bisect_right(self.edges, since_monday % WEEK) % 2 == 1

    def wait(self, since_monday: int) -> int:
        """Seconds until it is next open; 0 if it is now."""
        t = since_monday % WEEK
        index = bisect_right(self.edges, t)
        if index % 2:
            return 0
        return (self.edges[index] if index < len(self.edges) else self.edges[0] + WEEK) - t

    def __str__(self) -> str:
        return ", ".join(window.text for window in self.windows)


@dataclass(frozen=True)
class Moment:
    """``day 2 14:00``, ``Friday 18:00``, ``1 May 09:00`` or ``06:00``.

    With no time, as soon as the day comes. Beside a date, a weekday only bears it out.
    """

    time: int | None
    day: int | None = None
    weekday: int | None = None
    date: TypedDate | None = None

    @classmethod
    def parse(cls, text: str, months: Months | None = None) -> Moment:
        """``months`` are the world's, if it has dates. Raises ValueError."""
        days, time = _days_and_time(text)
        if months is None:
            refuse_date(days)
            return cls._undated(text)
        months.refuse_figures(days)
        found = _weekday_and_date(days, 0, months)
        if found and found[2] == len(days):
            _refuse_either_midnight(text.strip(), days, time)
            return cls(parse_time(time) if time else None, None, *found[:2])
        if found or _is_meant_as_date(days, months) or _is_nothing_like_a_day(days):
            raise months.not_a_date(days)
        return cls._undated(text)

    @classmethod
    def _undated(cls, text: str) -> Moment:
        typed, text = text.strip(), text.strip().lower()
        match = _MOMENT.fullmatch(text)
        if not match or text in NAMED_TIMES or not (match["day"] or match["weekday"]):
            return cls(parse_time(text))
        weekday = parse_weekday(match["weekday"]) if match["weekday"] else None
        day = int(match["day"]) if match["day"] else None
        if day is not None and not 1 <= day <= MAX_DAYS:
            raise ValueError(f"days count from 1 to {MAX_DAYS:,}")
        _refuse_either_midnight(typed, match["day"] or match["weekday"], match["time"])
        return cls(parse_time(match["time"]) if match["time"] else None, day, weekday)


def _days_and_time(text: str) -> tuple[str, str]:
    """The time may stand before the date or after it."""
    text = " ".join(normalize("NFKC", text).split())
    if not (time := TIME_IN_TEXT.search(text)):
        return _PADDING.sub("", text), ""
    before, after = (_PADDING.sub("", part) for part in (text[: time.start()], text[time.end() :]))
    return f"{before} {after}".strip(), time[0]


def _weekday_and_date(
    text: str, start: int, months: Months
) -> tuple[int | None, TypedDate, int] | None:
    """The date that begins at ``start``, with the weekday before it if any, and where it ends."""
    if found := months.match(text, start):
        return None, *found
    word = _WEEKDAY_FIRST.match(text, start)
    weekday = WEEKDAY_SPELLINGS.get(word[1].lower()) if word else None
    if word and weekday is not None and (found := months.match(text, word.end())):
        return (weekday, *found) if found[0].day else None
    return None


def _is_meant_as_date(days: str, months: Months) -> bool:
    """Whether an error about it should speak of months, and not of weekdays."""
    if word := month_word(days):
        return word.lower() not in ("day", *WEEKDAY_SPELLINGS)
    return not did_you_mean(days, WEEKDAYS) and bool(did_you_mean(days, months.names))


def _is_nothing_like_a_day(days: str) -> bool:
    """As `Christmas` is, or `the end of May`."""
    first = re.match(r"[^\W\d]*", days.lower())
    word = first[0] if first else ""
    known = ("", "day", *NAMED_TIMES, *WEEKDAY_SPELLINGS)
    return word not in known and not did_you_mean(word, WEEKDAYS)


def has_date(text: str) -> bool:
    """Whether a time seems to have a date in it, for where the world's months are not known."""
    days, _ = _days_and_time(text)
    return _is_meant_as_date(days, GREGORIAN) or bool(
        re.search(r"\d[-/]\d|\d\.\d+\.\d|^\d+ \D+ \d", days)
    )


def refuse_date(days: str) -> None:
    """For a world that has none."""
    try:
        GREGORIAN.refuse_figures(days)
        is_date = bool(_weekday_and_date(days, 0, GREGORIAN))
    except ValueError:
        is_date = True
    if is_date:
        raise ValueError(f"`{days}` is a date, and this world has none. {NEEDS_A_START}")


@dataclass(frozen=True)
class Calendar:
    """Turns ``t``, the seconds since a story's start, into days, dates and times, and back."""

    start: int = 6 * HOUR  # seconds since Monday 00:00
    months: Months | None = None  # None: the story has no dates
    first: int = 1  # the ordinal of day 1

    def time(self, t: int) -> int:
        return (self.start + t) % DAY

    def day(self, t: int) -> int:
        return (self.start % DAY + t) // DAY + 1

    def weekday(self, t: int) -> int:
        return (self.start + t) // DAY % 7

    def date(self, t: int) -> Date:
        assert self.months
        return self.months.date(self.first + self.day(t) - 1)

    def iso(self, t: int) -> str | None:
        return self.date(t).iso if self.months else None

    def show(self, t: int) -> str:
        """For a reader. `resolve` reads it back exactly."""
        if self.months and (date := self.date(t)).year <= MAX_YEAR:
            return f"{date} {show_time(self.time(t))}"
        return self.by_day(t)

    def by_day(self, t: int) -> str:
        """For a program: `day 2 11:00`, whether or not the story has dates."""
        return f"day {self.day(t)} {show_time(self.time(t))}"

    def to_json(self, t: int | None) -> dict[str, str | None]:
        """`time`, and `date` if the story has dates."""
        time = {"time": None if t is None else self.by_day(t)}
        return time | {"date": None if t is None else self.iso(t)} if self.months else time

    def parse(self, text: str) -> Moment:
        """A moment that this calendar has. Raises ValueError."""
        if every := _EVERY.fullmatch(text.strip()):
            raise ValueError(self._instead_of(every))
        moment = Moment.parse(text, self.months)
        self.check_weekday(moment)
        if moment.date and moment.date.year:
            if moment.date.last < self.date(0).number:
                raise ValueError(f"{moment.date} is before the story starts, at {self.show(0)}")
            if self._midnight(moment.date) > MAX_DAYS * DAY:
                raise ValueError(f"{moment.date} is more than {MAX_DAYS:,} days into the story")
        return moment

    def _instead_of(self, every: re.Match[str]) -> str:
        months = self.months or GREGORIAN
        unit = {"month": 1, "year": len(months.names)}.get((every[2] or "").lower(), 3)
        step = max(1, int(every[1] or 1)) * unit
        first = self.date(0).month - 1 if self.months else 0
        names = (months.names[first:] + months.names[:first])[::step]
        dates = ", ".join(f"1 {name}" for name in names)
        message = f"`{every[0]}` does not say which days. List them, as in `[{dates}]`"
        advice = "" if self.months else f" {NEEDS_A_START}"
        return f"{message}: a date with no year comes round every year.{advice}"

    def match_date(self, text: str, start: int) -> tuple[TypedDate, int] | None:
        """The date that begins at ``start``, and where it ends. Raises ValueError."""
        if not (found := self.months and _weekday_and_date(text, start, self.months)):
            return None
        weekday, date, end = found
        self.check_weekday(Moment(None, None, weekday, date))
        return date, end

    def is_meant_as_date(self, days: str) -> bool:
        return bool(self.months and _is_meant_as_date(days, self.months))

    def check_weekday(self, moment: Moment) -> None:
        """Raises ValueError if it contradicts its date."""
        if moment.date and moment.weekday is not None:
            date = self.with_year(moment.date)
            if (weekday := self.weekday(self._midnight(date))) != moment.weekday:
                actual, typed = WEEKDAYS[weekday], WEEKDAYS[moment.weekday]
                raise ValueError(
                    f"{date} is a {actual}, not a {typed}: correct it, or leave it out"
                )

    def with_year(self, date: TypedDate) -> TypedDate:
        """If it has no year, the first from the start on."""
        if date.year:
            return date
        today = self.date(0)
        return next(each for each in self._yearly(date, today.year) if each.last >= today.number)

    def _yearly(self, date: TypedDate, since: int) -> Iterator[TypedDate]:
        """In each year that has it."""
        assert self.months
        for year in itertools.count(since):
            if (date.day or 1) <= self.months.days_in(year, date.month):
                yield replace(date, year=year)

    def _midnight(self, date: TypedDate) -> int:
        """The ``t`` at which it begins."""
        assert self.months and date.year is not None
        ordinal = self.months.ordinal(date.year, date.month, date.day or 1)
        return (ordinal - self.first) * DAY - self.start % DAY

    def _next_date(self, date: TypedDate, time: int | None, earliest: int) -> int | None:
        since = self.date(earliest - 1).year  # 24:00 belongs to the day before
        for each in [date] if date.year else self._yearly(date, since):
            if time is None and earliest == 0 and each.first <= self.date(0).number <= each.last:
                return 0
            if (t := self._midnight(each) + (time or 0)) >= earliest:
                return t
        return None

    def next(self, moment: Moment, earliest: int = 0) -> int | None:
        """The first ``t`` from ``earliest`` on that is ``moment``; None if it has gone by."""
        if moment.date:
            return self._next_date(moment.date, moment.time, earliest)
        is_first_day = moment.day == 1 or moment.weekday == self.weekday(0)
        if moment.time is None and is_first_day and earliest == 0:
            return 0
        time = moment.time or 0
        if moment.day is not None:
            t = (moment.day - 1) * DAY + time - self.start % DAY
            return t if t >= earliest else None
        period = DAY if moment.weekday is None else WEEK
        wanted = (moment.weekday or 0) * DAY + time
        return earliest + (wanted - self.start - earliest) % period

    def next_whole(self, unit: int, earliest: int) -> int:
        """The first ``t`` from ``earliest`` on that is a whole minute, hour or day by the clock."""
        return earliest + -(self.start + earliest) % unit

    def resolve(self, when: str | int) -> int:
        """``t`` for a time that a user gave, as text or as seconds."""
        if not isinstance(when, str):
            if when < 0:
                raise self._too_early(brief(when))
            check_range("a time, in seconds since the story’s start,", when, 0, MAX_DAYS * DAY)
            return int(when)
        try:
            t = self.next(self.parse(when))
        except ValueError as error:
            dated = f"`{self.date(DAY)} 11:00`, " if self.months else ""
            hint = f"Write a time as {dated}`day 2 11:00`, `Tuesday 11:00` or `11:00`."
            raise misuse(str(error), hint) from None
        if t is None:
            raise self._too_early(when)
        return t

    def _too_early(self, when: str) -> UsageError:
        return misuse(f"{when} is before the story starts, at {self.show(0)}")


def days_to_seconds(days: float) -> int:
    check_range("the number of days", days, 0, MAX_DAYS)
    return to_seconds(days * 24 * 60)
