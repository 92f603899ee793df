"""The time between two scenes, in a clause."""

from __future__ import annotations

from agents.clock import HOUR, MINUTE
from agents.language.narrator import Narrator
from agents.language.text_functions import spelt
from agents.telling.exports.excerpt import Excerpt

#: Each unit's phrase, its length in days, and from how many days it is used.
_UNITS = (("years", 365, 700), ("months", 30.44, 56), ("weeks", 7, 13), ("days", 1, 0))


def opening(excerpt: Excerpt, t: int) -> str:
    """For the first scene."""
    narrator, calendar = excerpt.narrator, excerpt.world.calendar
    if calendar.months:
        return narrator.phrase("on day", day=narrator.date(calendar.date(t)))
    time = narrator.phrase(excerpt.time_of_day(t))
    key = "one weekday" if calendar.day(t) > 7 else "on weekday"
    return narrator.phrase(key, weekday=narrator.weekday(calendar.weekday(t)), time=time)


def after(excerpt: Excerpt, began: int, ended: int, t: int) -> str:
    """For a scene at ``t``, given when the one before it began and ended."""
    narrator, calendar = excerpt.narrator, excerpt.world.calendar
    days, time = calendar.day(t) - calendar.day(began), excerpt.time_of_day(t)
    if t < ended:
        return narrator.phrase("meanwhile")
    if t - ended < 30 * MINUTE:
        return narrator.phrase("soon after")
    if days == 0 or (days == 1 and time == "night" and t - began < 12 * HOUR):
        key = "later that" if time == excerpt.time_of_day(began) else "that time"
        return narrator.phrase(key, time=narrator.phrase(time))
    if days == 1:
        return narrator.phrase("next time", time=narrator.phrase(time))
    words = narrator.phrase("gap later", gap=gap(narrator, days))
    if calendar.months and days >= 13 and month(excerpt, t) != month(excerpt, began):
        return narrator.series((words, narrator.phrase("in month", month=month(excerpt, t))))
    return words


def gap(narrator: Narrator, days: int) -> str:
    """`three weeks`, to the nearest."""
    key, length = next((key, length) for key, length, least in _UNITS if days >= least)
    count = round(days / length)
    return narrator.counted(key, count, spelt(narrator, count))


def month(excerpt: Excerpt, t: int) -> str:
    return excerpt.narrator.month(excerpt.world.calendar.date(t).month_name)
