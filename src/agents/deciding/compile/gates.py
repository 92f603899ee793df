"""Means that ask only the time of day, such as `6 <= hour < 22`, are worked out once for all."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agents.engine.bounds import is_safe
from agents.engine.compile.expressions import Expressions
from agents.language import tree
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.world import World
from agents.state.data import StateData

_PURE = (tree.Constant, tree.Compare, tree.Logic, tree.Not, tree.Within, tree.Arithmetic)


def gates_of(action: Action) -> list[Expr]:
    """Those that can be asked first without hiding a fault in what is written before them."""
    found: list[Expr] = []
    for means in action.means if not action.goal.at or is_safe(action.goal.at) else ():
        if not is_safe(means):
            break
        if all(map(_is_of_the_clock, means.walk())):
            found.append(means)
    return found


def _is_of_the_clock(node: tree.Node) -> bool:
    return (
        node.name in ("time", "hour") if isinstance(node, tree.Context) else isinstance(node, _PURE)
    )


class Gates:
    """For a time of day, whether each action's gates are open."""

    def __init__(self, world: World) -> None:
        self.known: dict[int, tuple[bool, ...]] = {}
        self._distinct: dict[tuple[bool, ...], tuple[bool, ...]] = {}
        writer = Expressions(world)
        tests = (
            " and ".join(map(writer.emit, gates_of(a))) or "True" for a in world.actions.values()
        )
        writer.code.line(f"return ({', '.join(tests)},)")
        self._work_out: Callable[..., Any] = writer.code.function()

    def learn(self, state: StateData, time: int) -> tuple[bool, ...]:
        found: tuple[bool, ...] = self._work_out(state, None)
        return self.known.setdefault(time, self._distinct.setdefault(found, found))
