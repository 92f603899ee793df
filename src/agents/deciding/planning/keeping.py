"""The only changes that planning makes to a state: keeping a plan, and crossing its steps off."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from agents.deciding.candidates import is_possible, renewed
from agents.deciding.planning.achieving import objective_named
from agents.deciding.planning.planner import Allowance, Plan, is_achieved, plan_for, will_still_do
from agents.diagnostics import RunError
from agents.engine.program import Program
from agents.model.action import BODY
from agents.state.data import StateData, Told
from agents.state.option import Option, OptionName
from agents.state.person import KeptStep, Person


class TakenUp(NamedTuple):
    step: Option
    plan: Plan
    #: What was left of the plan before; None if the objective was not yet in hand.
    before: tuple[KeptStep, ...] | None
    #: Its `text`, the first time.
    told: Told | None


def ready_plan(
    state: StateData, objective: Option, allowance: Allowance | None = None
) -> Plan | None:
    """Its plan, if there is one whose next step is possible now."""
    plan = allowance.plan_for(objective) if allowance else plan_for(state, objective)
    return plan if isinstance(plan, Plan) and plan.is_ready else None


def take_up(state: StateData, objective: Option) -> TakenUp | None:
    """Keep an objective's plan, and give its next step; None if there is none to take now."""
    if (plan := ready_plan(state, objective)) is None:
        return None
    me = state.people[objective.who]
    before = me.plans.get(objective.name)
    me.plans = me.plans | {objective.name: plan.to_keep}
    _end_backoff(me, objective.name)
    told = None
    if before is None and (text := objective.triplet.goal.text):
        told = Program.of(state.world).tell(state, text, me, objective.fillers, objective.here)
    return TakenUp(replace(plan.steps[0].option, objective=objective), plan, before, told)


def cross_off(state: StateData, step: Option) -> Option | None:
    """Note that a step is done. If that achieves its objective, returns the objective."""
    assert step.objective
    me = state.people[step.who]
    objective = replace(step.objective, here=me.place)
    if claim(state, objective):
        return objective
    if (left := me.plans.get(objective.name)) and left[0].name == step.name:
        me.plans = me.plans | {objective.name: left[1:]}
    return None


def claim(state: StateData, objective: Option) -> bool:
    """Whether its conditions hold. If so, it is no longer planned for."""
    holds = is_achieved(state, objective)
    if holds:
        _drop(state.people[objective.who], objective.name)
    return holds


def plans_in_hand(state: StateData, me: Person) -> dict[OptionName, tuple[KeptStep, ...]]:
    """Without those that have been given up, which are kept only in case they come good again."""
    if not (me.plans and me.onstage):
        return {}
    under_way = _under_way(me)
    if me.place is None:  # a plan is made from a place
        state = state.copy()
        me = state.people[me.name]
        state.put(me, me.last_place)
    return {
        name: steps
        for name, steps in me.plans.items()
        if steps and (name == under_way or _is_open(state, objective_named(state, me, name)))
    }


def _under_way(me: Person) -> OptionName | None:
    """The objective whose step they are taking, or on their way to."""
    if me.pursuit:
        objective = me.pursuit.objective
        return objective.name if objective and objective.who == me.name else None
    undertaking = me.undertaken.get(BODY)
    return undertaking.step_toward if undertaking and me.place is None else None


def _is_open(state: StateData, objective: Option) -> bool:
    with suppress(RunError):
        if renewed(state, objective) and is_possible(state, objective):
            return not is_achieved(state, objective) and will_still_do(state, objective)
    return False


def drop_needless(state: StateData, me: Person) -> None:
    """Forget the plans for what has come about by other means."""
    for name in me.plans:
        claim(state, objective_named(state, me, name))


def _drop(me: Person, objective: OptionName) -> None:
    me.plans = {name: steps for name, steps in me.plans.items() if name != objective}
    _end_backoff(me, objective)


def _end_backoff(me: Person, objective: OptionName) -> None:
    if objective in me.backoffs:
        me.backoffs = {name: each for name, each in me.backoffs.items() if name != objective}
