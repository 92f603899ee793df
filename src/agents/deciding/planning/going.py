"""Where a planner may simply go, to take a step that has no `at`.

Not to where the writer has given them a way of getting, since that may be a door with a lock.
"""

from __future__ import annotations

from agents.engine.bounds import bounds
from agents.language import effects, tree
from agents.language.access import Access, Aspect, aspects, reads
from agents.language.tree import Expr, is_me
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.world import World

#: Minutes. An action that does nothing, and takes longer than this, is a pastime.
_BRIEF = 5


def ways(world: World) -> dict[Action, list[Expr]]:
    """The actions that are there only to take someone somewhere, each with where it leads."""
    found = {action: _leads_to(action) for action in world.actions.values() if action.can_be_step}
    return {action: ends for action, ends in found.items() if ends and _is_a_way(world, action)}


def _leads_to(action: Action) -> list[Expr]:
    nodes = (node for block in (action.goal.costs, action.goal.effects) for node in block.walk())
    moves = (getattr(node, "argument", None) for node in nodes if _moves_me(node))
    return [end for end in (action.goal.at, *moves) if end]


def _moves_me(node: tree.Node) -> bool:
    if not (isinstance(node, effects.Direct) and node.verb == "move"):
        return False
    return node.subject is not None and is_me(node.subject)


def _is_a_way(world: World, action: Action) -> bool:
    goal = action.goal
    writes = [w for w in action_writes(action) if w.node is not goal.at and not _moves_me(w.node)]
    if action.step == "only":
        return not any(_is_of_use(world, action, write) for write in writes)
    does_nothing = all(write.aspect in (Aspect.HISTORY, Aspect.DOING) for write in writes)
    return does_nothing and not goal.until and bounds(goal.takes)[1] <= _BRIEF


def _is_of_use(world: World, action: Action, write: Access) -> bool:
    """Whether a goal reads it, or another step's means. A fare is no help to another step."""
    if write.aspect is Aspect.DOING:
        return False
    goals, means = world.derived(_readers)
    key = write.aspect, write.key if write.aspect is Aspect.HISTORY else None
    is_fare = isinstance(write.node, effects.Assign) and write.node.operator == "-="
    return key in goals or (not is_fare and bool(means.get(key, set()) - {action}))


def _readers(world: World) -> tuple[dict[object, set[Action]], dict[object, set[Action]]]:
    """By what they read: the objectives, and the steps by their means."""
    goals: dict[object, set[Action]] = {}
    means: dict[object, set[Action]] = {}
    for action in world.actions.values():
        conditions = action.means if action.can_be_step else action.goal.achieve
        for read in (read for condition in conditions for read in reads(condition)):
            key = read.aspect, read.key if read.aspect is Aspect.HISTORY else None
            (goals if action.is_objective else means).setdefault(key, set()).add(action)
    return goals, means


def may_simply_go(world: World) -> bool:
    """False only if no plan can have anyone simply go anywhere."""
    whiles = [each.goal.only_while for each in world.objectives if each.goal.only_while]
    for action in world.actions.values():
        if action.can_be_step and not action.goal.at:
            factors, rates = world.factors_on(action.name), action.goal.during.values()
            read = aspects(*action.roots(), *factors, *rates, *whiles)
            is_local = any(role.collection.is_local for role in action.roles)
            may_drop = any(w.aspect is Aspect.WHEREABOUTS for w in action_writes(action))
            if is_local or may_drop or world.has_sight or read & {Aspect.PLACE, Aspect.HERE}:
                return True
    return False


def is_a_meeting(condition: Expr) -> bool:
    """Whether it holds only where some one person or thing is."""
    fact = condition.fact if isinstance(condition, tree.Believed) else condition
    return isinstance(fact, tree.Among) and fact.collection.is_local
