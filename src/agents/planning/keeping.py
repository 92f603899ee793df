"""The only changes that planning makes to a state: keeping a plan, and crossing its steps off."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from agents.engine.program import Program
from agents.planning.allowance import Allowance
from agents.planning.planner import Plan, is_achieved, plan_for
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
    _end_respite(me, objective.name)
    told = None
    if before is None and (text := objective.triplet.goal.text):
        values = Program.of(state.world).functions[text.values]
        told = state.tell(text, me, values(state, me, objective.fillers, objective.here))
    return TakenUp(replace(plan.steps[0].option, objective=objective), plan, before, told)


def cross_off(state: StateData, step: Option) -> Option | None:
    """Note that a step is done. If that achieves its objective, returns the objective."""
    assert step.objective
    me = state.people[step.who]
    objective = replace(step.objective, here=me.place)
    if is_achieved(state, objective):
        _drop(me, objective.name)
        return objective
    if (left := me.plans.get(objective.name)) and left[0].name == step.name:
        me.plans = me.plans | {objective.name: left[1:]}
    return None


def drop_needless(state: StateData, me: Person) -> None:
    """Forget the plans for what has come about by other means."""
    for name, fillers in me.plans:
        if is_achieved(state, Option(me.name, state.world.actions[name], fillers, me.place, 0)):
            _drop(me, (name, fillers))


def _drop(me: Person, objective: OptionName) -> None:
    me.plans = {name: steps for name, steps in me.plans.items() if name != objective}
    _end_respite(me, objective)


def _end_respite(me: Person, objective: OptionName) -> None:
    if objective in me.respites:
        me.respites = {name: each for name, each in me.respites.items() if name != objective}
