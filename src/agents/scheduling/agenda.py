"""Who is in the middle of what, who is next due, and how far the present instant has got."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any, NamedTuple

from agents.deciding.question import Question
from agents.engine import faults
from agents.engine.program import Program, lasting
from agents.model.action import BODY
from agents.state.activity import OPEN_ENDED, Activity, Order
from agents.state.data import StateData
from agents.state.option import Bid, Option
from agents.state.person import Person

#: One who has set about this many things in one instant waits, so that time always moves on.
MAX_STARTS = 3


@dataclass(slots=True, eq=False)
class Lane:
    """One loop of the six steps. Each character has one for each channel."""

    number: int  # its place in cast order
    person: Person
    channel: str
    choice: Question  # what it is asked when free
    activity: Activity | None = None
    wake: int | None = None
    order: Order | None = None
    #: How many things it has set about in the instant ``started``.
    starts: int = 0
    started: int = -1
    #: Whether a player chose its activity, which is then not rethought.
    played: bool = False

    def is_spent(self, now: int) -> bool:
        return self.starts >= MAX_STARTS and self.started == now

    def of(self, person: Person) -> Lane:
        """The same, for a copy of its character."""
        progress = self.activity, self.wake, self.order, self.starts, self.started
        return Lane(self.number, person, self.channel, self.choice, *progress, self.played)


class Invitation(NamedTuple):
    """A shared action that waits on its guests. An answer is their bid for it, or None for no."""

    option: Option
    score: float | None
    note: dict[str, Any] | None
    answers: tuple[Bid | None, ...] = ()
    played: tuple[str, ...] = ()  # the guests for whom a player has answered


class Agenda:
    """With the state, all that a story needs to go on, even from the middle of an instant."""

    __slots__ = (
        *("_channels", "lanes", "_due", "_times", "reached", "ended", "watched", "fired"),
        *("holding", "in_instant", "waiting", "turns", "urgent", "forced", "invitation"),
        *("question", "asked", "decided", "due_now"),
    )

    def __init__(self, state: StateData) -> None:
        self._channels = state.world.channels
        self.lanes: list[Lane] = []
        self._due: dict[int, list[int]] = {}
        self._times: list[int] = []
        #: Every instant before this one has happened.
        self.reached = 0
        self.ended = False
        #: Lanes with a `stop when` or a `while`.
        self.watched: set[int] = set()
        #: Events that have fired, and those whose condition last held.
        self.fired: set[str] = set()
        self.holding: set[str] = set()

        #: Whether the instant ``reached`` has begun, and still has turns to be taken.
        self.in_instant = False
        #: The lanes that fell due as it began, in cast order.
        self.due_now: list[Lane] = []
        #: Lanes yet to have their turn, and two heaps of them: those under a `must` go first.
        self.waiting: set[int] = set()
        self.turns: list[int] = []
        self.urgent: list[int] = []
        #: Who has been forced to what. Allowing each once an instant breaks a ring of `must`.
        self.forced: set[tuple[str, str]] = set()
        self.invitation: Invitation | None = None
        #: One that has been asked, and not yet answered.
        self.question: Question | None = None
        #: In a run with players, how many questions each character has had in this instant.
        self.asked: dict[str, int] = {}
        #: With players or nudges, how many decisions each lane has had in it.
        self.decided: dict[tuple[str, str], int] = {}

        for person in state.people.values():
            for channel in self._channels:
                choice = Question("choice", person.name, channel)
                self.lanes.append(Lane(len(self.lanes), person, channel, choice))
                self.wake(self.lanes[-1], 0)

    @property
    def unbegun(self) -> int:
        """The first instant that has not begun."""
        return self.reached + 1 if self.in_instant else self.reached

    def lane(self, person: Person, channel: str = BODY) -> Lane:
        return self.lanes[person.index * len(self._channels) + self._channels.index(channel)]

    def wake(self, lane: Lane, t: int) -> None:
        """Make a lane due at ``t``, in place of whenever it was."""
        lane.wake = t
        if t in self._due:
            self._due[t].append(lane.number)
        elif t == OPEN_ENDED:
            lane.wake = None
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

    def begin(self, t: int) -> None:
        """Move on to the instant ``t``, and queue the lanes that are due."""
        self.reached = t
        self.in_instant = True
        self.due_now = []
        if self.forced:
            self.forced.clear()
        if t not in self._due:
            return
        numbers = self._due.pop(heappop(self._times))
        numbers.sort()
        for number in numbers:
            lane = self.lanes[number]
            if lane.wake == t:
                lane.wake = None
                self.due_now.append(lane)
                self.queue(lane)

    def queue(self, lane: Lane) -> None:
        """Give a lane a turn in this instant."""
        if lane.person.onstage and (lane.order or lane.number not in self.waiting):
            self.waiting.add(lane.number)
            heappush(self.urgent if lane.order else self.turns, lane.number)

    def release(self, lane: Lane) -> None:
        lane.activity = lane.wake = None
        if lane.order or lane.number not in self.waiting:  # most were queued as they fell due
            self.queue(lane)

    def next_in_cast_order(self) -> Lane:
        """The heaps are pruned lazily: an entry counts if its lane is waiting when it comes up."""
        while True:
            number = heappop(self.urgent or self.turns)
            if number in self.waiting:
                return self.lanes[number]

    def copy(self, state: StateData) -> Agenda:
        """A twin, for the characters of a copy of the state."""
        twin = copy(self)
        twin.lanes = [lane.of(state.people[lane.person.name]) for lane in self.lanes]
        twin.due_now = [twin.lanes[lane.number] for lane in self.due_now]
        twin._due = {t: numbers.copy() for t, numbers in self._due.items()}
        for flat in "_times", "watched", "fired", "holding", "waiting", "turns", "urgent", "forced":
            setattr(twin, flat, getattr(self, flat).copy())
        twin.asked, twin.decided = self.asked.copy(), self.decided.copy()
        return twin


# When someone may look up from an unfinished action, to see whether something now beats it


def next_wake(state: StateData, lane: Lane, activity: Activity) -> int:
    """When a lane is next due: to rethink, or failing that to end."""
    every = lane.person.character.choices[lane.channel].rethink
    if every is None or not may_rethink(lane, activity):
        return activity.until
    if not isinstance(every, int):
        minutes = Program.of(state.world).functions[every](state, lane.person)
        every = lasting(faults.finite(state, lane.person, every, minutes))
    return first_chance(state, activity, state.now + every)


def may_rethink(lane: Lane, activity: Activity) -> bool:
    option = activity.option
    if option is None or activity.forced_by or activity.halt or lane.played:
        return False
    unasked = (option.fillers[join.slot] for join in option.triplet.goal.joins if not join.motives)
    return lane.person.name not in unasked


def first_chance(state: StateData, activity: Activity, earliest: int) -> int:
    """A traveller can change their mind only at a place on their route."""
    if activity.phase == "travel":
        ahead = stops_ahead(state, activity, earliest)
        return ahead[0][0] if ahead else activity.until
    return min(earliest, activity.until)


def stops_ahead(state: StateData, journey: Activity, earliest: int) -> list[tuple[int, str]]:
    """When a traveller reaches each place on their route, from ``earliest`` on.

    On a host's journey only the host knows how far they have got, so they go by where it began.
    """
    assert journey.origin and journey.option and journey.option.here
    if journey.until == OPEN_ENDED:
        return [(earliest, journey.origin)]
    stops = state.world.routes.stops(journey.origin, journey.option.here)
    return [(t, place) for seconds, place in stops if (t := journey.began + seconds) >= earliest]
