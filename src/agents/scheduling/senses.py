"""Tells `perception` who has moved, woken or passed by, wherever the state `is_watched`."""

from __future__ import annotations

from collections.abc import Container
from contextlib import suppress
from heapq import heappop, heappush

from agents.deciding.chooser import decide
from agents.diagnostics import RunError
from agents.engine.knowledge.perception import Passing
from agents.engine.program import Program
from agents.model.action import BODY, Action
from agents.scheduling.agenda import Agenda, Lane, stops_ahead
from agents.scheduling.journal import Journal
from agents.scheduling.turns import KeptBids
from agents.state.data import StateData
from agents.state.person import Person


class Senses:
    def __init__(
        self, state: StateData, journal: Journal, bids: KeptBids, roaming: Container[str]
    ) -> None:
        self._state, self._journal, self._bids, self._roaming = state, journal, bids, roaming
        self.perception = Program.of(state.world).perception

    def move(
        self, person: Person, place: str | None, heading: str | None = None, passing: bool = False
    ) -> None:
        """Onto the road, bound for ``heading``, or off it."""
        self._state.put(person, place)
        if self._state.is_watched:
            self.perception.update(self._state, person, heading, passing)
            self._journal.log_minds()

    def look(self, person: Person) -> None:
        if self._state.is_watched:
            self.perception.update(self._state, person)

    def miss(self, person: Person, names: list[str]) -> None:
        """They find that these are not here."""
        if sight := self.perception.sight:
            for name in dict.fromkeys(names):
                sight.miss(self._state, person, name)

    def awaken(self, lane: Lane) -> None:
        if lane.channel == BODY:
            lane.person.stays_unaware = False
            self.look(lane.person)
            self._bids.clear()

    def awaken_unless_sleeping_on(self, lane: Lane, next_action: Action | None = None) -> None:
        """From one `unaware` action straight to another, one stays unaware."""
        if lane.channel == BODY:
            action = next_action or self._next_action(lane)
            if not (action and action.goal.unaware and lane.person.onstage):
                self.awaken(lane)

    def _next_action(self, lane: Lane) -> Action | None:
        """What they are about to do on the spot, if they notice nothing meanwhile."""
        state, person = self._state, lane.person
        pending = (*(direction for direction, _ in self._journal.directions), *state.directions)
        for verb, who, argument, _ in reversed(pending):
            is_order = verb == "must" and who == person.name
            if is_order and argument and state.world.actions[argument].channel == BODY:
                return state.world.actions[argument]
        if lane.order:
            return lane.order.action
        if person.name in self._roaming:
            return None
        with suppress(RunError):  # their own turn will meet it, if it is still there
            if person.onstage and (bid := decide(state, person)):
                _, action, _, _, journey = bid
                return None if journey else action
        return None


class Passings:
    """Travellers passing through the places on their way. Each glimpses it, and is glimpsed.

    A passing is no instant: no trigger is looked at and nobody decides. All here can be worked
    out again from the agenda.
    """

    def __init__(self, state: StateData, agenda: Agenda) -> None:
        self._state, self._agenda = state, agenda
        #: A heap: when, by which lane, through where, and on the journey that began when.
        self.due: list[tuple[int, int, str, int]] = []
        self._is_following = False

    def start_following(self) -> None:
        if self._state.is_watched and not self._is_following:
            self._is_following = True
            for lane in self._agenda.lanes:
                self.add(lane)

    def add(self, lane: Lane) -> None:
        if self._is_following and (journey := lane.activity) and journey.phase == "travel":
            for t, place in stops_ahead(self._state, journey, self._agenda.reached)[:-1]:
                heappush(self.due, (t, lane.number, place, journey.began))

    def take(self, t: int) -> None:
        """Those at ``t``, on journeys that have not been cut short."""
        waiting: list[Passing] = []
        while self.due and self.due[0][0] == t:
            _, number, place, began = heappop(self.due)
            lane = self._agenda.lanes[number]
            journey = lane.activity
            if not (journey and journey.phase == "travel" and journey.option):
                continue
            if journey.began == began and t < journey.until:
                waiting.append(Passing(lane.person, place, journey.option.here))
        # A path may take no time, and then one traveller has several places to pass.
        while waiting:
            together: dict[str, Passing] = {}
            for each in waiting:
                together.setdefault(each.traveller.name, each)
            waiting = [each for each in waiting if each is not together[each.traveller.name]]
            Program.of(self._state.world).perception.pass_through(self._state, [*together.values()])
