"""Makes each intervention at its time: a writer's what-ifs, and a host's calls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from agents.engine.program import Program
from agents.engine.setting import set_values, take_away
from agents.scheduling import reasons
from agents.scheduling.activities import Activities
from agents.scheduling.directions import carry_out, disobey
from agents.scheduling.endings import end, interrupt
from agents.scheduling.host import HOST, Arrival, Attempt, Call, Move, Values
from agents.scheduling.interventions import Intervention, first_from
from agents.scheduling.observers import Observers
from agents.scheduling.triggers import Triggers
from agents.state import stage
from agents.state.activity import OPEN_ENDED, Order
from agents.state.amending import amend
from agents.state.data import Direction, StateData

AUTHOR = "the author"


class Author:
    def __init__(
        self,
        activities: Activities,
        observers: Observers,
        triggers: Triggers | None,
        interventions: Sequence[Intervention],
    ) -> None:
        """``interventions`` are in order of time, and more may be added as the run goes on."""
        self._activities, self._observers, self._triggers = activities, observers, triggers
        self._state, self._agenda = activities.state, activities.agenda
        self._all = interventions
        self._next = first_from(interventions, self._agenda.unbegun)

    def next_instant(self, latest: int) -> int:
        return min(latest, self._all[self._next].t) if self._next < len(self._all) else latest

    def intervene(self) -> None:
        while self._next < len(self._all) and self._all[self._next].t == self._state.now:
            self._activities.polling.resume()
            self._next += 1
            self._make(self._all[self._next - 1])
            carry_out(self._activities)
            if self._triggers:
                self._triggers.settle()

    def _make(self, intervention: Intervention) -> None:
        change_state(self._state, intervention)
        if intervention.call:
            self._follow_call(intervention.call)
            return
        if amendment := intervention.amendment:
            if amendment.section == "things" and not amendment.gain:
                self._stop_using(amendment.name)
            for lane in self._agenda.lanes:  # a new character's, or a new channel's, first turn
                if lane.activity is None:
                    self._agenda.queue(lane)
        note = {"name": "what if", "intervention": str(intervention)}
        self._activities.journal.announce(None, note, AUTHOR)

    def _stop_using(self, thing: str) -> None:
        for lane in self._agenda.lanes:
            option = lane.activity.option if lane.activity else None
            if option and thing in option.fillers:
                self._state.directions.append(Direction("interrupt", lane.person.name, None))

    def _follow_call(self, call: Call) -> None:
        journal = self._activities.journal
        for observe in self._observers.calls:
            observe()
        journal.collect_directions(HOST)
        journal.log_minds()
        if isinstance(call, Attempt):
            self._attempt(call)
        elif isinstance(call, Arrival):
            self._arrive(call.who)

    def _attempt(self, attempt: Attempt) -> None:
        """Whether it is possible is looked at once more, in their turn."""
        person, action = self._state.people[attempt.who], self._state.world.actions[attempt.action]
        lane = self._agenda.lane(person, action.channel)
        order = Order(action, HOST, attempt.fillers)
        if not person.onstage:
            disobey(self._activities, lane, order)
            return
        if lane.order:
            disobey(self._activities, lane, lane.order)
        lane.order = order
        interrupt(self._activities, lane, reasons.would_rather(person.name, action.name), action)

    def _arrive(self, who: str) -> None:
        lane = self._agenda.lane(self._state.people[who])
        if (journey := lane.activity) and journey.phase == "travel" and journey.until == OPEN_ENDED:
            lane.activity, lane.wake = replace(journey, until=self._state.now), None
            end(self._activities, lane, lane.activity)
            self._agenda.queue(lane)


def change_state(state: StateData, intervention: Intervention) -> None:
    """All that an intervention does to the state itself. The rest is the scheduler's."""
    program = Program.of(state.world)
    moved = None
    if intervention.seed is not None:
        state.seed = intervention.seed
    if block := intervention.block(state.world):
        state.author = ""
        program.interpret(block, state, state.people.get(intervention.who or ""))
    if amendment := intervention.amendment:
        if amendment.section == "things" and not amendment.gain:
            take_away(state, amendment.name)
        amend(state, amendment)
        moved = state.people[amendment.name] if amendment.section == "characters" else None
    if isinstance(call := intervention.call, Values):
        set_values(state, *call)
    elif isinstance(call, Move):
        moved = state.people[call.who]
        stage.direct(state, None, "move", moved, call.place)
    if moved and state.is_watched:
        program.perception.update(state, moved)
