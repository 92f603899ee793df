"""Cutting an activity short."""

from __future__ import annotations

from dataclasses import replace

from agents.engine.acting import run_interrupted
from agents.model.action import BODY, Action
from agents.scheduling import reach, reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane
from agents.scheduling.rethinking import stops_ahead
from agents.state.activity import Activity
from agents.state.option import Option
from agents.state.stage import place_of


def interrupt(
    activities: Activities, lane: Lane, reason: str, next_action: Action | None = None
) -> None:
    """Free a lane now; or, for one who is between places, at the next on their route.

    ``next_action`` is what it is freed for, where that is known.
    """
    state, activity, person = activities.state, lane.activity, lane.person
    if activity is None or activity.option is None:
        activities.agenda.release(lane)
    elif activity.phase == "act":
        _interrupt_action(activities, activity.option, reason, {lane: next_action})
    elif person.place is not None or not person.onstage:
        activities.abandon_journey(lane, activity, reason)
    elif not activity.halt:
        t, place = stops_ahead(state, activity, state.now)[0]
        if t > state.now:
            activities.occupy(lane, replace(activity, until=t, halt=(place, reason)))
        else:
            activities.move(person, place)
            activities.abandon_journey(lane, activity, reason)


def _interrupt_action(
    activities: Activities, option: Option, reason: str, next_actions: dict[Lane, Action | None]
) -> None:
    state, agenda = activities.state, activities.agenda
    if state.record:
        state.record.acts(option)
    texts = run_interrupted(state, option)
    told = texts[0] if texts else None
    state.said += texts[1:]
    party = (state.people[name] for name in (option.who, *option.guests))
    lanes = [agenda.lane(person, option.triplet.channel) for person in party]
    for lane in lanes:
        if lane.channel == BODY:
            lane.person.pursuit, lane.person.stays_unaware = None, option.triplet.goal.unaware
    if state.is_watched:
        activities.perception.end(state, option)
    for lane in lanes:
        assert lane.activity
        if option.triplet.goal.unaware:
            activities.wake_unless_sleeping_on(lane, next_actions.get(lane))
        note = {**(lane.activity.note or {}), "reason": reason}
        if not lane.person.onstage:
            note["is_gone"] = True
        activities.record("interrupted", lane.person.name, option, lane.activity.score, told, note)
        told = None
        agenda.release(lane)


def end(activities: Activities, lane: Lane, activity: Activity) -> None:
    """Let an activity run out, unless what it would take has gone since it began."""
    if activity.at_hand and lane.person.onstage:
        state, person = activities.state, lane.person
        if gone := [thing for thing in activity.at_hand if place_of(state, thing) != person.place]:
            activities.miss(person, reach.expected_here(state, person, gone))
            interrupt(activities, lane, reasons.gone(gone[0]))
            return
    activities.end(lane, activity)
