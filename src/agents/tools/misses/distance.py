"""How far a condition is from holding: the branch distance of search-based testing."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from agents.diagnostics import RunError
from agents.engine.program import Function, Lazy, Program
from agents.engine.state import State
from agents.language import tree
from agents.language.symbols import NUMBER, Value
from agents.language.tree import Expr
from agents.model.world import World
from agents.state.option import Option
from agents.state.person import Person

_LEAST = 1e-6  # of a comparison that fails with its sides equal
_SMALL = 0.2  # without it, every negative number would be as far from `> 0` as every other

#: What a compiled expression takes: the state, the actor, what is bound, `here` and `travel`.
_Given = tuple[State, Person | None, tuple[Value, ...], str | None, float]
#: How far apart two numbers are.
_Apart = Callable[[float, float], float]
_Measure = Callable[[_Given, _Apart], float]


def squashed(amount: float) -> float:
    """From 0 up to 1, keeping the order."""
    return 1 - 1 / (1 + max(amount, 0))


def is_graded(condition: Expr) -> bool:
    """Whether it can be nearer at one moment than at another, without holding."""
    return any(
        isinstance(node, tree.Logic | tree.Group)
        or (isinstance(node, tree.Compare) and node.left.type == NUMBER)
        for node in condition.walk()
    )


def _apart(left: float, right: float) -> float:
    return squashed(abs(left - right) if left != right else 0)  # both may be infinite


def relatively_apart(left: float, right: float) -> float:
    """For setting numbers of different sizes side by side, such as pence and a grudge."""
    size = abs(left) + abs(right) + _SMALL
    return 1.0 if math.isinf(size) else abs(left - right) / size


def distance(
    state: State,
    condition: Expr,
    option: Option | None = None,
    fillers: tuple[Value, ...] = (),
    apart: _Apart = _apart,
    wanted: bool = True,
) -> float:
    """0 if it is as wanted, and at most 1.

    It must draw no luck. ``fillers`` are for where no one acts.
    """
    given: _Given = state, None, fillers, None, 0.0
    if option:
        given = state, state.people[option.who], option.fillers, option.here, option.travel
    return state.world.derived(_measures)[condition, wanted](given, apart)


def _measures(world: World) -> dict[tuple[Expr, bool], _Measure]:
    """Each is made once, since a search asks of the same few conditions millions of times."""
    return Lazy(lambda key: _measure(world, *key))


def _measure(world: World, expr: Expr, wanted: bool) -> _Measure:
    holds, shortfall = Program.of(world).functions[expr], _shortfall(world, expr, wanted)

    def measure(given: _Given, apart: _Apart) -> float:
        try:
            return 0.0 if holds(*given) == wanted else shortfall(given, apart)
        except RunError:  # it relies on an earlier part to be readable
            return 1.0

    return measure


def _shortfall(world: World, expr: Expr, wanted: bool) -> _Measure:
    """For when it is not as wanted."""
    match expr:
        case tree.Not():
            return _measure(world, expr.operand, not wanted)
        case tree.Logic():
            parts = [_measure(world, each, wanted) for each in expr.operands]
            needs_all = (expr.operator == "and") == wanted
            return lambda given, apart: _combined([e(given, apart) for e in parts], needs_all)
        case tree.Group(quantifier="any" | "all", where=where) if where:
            needs_all = (expr.quantifier == "all") == wanted
            return partial(_of_a_group, expr, _measure(world, where, wanted), needs_all)
        case tree.Compare() if expr.left.type == NUMBER:
            is_strict = (expr.operator in ("<", ">", "!=")) == wanted
            needs_one_more = is_strict and _is_whole(expr.left) and _is_whole(expr.right)
            left, right = (Program.of(world).functions[side] for side in (expr.left, expr.right))
            return partial(_of_a_comparison, left, right, needs_one_more)
    return lambda given, apart: 1.0


def _of_a_group(
    group: tree.Group, of_one: _Measure, needs_all: bool, given: _Given, apart: _Apart
) -> float:
    state, me, bound, here, travel = given
    if len(bound) != group.slot:
        return 1.0
    members = state.members(group.collection, me, here)
    parts = [of_one((state, me, (*bound, each), here, travel), apart) for each in members]
    return _combined(parts or [1.0], needs_all)


def _of_a_comparison(
    left: Function, right: Function, needs_one_more: bool, given: _Given, apart: _Apart
) -> float:
    one, other = left(*given), right(*given)
    if needs_one_more:  # `> 1` is `>= 2`
        one, other = min(one, other), max(one, other) + 1
    return max(_LEAST, apart(one, other))


def _is_whole(expr: Expr) -> bool:
    match expr:
        case tree.Constant(value=float(number)):
            return number.is_integer()
        case tree.Arithmetic(operator="+" | "-" | "*"):
            return _is_whole(expr.left) and _is_whole(expr.right)
    is_a_tally = isinstance(expr, tree.History) and expr.measure != "since"
    return is_a_tally or isinstance(expr, tree.Remembered | tree.Group)


def _combined(parts: list[float], needs_all: bool) -> float:
    """All of the parts must turn, or any one will do."""
    return sum(parts) / len(parts) if needs_all else min(parts)
