"""What routes cost a planner: one search of the whole map, for each place they are measured from.

Each is charged for whether or not the world has it already, so that no story depends on that.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from agents.budget import Budget
from agents.engine.program import Lazy
from agents.language import tree
from agents.model.world import World
from agents.state.kinds import Binding


class Origins(NamedTuple):
    """The places that some expressions measure from."""

    named: tuple[str, ...] = ()
    #: Those that depend on the state, each as its expression and the roles in that.
    varying: tuple[Hashable, ...] = ()


NO_ORIGINS = Origins()


def origins(binding: Binding, *nodes: tree.Node | None) -> Origins:
    world, fillers = binding.world, binding.fillers
    found = [each for node in nodes if node for each in world.derived(_origins_in)[node]]
    if not found:
        return NO_ORIGINS
    named: list[str] = []
    varying: list[Hashable] = []
    for expr in found:
        slots = [node.slot for node in expr.walk() if isinstance(node, tree.Local)]
        if name := binding.name(expr):
            named.append(name)
        elif all(slot < len(fillers) for slot in slots):
            varying.append((expr, *(fillers[slot] for slot in slots)))
        elif isinstance(expr, tree.Local):  # each member of a group in turn
            named += world.places
        else:
            varying += ((expr, name) for name in (*world.characters, *world.things))
    return Origins(tuple(named), tuple(varying))


def _origins_in(world: World) -> dict[tree.Node, list[tree.Expr]]:
    return Lazy(partial(_find_origins, world))


def _find_origins(world: World, root: tree.Node) -> list[tree.Expr]:
    if not world.routes.paths:
        return []
    found = []
    for node in root.walk():
        if isinstance(node, tree.Nearest):
            found.append(node.origin)
        elif isinstance(node, tree.Distance):
            # Where either end will do, the one that stays the same from option to option.
            is_turned = _is_free(node.first) and world.routes.is_symmetric
            found.append(node.second if is_turned else node.first)
    return found


def _is_free(end: tree.Expr) -> bool:
    return isinstance(end, tree.Local) or (isinstance(end, tree.Context) and end.name == "here")


def places_among(world: World, values: Iterable[object]) -> Iterator[str]:
    """Of some cells' values. A thing's is where it lies and who holds it."""
    for value in values:
        place = value[0] if isinstance(value, tuple) and value else value
        if isinstance(place, str) and place in world.places:
            yield place


class Tolls:
    """The routes that one search has paid for."""

    def __init__(self, world: World) -> None:
        self._routes = routes = world.routes
        self._price = (len(world.places) + len(routes.paths)) // 2 if routes.paths else 0
        self._paid: set[Hashable] = set()

    def pay(self, budget: Budget, origin: Hashable) -> None:
        if origin not in self._paid:
            budget.spend(self._price)
            self._paid.add(origin)

    def journeys(self, budget: Budget, origin: str | None) -> dict[str, int]:
        """The seconds to each place that can be reached."""
        if origin is None:
            return {}
        self.pay(budget, origin)
        return self._routes[origin]
