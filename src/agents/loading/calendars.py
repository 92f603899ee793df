"""A world's `start` and `calendar`, and a character's `born`."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.clock import DAY, HOUR, NAMED_TIMES, WEEKDAYS, Calendar, Moment, has_date
from agents.dates import GREGORIAN, MAX_MONTH_DAYS, MAX_MONTHS, NEEDS_A_START, Date, Months
from agents.diagnostics import mistake
from agents.language.symbols import KEYWORDS, check_name
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, parsed, scalar

_MONTH_NAME = re.compile(r"[^\W\d_][^\d,.:;&/()$]*")
_RESERVED = KEYWORDS | {*NAMED_TIMES, *map(str.lower, WEEKDAYS), "date", "month", "year", "age"}


def read_calendar(reader: NodeReader, sections: Fields) -> Calendar:
    """An error in a dated one ends the reading, or every date in the world would be one too."""
    start, own = sections.get("start"), sections.get("calendar")
    errors = len(reader.problems)
    months = _months(reader, own) if own else GREGORIAN
    if start is None and own is None:
        return Calendar()
    if len(reader.problems) == errors:
        with reader.guard():
            calendar = _starting(start, months) if start else Calendar()
            if own and calendar.months is None:
                hint = f"Write `start: Monday 1 {months.names[0]} 1`."
                raise mistake("a `calendar` needs a dated `start`", (start or own).position, hint)
            return calendar
    if own or (isinstance(start, Scalar) and has_date(start.text)):
        reader.finish()
    return Calendar()


def _months(reader: NodeReader, node: Node) -> Months:
    found = [reader.attempt(_month, *entry) for entry in reader.entries(node, "months")]
    if not 1 <= len(found) <= MAX_MONTHS:
        hint = "Give each its days: `calendar: {Thaw: 28, Sowing: 28}`."
        reader.error(f"a calendar has from 1 to {MAX_MONTHS} months", node.position, hint)
    months = dict(filter(None, found))
    return Months(tuple(months), tuple(months.values()))


def _month(name: Scalar, node: Node) -> tuple[str, int]:
    check_name(name.phrase, "month", _RESERVED)
    if not _MONTH_NAME.fullmatch(name.text):
        message = f"`{name.text}` could not be told from the rest of a date"
        raise mistake(message, name.position, "Name a month with words alone.")
    typed = node.text if isinstance(node, Scalar) else ""
    days = re.fullmatch(r"([0-9]{1,3})(?:\s*days?)?", typed.strip())
    if not days or not 1 <= int(days[1]) <= MAX_MONTH_DAYS:
        message = f"a month has a whole number of days, from 1 to {MAX_MONTH_DAYS}"
        raise mistake(message, node.position, f"Write `{name.text}: 30`.")
    return name.text, int(days[1])


def _starting(node: Node, months: Months) -> Calendar:
    start = parsed(node, "a time", lambda text: Moment.parse(text, months))
    if start.day is not None:
        raise mistake("a story starts on day 1", node.position, "Write `Monday 06:00`, or `06:00`.")
    if start.date is None:
        return Calendar((start.weekday or 0) * DAY + (start.time or 0))
    date, is_real = start.date, months == GREGORIAN
    if date.year is None and is_real:
        hint = f"Write `{replace(date, year=1812)}`, or whichever year it is."
        raise mistake(
            "a dated `start` needs its year, which settles the weekday", node.position, hint
        )
    if start.time == DAY:
        raise mistake("24:00 is the end of that day", node.position, "Start at 00:00 on the next.")
    first = months.ordinal(date.year or 1, date.month, date.day or 1)
    weekday = (first - 1) % 7 if is_real else start.weekday or 0
    calendar = Calendar(
        weekday * DAY + (6 * HOUR if start.time is None else start.time), months, first
    )
    parsed(node, "a time", calendar.parse)  # which holds a weekday to its date
    return calendar


def read_born(node: Node, calendar: Calendar) -> Date:
    text = scalar(node, "a date").text
    if calendar.months is None:
        raise mistake("`born` is a date, and this world has none", node.position, NEEDS_A_START)
    if re.fullmatch(r"\d{1,4}", text):
        hint = f"Write `born: 1 {calendar.months.names[0]} {text}`, or whichever day it was."
        raise mistake("`born` needs a day and a month too", node.position, hint)
    born = parsed(node, "a date", lambda text: Moment.parse(text, calendar.months))
    if not (born.date and born.date.year and born.date.day):
        hint = f"Write all three, as in `born: {calendar.date(0)}`."
        raise mistake("`born` needs a day, a month and a year", node.position, hint)
    parsed(node, "a date", lambda _: calendar.check_weekday(born))
    return Date(born.date.year, born.date.month, born.date.day, born.date.month_name)
