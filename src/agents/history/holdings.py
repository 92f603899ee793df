"""Each time that an occasion was held, and who came, as the log tells it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from agents.clock import show_duration
from agents.history.events import Event
from agents.model.event import EventName
from agents.model.world import World

_opens = attrgetter("opens")


@dataclass(eq=False)
class Holding:
    opening: Event
    occasion: str
    opens: int
    ends: int
    #: Each guest's first `start`, in the order in which they came.
    came: dict[str, Event] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """`the wedding`."""
        return self.opening.narrator.place(self.occasion)


class Holdings:
    """Give it events in order. It passes over those that it has had, in an earlier reading."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._longest = max((each.lasts or 0 for each in world.occasions.values()), default=0)
        self.all: list[Holding] = []
        #: By occasion and opening time. One in its roles may come before it has opened.
        self._came: dict[tuple[EventName, int], dict[str, Event]] = {}
        self._last_id = -1

    def take(self, event: Event) -> None:
        if not self._longest or event.id <= self._last_id:
            return
        self._last_id = event.id
        t, who, kind, action, fillers, *_ = event.row
        if occasion := opened_by(event, self._world):
            came = self._came.setdefault(((occasion, fillers), t), {})
            ends = t + (self._world.events[occasion].lasts or 0)
            self.all.append(Holding(event, occasion, t, ends, came))
        elif kind == "start" and who and action in self._world.occasions:
            key = (action, fillers), hours_of(event, self._world).start
            self._came.setdefault(key, {}).setdefault(who, event)

    def between(self, start: int, end: int) -> Iterator[Holding]:
        """Those that take up any time from ``start`` up to ``end``."""
        first = bisect_right(self.all, start - self._longest, key=_opens)
        last = bisect_right(self.all, end - 1, key=_opens)
        return (each for each in self.all[first:last] if each.ends > start)

    def at(self, place: str | None, t: int) -> Holding | None:
        """Of two that are on there, the later."""
        here = [each for each in self.between(t, t + 1) if each.opening.row[5] == place]
        return here[-1] if here else None


def opened_by(event: Event, world: World) -> str | None:
    """The occasion that it opens, if it does."""
    name: str | None = event.details.get("name") if event.event == "event" else None
    return name if name in world.occasions else None


def hours_of(coming: Event, world: World) -> range:
    """When the occasion is on, given the `start` with which a guest comes to it."""
    occasion = world.events[coming.action or ""]
    t, lasts, late_by = coming.t, occasion.lasts or 0, coming.details.get("late_by")
    opens = occasion.next_time(world.calendar, max(0, t - lasts + 1) if late_by else t)
    # One that outlasts the gap between its times could have opened at any of several.
    while opens is not None and opens < t and show_duration(t - opens) != late_by:
        opens = occasion.next_time(world.calendar, opens + 1)
    if opens is None:
        opens = t
    return range(opens, opens + lasts)
