"""What can be told of an action's means and score without running them, as `engine.bounds` does."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, takewhile

from agents.deciding.candidates import roles_before_place
from agents.engine.bounds import Bounds, bounds, combine, is_safe, roles_used
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.symbols import Collection
from agents.language.tree import Constant, Context, Expr, Local, Node, is_me
from agents.model.action import Action
from agents.model.place import Place
from agents.model.world import World


def addends_of(action: Action) -> list[tuple[Expr, ...]]:
    """The base and each term, as the numbers to multiply."""
    motives = action.motives
    terms: list[tuple[Expr, ...]] = [(term.value, term.weight) for term in motives.terms]
    adds_nothing = terms and isinstance(motives.base, Constant) and motives.base.value == 0
    return terms if adds_nothing else [(motives.base,), *terms]


def product_bounds(parts: tuple[Expr, ...]) -> Bounds:
    return bounds(parts[0]) if len(parts) == 1 else combine("*", *map(bounds, parts))


def sum_bounds(action: Action) -> Bounds:
    total = (0.0, 0.0)
    for parts in addends_of(action):
        total = combine("+", total, product_bounds(parts))
    return total


def destinations(world: World, at: Expr) -> Iterable[Place]:
    if isinstance(at, Constant) and at.value in world.places:
        return [world.places[at.value]]
    return world.places.values()


def _roles_in(expr: Expr, count: int) -> set[int]:
    return {node.slot for node in expr.walk() if isinstance(node, Local) and node.slot < count}


def can_test(expr: Expr, filled: int, roles: int) -> bool:
    return is_safe(expr) and roles_used(expr, roles) <= filled


def is_of_the_clock(means: Expr) -> bool:
    """Whether it is the same for everyone, as `6 <= hour < 22` is."""
    return aspects(means) <= CLOCK and not any(map(_is_personal, means.walk()))


def _is_personal(node: Node) -> bool:
    return isinstance(node, Local) or (isinstance(node, Context) and is_me(node))


@lru_cache(maxsize=4096)
def needs_place(expr: Expr) -> bool:
    return not aspects(expr).isdisjoint({Aspect.HERE, Aspect.MEMBERS})


def uses_here(action: Action) -> bool:
    parts = [*action.means, *(c.factor for c in action.considerations), *chain(*addends_of(action))]
    return bool(action.roles) or any(map(needs_place, parts))


def roles_weighed(action: Action) -> int:
    """How many of its roles must be filled before its place and its score are settled."""
    parts = [*chain(*addends_of(action)), *(each.factor for each in action.considerations)]
    return max(roles_before_place(action), *(roles_used(p, len(action.roles)) for p in parts))


def can_bundle(action: Action) -> bool:
    """Whether its last role is from `news`, and bears on neither its place nor its score."""
    if not action.roles or action.roles[-1].collection is not Collection.NEWS:
        return False
    is_plain = not action.is_objective and all(map(is_safe, action.means))
    return is_plain and roles_weighed(action) < len(action.roles)


def speaking_only_of(slot: int, means: list[Expr], count: int) -> list[Expr]:
    safe = takewhile(is_safe, means)
    return [each for each in safe if _roles_in(each, count) == {slot} and not needs_place(each)]
