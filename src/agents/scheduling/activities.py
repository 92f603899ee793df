"""Starting journeys, actions and waits: step 3, spread over time and logged."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from agents.clock import show_duration
from agents.deciding.candidates import is_possible, renewed
from agents.deciding.planning.achieving import set_about
from agents.deciding.planning.keeping import take_up
from agents.engine import acting
from agents.engine.state import State
from agents.engine.time import whiles, work_out_rates
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling import reach
from agents.scheduling.agenda import Agenda, Invitation, Lane, next_wake
from agents.scheduling.host import Host
from agents.scheduling.journal import Journal, Note
from agents.scheduling.observers import Observers
from agents.scheduling.polling import Polling
from agents.scheduling.senses import Passings, Senses
from agents.scheduling.turns import KeptBids
from agents.state.activity import OPEN_ENDED, Activity
from agents.state.option import Option, OptionName


@lru_cache(maxsize=4096)
def _shared_note(seconds: int, origin: str | None) -> dict[str, Any]:
    """Most events have no other note, and a dict for each would double the log."""
    return {"seconds": seconds} if origin is None else {"seconds": seconds, "from": origin}


def _timed(note: Note, seconds: int, origin: str | None = None) -> dict[str, Any]:
    shared = _shared_note(seconds, origin)
    return note | shared if note else shared


def _any_rethink(world: World) -> bool:
    return any(each.rethink for c in world.characters.values() for each in c.choices.values())


class Activities:
    """It also holds what all parts of the scheduler work with."""

    def __init__(
        self,
        state: State,
        agenda: Agenda,
        observers: Observers,
        bids: KeptBids,
        polling: Polling,
        host: Host,
    ) -> None:
        self.state, self.agenda, self.polling = state, agenda, polling
        self.roaming, self._host_ends_journeys = host
        self.journal = Journal(state, observers, bids)
        self.senses = Senses(state, self.journal, bids, host.roaming)
        self.passings = Passings(state, agenda)
        self.has_objectives = bool(state.world.objectives)
        self._reaches = state.world.rules.derived(reach.reaches)
        self._any_rethink = state.world.derived(_any_rethink)

    def pursue(self, lane: Lane, option: Option, score: float, note: Note = None) -> None:
        """Set about an option: go there, or start it if it is here."""
        goal = option.triplet.goal
        if goal.achieve:
            self._pursue_objective(lane, option, score, note)
            return
        if lane.person.stays_unaware and (option.journey or not goal.unaware):
            self.senses.awaken(lane)
        if self.has_objectives:
            set_about(self.state, option)
        if option.journey:
            self._set_out(lane, option, score, note)
        elif goal.joins or option.triplet in self._reaches or option.triplet.supplied:
            self._attempt(lane, option, score, note)
        else:
            self.start(lane, option, score, note)

    def _set_out(self, lane: Lane, option: Option, score: float, note: Note) -> None:
        person, now = lane.person, self.state.now
        until = OPEN_ENDED if self._host_ends_journeys else now + option.journey
        journey = Activity("travel", option, score, now, until, note, person.place)
        self.senses.move(person, None, option.here)
        timed = _timed(note, option.journey, journey.origin)
        self.journal.record("travel", person.name, option, score, None, timed)
        self.occupy(lane, journey)
        self.passings.add(lane)
        work_out_rates(self.state, person)

    def _pursue_objective(self, lane: Lane, objective: Option, score: float, note: Note) -> None:
        """Set about the next step of its plan. A forced one may have none."""
        if (taken := take_up(self.state, objective)) is None:
            self.thwart(lane, objective, score, note)
            return
        if not taken.plan.is_kept:
            details = {"steps": self._listed(taken.plan.names)}
            if taken.before is not None:
                details["replaces"] = self._listed(tuple(step.name for step in taken.before))
            self.journal.record("plan", objective.who, objective, score, taken.told, details)
        self.pursue(lane, taken.step, score, {**(note or {}), "for": objective.action})

    def _listed(self, names: tuple[OptionName, ...]) -> list[dict[str, Any]]:
        actions = self.state.world.actions
        return [{"action": name, "roles": actions[name].cast(fillers)} for name, fillers in names]

    def arrive(self, lane: Lane, journey: Activity) -> None:
        """Start what they came for, if it is still possible."""
        assert journey.option
        lane.activity = None
        option = renewed(self.state, journey.option)
        if option and (journey.forced_by or is_possible(self.state, option)):
            self._attempt(lane, option, journey.score, journey.note)
        else:
            self.thwart(lane, journey.option, journey.score, journey.note)

    def _attempt(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        """Start, or ask the guests; unless someone or something that it needs is not here."""
        state = self.state
        is_shared = option.triplet.goal.joins
        missed = []
        if option.triplet in self._reaches:
            missed = reach.missed(state, option, self._reaches[option.triplet])
        if is_shared:
            missed += [name for name in option.guests if name not in state.present[option.here]]
        if missed:
            self.senses.miss(lane.person, missed)
            self.thwart(lane, option, score, note)
        elif option.triplet.supplied == "attend":
            self._attend(lane, option, score, note)
        elif is_shared:
            self.agenda.invitation = Invitation(option, score, note)
        else:
            self.start(lane, option, score, note)

    def _attend(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        """One who was sent for may find that it has been called off."""
        gathering = acting.gathering_for(self.state, option)
        if gathering is None:
            self.thwart(lane, option, score, note)
        elif gathering.opens < self.state.now:
            late_by = show_duration(self.state.now - gathering.opens)
            self.start(lane, option, score, {**(note or {}), "late_by": late_by})
        else:
            self.start(lane, option, score, note)

    def thwart(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        self.journal.record("thwarted", lane.person.name, option, score, None, note)
        self.agenda.queue(lane)

    def start(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        state, goal = self.state, option.triplet.goal
        if lane.person.stays_unaware and lane.channel == BODY:
            lane.person.stays_unaware = False  # it now goes by what they are doing
        seconds = acting.start(state, option)
        told = state.said.pop(0)[0] if goal.text else None
        self.journal.record("start", option.who, option, score, told, _timed(note, seconds))
        activity = Activity("act", option, score, state.now, state.now + seconds, note)
        if option.triplet in self._reaches:
            activity.at_hand = reach.at_hand(state, option, self._reaches[option.triplet])
        self.occupy(lane, activity)
        if goal.stop_when or ((goal.only_while or option.objective) and whiles(option)):
            self.agenda.watched.add(lane.number)

    def join(self, guest: Lane, activity: Activity, score: float) -> None:
        """Take part in what someone has just started."""
        assert activity.option
        note = {"asker": activity.option.who}
        timed = _timed(note, activity.until - activity.began)
        self.journal.record("start", guest.person.name, activity.option, score, None, timed)
        theirs = Activity("act", activity.option, score, activity.began, activity.until, note)
        self.occupy(guest, theirs)
        work_out_rates(self.state, guest.person)

    def wait(self, lane: Lane, seconds: int) -> None:
        """Only the body's waiting is an event."""
        state, person = self.state, lane.person
        if lane.channel == BODY:
            if person.stays_unaware:
                self.senses.awaken(lane)
            row = state.now, person.name, "idle", None, (), person.place, None, None, None
            self.journal.emit(row)
            work_out_rates(state, person)
        self.occupy(lane, Activity("idle", None, None, state.now, state.now + seconds))

    def occupy(self, lane: Lane, activity: Activity) -> None:
        now = self.state.now
        lane.activity = activity
        lane.starts = lane.starts + 1 if lane.started == now else 1
        lane.started = now
        if self.roaming and lane.person.name in self.roaming:
            lane.played = True  # so that they never think again
        self.agenda.waiting.discard(lane.number)
        due = next_wake(self.state, lane, activity) if self._any_rethink else activity.until
        self.agenda.wake(lane, due)
