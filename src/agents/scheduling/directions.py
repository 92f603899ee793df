"""Carries out what effects ask of the stage: interruptions, entrances, exits and `must`."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from agents.choosing.chooser import deliberate
from agents.choosing.question import Question
from agents.engine.time import work_out_rates
from agents.scheduling.agenda import Lane
from agents.state.activity import Order
from agents.state.data import Direction
from agents.state.option import Option

if TYPE_CHECKING:
    from agents.scheduling.director import Director


class Directions:
    def __init__(self, director: Director) -> None:
        self.director, self.state, self.agenda = director, director.state, director.agenda
        self._queue: deque[tuple[Direction, str]] = deque()
        #: Who has been forced to what in this instant. Once is all, which breaks a ring of `must`.
        self.forced: set[tuple[str, str]] = set()

    def collect(self, source: str) -> None:
        """Take what the effects that just ran asked for."""
        self._queue += ((direction, source) for direction in self.state.directions)
        self.state.directions.clear()

    def carry_out(self) -> None:
        while self._queue:
            self._carry_out(*self._queue.popleft())

    def _carry_out(self, direction: Direction, source: str) -> None:
        director, verb = self.director, direction.verb
        if direction.who is None:
            self.agenda.ended = True
            return
        person = self.state.people[direction.who]
        lanes = [self.agenda.lane(person, channel) for channel in self.state.world.channels]
        if verb == "must":
            assert direction.argument
            action = self.state.world.actions[direction.argument]
            self._command(self.agenda.lane(person, action.channel), Order(action, source))
            return
        for lane in lanes[:1] if verb == "move" else lanes:
            if verb == "rethinks":
                director.rethinking.prompt(lane)
            elif verb == "enters":
                director.free(lane)
            else:
                reason = {"move": "moved", "leaves": "sent off", "interrupt": "interrupted"}[verb]
                director.interruptions.cut(lane, f"{reason} by {source}")
        if not person.onstage:
            work_out_rates(self.state, person)
            for lane in lanes:
                lane.order = None

    def _command(self, lane: Lane, order: Order) -> None:
        key = lane.person.name, order.action.name
        if lane.order and lane.order.action is order.action:
            return  # asked for twice, and done once
        if key in self.forced or not lane.person.onstage:
            self._thwart(lane, order)
            return
        self.forced.add(key)
        if lane.order:  # overruled before it could be obeyed
            self._thwart(lane, lane.order)
        lane.order = order
        self.director.interruptions.cut(lane, f"forced by {order.by}")

    def obey(self, lane: Lane, order: Order) -> None:
        question = Question("forced", lane.person.name, lane.channel, order=order)
        result = deliberate(self.state, question)
        self.director.decided(lane, question)
        lane.order = None
        if result.winner is None:
            self._thwart(lane, order)
            self.director.free(lane)
        else:
            self.director.act_on(lane, result.bids[result.winner], {"forced_by": order.by})

    def _thwart(self, lane: Lane, order: Order) -> None:
        option = Option(lane.person.name, order.action, (), lane.person.place, 0)
        self.director.record("thwarted", option.who, option, None, None, {"forced_by": order.by})
