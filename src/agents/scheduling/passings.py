"""Travellers passing through the places on their way. Each glimpses the place, and is glimpsed.

A passing is no instant: no trigger is looked at and nobody decides. They are followed only if the
world has sight, or someone is watching them. All here can be worked out again from the agenda.
"""

from __future__ import annotations

from heapq import heappop, heappush

from agents.knowledge.sight import Sight
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.observers import Observers
from agents.scheduling.rethinking import stops_ahead
from agents.state.data import StateData
from agents.state.person import Person


class Passings:
    def __init__(
        self, state: StateData, agenda: Agenda, observers: Observers, sight: Sight | None
    ) -> None:
        self._state, self._agenda, self._observers, self._sight = state, agenda, observers, sight
        #: A heap: when, by which lane, through where, and on the journey that began when.
        self.due: list[tuple[int, int, str, int]] = []
        self._is_on = False

    def start_following(self) -> None:
        if not self._is_on and (self._sight or self._observers.passings):
            self._is_on = True
            for lane in self._agenda.lanes:
                self.add(lane)

    def add(self, lane: Lane) -> None:
        if self._is_on and (journey := lane.activity) and journey.phase == "travel":
            for t, place in stops_ahead(self._state, journey, self._agenda.reached)[:-1]:
                heappush(self.due, (t, lane.number, place, journey.began))

    def take(self, t: int) -> None:
        """Those at ``t``, on journeys that have not been cut short."""
        while self.due and self.due[0][0] == t:
            _, number, place, began = heappop(self.due)
            lane = self._agenda.lanes[number]
            journey = lane.activity
            is_same = journey and (journey.phase, journey.began) == ("travel", began)
            if is_same and journey and journey.option and t < journey.until:
                self._pass(lane.person, place, journey.option.here)

    def _pass(self, person: Person, place: str, heading: str | None) -> None:
        if self._sight:
            self._sight.pass_through(self._state, person, place, heading)
        for observe in self._observers.passings:
            observe(person.name, place)
