"""Objectives that can never be achieved, and steps that no plan can use."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Problem
from agents.language.access import Aspect, aspects, members, writes
from agents.language.symbols import Variable
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.world import World
from agents.reasoning.clauses import clauses
from agents.reasoning.reachability import Reachability
from agents.reasoning.symbolic_option import SymbolicOption
from agents.state.kinds import OF_A_MIND
from agents.tools.check.warning import warning


def possible_steps(world: World) -> set[Action]:
    """Every action that some plan may have: it changes what a goal reads, or such a step does."""
    if not world.objectives:
        return set()
    wanted = set(aspects(*(each for a in world.objectives for each in a.goal.achieve)))
    wanted |= aspects(*filter(None, (each.goal.only_while for each in world.objectives)))
    waiting, found = [action for action in world.actions.values() if action.can_be_step], set()
    # What others come to think hangs on what is so, on who is there to see it, and on trust.
    of_minds = {Aspect.PLACE, *aspects(*(r for t in world.beliefs.values() for r in t.roots()))}
    of_minds |= {key if isinstance(key, Variable) else Aspect.WHEREABOUTS for key in world.beliefs}

    def is_wanted(action: Action) -> bool:
        if Aspect.HERE in wanted:
            wanted.add(Aspect.PLACE)
        if world.has_sight and not wanted.isdisjoint(OF_A_MIND):
            wanted.update(of_minds, [Aspect.BELIEF])
        if Aspect.SAW in wanted and action.name in world.vocabulary.witnessed:
            return True
        by_effects = {write.aspect for block in action.blocks() for write in writes(block)}
        changes = by_effects | {write.aspect for write in action_writes(action)}
        unseen = Aspect.ANYTHING in wanted or by_effects & {Aspect.PLACE, Aspect.REPERTOIRE}
        return bool(unseen or changes & wanted)

    while fresh := list(filter(is_wanted, waiting)):
        for action in fresh:
            factors = world.factors_on(action.name)
            wanted |= aspects(*action.roots(), *action.goal.during.values(), *factors)
            roles = (members(action.goal.takes, role.collection) for role in action.roles)
            wanted.update(access.aspect for accesses in roles for access in accesses)
        found.update(fresh)
        waiting = [action for action in waiting if action not in found]
    return found


def unused_steps(reach: Reachability) -> Iterator[tuple[Action, Problem]]:
    world = reach.world
    for action in world.actions.values():
        is_spare = action.step == "only" and action not in world.derived(possible_steps)
        if is_spare and action.name not in reach.forced and reach.happens(action):
            cause = "no goal has `achieve`"
            if world.objectives:
                cause = "it changes nothing that an objective needs"
            message = f"`{action.name}` is only a step, and no plan can use it: {cause}"
            hint = "Only a player can choose it. For others to, leave `step: only` out."
            yield action, warning("unused-step", message, action.position, hint)


def never_achieved(reach: Reachability) -> Iterator[tuple[Action, Problem]]:
    for objective in filter(reach.happens, reach.world.objectives):
        parts = [part for each in objective.goal.achieve for part in clauses(each)]
        if not _never_holds(reach, objective, parts):
            continue
        for part in reversed(parts):  # name only those at fault
            rest = [other for other in parts if other is not part]
            if rest and _never_holds(reach, objective, rest):
                parts = rest
        texts = " and ".join(f"`{part.span.text}`" for part in parts)
        cause = f"nothing that can happen makes {texts} so"
        if len(parts) > 1:
            cause += " at once"
        message = f"`{objective.name}` can never be achieved: {cause}"
        hint = "Give some action an effect that brings it about."
        yield objective, warning("unachievable", message, parts[0].span.position, hint)


def _never_holds(reach: Reachability, objective: Action, conditions: list[Expr]) -> bool:
    cohorts = (cohort for cohort in reach.state.cohorts if (cohort, objective) in reach.parts)
    options = (SymbolicOption(objective, reach.estimator(cohort)) for cohort in cohorts)
    return all(each.is_impossible(*map(each.translator.holds, conditions)) for each in options)
