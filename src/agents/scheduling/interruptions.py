"""Cutting an activity short."""

from __future__ import annotations

from dataclasses import replace

from agents.engine.setbacks import run_interrupted
from agents.model.action import BODY
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane
from agents.scheduling.rethinking import stops_ahead
from agents.state.option import Option


def interrupt(activities: Activities, lane: Lane, reason: str) -> None:
    """Free a lane now; or, for one who is between places, at the next on their route."""
    state, activity, person = activities.state, lane.activity, lane.person
    if activity is None or activity.option is None:
        activities.agenda.release(lane)
    elif activity.phase == "act":
        _interrupt_action(activities, activity.option, reason)
    elif person.place is not None or not person.onstage:
        activities.abandon_journey(lane, activity, reason)
    elif not activity.halt:
        t, place = stops_ahead(state, activity, state.now)[0]
        if t > state.now:
            activities.occupy(lane, replace(activity, until=t, halt=(place, reason)))
        else:
            activities.move(person, place)
            activities.abandon_journey(lane, activity, reason)


def _interrupt_action(activities: Activities, option: Option, reason: str) -> None:
    state, agenda = activities.state, activities.agenda
    texts = run_interrupted(state, option)
    told = texts[0] if texts else None
    state.said += texts[1:]
    for name in (option.who, *option.guests):
        lane = agenda.lane(state.people[name], option.triplet.channel)
        assert lane.activity
        note = {**(lane.activity.note or {}), "reason": reason}
        activities.record("interrupted", name, option, lane.activity.score, told, note)
        told = None
        if lane.channel == BODY:
            lane.person.pursuit = None
        agenda.release(lane)
    if activities.sight:
        activities.sight.end(state, option)
        activities.log_beliefs()
