"""Cutting an activity short."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from agents.engine.program import Program
from agents.engine.state import State
from agents.model.action import BODY, Setback
from agents.scheduling.agenda import Lane
from agents.state.activity import Activity
from agents.state.data import Told
from agents.state.option import Option

if TYPE_CHECKING:
    from agents.scheduling.director import Director


def stops_ahead(state: State, journey: Activity, earliest: int) -> list[tuple[int, str]]:
    """When a traveller reaches each place on their route, from ``earliest`` on."""
    assert journey.origin and journey.option and journey.option.here
    stops = state.world.routes.stops(journey.origin, journey.option.here)
    return [(t, place) for seconds, place in stops if (t := journey.began + seconds) >= earliest]


def suffer(state: State, option: Option, setback: Setback | None) -> Told | None:
    """Run what a goal has in place of its effects, and return its text."""
    if setback is None:
        return None
    me, program, text = state.people[option.who], Program.of(state.world), setback.text
    arguments = state, me, option.fillers, option.here
    told = text and state.tell(text, me, program.functions[text.values](*arguments))
    program.procedures[setback.effects](*arguments)
    return told


class Interruptions:
    def __init__(self, director: Director) -> None:
        self.director, self.state = director, director.state

    def cut(self, lane: Lane, reason: str) -> None:
        """Free a lane now; or, for one who is between places, at the next on their route."""
        activity, person = lane.activity, lane.person
        if activity is None or activity.option is None:
            self.director.release(lane)
        elif activity.phase == "act":
            self._cut_action(activity.option, reason)
        elif person.place is not None or not person.onstage:
            self.end_journey(lane, activity, reason)
        elif not activity.halt:
            t, place = stops_ahead(self.state, activity, self.state.now)[0]
            if t > self.state.now:
                self.director.occupy(lane, replace(activity, until=t, halt=(place, reason)))
            else:
                self.state.put(person, place)
                self.end_journey(lane, activity, reason)

    def end_journey(self, lane: Lane, journey: Activity, reason: str) -> None:
        """The action never started, so its `interrupted` does not run."""
        assert journey.option
        note = {**(journey.note or {}), "reason": reason}
        if lane.person.place:
            note["stopped_at"] = lane.person.place
        self.director.record(
            "interrupted", lane.person.name, journey.option, journey.score, None, note
        )
        self.director.release(lane)

    def _cut_action(self, option: Option, reason: str) -> None:
        director, state = self.director, self.state
        told = suffer(state, option, option.triplet.goal.interrupted)
        for name in (option.who, *option.guests):
            lane = director.agenda.lane(state.people[name], option.triplet.channel)
            assert lane.activity
            note = {**(lane.activity.note or {}), "reason": reason}
            director.record("interrupted", name, option, lane.activity.score, told, note)
            told = None
            if lane.channel == BODY:
                lane.person.pursuit = None
            director.release(lane)
