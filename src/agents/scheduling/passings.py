"""Travellers passing through the places on their way. Each glimpses the place, and is glimpsed.

A passing is no instant: no trigger is looked at and nobody decides. They are followed only where
the state `is_watched`. All here can be worked out again from the agenda.
"""

from __future__ import annotations

from heapq import heappop, heappush

from agents.engine.knowledge.perception import Passing
from agents.engine.program import Program
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.rethinking import stops_ahead
from agents.state.data import StateData


class Passings:
    def __init__(self, state: StateData, agenda: Agenda) -> None:
        self._state, self._agenda = state, agenda
        #: A heap: when, by which lane, through where, and on the journey that began when.
        self.due: list[tuple[int, int, str, int]] = []
        self._is_on = False

    def start_following(self) -> None:
        if self._state.is_watched and not self._is_on:
            self._is_on = True
            for lane in self._agenda.lanes:
                self.add(lane)

    def add(self, lane: Lane) -> None:
        if self._is_on and (journey := lane.activity) and journey.phase == "travel":
            for t, place in stops_ahead(self._state, journey, self._agenda.reached)[:-1]:
                heappush(self.due, (t, lane.number, place, journey.began))

    def take(self, t: int) -> None:
        """Those at ``t``, on journeys that have not been cut short."""
        waiting: list[Passing] = []
        while self.due and self.due[0][0] == t:
            _, number, place, began = heappop(self.due)
            lane = self._agenda.lanes[number]
            journey = lane.activity
            is_same = journey and (journey.phase, journey.began) == ("travel", began)
            if is_same and journey and journey.option and t < journey.until:
                waiting.append(Passing(lane.person, place, journey.option.here))
        # A path may take no time, and then one traveller has several places to pass.
        while waiting:
            together: dict[str, Passing] = {}
            for each in waiting:
                together.setdefault(each.traveller.name, each)
            waiting = [each for each in waiting if each is not together[each.traveller.name]]
            Program.of(self._state.world).perception.pass_through(self._state, [*together.values()])
