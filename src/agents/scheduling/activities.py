"""Starting and ending journeys, actions and waits: steps 3 to 5, spread over time and logged."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from agents.deciding.candidates import is_possible, renewed
from agents.deciding.chooser import decide
from agents.deciding.planning.achieving import set_about, within_reach
from agents.deciding.planning.keeping import take_up
from agents.deciding.pursuing import achieve
from agents.diagnostics import RunError
from agents.engine import acting
from agents.engine.program import Program
from agents.engine.state import State
from agents.engine.time import whiles, work_out_rates
from agents.model.action import BODY, Action
from agents.model.world import World
from agents.scheduling import reach
from agents.scheduling.agenda import Agenda, Invitation, Lane
from agents.scheduling.observers import Observers, Row
from agents.scheduling.passings import Passings
from agents.scheduling.rethinking import next_wake
from agents.scheduling.turns import Bids
from agents.state.activity import Activity
from agents.state.data import Direction, Told
from agents.state.option import Option, OptionName
from agents.state.person import Person

Note = dict[str, Any] | None


@lru_cache(maxsize=4096)
def _shared_note(seconds: int, origin: str | None) -> dict[str, Any]:
    """Most events have no other note, and a dict for each would double the log."""
    return {"seconds": seconds} if origin is None else {"seconds": seconds, "from": origin}


def _timed(note: Note, seconds: int, origin: str | None = None) -> dict[str, Any]:
    return note | _shared_note(seconds, origin) if note else _shared_note(seconds, origin)


def _any_rethink(world: World) -> bool:
    return any(each.rethink for c in world.characters.values() for each in c.choices.values())


class Activities:
    def __init__(self, state: State, agenda: Agenda, observers: Observers, bids: Bids) -> None:
        self.state, self.agenda, self.observers, self.bids = state, agenda, observers, bids
        #: What effects have asked for, each with who asked, until it is carried out.
        self.directions: deque[tuple[Direction, str]] = deque()
        self.perception = Program.of(state.world).perception
        self._reaches = state.world.derived(reach.reaches)
        self._has_objectives = bool(state.world.objectives)
        self._any_rethink = state.world.derived(_any_rethink)
        self.passings = Passings(state, agenda)

    # Starting

    def pursue(self, lane: Lane, option: Option, score: float, note: Note = None) -> None:
        """Set about an option: go there, or start it if it is here."""
        goal = option.triplet.goal
        if goal.achieve:
            self._pursue_objective(lane, option, score, note)
            return
        if lane.person.stays_unaware and (option.journey or not goal.unaware):
            self.wake(lane)
        if self._has_objectives:
            set_about(self.state, option)
        if not option.journey:
            self._attempt(lane, option, score, note)
            return
        state, person = self.state, lane.person
        origin, now = person.place, state.now
        self.move(person, None, option.here)
        self.record(
            "travel", person.name, option, score, None, _timed(note, option.journey, origin)
        )
        self.occupy(
            lane, Activity("travel", option, score, now, now + option.journey, note, origin)
        )
        self.passings.add(lane)
        work_out_rates(state, person)

    def _pursue_objective(self, lane: Lane, objective: Option, score: float, note: Note) -> None:
        """Set about the next step of its plan. A forced one may have none."""
        if (taken := take_up(self.state, objective)) is None:
            self.thwart(lane, objective, score, note)
            return
        if not taken.plan.is_kept:
            details = {"steps": self._listed(taken.plan.names)}
            if taken.before is not None:
                details["replaces"] = self._listed(tuple(step.name for step in taken.before))
            self.record("plan", objective.who, objective, score, taken.told, details)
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
        state, is_shared = self.state, option.triplet.goal.joins
        missed = []
        if option.triplet in self._reaches:
            missed = reach.missed(state, option, self._reaches[option.triplet])
        if is_shared:
            missed += [name for name in option.guests if name not in state.present[option.here]]
        if missed:
            self.miss(lane.person, missed)
            self.thwart(lane, option, score, note)
        elif is_shared:
            self.agenda.invitation = Invitation(option, score, note)
        else:
            self.start(lane, option, score, note)

    def miss(self, person: Person, names: list[str]) -> None:
        """They find that these are not here."""
        if sight := self.perception.sight:
            for name in dict.fromkeys(names):
                sight.miss(self.state, person, name)

    def has_guests_at_hand(self, option: Option) -> bool:
        return all(name in self.state.present[option.here] for name in option.guests)

    def thwart(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        self.record("thwarted", lane.person.name, option, score, None, note)
        self.agenda.queue(lane)

    def start(self, lane: Lane, option: Option, score: float | None, note: Note) -> None:
        state, goal = self.state, option.triplet.goal
        if lane.person.stays_unaware and lane.channel == BODY:
            lane.person.stays_unaware = False  # it now goes by what they are doing
        seconds = acting.start(state, option)
        told = state.said.pop(0) if goal.text else None
        timed = _timed(note, seconds) if note else _shared_note(seconds, None)
        self.record("start", option.who, option, score, told, timed)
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
        self.record("start", guest.person.name, activity.option, score, None, timed)
        self.occupy(guest, replace(activity, score=score, note=note, at_hand=()))
        work_out_rates(self.state, guest.person)

    def wait(self, lane: Lane, seconds: int) -> None:
        """Only the body's waiting is an event."""
        state, person = self.state, lane.person
        if lane.channel == BODY:
            if person.stays_unaware:
                self.wake(lane)
            self.emit((state.now, person.name, "idle", None, (), person.place, None, None, None))
            work_out_rates(state, person)
        self.occupy(lane, Activity("idle", None, None, state.now, state.now + seconds))

    def occupy(self, lane: Lane, activity: Activity) -> None:
        now = self.state.now
        lane.activity = activity
        lane.starts, lane.started = lane.starts + 1 if lane.started == now else 1, now
        self.agenda.waiting.discard(lane.number)
        rethinks = self._any_rethink and lane.person.character.choices[lane.channel].rethink
        self.agenda.wake(
            lane, next_wake(self.state, lane, activity) if rethinks else activity.until
        )

    # Ending

    def end(self, lane: Lane, activity: Activity) -> None:
        """Let an activity run out. What an effect has just spoilt is left for its direction."""
        person, option = lane.person, activity.option
        if option is None:
            lane.activity = None
        elif activity.phase == "act":
            if option.who == person.name and person.onstage:  # the asker finishes it for all
                self._finish(lane, activity, option)
        elif person.place is None and person.onstage:
            self.move(person, activity.halt[0] if activity.halt else option.here)
            if activity.halt:
                self.abandon_journey(lane, activity, activity.halt[1])

    def _finish(self, lane: Lane, activity: Activity, option: Option) -> None:
        state = self.state
        guests = [state.people[name] for name in option.guests] if option.triplet.goal.joins else ()
        if guests and not all(guest.onstage for guest in guests):
            return
        near = within_reach(state, option) if self._has_objectives else None
        if option.triplet.goal.unaware:
            lane.person.stays_unaware = True
        acting.complete(state, option)
        lane.activity = None
        if lane.person.stays_unaware:
            self.wake_unless_sleeping_on(lane)
        self.record("finish", option.who, option, activity.score, None, activity.note)
        self.agenda.release(lane)
        for guest in guests:
            self._finish_as_guest(self.agenda.lane(guest), option)
        for achieved in () if near is None else achieve(state, option, near):
            self.record("achieved", option.who, achieved, activity.score, None, None)

    def _finish_as_guest(self, lane: Lane, option: Option) -> None:
        """It counts in their history too, as done with the asker."""
        guest, activity = lane.person, lane.activity
        assert activity
        self.state.remember(guest, option.action, option.as_done_by(guest.name))
        guest.pursuit, guest.stays_unaware = None, option.triplet.goal.unaware
        if guest.stays_unaware:
            self.wake_unless_sleeping_on(lane)
        self.record("finish", guest.name, option, activity.score, None, activity.note)
        self.agenda.release(lane)

    def abandon_journey(self, lane: Lane, journey: Activity, reason: str) -> None:
        """The action never started, so its `interrupted` does not run."""
        assert journey.option
        note = {**(journey.note or {}), "reason": reason}
        if lane.person.place:
            note["stopped_at"] = lane.person.place
            self.look(lane.person)
        elif not lane.person.onstage:
            note["is_gone"] = True
        self.record("interrupted", lane.person.name, journey.option, journey.score, None, note)
        self.agenda.release(lane)

    def move(
        self, person: Person, place: str | None, heading: str | None = None, passing: bool = False
    ) -> None:
        """Onto the road, bound for ``heading``, or off it."""
        self.state.put(person, place)
        if self.state.is_watched:
            self.perception.update(self.state, person, heading, passing)
            self.log_beliefs()

    def look(self, person: Person) -> None:
        if self.state.is_watched:
            self.perception.update(self.state, person)

    # Waking

    def wake_unless_sleeping_on(self, lane: Lane, next_action: Action | None = None) -> None:
        """From one `unaware` action straight to another, one stays unaware."""
        if lane.channel == BODY:
            action = next_action or self._next_action(lane)
            if not (action and action.goal.unaware and lane.person.onstage):
                self.wake(lane)

    def wake(self, lane: Lane) -> None:
        if lane.channel == BODY:
            lane.person.stays_unaware = False
            self.look(lane.person)
            self.bids.clear()

    def _next_action(self, lane: Lane) -> Action | None:
        """What they are about to do on the spot, if they notice nothing meanwhile."""
        state, person = self.state, lane.person
        pending = (*(direction for direction, _ in self.directions), *state.directions)
        for verb, who, argument, _ in reversed(pending):
            is_order = verb == "must" and who == person.name
            if is_order and argument and state.world.actions[argument].channel == BODY:
                return state.world.actions[argument]
        if lane.order:
            return lane.order.action
        with suppress(RunError):  # their own turn will meet it, if it is still there
            if person.onstage and (bid := decide(state, person)):
                _, action, _, _, journey = bid
                return None if journey else action
        return None

    # Logging

    def record(
        self,
        kind: str,
        who: str,
        option: Option,
        score: float | None,
        told: Told | None,
        note: Note,
    ) -> None:
        """Log an event of an option, and take whatever its effects said and asked for."""
        state = self.state
        action = option.triplet.name
        row = state.now, who, kind, action, option.fillers, option.here, score, told, note
        if self.bids.kept:
            self.emit(row)
        else:  # the same, without the call
            for observe in self.observers.events:
                observe(row)
        if state.said or state.directions or state.realised:
            self._follow(row, f"{option.who} ({option.action})")

    def announce(
        self, told: Told | None, note: dict[str, str], source: str, where: str | None = None
    ) -> None:
        """As `record`, for an event that is nobody's."""
        row: Row = self.state.now, None, "event", None, (), where, None, told, note
        self.emit(row)
        self._follow(row, source)

    def _follow(self, row: Row, source: str) -> None:
        t, who, _, action, fillers, place, score, _, _ = row
        for said in self.state.said:
            self.emit((t, who, "say", action, fillers, place, score, said, None))
        self.state.said.clear()
        self.collect_directions(source)
        self.log_beliefs()

    def log_beliefs(self) -> None:
        state = self.state
        for who, matter, value, is_true, source, is_lie in state.realised:
            note = {
                "matter": matter,
                "value": value,
                "true": is_true,
                "from": source,
                "lie": is_lie,
            }
            self.emit(
                (state.now, who, "belief", None, (), state.people[who].place, None, None, note)
            )
        state.realised.clear()

    def collect_directions(self, source: str) -> None:
        self.directions += ((direction, source) for direction in self.state.directions)
        self.state.directions.clear()

    def emit(self, row: Row) -> None:
        if self.bids.kept:
            self.bids.invalidate(row)
        for observe in self.observers.events:
            observe(row)
