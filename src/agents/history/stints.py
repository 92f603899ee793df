"""Events as stretches of time: what each character was doing, from when to when.

The diary, the timeline, the schedule, the calendar, the summary and a sweep all go by this.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from agents.history.events import Event
from agents.model.action import BODY
from agents.model.world import World

#: Who, and then `act` with the action's name, or `travel` or `idle` with None.
Pastime = tuple[str, str, str | None]

_BEGINNINGS = ("travel", "start", "idle")
#: The events that end a stint, and its outcome then. No other kind has any bearing on one.
_OUTCOMES = {
    **{kind: kind for kind in ("travel", "idle", "thwarted", "interrupted", "refused")},
    "finish": "finished",
    "start": "arrived",
}


@dataclass(slots=True, eq=False)
class Stint:
    """A journey, an action or a wait. ``event`` is the one that began it."""

    kind: str  # travel, start or idle
    event: Event
    start: int
    end: int | None = None  # None while it lasts
    #: finished, interrupted or unfinished; a journey may also be arrived, thwarted or refused.
    outcome: str = "unfinished"
    #: Mingling is only more of being at an occasion, so its ``event`` is the guest's coming.
    is_mingling: bool = False

    def until(self, now: int) -> int:
        """When it ended; ``now`` if it had not by then."""
        return now if self.end is None else min(self.end, now)

    @property
    def is_false_start(self) -> bool:
        """Cut off in the instant that it began. It stays in the log, and counts nowhere else."""
        return self.end == self.start and (self.outcome == "interrupted" or self.kind == "idle")


class Tracker:
    """Keeps only what each character is in the middle of."""

    def __init__(self, world: World) -> None:
        self._idle = world.idle
        self._channels = {None: BODY} | {n: action.channel for n, action in world.actions.items()}
        self._supplied = {n: each.supplied for n, each in world.actions.items() if each.supplied}
        #: By character, the start with which they last came to an occasion.
        self._came: dict[str | None, Event] = {}
        #: By character and channel.
        self.current: dict[tuple[str | None, str], Stint] = {}

    def take(self, event: Event) -> tuple[Stint | None, Stint | None]:
        """The stint that the event ends, and the one that it begins."""
        t, who, kind, action, _, place, score, _, _ = event.row
        # An order that could not be obeyed, and so has no score, ends nothing.
        if kind not in _OUTCOMES or (kind == "thwarted" and score is None):
            return None, None
        lane = who, self._channels[action]
        if ended := self.current.get(lane):
            if ended.kind != "idle":
                ended.end, ended.outcome = t, _OUTCOMES[kind]
            elif kind == "idle" and t == ended.until(t) and place == ended.event.row[5]:
                ended.end = t + self._idle
                return None, None
            else:
                ended.end = ended.until(t)
            del self.current[lane]
        if kind not in _BEGINNINGS:
            return ended, None
        begun = self.current[lane] = Stint(kind, event, t)
        if kind == "idle":  # no event ends a wait, as when one leaves the stage
            begun.end, begun.outcome = t + self._idle, "finished"
        elif kind == "start" and action in self._supplied:
            if self._supplied[action] == "attend":
                self._came[who] = event
            else:
                begun.event, begun.is_mingling = self._came.get(who, event), True
        return ended, begun


class TimeSpent:
    """Adds up everyone's time from ``start`` on, keeping no events."""

    def __init__(self, world: World, start: int = 0) -> None:
        self.seconds: Counter[Pastime] = Counter()
        self.starts: Counter[Pastime] = Counter()
        self._start, self._idle = start, world.idle
        self._tracker = Tracker(world)

    def add(self, events: Iterable[Event]) -> None:
        """Events from before ``start`` are wanted too: they say what was then under way."""
        for ended, _ in map(self._tracker.take, events):
            if ended and ended.end is not None:
                self._count(ended, ended.end)

    def close(self, end: int) -> None:
        """Count what is still going on, as far as ``end``."""
        for stint in self._tracker.current.values():
            self._count(stint, stint.until(end))

    def _count(self, stint: Stint, end: int) -> None:
        is_new = stint.start >= self._start
        if (is_new or end > self._start) and not stint.is_false_start:
            _, who, kind, action, *_ = stint.event.row
            pastime = (who or "", "act", action) if kind == "start" else (who or "", kind, None)
            seconds = end - max(stint.start, self._start)
            self.seconds[pastime] += seconds
            if kind == "idle":
                self.starts[pastime] += ceil(seconds / self._idle)
            else:
                self.starts[pastime] += 1 if is_new and not stint.is_mingling else 0
