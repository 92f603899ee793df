"""How far ahead the desk looks for scenes."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import DAY, MAX_DAYS, WEEK
from agents.model.story import OPEN_END
from agents.telling.diary import Clock
from agents.tui.model.open_take import OpenTake, is_steered

_MONTH, _YEAR = 30 * DAY, 365 * DAY
#: The days, times the size of the cast, that are looked through unasked.
_MOST_LIVED = 10_000


def horizon(take: OpenTake, cursor: int, lived: int) -> int:
    """A midnight. It doubles as the writer goes past it, so that the search is seldom redone."""
    end = min(_expected(take), max(1, _MOST_LIVED // len(take.world.characters)) * DAY)
    midnight = Clock(take.world).midnight
    # A view of a year runs a few days over.
    while midnight(end - 1) <= cursor or end * 9 // 8 < lived:
        end *= 2
    return min(midnight(end - 1), MAX_DAYS * DAY)


def _expected(take: OpenTake) -> int:
    """A week, a month or a year: the first to hold all that has a day set for it."""
    months = take.world.calendar.months
    latest = max(_set_times(take), default=0)
    spans = (months.lengths[1] * DAY,) if months else (WEEK, _MONTH, _YEAR)
    return next((span for span in spans if span > latest), latest + 1)


def _set_times(take: OpenTake) -> Iterator[int]:
    world = take.world
    for event in world.events.values():
        yield from (world.calendar.next(moment) or 0 for moment in event.at)
    yield from (story.last_moment - 1 for story in world.stories.values() if story.latest_date)
    # A beat with no date may come long after the last lever.
    after = OPEN_END * DAY if is_steered(take.inputs) else 0
    yield take.last_lever + after
