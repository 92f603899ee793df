"""Who is in the middle of what, and who is next due."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from heapq import heappop, heappush

from agents.engine.state import State
from agents.model.action import BODY
from agents.state.activity import Activity, Order
from agents.state.person import Person


@dataclass(slots=True, eq=False)
class Lane:
    """One loop of the six steps. Each character has one, or one for each channel."""

    number: int  # its place in cast order
    person: Person
    channel: str
    activity: Activity | None = None
    wake: int | None = None
    order: Order | None = None


class Agenda:
    __slots__ = (
        *("_channels", "lanes", "_due", "_times", "reached", "ended"),
        *("watched", "fired", "holding"),
    )

    def __init__(self, state: State) -> None:
        self._channels = state.world.channels
        self.lanes: list[Lane] = []
        self._due: dict[int, list[int]] = {}
        self._times: list[int] = []
        #: Every instant before this one has happened.
        self.reached = 0
        self.ended = False
        #: Lanes with a `stop when`; events that have fired; and those whose condition last held.
        self.watched: set[int] = set()
        self.fired: set[str] = set()
        self.holding: set[str] = set()
        for person in state.people.values():
            for channel in self._channels:
                self.lanes.append(Lane(len(self.lanes), person, channel))
                self.wake(self.lanes[-1], 0)

    def lane(self, person: Person, channel: str = BODY) -> Lane:
        return self.lanes[person.index * len(self._channels) + self._channels.index(channel)]

    def wake(self, lane: Lane, t: int) -> None:
        """Make a lane due at ``t``, in place of whenever it was."""
        lane.wake = t
        if t in self._due:
            self._due[t].append(lane.number)
        else:
            self._due[t] = [lane.number]
            heappush(self._times, t)

    def next_time(self) -> int | None:
        while self._times:
            t = self._times[0]
            for number in self._due[t]:
                if self.lanes[number].wake == t:
                    return t
            del self._due[heappop(self._times)]
        return None

    def take(self, t: int) -> list[Lane]:
        """Move on to the instant ``t``. Returns the lanes that are due, in cast order."""
        self.reached = t + 1
        if t not in self._due:
            return []
        numbers = self._due.pop(heappop(self._times))
        numbers.sort()
        due = []
        for number in numbers:
            lane = self.lanes[number]
            if lane.wake == t:
                lane.wake = None
                due.append(lane)
        return due

    def copy(self, state: State) -> Agenda:
        """A twin, for the characters of a copy of the state."""
        twin = copy(self)
        twin.lanes = [
            Lane(
                lane.number,
                state.people[lane.person.name],
                lane.channel,
                lane.activity,
                lane.wake,
                lane.order,
            )
            for lane in self.lanes
        ]
        twin._due = {t: numbers.copy() for t, numbers in self._due.items()}
        twin._times = self._times.copy()
        twin.watched, twin.fired, twin.holding = (
            set(self.watched),
            set(self.fired),
            set(self.holding),
        )
        return twin
