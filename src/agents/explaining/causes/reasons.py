"""The values that a decision or a condition rested on, and which way each one helped."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from agents.diagnostics import RunError
from agents.engine.evaluate import Cell, Evaluator
from agents.engine.hearings import Hearing, hearings
from agents.engine.state import State
from agents.explaining.blockers import factors_of
from agents.explaining.mistakes import mistake_about, show_value
from agents.explaining.naming import Naming, naming
from agents.explaining.readings import show_seen
from agents.language.symbols import NUMBER, YES_NO, Value, Variable
from agents.language.tree import (
    Arithmetic,
    Call,
    Compare,
    Constant,
    Context,
    Draw,
    Expr,
    History,
    If,
    Knows,
    Local,
    Logic,
    Node,
    Not,
    Read,
    Tagged,
    Within,
)
from agents.model.action import Motives
from agents.model.belief import Matter
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Person
from agents.state.truth import truth

_FAR, _NEAR = 1e6, 0.01
#: No effect need write these. What turned them is found by `turning`.
_PASSING = ("place", "doing")
_PLAIN = (Constant, Local, Context, Arithmetic, Compare, Within, Tagged, Not)
#: These read no cell.
_INERT = (*_PLAIN, Logic, If, Call)


class Reason(NamedTuple):
    cell: Cell
    label: str
    value: str
    #: 1 if more of a number helps, and -1 if less does.
    direction: int = 1
    #: `possible` or `attractive`.
    made_it: str = "possible"
    #: Whether only what was written since midnight counts, as for `today(…)`.
    is_daily: bool = False
    #: Of a `belief` cell, what was held when it was read; None for an assumption.
    belief: Belief | None = None


class _Probe(Evaluator):
    """Notes what an expression reads; or, given a ``nudge``, reads one cell as if it were more."""

    def __init__(self, like: Evaluator, nudge: tuple[Cell, float] | None = None) -> None:
        super().__init__(like.state, like.me, like.locals, like.here, like.travel)
        self.nudge = nudge
        self.read: dict[Cell, tuple[Expr, Value]] = {}

    def reads(self, cell: Cell, expr: Expr, value: Value) -> Value:
        if self.nudge and self.nudge[0] == cell and isinstance(value, int | float):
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
    if not _has_reasons(parts):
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
        if direction and cell[0] in ("belief", "source"):
            state, name = evaluator.state, str(cell[2])
            for reason in believing(state, state.people[str(cell[1])], name):
                yield reason._replace(direction=direction, made_it=made_it)
        elif direction and cell[0] == "saw":
            yield from _witnessed(evaluator.state, cell, direction, made_it)
        elif direction and cell[0] == "told":
            if value:  # a talk that was never had is no cause
                yield Reason(cell, "{}.told({}, {})".format(*cell[1:]), "yes", direction, made_it)
        elif direction and cell[0] not in _PASSING:
            is_daily = isinstance(expr, History) and expr.measure == "today"
            names = naming(evaluator.state.world)
            label = _label(cell, expr, names)
            yield Reason(
                cell,
                label,
                show_seen(expr, value, names),
                direction,
                made_it,
                is_daily,
            )


def _witnessed(state: StateData, cell: Cell, direction: int, made_it: str) -> Iterator[Reason]:
    """One for each action, since `saw` may ask about a tag."""
    _, who, other, actions = cell
    assert isinstance(actions, frozenset)
    for action in sorted(actions):
        if count := state.people[str(who)].saw.get((str(other), action)):
            label = f"{who}.saw({other}, {action})"
            yield Reason(("saw", who, other, action), label, str(count), direction, made_it)


def true_cell(matter: Matter) -> Cell:
    if matter.variable:
        return matter.variable, matter.subject, matter.toward
    return "whereabouts" if matter.kind == "thing" else "place", matter.name


def believing(state: StateData, person: Person, name: str) -> Iterator[Reason]:
    """What someone takes a matter to be, as a reason, if it is worth giving."""
    matter, beliefs = state.world.matters.get(name), state.world.derived(Beliefs)
    names = naming(state.world)
    who = names(person.name)
    if matter is None:  # common knowledge
        if name in state.whereabouts:
            yield Reason(("whereabouts", name), f"{names(name)} is where it is", "yes")
    elif matter.topic is None:
        if name in person.beliefs:
            yield Reason(("knows", person.name, name), f"{who} knows {name}", "yes")
    else:
        held, wrong = beliefs.held(state, person, name), mistake_about(state, person, name)
        shown = show_value(matter, beliefs.value(state, person, matter), names)
        what = names.matter(matter)
        if name in person.in_sight and matter.variable in state.world.rates:
            yield Reason(true_cell(matter), what, shown)
        elif matter.kind != "person" or wrong or (held and held.chain):
            label = f"{who} {'believes' if held else 'assumes'} {what} is {shown}"
            if wrong:
                label += f" (in truth {show_value(matter, truth(state, matter), names)})"
            yield Reason(("belief", person.name, name), label, "yes", belief=held)


@lru_cache(maxsize=4096)
def _has_reasons(parts: tuple[Expr, ...]) -> bool:
    nodes = [node for part in parts for node in part.walk()]
    return not any(isinstance(node, Draw) for node in nodes) and not all(
        isinstance(node, _INERT) for node in nodes
    )


@lru_cache(maxsize=4096)
def is_steady(parts: tuple[Expr, ...]) -> bool:
    """Whether a product, or a means that holds, always gives one option the same reasons.

    It does if it is linear, has no branches, and reads nothing through another value.
    """
    if not _has_reasons(parts):
        return True
    varying = [part for part in parts if not isinstance(part, Constant)]
    top = varying[0]
    tests = top.operands if isinstance(top, Logic) and top.operator == "and" else (top,)
    return len(varying) == 1 and all(map(_is_linear, tests))


def _is_linear(expr: Node) -> bool:
    parts = [*expr.children()]
    if isinstance(expr, Read | History | Knows):
        return all(isinstance(part, Constant | Local | Context) for part in parts)
    if isinstance(expr, Arithmetic) and expr.operator not in "+-":
        factors = {"*": parts, "/": parts[1:]}.get(expr.operator, ())
        if not any(isinstance(factor, Constant) for factor in factors):
            return False
    return isinstance(expr, _PLAIN) and all(map(_is_linear, parts))


def _direction(like: Evaluator, parts: tuple[Expr, ...], cell: Cell, result: float | None) -> int:
    is_test = parts[0].type == YES_NO
    step = _FAR if is_test else _NEAR
    less, more = (_Probe(like, (cell, by)).result(parts) for by in (-step, step))
    if less is None or more is None:
        return 0
    if is_test:  # a value held between two limits was brought there from below, as a rule
        return 1 if less != result else -1 if more != result else 0
    return (more > less) - (more < less)


def _label(cell: Cell, expr: Expr, names: Naming) -> str:
    """With names in place of roles, since the tree speaks of many actions at once."""
    if isinstance(expr, Read):
        whose, toward = (each and names(str(each)) for each in cell[1:])
        name = expr.variable.name
        return (f"{whose}’s {name}" if whose else name) + (f" toward {toward}" if toward else "")
    return f"{names(str(cell[1]))} knows {cell[2]}" if cell[0] == "knows" else expr.span.text


def behind_drift(state: State, reason: Reason) -> Iterator[Reason]:
    """A window left open is a cause of the chill, though no effect wrote that."""
    variable, whose = reason.cell[:2]
    if isinstance(variable, Variable) and isinstance(whose, str) and whose in state.people:
        person = state.people[whose]
        if drift := person.character.drifts.get(variable):
            owner = Evaluator(state, person, (), person.place)
            for cause in reasons_in(owner, drift, made_it=reason.made_it):
                yield cause._replace(direction=cause.direction * reason.direction)


def evaluator_for(state: State, option: Option) -> Evaluator:
    return Evaluator(state, state.people[option.who], option.fillers, option.here, option.travel)


def standing(state: State, option: Option) -> list[Reason]:
    """What every option needs: to be held, and to have its cast in the story."""
    who, action = option.who, option.action
    cast = [name for name in (who, *option.fillers) if name in state.people]

    def saying(name: str, words: str) -> str:
        return f"{naming(state.world)(name)} {words}"

    return [
        Reason(("has", who, action), saying(who, f"has {action}"), "yes"),
        *(Reason(("stage", name), saying(name, "is in the story"), "yes") for name in cast),
    ]


def grounds(
    state: State, option: Option, means: tuple[Expr, ...], motives: Motives
) -> Iterator[tuple[tuple[Expr, ...], str]]:
    """Each means, term and factor, with whether it makes the option possible or attractive."""
    action = option.triplet
    yield from (((clause,), "possible") for clause in means if clause not in action.implied)
    factors = factors_of(state, option, motives is action.motives)
    products = [(term.value, term.weight) for term in motives.terms]
    for parts in (*products, (motives.base,), *((factor,) for _, _, factor in factors)):
        yield parts, "attractive"


def reasons_of_step(state: State, step: Option) -> list[Reason]:
    """What made a step of a plan possible. Its own motives had no say."""
    evaluator, action = evaluator_for(state, step), step.triplet
    written = (means for means in action.means if means not in action.implied)
    found = standing(state, step) + [r for means in written for r in reasons_in(evaluator, means)]
    heard = hearings(evaluator, action.goal.costs, action.goal.effects)
    return found + [reason for each in heard for reason in reasons_to_trust(state, each)]


def reasons_to_trust(state: StateData, hearing: Hearing) -> Iterator[Reason]:
    """What `trusted when` rests on, if it holds."""
    evaluator = hearing.evaluator(state)
    if hearing.trust and _Probe(evaluator).result((hearing.trust,)):
        yield from reasons_in(evaluator, hearing.trust, made_it="credible")


def reasons_for(
    state: State, option: Option, means: tuple[Expr, ...], motives: Motives
) -> list[Reason]:
    """What made an option possible, and what made it attractive."""
    evaluator, found = evaluator_for(state, option), standing(state, option)
    for parts, made_it in grounds(state, option, means, motives):
        found += reasons_in(evaluator, *parts, made_it=made_it)
    found += [cause for reason in found for cause in behind_drift(state, reason)]
    merged: dict[tuple[Cell, int], Reason] = {}
    for reason in found:
        first = merged.setdefault((reason.cell, reason.direction), reason)
        if first.made_it != reason.made_it:
            merged[reason.cell, reason.direction] = first._replace(
                made_it="possible and attractive"
            )
    return list(merged.values())
