"""The agenda in a save: what is under way, and how far the present instant has got."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from agents.engine.state import State
from agents.history.snapshots import Snapshot
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.agenda import Agenda, Invitation, Lane
from agents.scheduling.invitations import ask_next_guest
from agents.state.activity import OPEN_ENDED, Activity, Order
from agents.state.option import bid_for
from agents.state.saved_names import Gone, Names, exactly, number, whole, write_option
from agents.state.saving import transplant

_QUEUES = ("watched", "waiting", "turns", "urgent")


def write_agenda(agenda: Agenda) -> dict[str, Any]:
    lanes: dict[str, dict[str, Any]] = {}
    for lane in agenda.lanes:
        lanes.setdefault(lane.person.name, {})[lane.channel] = _write_lane(lane)
    keys = [[lane.person.name, lane.channel] for lane in agenda.lanes]
    invitation, question = agenda.invitation, agenda.question
    return {
        "reached": agenda.reached,
        "ended": agenda.ended,
        "in instant": agenda.in_instant,
        "lanes": lanes,
        **{queue: [keys[n] for n in sorted(getattr(agenda, queue))] for queue in _QUEUES},
        "fired": sorted(agenda.fired),
        "holding": sorted(agenda.holding),
        "forced": sorted(map(list, agenda.forced)),
        "asked": agenda.asked,
        "invitation": invitation and _write_invitation(invitation),
        "question": question and [question.kind, question.who],
    }


def _write_lane(lane: Lane) -> Any:
    activity, order = lane.activity, lane.order
    return {
        "activity": activity and _write_activity(activity),
        "wake": lane.wake,
        "order": order and [order.action.name, order.by, list(order.fillers)],
        "starts": [lane.starts, lane.started],
        "played": lane.played,
    }


def _write_activity(activity: Activity) -> Any:
    return {
        "phase": activity.phase,
        "option": activity.option and write_option(activity.option),
        "score": activity.score,
        "times": [activity.began, activity.until],
        "note": activity.note,
        "from": activity.origin,
        "halt": activity.halt and list(activity.halt),
        "at hand": list(activity.at_hand),
    }


def _write_invitation(invitation: Invitation) -> Any:
    option, answers = write_option(invitation.option), [b and b[0] for b in invitation.answers]
    return [option, invitation.score, invitation.note, answers, list(invitation.played)]


def read_agenda(data: Any, state: State, names: Names, *, wake_new: bool = True) -> Agenda:
    """Whoever is new, or has lost what they were doing, decides in the next instant."""
    agenda = Agenda(state)
    agenda.reached, agenda.ended = whole(data["reached"]), exactly(bool, data["ended"])
    agenda.in_instant = exactly(bool, data["in instant"])
    if agenda.reached < state.now or (agenda.in_instant and agenda.reached != state.now):
        raise ValueError("its two clocks disagree")
    saved = {
        agenda.lane(state.people[who], channel): entry
        for who, own in names.each("character", data["lanes"])
        for channel, entry in names.each("channel", own)
    }
    for lane in agenda.lanes:
        lane.wake = None
        if lane in saved:
            _read_lane(saved[lane], state, agenda, lane, names)
        elif wake_new:
            _free(state, agenda, lane)
    for queue in _QUEUES:
        keys = ((names.find("character", a), names.find("channel", b)) for a, b in data[queue])
        numbers = sorted(agenda.lane(state.people[a], b).number for a, b in keys if a and b)
        setattr(agenda, queue, numbers if queue in ("turns", "urgent") else set(numbers))
    if not state.world.best_first:  # which keeps no heaps, and may have been the rule before
        agenda.turns = sorted([*agenda.turns, *agenda.waiting - {*agenda.turns, *agenda.urgent}])
    agenda.fired = set(names.all("event", data["fired"]))
    agenda.holding = set(names.all("event", data["holding"]))
    agenda.forced = {(names.renamed(who), names.renamed(what)) for who, what in data["forced"]}
    agenda.asked = {who: whole(count) for who, count in names.each("character", data["asked"])}
    _read_pending(data, state, agenda, names)
    return agenda


def _read_lane(data: Any, state: State, agenda: Agenda, lane: Lane, names: Names) -> None:
    lane.starts, lane.started = whole(data["starts"][0]), whole(data["starts"][1], -1)
    lane.played = exactly(bool, data["played"])
    with suppress(Gone):
        if data["order"]:
            name, by, fillers = data["order"]
            action = state.world.actions[names.need("action", name)]
            cast = tuple(names.maybe("name", each) for each in fillers)
            if action.channel == lane.channel and len(cast) <= len(action.roles):
                lane.order = Order(action, names.renamed(exactly(str, by)), cast)
    try:
        lane.activity = data["activity"] and _read_activity(data["activity"], state, names)
    except Gone:
        names.drop(f"what {lane.person.name} was doing")
        _free(state, agenda, lane)
        return
    if data["wake"] is not None:
        agenda.wake(lane, whole(data["wake"], agenda.unbegun))


def _free(state: State, agenda: Agenda, lane: Lane) -> None:
    me = lane.person
    if lane.channel == BODY:
        me.pursuit = None
        if me.onstage and me.place is None:
            state.put(me, me.last_place)
    agenda.wake(lane, agenda.unbegun)


def _read_activity(data: Any, state: State, names: Names) -> Activity:
    phase, (began, until), halt = data["phase"], data["times"], data["halt"]
    if phase not in ("travel", "act", "idle") or (phase == "idle") != (data["option"] is None):
        raise ValueError(f"no activity is `{phase}`")
    activity = Activity(
        phase,
        data["option"] and names.option(data["option"]),
        None if data["score"] is None else number(data["score"]),
        whole(began, -(10**18)),
        whole(until, state.now),
        _read_note(data["note"], names),
        names.maybe("place", data["from"]),
        halt and (names.need("place", halt[0]), exactly(str, halt[1])),
        tuple(names.all("thing", data.get("at hand", []))),
    )
    if phase != "travel" or not activity.option or activity.halt or until == OPEN_ENDED:
        return activity
    if not (seconds := state.world.routes.journey(activity.origin, activity.option.here)):
        raise Gone
    return replace(activity, began=until - seconds)  # if the way has changed, it ends as it would


def _read_note(data: Any, names: Names) -> dict[str, Any] | None:
    return data and {key: names.renamed(exactly(str, value)) for key, value in data.items()}


def _read_pending(data: Any, state: State, agenda: Agenda, names: Names) -> None:
    if data["invitation"]:
        saved, score, note, scores, played = data["invitation"]
        try:
            option = names.option(saved)
        except Gone:
            if asker := names.find("character", saved["who"]):
                _free(state, agenda, agenda.lane(state.people[asker]))
            return
        answers = tuple(None if each is None else bid_for(option, number(each)) for each in scores)
        guests = tuple(names.all("character", played))
        agenda.invitation = Invitation(
            option, number(score), _read_note(note, names), answers, guests
        )
        if data["question"]:
            agenda.question = ask_next_guest(state, agenda, agenda.invitation)[1]
    elif data["question"] and (who := names.find("character", data["question"][1])):
        agenda.question = agenda.lane(state.people[who]).choice


def moved(snapshot: Snapshot, world: World) -> Snapshot:
    """The same moment in its world with other additions."""
    state = transplant(snapshot.state, world)
    agenda = read_agenda(write_agenda(snapshot.agenda), state, Names(world), wake_new=False)
    return Snapshot(state, agenda, snapshot.next_id)
