"""The single things that can be changed before deciding again: a value, or a weight."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from agents.deciding.question import Question
from agents.diagnostics import RunError, WorldError
from agents.engine.evaluate import Evaluator
from agents.engine.recording import ReadRecorder, evaluator_for
from agents.engine.state import State
from agents.engine.time import work_out_rates
from agents.explaining.decision import Decision
from agents.language import effects, tree
from agents.language.symbols import NUMBER, PERSON, Owner, Type, Value, Variable, show_number
from agents.language.tree import Expr
from agents.model.action import Action, Motives
from agents.scheduling.interventions import outside_effect
from agents.state.data import Cell
from agents.state.option import Option

_PERSONAL = (Owner.MOTIVE, Owner.STAT, Owner.RELATION)


class Lever(Protocol):
    decision: Decision
    kind: str
    name: str
    current: Value
    low: float
    high: float

    def trial(self, value: Value) -> tuple[State, Question]:
        """The decision's state with the change made. It lasts until the next trial."""

    def moved(self, value: Value) -> tuple[State, Question, str | None]:
        """As `trial`, but on a fresh copy of the state, and with the effect that changed it."""

    def is_at(self, expr: Expr, evaluator: Evaluator) -> bool:
        """Whether this expression is the lever itself."""


class ValueLever:
    """A motive, stat, relation or fact."""

    def __init__(self, decision: Decision, read: tree.Read, cell: Cell) -> None:
        self.decision, self.read, self.cell, self.variable = decision, read, cell, read.variable
        whose, toward = (None if name is None else str(name) for name in cell[1:])
        if self.variable.is_mutual and toward == decision.who:
            whose, toward = toward, whose
        own = f"{self.variable.name}({toward})" if toward else self.variable.name
        self.whose, self.address = whose, f"{whose}.{own}" if whose else own
        self.name = own if whose == decision.who else self.address
        self.kind = self.variable.owner.value if self.variable.owner in _PERSONAL else "fact"
        if self.variable.trait:
            self.name, self.kind = f"{whose} {own}", "trait"
        self.low, self.high = self.variable.low, self.variable.high
        self._added = 0.0  # by memories, which no assignment changes
        if whose and self.variable.memories:
            state = decision.state
            self._added = state.people[whose].memories.added((self.variable, toward), state.now)
            self.low, self.high = (
                self.variable.clamp(end + self._added) for end in (self.low, self.high)
            )
        self.current = Evaluator(decision.state, None).fetch((self.variable, whose, toward))
        named = (whose, PERSON), (toward, Type(self.variable.toward))
        parts = (None if n is None else tree.Constant(read.span, type, n) for n, type in named)
        self._target = tree.Read(read.span, read.type, self.variable, *parts)

    @cached_property
    def _scratch(self) -> State:
        return self.decision.state.copy()

    def trial(self, value: Value) -> tuple[State, Question]:
        self._scratch.perform(self._assignment(value))
        return self._scratch, self.decision.question

    def effect(self, value: Value) -> str:
        type = self.variable.type
        if self.variable.trait:
            return f"{self.whose} {'becomes' if value else 'stops being'} {self.variable.trait}"
        value = self._own_part(value)
        return f"{self.address} = {show_number(value, 12) if type == NUMBER else type.show(value)}"

    def moved(self, value: Value) -> tuple[State, Question, str | None]:
        state, effect = self.decision.state.copy(), self.effect(value)
        try:
            block, written = outside_effect(state.world, effect), True
        except WorldError:  # a name that reads as something else here
            block, written = self._assignment(value), False
        state.perform(block)
        return state, self.decision.question, effect if written else None

    def is_at(self, expr: Expr, evaluator: Evaluator) -> bool:
        expr = expr.fact if isinstance(expr, tree.Believed) else expr
        return isinstance(expr, tree.Read) and evaluator.cell(expr) == self.cell

    def seconds_to(self, value: float) -> int | None:
        """How long drift would take, at the rate it has at this moment."""
        world = self.decision.state.world
        if self.variable not in world.rates or self.whose is None:
            return None
        rate = waiting(self.decision).people[self.whose].rates[world.personal.index(self.variable)]
        seconds = (value - self.current) / rate if rate else -1
        return round(seconds) if 0 <= seconds < 1e9 else None

    def _own_part(self, value: Value) -> Value:
        return value - self._added if self._added else value

    def _assignment(self, value: Value) -> effects.Block:
        span = self.read.span
        constant = tree.Constant(span, self.variable.type, self._own_part(value))
        return effects.Block(span, (effects.Assign(span, self._target, "=", constant),))


