"""How an activity ends: it runs out, or is cut short."""

from __future__ import annotations

from dataclasses import replace

from agents.deciding.planning.achieving import within_reach
from agents.deciding.pursuing import achieve
from agents.engine import acting
from agents.model.action import BODY, Action
from agents.scheduling import reach, reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane, stops_ahead
from agents.state.activity import Activity
from agents.state.option import Option
from agents.state.stage import place_of


def end(activities: Activities, lane: Lane, activity: Activity) -> None:
    """Let an activity run out. One that an effect has just upset is left for its direction."""
    person, option = lane.person, activity.option
    if option is None:
        lane.activity = None
    elif not person.onstage:
        return
    elif activity.phase == "act":
        if activity.at_hand and (gone := _gone(activities, lane, activity)):
            activities.senses.miss(person, reach.expected_here(activities.state, person, gone))
            interrupt(activities, lane, reasons.gone(gone[0]))
        elif option.who == person.name:  # the asker finishes it for all
            _finish(activities, lane, activity, option)
    elif person.place is None:
        if activity.halt:
            place, reason = activity.halt
            activities.senses.move(person, place)
            _abandon_journey(activities, lane, activity, reason)
        else:
            activities.senses.move(person, option.here)


def _gone(activities: Activities, lane: Lane, activity: Activity) -> list[str]:
    """The things that it would take, and that have left the place since it began."""
    state, here = activities.state, lane.person.place
    return [thing for thing in activity.at_hand if place_of(state, thing) != here]


def _finish(activities: Activities, lane: Lane, activity: Activity, option: Option) -> None:
    state, journal, goal = activities.state, activities.journal, option.triplet.goal
    guests = [state.people[name] for name in option.guests] if goal.joins else []
    if guests and not all(guest.onstage for guest in guests):
        return
    near = within_reach(state, option) if activities.has_objectives else []
    if goal.unaware:
        lane.person.stays_unaware = True
    acting.complete(state, option)
    lane.activity = None
    if lane.person.stays_unaware:
        activities.senses.awaken_unless_sleeping_on(lane)
    journal.record("finish", option.who, option, activity.score, None, activity.note)
    activities.agenda.release(lane)
    for guest in guests:
        _finish_as_guest(activities, activities.agenda.lane(guest), option)
    if near or option.objective:
        for objective in achieve(state, option, near):
            journal.record("achieved", option.who, objective, activity.score, None, None)


def _finish_as_guest(activities: Activities, lane: Lane, option: Option) -> None:
    """It counts in their history too, as done with the asker."""
    guest, activity = lane.person, lane.activity
    assert activity
    activities.state.remember(guest, option.action, option.as_done_by(guest.name))
    guest.pursuit = None
    guest.stays_unaware = option.triplet.goal.unaware
    if guest.stays_unaware:
        activities.senses.awaken_unless_sleeping_on(lane)
    activities.journal.record("finish", guest.name, option, activity.score, None, activity.note)
    activities.agenda.release(lane)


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
        _abandon_journey(activities, lane, activity, reason)
    elif not activity.halt:
        t, place = stops_ahead(state, activity, state.now)[0]
        if t > state.now:
            activities.occupy(lane, replace(activity, until=t, halt=(place, reason)))
        else:
            activities.senses.move(person, place)
            _abandon_journey(activities, lane, activity, reason)


def _interrupt_action(
    activities: Activities, option: Option, reason: str, next_actions: dict[Lane, Action | None]
) -> None:
    state, agenda = activities.state, activities.agenda
    if state.record:
        state.record.acts(option)
    texts = acting.run_interrupted(state, option)
    told = texts[0] if texts else None
    state.said += ((text, None) for text in texts[1:])
    party = (state.people[name] for name in (option.who, *option.guests))
    lanes = [agenda.lane(person, option.triplet.channel) for person in party]
    for lane in lanes:
        if lane.channel == BODY:
            lane.person.pursuit = None
            lane.person.stays_unaware = option.triplet.goal.unaware
    if state.is_watched:
        activities.senses.perception.end(state, option)
    for lane in lanes:
        assert lane.activity
        if option.triplet.goal.unaware:
            activities.senses.awaken_unless_sleeping_on(lane, next_actions.get(lane))
        note = {**(lane.activity.note or {}), "reason": reason}
        if not lane.person.onstage:
            note["is_gone"] = True
        who, score = lane.person.name, lane.activity.score
        activities.journal.record("interrupted", who, option, score, told, note)
        told = None
        agenda.release(lane)


def _abandon_journey(activities: Activities, lane: Lane, journey: Activity, reason: str) -> None:
    """The action never started, so its `interrupted` does not run."""
    assert journey.option
    person = lane.person
    note = {**(journey.note or {}), "reason": reason}
    if person.place:
        note["stopped_at"] = person.place
        activities.senses.look(person)
    elif not person.onstage:
        note["is_gone"] = True
    activities.journal.record("interrupted", person.name, journey.option, journey.score, None, note)
    activities.agenda.release(lane)
