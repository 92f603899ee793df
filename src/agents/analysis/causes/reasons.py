"""The values that a decision or a condition rested on, and which way each one helped."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from agents.analysis.blockers import show_seen
from agents.diagnostics import RunError
from agents.engine.evaluate import Cell, Evaluator
from agents.engine.state import State
from agents.language.symbols import NUMBER, YES_NO, Value, Variable
from agents.language.tree import Draw, Expr, History, Read
from agents.model.action import Motives
from agents.state.option import Option

_FAR, _NEAR = 1e6, 0.01
#: Where people are and what they are at changes all day, and explains little.
_PASSING = ("place", "doing")


class Reason(NamedTuple):
    cell: Cell
    label: str
    value: str
    #: 1 if more of a number helps, and -1 if less does.
    direction: int = 1
    #: `possible` or `attractive`.
    made_it: str = "possible"


class _Probe(Evaluator):
    """Notes what an expression reads; or, given a ``nudge``, reads one cell as if it were more."""

    def __init__(self, like: Evaluator, nudge: tuple[Cell, float] | None = None) -> None:
        super().__init__(like.state, like.me, like.locals, like.here, like.travel)
        self.nudge = nudge
        self.read: dict[Cell, tuple[Expr, Value]] = {}

    def reads(self, cell: Cell, expr: Expr, value: Value) -> Value:
        if self.nudge and self.nudge[0] == cell:
            return value + self.nudge[1]
        self.read.setdefault(cell, (expr, value))
        return value

    def result(self, parts: tuple[Expr, ...]) -> float | None:
        with suppress(RunError):
            values = [self.value(part) for part in parts]
            return math.prod(values) if parts[0].type in (NUMBER, YES_NO) else None
        return None


def reasons_in(evaluator: Evaluator, *parts: Expr, made_it: str = "possible") -> Iterator[Reason]:
    """What a condition, or a product of numbers, rests on. Nothing is changed or drawn."""
    if any(isinstance(node, Draw) for part in parts for node in part.walk()):
        return
    probe = _Probe(evaluator)
    result = probe.result(parts)
    for cell, (expr, value) in probe.read.items():
        direction = _direction(evaluator, parts, cell, result) if expr.type == NUMBER else 1
        if expr.type == YES_NO and parts[0].type == NUMBER:  # would the opposite have scored less?
            opposite = _Probe(evaluator, (cell, -1 if value else 1)).result(parts)
            direction = int(opposite is None or result is None or opposite < result)
        if isinstance(expr, History) and expr.measure == "since":
            direction = -direction  # doing a thing again makes the time since it less
        if direction and cell[0] not in _PASSING:
            yield Reason(cell, _label(cell, expr), show_seen(expr, value), direction, made_it)


def _direction(like: Evaluator, parts: tuple[Expr, ...], cell: Cell, result: float | None) -> int:
    is_test = parts[0].type == YES_NO
    step = _FAR if is_test else _NEAR
    less, more = (_Probe(like, (cell, by)).result(parts) for by in (-step, step))
    if less is None or more is None:
        return 0
    if is_test:  # a value held between two limits was brought there from below, as a rule
        return 1 if less != result else -1 if more != result else 0
    return (more > less) - (more < less)


def _label(cell: Cell, expr: Expr) -> str:
    """With names in place of roles, since the tree speaks of many actions at once."""
    if isinstance(expr, Read):
        _, whose, toward = cell
        name = expr.variable.name
        return (f"{whose}’s {name}" if whose else name) + (f" toward {toward}" if toward else "")
    return f"{cell[1]} knows {cell[2]}" if cell[0] == "knows" else expr.span.text


def _behind_drift(state: State, reason: Reason) -> Iterator[Reason]:
    """A window left open is a cause of the chill, though no effect wrote that."""
    variable, whose = reason.cell[:2]
    if isinstance(variable, Variable) and isinstance(whose, str) and whose in state.people:
        person = state.people[whose]
        if drift := person.character.drifts.get(variable):
            owner = Evaluator(state, person, (), person.place)
            for cause in reasons_in(owner, drift, made_it=reason.made_it):
                yield cause._replace(direction=cause.direction * reason.direction)


def reasons_for(
    state: State, option: Option, means: tuple[Expr, ...], motives: Motives
) -> list[Reason]:
    """What made an option possible, and what made it attractive."""
    me, action = state.people[option.who], option.triplet
    evaluator = Evaluator(state, me, option.fillers, option.here, option.travel)
    found = [Reason(("has", me.name, action.name), f"{me.name} has {action.name}", "yes")]
    cast = [name for name in (me.name, *option.fillers) if name in state.people]
    found += [Reason(("stage", name), f"{name} is in the story", "yes") for name in cast]
    for clause in means:
        if clause not in action.implied:
            found += reasons_in(evaluator, clause)
    factors = [c.factor for c in action.considerations if motives is action.motives]
    factors += [trait.factor for trait in me.character.personality if action.name in trait.actions]
    products = [(term.value, term.weight) for term in motives.terms]
    for parts in (*products, (motives.base,), *((factor,) for factor in factors)):
        found += reasons_in(evaluator, *parts, made_it="attractive")
    found += [cause for reason in found for cause in _behind_drift(state, reason)]
    merged: dict[tuple[Cell, int], Reason] = {}
    for reason in found:
        first = merged.setdefault((reason.cell, reason.direction), reason)
        if first.made_it != reason.made_it:
            merged[reason.cell, reason.direction] = first._replace(
                made_it="possible and attractive"
            )
    return list(merged.values())
