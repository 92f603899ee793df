"""How far a condition is from holding: the branch distance of search-based testing."""

from __future__ import annotations

import math
from collections.abc import Callable

from agents.diagnostics import RunError
from agents.engine.program import Program
from agents.engine.state import State
from agents.language import tree
from agents.language.symbols import NUMBER, Value
from agents.language.tree import Expr
from agents.state.option import Option

_LEAST = 1e-6  # of a comparison that fails with its sides equal
_SMALL = 0.2  # without it, every negative number would be as far from `> 0` as every other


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
    apart: Callable[[float, float], float] = _apart,
    wanted: bool = True,
) -> float:
    """0 if it is as wanted, and at most 1.

    It must draw no luck. ``fillers`` are for where no one acts.
    """
    functions = Program.of(state.world).functions
    me = state.people[option.who] if option else None
    here, travel = (option.here, option.travel) if option else (None, 0.0)

    def measure(expr: Expr, wanted: bool, bound: tuple[Value, ...]) -> float:
        if functions[expr](state, me, bound, here, travel) == wanted:
            return 0.0
        match expr:
            case tree.Not():
                return measure(expr.operand, not wanted, bound)
            case tree.Logic():
                parts = [safely(each, wanted, bound) for each in expr.operands]
                return _combined(parts, needs_all=(expr.operator == "and") == wanted)
            case tree.Group(quantifier="any" | "all", where=where) if where:
                if len(bound) != expr.slot:
                    return 1.0
                members = state.members(expr.collection, me, here)
                parts = [safely(where, wanted, (*bound, member)) for member in members]
                return _combined(parts or [1.0], needs_all=(expr.quantifier == "all") == wanted)
            case tree.Compare() if expr.left.type == NUMBER:
                left, right = (
                    functions[side](state, me, bound, here, travel)
                    for side in (expr.left, expr.right)
                )
                is_strict = (expr.operator in ("<", ">", "!=")) == wanted
                if is_strict and _is_whole(expr.left) and _is_whole(expr.right):
                    left, right = min(left, right), max(left, right) + 1  # `> 1` is `>= 2`
                return max(_LEAST, apart(left, right))
        return 1.0

    def safely(expr: Expr, wanted: bool, bound: tuple[Value, ...]) -> float:
        try:
            return measure(expr, wanted, bound)
        except RunError:  # it relies on an earlier part to be readable
            return 1.0

    return safely(condition, wanted, option.fillers if option else fillers)


def _is_whole(expr: Expr) -> bool:
    match expr:
        case tree.Constant(value=float(number)):
            return number.is_integer()
        case tree.Arithmetic(operator="+" | "-" | "*"):
            return _is_whole(expr.left) and _is_whole(expr.right)
    is_a_tally = isinstance(expr, tree.History) and expr.measure != "since"
    return is_a_tally or isinstance(expr, tree.Remembered | tree.Group)


def _combined(parts: list[float], *, needs_all: bool) -> float:
    """All of the parts must turn, or any one will do."""
    return sum(parts) / len(parts) if needs_all else min(parts)
