"""A quick first sift of actions by their `hours`, so that most need no route worked out."""

from __future__ import annotations

from bisect import bisect_right

from agents.clock import WEEK
from agents.model.world import World


class Timetable:
    """For one who can be anywhere they could go within ``reach`` seconds."""

    def __init__(self, world: World, reach: int) -> None:
        self._start, self._reach = world.calendar.start, reach
        self._hours = [action.hours for action in world.actions.values()]
        edges = {edge for hours in self._hours if hours for edge in hours.edges}
        #: The answer is the same from each of these to the next.
        self._turns = sorted(
            {0, *((edge - early) % WEEK for edge in edges for early in (0, reach))}
        )
        self._answers: dict[int, list[bool]] = {}

    def timely(self, now: int) -> list[bool]:
        """For each action, whether its hours could take in the moment of arrival."""
        since = self._turns[bisect_right(self._turns, (self._start + now) % WEEK) - 1]
        if since not in self._answers:
            self._answers[since] = [not h or h.wait(since) <= self._reach for h in self._hours]
        return self._answers[since]


class Timetables(dict[str | None, Timetable]):
    """By where the actor stands."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._by_reach: dict[int, Timetable] = {}

    def __missing__(self, place: str | None) -> Timetable:
        reach = max(self._world.routes[place].values()) if place else 0
        if reach not in self._by_reach:
            self._by_reach[reach] = Timetable(self._world, reach)
        return self.setdefault(place, self._by_reach[reach])
