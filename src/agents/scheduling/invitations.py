"""Shared actions: asking each guest in turn, and what comes of their answers."""

from __future__ import annotations

from agents.deciding.question import Question
from agents.engine.acting import run_setback
from agents.scheduling import reasons
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Agenda, Invitation, Lane
from agents.scheduling.endings import interrupt
from agents.state.data import StateData
from agents.state.option import Bid


def ask_next_guest(
    state: StateData, agenda: Agenda, invitation: Invitation
) -> tuple[Lane, Question]:
    option = invitation.option
    join = option.triplet.goal.joins[len(invitation.answers)]
    guest = agenda.lane(state.people[option.fillers[join.slot]])
    activity, who = guest.activity, guest.person.name
    busy = activity if activity and (activity.phase == "act" or activity.forced_by) else None
    return guest, Question("invitation", who, guest.channel, busy, guest.order, (option, join))


def take_answer(activities: Activities, answer: Bid | None, played_for: str | None) -> None:
    """Nothing happens until every guest has answered."""
    state, agenda = activities.state, activities.agenda
    assert agenda.invitation
    option, score, note, answers, played = agenda.invitation
    answers += (answer,)
    if played_for:
        played += (played_for,)
    invitation = Invitation(option, score, note, answers, played)
    if len(answers) < len(option.guests):
        agenda.invitation = invitation
        return
    agenda.invitation = None
    lane = agenda.lane(state.people[option.who], option.triplet.channel)
    replies = list(zip(option.guests, answers, strict=True))
    if refusers := [name for name, bid in replies if bid is None]:
        if state.record:
            state.record.acts(option)
        told = run_setback(state, option, option.triplet.goal.refused)
        state.remember(lane.person, option.action, option.fillers, refused=True)
        note = {**(note or {}), "refused_by": refusers}
        activities.journal.record("refused", option.who, option, score, told, note)
        agenda.queue(lane)
    else:
        guests = {agenda.lane(state.people[name]): bid[0] for name, bid in replies if bid}
        _start_together(activities, lane, invitation, guests)


def _start_together(
    activities: Activities, lane: Lane, invitation: Invitation, guests: dict[Lane, float]
) -> None:
    option, score, note, _, played = invitation
    for guest in guests:
        interrupt(activities, guest, reasons.joins(guest.person.name, option.who), option.triplet)
    # Breaking off may have moved someone, or sent them away.
    present = activities.state.present[option.here]
    if not (lane.person.onstage and all(name in present for name in option.guests)):
        activities.thwart(lane, option, score, note)
        return
    for guest in guests:
        guest.played = guest.person.name in played
        guest.person.pursuit = option
        guest.person.stays_unaware = False  # it now goes by what they are doing
    activities.start(lane, option, score, note)
    assert lane.activity
    for guest, their_score in guests.items():
        activities.join(guest, lane.activity, their_score)
