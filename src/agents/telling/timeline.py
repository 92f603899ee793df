"""Events as stretches of time: what each character was doing, from when to when."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from agents.history.events import Event
from agents.model.action import BODY
from agents.model.world import World

_OUTCOMES = {"finish": "finished", "start": "arrived"}


@dataclass(slots=True, eq=False)
class Span:
    """A journey, an action or a wait. ``event`` is the one that began it."""

    kind: Literal["travel", "start", "idle"]
    event: Event
    start: int
    end: int | None = None  # None while it lasts
    #: finished, interrupted or unfinished; a journey may also be arrived, thwarted or refused.
    outcome: str = "unfinished"

    def until(self, now: int) -> int:
        """When it ended; ``now`` if it had not by then."""
        return now if self.end is None else min(self.end, now)


class Tracker:
    """Keeps only what each character is in the middle of."""

    def __init__(self, world: World) -> None:
        self._idle = world.idle
        self._current: dict[tuple[str | None, str | None], Span] = {}

    def take(self, event: Event) -> Span | None:
        """End what the event ends. Returns the span that it begins, if any."""
        kind, t = event.event, event.t
        if kind in ("say", "event"):
            return None
        lane = event.who, event.channel
        if span := self._current.get(lane):
            if span.kind == "idle":
                assert span.end is not None
                if kind == "idle" and t <= span.end and event.place == span.event.place:
                    span.end = t + self._idle
                    return None
                span.end = min(span.end, t)
            elif kind == "thwarted" and (span.kind == "start" or event.score is None):
                return None  # an order that could not be obeyed ends nothing
            else:
                span.end, span.outcome = t, _OUTCOMES.get(kind, kind)
            del self._current[lane]
        if kind == "idle":  # no event ends a wait, as when one leaves the stage
            span = Span("idle", event, t, t + self._idle, "finished")
        elif kind in ("travel", "start"):
            span = Span("travel" if kind == "travel" else "start", event, t)
        else:
            return None
        self._current[lane] = span
        return span

    def current(self, who: str, channel: str = BODY) -> Span | None:
        return self._current.get((who, channel))


class Timeline:
    """Every character's spans. Give it events in order, in as many parts as you like."""

    def __init__(self, world: World, events: Iterable[Event] = ()) -> None:
        self.world, self._tracker = world, Tracker(world)
        #: By character and channel, in cast order.
        self.lanes: dict[tuple[str, str], list[Span]] = {
            (who, channel): [] for who in world.characters for channel in world.channels
        }
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if span := self._tracker.take(event):
                self.lanes[event.who or "", event.channel or BODY].append(span)

    def between(self, who: str, start: int, end: int, channel: str = BODY) -> list[Span]:
        """The spans that take up any time from ``start`` up to ``end``."""
        lane = self.lanes[who, channel]
        first = max(0, bisect_right(lane, start, key=lambda span: span.start) - 1)
        last = bisect_left(lane, end, key=lambda span: span.start)
        return [span for span in lane[first:last] if span.until(end) > max(start, span.start)]


def actions(world: World, events: Iterable[Event]) -> Iterator[Span]:
    """Each action that is begun, in order, once its end is known or the events run out."""
    tracker = Tracker(world)
    waiting: deque[Span] = deque()
    for event in events:
        if (span := tracker.take(event)) and span.kind == "start":
            waiting.append(span)
        while waiting and waiting[0].end is not None:
            yield waiting.popleft()
    yield from waiting
