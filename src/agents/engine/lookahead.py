"""Finds the minute at which a condition will turn, without looking at every minute before it.

Between instants nothing changes but the clock and the drifting values, and each of those moves one
way only. So a comparison with one such part turns at most once, and bisection finds when.
"""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

from agents.diagnostics import RunError
from agents.engine.program import Function, Lazy, Program
from agents.language import tree
from agents.language.access import Aspect, own_reads
from agents.language.functions import FUNCTIONS
from agents.language.symbols import NUMBER, TIME, YES_NO
from agents.language.tree import Expr
from agents.model.world import World
from agents.state.data import StateData


def first_change(
    state: StateData, condition: Expr, arguments: tuple[Any, ...], holds: bool, minutes: range
) -> int | None:
    """The first of ``minutes``, all in one day, at which the condition is not ``holds``."""
    test, turns, moves = state.world.derived(_tests)[condition]
    now = state.now

    def at(minute: int, function: Function) -> object:
        state.now = minute
        try:
            return function(state, *arguments)
        except RunError:
            return None  # the look at that minute will report it

    try:
        while minutes:
            if at(minutes[0], test) != holds:
                return minutes[0]
            if not moves:
                return None
            first = at(minutes[0], turns) if turns and len(minutes) >= 4 else None
            if turns is None or first is None:
                minutes = minutes[1:]
            elif at(minutes[-1], turns) == first:
                return None
            else:
                minutes = minutes[bisect_left(minutes, True, key=lambda m: at(m, turns) != first) :]
        return None
    finally:
        state.now = now


def can_bisect(world: World, condition: Expr) -> bool:
    return _comparisons(world, condition) is not None


def _tests(world: World) -> dict[Expr, tuple[Function, Function | None, bool]]:
    """By condition: itself, the comparisons that settle it if it has such, and whether it moves."""
    functions = Program.of(world).functions

    def make(condition: Expr) -> tuple[Function, Function | None, bool]:
        found = _comparisons(world, condition)
        turns = functions[tree.Row(condition.span, YES_NO, tuple(found))] if found else None
        return functions[condition], turns, found != []

    return Lazy(make)


def _comparisons(world: World, expr: Expr) -> list[Expr] | None:
    """Tests that each turn at most once and together settle ``expr``, if it has such."""
    if not moving(world, expr):
        return []
    match expr:
        case tree.Logic() | tree.Not() | tree.If():
            found: list[Expr] = []
            for part in expr.children():
                tests = _comparisons(world, part) if isinstance(part, Expr) else []
                if tests is None:
                    return None
                found += tests
            return found
        case tree.Compare() if _moves_one_way(world, expr):
            return [tree.Compare(expr.span, YES_NO, way, expr.left, expr.right) for way in "<>"]
        case tree.Within(subject=tree.Context()) if moving(world, expr) == 1:
            ends = expr.first, expr.last
            return [tree.Compare(expr.span, YES_NO, "<", expr.subject, end) for end in ends]
    return None


def moving(world: World, expr: tree.Node) -> int:
    """How many of its parts change between instants of one day."""
    return sum(_moves(world, node) for node in expr.walk())


def _moves(world: World, node: tree.Node) -> bool:
    if isinstance(node, tree.OfOccasion):  # each opens, and ends, at an instant
        return False
    return any(read.aspect is Aspect.TIME or read.aspect in world.rates for read in own_reads(node))


def _moves_one_way(world: World, expr: tree.Node) -> bool:
    if moving(world, expr) != 1:
        return False
    if _moves(world, expr):
        return isinstance(expr, tree.Read | tree.Context | tree.History)
    part = next(child for child in expr.children() if moving(world, child))
    match expr:
        case tree.Compare():
            keeps_order = expr.left.type in (NUMBER, TIME)
        case tree.Arithmetic():
            keeps_order = expr.operator in "+-*" or (expr.operator == "/" and part is expr.left)
        case tree.Call():
            keeps_order = FUNCTIONS[expr.name].is_monotonic_in(expr.arguments.index(part))
        case _:
            keeps_order = False
    return keeps_order and _moves_one_way(world, part)
