"""Windows that have dates or months, such as `1 December..6 January 18:00..23:00`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from agents.clock import (
    AND,
    DAY,
    RANGE,
    TIME_IN_TEXT,
    WEEK,
    Calendar,
    Hours,
    Window,
    merged,
    refuse_date,
)
from agents.dates import Period, TypedDate

_TO = re.compile(rf"\s*(?:{RANGE.pattern}|\buntil\b)\s*", re.IGNORECASE)
_NEXT = re.compile(rf"(?:\s*(?:{AND.pattern}))+\s*", re.IGNORECASE)
_IN = re.compile(r"(?:^|\s)(?:in|from)\s+", re.IGNORECASE)
#: The `1` of `1..6 January`.
_DAY_ALONE = re.compile(rf"(\d\d?)(?:st|nd|rd|th)?(?={_TO.pattern}\d\d?[a-z\s])", re.IGNORECASE)
_WEEKS_KEPT = 128


def parse_window(text: str, calendar: Calendar) -> Window:
    """Weekdays, dates, or `Sundays in May`; and then times. Raises ValueError."""
    plain = normalize("NFKC", text).strip()
    time = TIME_IN_TEXT.search(plain)
    split = time.start() if time else len(plain)
    days, times = plain[:split].strip(" ,"), plain[split:]
    *weekdays, dates = _IN.split(days, maxsplit=1)
    if calendar.months is None:
        refuse_date(dates)
        return Window.parse(text)
    periods = _periods(dates, calendar)
    if not periods:
        return Window.parse(text)
    on = "".join(weekdays)
    window = Window.parse(f"{on} {times}".strip() or "00:00..24:00")
    if times.lower().startswith(("24", "midnight")):
        raise ValueError(f"`{text}` could mean either end of the day: begin it at 00:00")
    return replace(window, text=text, periods=periods)


def _periods(text: str, calendar: Calendar) -> tuple[Period, ...]:
    """Empty, if it does not begin as a date does."""
    assert calendar.months
    calendar.months.refuse_figures(RANGE.split(text)[0].strip())
    periods: list[Period] = []
    at = 0
    while found := _range(text, at, calendar):
        first, last, at = found
        periods.append(Period.between(first, last))
        if not periods[-1].is_yearly and periods[-1].last < calendar.date(0).number:
            raise ValueError(f"{last} is before the story starts, at {calendar.show(0)}")
        if at == len(text):
            return tuple(periods)
        if not (joiner := _NEXT.match(text, at)):
            break
        at = joiner.end()
    if periods or calendar.is_meant_as_date(text):
        raise calendar.months.not_a_date(text[at:].lstrip(" .") or text)
    return ()


def _range(text: str, at: int, calendar: Calendar) -> tuple[TypedDate, TypedDate, int] | None:
    """Its two ends, which may be the same, and where its text ends."""
    day = _DAY_ALONE.match(text, at)
    first = None if day else calendar.match_date(text, at)
    end = day.end() if day else first[1] if first else at
    to = _TO.match(text, end)
    last = calendar.match_date(text, to.end()) if to and end > at else None
    if day and last and 1 <= int(day[1]) <= (last[0].day or 0):
        return replace(last[0], day=int(day[1])), *last
    return (first[0], *(last or first)) if first else None


class DatedHours(Hours):
    """Each week has a timetable of its own. ``edges`` has all the hours that any week may have."""

    def __init__(self, windows: Iterable[Window], calendar: Calendar) -> None:
        super().__init__(windows)
        assert calendar.months
        self.sure_edges = Hours(window for window in self.windows if not window.periods).edges
        self.horizon = calendar.months.lengths[1] * DAY + WEEK
        self._calendar = calendar
        self._weeks: dict[int, list[int]] = {}

    def edges_in(self, week: int) -> list[int]:
        if week not in self._weeks:
            if len(self._weeks) > _WEEKS_KEPT:
                self._weeks.clear()
            self._weeks[week] = merged(self._stretches(week))
        return self._weeks[week]

    def _stretches(self, week: int) -> Iterable[tuple[int, int]]:
        for day in range(-1, 7):  # Sunday's window may run on into Monday
            date = self._calendar.date(week * WEEK + day * DAY - self._calendar.start)
            for window in self.windows:
                is_on = not window.periods or any(each.includes(date) for each in window.periods)
                opens = day * DAY + window.start
                if is_on and day % 7 in window.weekdays and opens + window.length > 0:
                    yield max(opens, 0), min(opens + window.length, WEEK)

    def include(self, since_monday: int) -> bool:
        week, t = divmod(since_monday, WEEK)
        return bisect_right(self.edges_in(week), t) % 2 == 1

    def wait(self, since_monday: int) -> int:
        """If it does not open within its horizon, some time beyond that."""
        week, t = divmod(since_monday, WEEK)
        while t > -self.horizon:
            edges = self.edges_in(week)
            index = bisect_right(edges, t)
            if index % 2:
                return 0
            if index < len(edges):
                return edges[index] - t
            week, t = week + 1, t - WEEK
        return -t


def timetable(windows: Sequence[Window], calendar: Calendar) -> Hours:
    is_dated = any(window.periods for window in windows)
    return DatedHours(windows, calendar) if is_dated else Hours(windows)
