"""Which actions and events could make a failing clause true."""

from __future__ import annotations

from dataclasses import replace

from agents.engine.abstract import estimate_of
from agents.explaining.counterfactual.answer import Remedy
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.explain import within_reach_of
from agents.language.access import Aspect
from agents.language.symbols import PERSON
from agents.model.world import World
from agents.reasoning.enabling import Achiever, Enabling
from agents.reasoning.needs import Need, needs, score_needs, to_fill, to_have
from agents.state.data import StateData
from agents.state.truth import spot


def wanted_by(decision: Decision, row: WeighedOption, blocker: Blocker) -> list[Need]:
    if blocker.kind == "no plan":
        return [
            need
            for option, expr in blocker.grounds
            if option.who == decision.who  # a hearer's trust has names of its own
            for need in wanted_by(
                decision,
                replace(row, action=option.action, option=option),
                replace(blocker, kind="means", expr=expr),
            )
        ]
    world, me = decision.state.world, frozenset({decision.who})
    action = world.actions[row.action]
    estimator = world.derived(Enabling).estimator(action, me)
    if row.option:
        for slot, filler in enumerate(row.option.fillers):
            estimator = estimator.binding(slot, estimate_of(PERSON, [filler]))
        estimator.here = frozenset({row.option.here})
    match blocker.kind:
        case "not held":
            return to_have(action.name, me)
        case "unfilled":
            found = [need for role in action.roles for need in to_fill(role.collection, estimator)]
            return found + [need for where in action.narrowing for need in needs(where, estimator)]
        case "unscheduled":
            return [Need(Aspect.SCHEDULED, way=1, key=action.name)]
        case "reluctant":
            return score_needs(action.motives, world.factors_on(action.name), estimator)
        case "hours" | "closed" | "untimely" | "staying":
            return [Need(Aspect.TIME)]
    if blocker.expr is None:
        return []
    wanted = needs(blocker.expr, estimator, 0 if blocker.kind == "unreachable" else 1)
    return [_where_it_is(decision.state, need) for need in wanted]


def _where_it_is(state: StateData, need: Need) -> Need:
    """What might be seen anywhere, for all that the file says, is somewhere at this moment."""
    if not (need.is_vague and need.about):
        return need
    places = frozenset(spot(state, state.world.matters[name])[0] for name in need.about)
    return need if None in places else need._replace(values=places)


def remedies(world: World, wanted: list[Need]) -> tuple[Remedy, ...]:
    """One for each action, event or drift, by the first of its effects that might help."""
    found: dict[object, Remedy] = {}
    for write in world.derived(Enabling).meeting(wanted):
        if write.origin not in found:
            found[write.origin] = Remedy(
                *write.origin,
                write.text,
                write.position.line,
                _who(world, write),
                write.position.file,
            )
    return tuple(found.values())


def _who(world: World, write: Achiever) -> tuple[str, ...]:
    if write.origin.kind != "action":
        return ()
    return tuple(
        who for who, reach in world.derived(_reaches).items() if write.origin.name in reach
    )


def _reaches(world: World) -> dict[str, set[str]]:
    return {name: within_reach_of(world, name) for name in world.characters}
