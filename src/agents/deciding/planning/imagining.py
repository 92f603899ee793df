"""The mind's eye: a copy of the state in which the clock moves, and nothing else of itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from agents.budget import Budget
from agents.clock import DAY, HOUR, MINUTE
from agents.deciding.candidates import UNREACHABLE, can_join, destination, is_possible
from agents.deciding.planning.work import watching
from agents.deciding.scoring import work_out
from agents.diagnostics import RunError
from agents.engine import faults, time
from agents.engine.knowledge.sight import Selective
from agents.engine.lookahead import first_change
from agents.engine.program import Program
from agents.engine.state import State
from agents.language.effects import Block
from agents.language.symbols import Value, Variable
from agents.language.text import Text
from agents.language.tree import Expr
from agents.model.action import Action
from agents.state import luck
from agents.state.data import StateData, Told
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Outlook, Person


class MindsEye(State, Selective):
    __slots__ = ("budget", "heeded")

    def __init__(self, view: StateData, who: str, heeded: dict[str, set[str]] | None) -> None:
        self.heeded, self.budget = heeded, Budget()
        program = Program.of(view.world)
        self.become(view.copy())
        self.world = program.world  # not one that traces a replay's effects
        still = (0.0,) * len(view.world.personal)
        for person in self.people.values():
            if person.rates != still:
                program.settle(person, self.now)
                person.rates = still
            person.memories = person.memories.frozen(self.now)
            person.attending = None  # a plan that would take them away waits: see `plan_for`
        self.people[who].pursuit, self.people[who].stays_unaware = None, False
        if program.sight:
            self.editions, self.under_way = {}, {}
            self.people[who].outlook = Outlook(self.people[who].place, True, True)

    def draw(self, me: Person | None) -> float:
        return luck.EXPECTED

    def tell(self, text: Text, me: Person | None, values: tuple[Value, ...]) -> Told:
        return text, 0, values


def view_of(state: StateData, who: str) -> StateData:
    """The world as a planner believes it."""
    if not state.world.has_sight or state.imaginer == who:
        return state
    return state.world.derived(Beliefs).view(state, state.people[who])


class BoundCondition(NamedTuple):
    """An expression with its names bound: a means of a step, or a part of a goal."""

    expr: Expr
    who: str
    fillers: tuple[str, ...]
    #: The option whose `at` says where `here` is; with none, it is where they stand.
    placed_by: tuple[Action, tuple[str, ...]] | None = None

    def holds(self, state: StateData) -> bool:
        try:
            return bool(Program.of(state.world).functions[self.expr](state, *self._given(state)))
        except RunError:
            return False

    def first_holds(self, eye: MindsEye, end: int) -> int:
        """Now, or the first whole minute at which it will hold; ``end`` if none is sooner."""
        if self.holds(eye):
            return eye.now
        try:
            found = _first_change(eye, self.expr, self._given(eye), False, end)
        except RunError:
            return end
        return end if found is None else found

    def _given(self, state: StateData) -> tuple[object, ...]:
        me = state.people[self.who]
        here, seconds = destination(state, me, *self.placed_by) if self.placed_by else (me.place, 0)
        return me, self.fillers, here, max(seconds, 0) / MINUTE


class Trial(NamedTuple):
    """How a step went. Both are in seconds, and take in the journey."""

    cost: float
    seconds: int
    option: Option


@dataclass(eq=False)
class Doing:
    """One option, with only those of its effects that bear on an objective."""

    who: str
    action: Action
    fillers: tuple[str, ...]
    costs: Block
    effects: Block
    during: dict[Variable, Expr]
    is_counted: bool
    #: Whether it matters what is seen on arriving, and who sees it done.
    looks: bool
    is_witnessed: bool
    #: Its own `while` and the objective's, each with its roles' fillers.
    whiles: list[tuple[Expr, tuple[str, ...]]]

    def option(self, state: StateData) -> Option | None:
        """From where its actor stands; None if there is no way there."""
        me = state.people[self.who]
        try:
            here, seconds = destination(state, me, self.action, self.fillers)
        except RunError:
            return None
        if seconds == UNREACHABLE or me.place is None:
            return None
        return Option(self.who, self.action, self.fillers, here, seconds)

    def attempt(self, eye: MindsEye) -> Trial | None:
        """Set out now and carry it through; None if it is impossible, cut short or faults."""
        me, began = eye.people[self.who], eye.now
        try:
            option = self.option(eye)
            if option is None or not is_possible(eye, option):
                return None
            minutes = None
            if effort := self.action.effort:
                minutes = faults.finite(eye, me, effort, work_out(eye, option, effort))
            if not self._arrive(eye, me, option):
                return None
            takes = self._act(eye, me, option)
            if takes is None:
                return None
        except RunError:
            return None
        finally:
            me.pursuit = None
            eye.said.clear()
            eye.directions.clear()
            eye.realised.clear()
        cost = takes if minutes is None else round(max(minutes, 0.0) * MINUTE, 6)
        return Trial(cost + option.journey, eye.now - began, option)

    def _arrive(self, eye: MindsEye, me: Person, option: Option) -> bool:
        """The means are looked at again on arrival, and then each guest's."""
        if option.here != me.place:
            eye.now += option.journey
            eye.put(me, option.here)
            if self.looks:
                Program.of(eye.world).perception.update(eye, me)
            there = self.option(eye)
            if there is None or there.here != option.here or not is_possible(eye, there):
                return False
        return all(can_join(eye, option, join) for join in self.action.goal.joins)

    def _act(self, eye: MindsEye, me: Person, option: Option) -> int | None:
        """Returns its `takes`."""
        program = Program.of(eye.world)
        given = eye, me, self.fillers, option.here
        me.pursuit = option
        if self.is_witnessed:
            program.perception.show_doing(eye, option)
            eye.under_way.clear()
        takes = time.duration(eye, me, option)
        if self.costs.effects:
            program.procedures[self.costs](*given)
        if not self._pass_time(eye, me, option, eye.now + takes):
            return None
        if self.effects.effects:
            program.procedures[self.effects](*given)
        if self.is_counted:
            for name in (self.who, *option.guests):
                eye.remember(eye.people[name], option.action, option.as_done_by(name))
        return takes

    def _pass_time(self, eye: MindsEye, me: Person, option: Option, end: int) -> bool:
        """Until ``end`` or its `stop when`. Returns whether each `while` holds throughout."""
        program, still = Program.of(eye.world), me.rates
        party = [eye.people[name] for name in (self.who, *option.guests)] if self.during else []
        try:
            for person in party:
                person.rates, person.stamp = tuple(self._rates(eye, person, option)), eye.now
            if stop := self.action.goal.stop_when:
                end = _first_change(eye, stop, (me, self.fillers, option.here), False, end) or end
            for condition, fillers in self.whiles:
                given = me, fillers, option.here
                holds = program.functions[condition](eye, *given)
                if not holds or _first_change(eye, condition, given, True, end):
                    return False
            eye.now = end
            return True
        finally:
            for person in party:
                program.settle(person, eye.now)
                person.rates = still

    def _rates(self, eye: MindsEye, person: Person, option: Option) -> Iterator[float]:
        functions = Program.of(eye.world).functions
        for variable in eye.world.personal:
            is_theirs = variable.applies_to(person.name, eye.world.vocabulary)
            rate = self.during.get(variable) if is_theirs else None
            per_hour = functions[rate](eye, person, self.fillers, option.here) if rate else 0.0
            yield per_hour / HOUR


def _first_change(
    eye: MindsEye, condition: Expr, given: tuple[object, ...], holds: bool, end: int
) -> int | None:
    """The first whole minute after now, and before ``end``, at which it is not ``holds``."""
    calendar = eye.world.calendar
    first = calendar.next_whole(MINUTE, eye.now + 1)
    while first < end:
        midnight = calendar.next_whole(DAY, first + 1)
        minutes = range(first, min(midnight, end), MINUTE)
        eye.budget.spend(watching(eye.world, condition, len(minutes)))
        if (found := first_change(eye, condition, given, holds, minutes)) is not None:
            return found
        first = midnight
    return None
