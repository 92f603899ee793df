"""An option's numbers, and the factors by which considerations and personality scale them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from agents.engine import faults
from agents.engine.program import Program
from agents.language.intervals import EPSILON
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.model.action import Action, Motives
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person


def work_out(state: StateData, option: Option, expr: Expr) -> Value:
    """One of an option's expressions, as things stand."""
    function = state.world.derived(Program).functions[expr]
    return function(state, state.people[option.who], option.fillers, option.here, option.travel)


def weighted_sum(state: StateData, option: Option, motives: Motives) -> float:
    functions = state.world.derived(Program).functions
    given = state, state.people[option.who], option.fillers, option.here, option.travel
    total: float = sum_terms(motives, lambda expr: functions[expr](*given))
    return total


def sum_terms(motives: Motives, number: Callable[[Expr], Any]) -> Any:
    """base + Σ dₘ·dₚ, from left to right. ``number`` gives a float or a formula for each part."""
    total = number(motives.base)
    for term in motives.terms:
        total += number(term.value) * number(term.weight)
    return total


def score(state: StateData, option: Option) -> float:
    total = weighted_sum(state, option, option.triplet.motives)
    return shaped(state, option, total, factor(state, option))


def factor(state: StateData, option: Option) -> float | None:
    """Considerations × personality; None if one of them rules the option out."""
    product = 1.0
    for consideration in option.triplet.considerations:
        value = work_out(state, option, consideration.factor)
        if not value > EPSILON:
            return None
        product *= value
    me = state.people[option.who]
    own = personality(state, me, option.triplet, option.here, option.travel)
    return product * own if own else None


def personality(
    state: StateData, me: Person, action: Action, here: str | None, travel: float
) -> float:
    """The product of the factors that match; 0 if one of them is 0 or less."""
    product = 1.0
    for each in me.character.factors_on(action.name):
        if each.trait and not me.stats[each.trait.slot]:
            continue
        value: float = Program.of(state.world).functions[each.factor](state, me, (), here, travel)
        if value <= EPSILON:
            return 0.0
        product *= value
    return product


def scaled(total: float, factor: float) -> float:
    """A negative sum is divided instead, so that a smaller factor never helps."""
    if total >= 0:
        return total * factor
    return total / factor if factor else -math.inf


def shaped(state: StateData, option: Option, total: float, factor: float | None) -> float:
    """The score for a sum. An option that is ruled out once started counts for next to nothing."""
    if factor is None:
        factor = 0.0 if total >= 0 else EPSILON
    return faults.finite_score(
        state, state.people[option.who], option.triplet, scaled(total, factor)
    )