class WeightLever:
    """A weight or a base, changed in a copy of the world."""

    low, high = -math.inf, math.inf

    def __init__(
        self, decision: Decision, action: Action, expr: Expr, motive: str | None, current: float
    ) -> None:
        self.decision, self.action, self.expr = decision, action, expr
        self.kind = "base" if motive is None else "weight"
        whose = f"the weight of {motive} in" if motive else "the base of"
        self.name, self.current, self._value = f"{whose} {action.name}", current, current

    def trial(self, value: Value) -> tuple[State, Question]:
        self._value = value
        return self._rewritten

    def moved(self, value: Value) -> tuple[State, Question, str | None]:
        state, question = self.trial(value)
        return state.copy(), question, None

    def is_at(self, expr: Expr, evaluator: Evaluator) -> bool:
        return expr is self.expr

    @cached_property
    def _rewritten(self) -> tuple[State, Question]:
        # The weight becomes a call, so that the world is compiled once for all the trials.
        dial = tree.HostCall(self.expr.span, NUMBER, lambda: self._value, ())

        def turned(motives: Motives) -> Motives:
            terms = (replace(t, weight=dial) if t.weight is self.expr else t for t in motives.terms)
            return Motives(dial if motives.base is self.expr else motives.base, tuple(terms))

        old, state, question = self.action, self.decision.state.copy(), self.decision.question
        joins = {j: replace(j, motives=j.motives and turned(j.motives)) for j in old.goal.joins}
        goal = replace(old.goal, joins=tuple(joins.values()))
        new = replace(old, motives=turned(old.motives), goal=goal)
        state.world = replace(state.world, actions=state.world.actions | {new.name: new})
        if (doing := question.activity) and doing.option and doing.option.triplet is old:
            option = replace(doing.option, triplet=new)
            question = question._replace(activity=replace(doing, option=option))
        if question.invitation and question.invitation[0].triplet is old:
            option, join = question.invitation
            question = question._replace(invitation=(replace(option, triplet=new), joins[join]))
        return state, question


def cells_read(state: State, option: Option, exprs: Iterable[Expr]) -> dict[Cell, Expr]:
    recorder, found = ReadRecorder(evaluator_for(state, option)), dict[Cell, Expr]()
    for expr in exprs:
        with suppress(RunError):
            recorder.value(expr)
    for reading in recorder.readings:
        found.setdefault(reading.cell, read := reading.expr)
        if isinstance(read, tree.Believed) and isinstance(read.fact, tree.Read):
            found.setdefault(recorder.where(reading).cell(read.fact), read.fact)  # it may be seen
    return found


def value_levers(decision: Decision, cells: dict[Cell, Expr]) -> list[ValueLever]:
    """The character's own motives first."""
    levers = [
        ValueLever(decision, read, cell)
        for cell, read in cells.items()
        if isinstance(cell[0], Variable) and isinstance(read, tree.Read)
    ]
    return sorted(levers, key=lambda each: (each.whose != decision.who, each.kind != "motive"))


def waiting(decision: Decision) -> State:
    """A copy in which all drift as they would if nobody began anything new."""
    state = decision.state.copy()
    for person in state.people.values():
        with suppress(RunError):
            work_out_rates(state, person)
    return state
