"""A kit is written for any world, so what one world has no use for is no fault of its writer's."""

from __future__ import annotations

from agents.diagnostics import Problem
from agents.language.symbols import in_kit
from agents.model.action import Action
from agents.model.world import World

_OF_DISUSE = frozenset(
    {"unused", "never-gained", "never-enabled", "impossible-means", "always-outscored"}
    | {"never-fires", "never-chosen", "pinned", "unused-step", "unachievable", "own-part"}
)


def is_spare_part(world: World, problem: Problem) -> bool:
    """Whether it says only that some part of a kit, which the world left as it was, is idle."""
    at = problem.position
    if at is None or not in_kit(at) or problem.code not in _OF_DISUSE:
        return False
    return not any(
        action.position.source is at.source
        and action.position.line <= at.line <= action.last_line
        and _is_overridden(action)
        for action in world.actions.values()
    )


def _is_overridden(action: Action) -> bool:
    """In when it is possible or what it scores, which are what could leave it idle."""
    factors = (consideration.factor for consideration in action.considerations)
    parts = filter(None, (action.goal.at, *action.means, *action.motives.roots(), *factors))
    positions = (action.hours_position, *(part.span.phrase.position for part in parts))
    return not all(map(in_kit, positions))
