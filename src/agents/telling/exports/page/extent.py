"""Which days a page has, and what is too much for one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from agents.clock import DAY
from agents.diagnostics import misuse
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.page.axis import Axis
from agents.telling.exports.plot.plot import Plot

#: A story of up to so many days has them all.
SHORT = 31
#: Past this it takes too long to make.
MAX_STORY_DAYS = 4_000
#: Past these a browser labours, and nobody would read the page.
MAX_DAYS = 366
MAX_EVENTS = 100_000
_NARROW = "Narrow it with --from and --to, or choose another format."
_FEWER = "Ask for fewer scenes with --most, or narrow it with --from and --to."


def refuse_too_much(excerpt: Excerpt) -> None:
    """What can be known without the scenes, which are slow to find in a crowded world."""
    if excerpt.end - excerpt.start > MAX_STORY_DAYS * DAY:
        raise misuse(f"a page tells a story of at most {MAX_STORY_DAYS:,} days", _NARROW)
    opening = replace(excerpt, end=min(excerpt.end, excerpt.start + SHORT * DAY))
    if next(islice(opening.events(), MAX_EVENTS, None), None) is not None:
        raise misuse(_too_many_events(), _NARROW)


def refuse_past_limit(events: int) -> None:
    if events > MAX_EVENTS:
        raise misuse(_too_many_events(), _FEWER)


def _too_many_events() -> str:
    return f"a page holds at most {MAX_EVENTS:,} events"


def every_day(excerpt: Excerpt) -> Iterator[Axis]:
    clock, t = excerpt.clock, excerpt.start
    while t < excerpt.end:
        end = min(excerpt.end, clock.midnight(t))
        yield Axis(clock, t, end)
        t = end


def days_shown(plot: Plot) -> list[Axis]:
    """Of a long story, those on which something in a scene begins or ends; or else its first."""
    excerpt, day = plot.excerpt, plot.world.calendar.day
    days = [*every_day(excerpt)]
    if excerpt.end - excerpt.start <= SHORT * DAY:
        return days
    wanted = {day(max(t, excerpt.start)) for each in plot.scene_of for t in (each.start, each.end)}
    if len(wanted) > MAX_DAYS:
        raise misuse(f"a page holds at most {MAX_DAYS} days", _FEWER)
    return [each for each in days if day(each.start) in wanted] or days[:1]
