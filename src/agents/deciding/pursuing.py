"""An objective's bookkeeping: after each decision, before each step, and after each action."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import replace

from agents.deciding.chooser import deliberate
from agents.deciding.objectives import Stalled
from agents.deciding.planning.achieving import set_about, within_reach
from agents.deciding.planning.backoff import is_set_aside, set_aside
from agents.deciding.planning.keeping import claim, cross_off, drop_needless, take_up
from agents.deciding.planning.planner import NoPlan, Plan, Planner
from agents.deciding.question import Question
from agents.diagnostics import misuse
from agents.engine import acting
from agents.engine.program import Program
from agents.model.action import BODY
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person

#: Called with the time and the objective whenever someone gives up, in a replay too.
ON_GIVING_UP: ContextVar[Callable[[int, Option], None] | None] = ContextVar(
    "ON_GIVING_UP", default=None
)


def review(state: StateData, question: Question) -> int | None:
    """Drop needless plans, and note searches given up. Returns when a waiting plan can go on."""
    if question.channel != BODY:
        return None
    me = state.people[question.who]
    stalled: Stalled = []
    if state.world.derived(Planner).has_stalled:
        stalled = deliberate(state, question, thorough=False).stalled
        _note_giving_up(state.now, me, stalled)
    drop_needless(state, me)
    waiting = (plan for _, plan in stalled if isinstance(plan, Plan))
    return min((plan.steps[0].departs for plan in waiting), default=None)


def _note_giving_up(now: int, me: Person, stalled: Stalled) -> None:
    failed = [(objective, plan) for objective, plan in stalled if isinstance(plan, NoPlan)]
    ran_out = any(plan.is_untried for _, plan in failed)
    notify = ON_GIVING_UP.get()
    new = {}
    for objective, plan in failed:
        backoff = plan.backoff or me.backoffs.get(objective.name)
        was_tried = not (plan.is_untried or plan.kind == "achieved" or is_set_aside(backoff, now))
        if ran_out and was_tried:
            new[objective.name] = set_aside(backoff, now)
        elif plan.backoff:
            new[objective.name] = plan.backoff
        if notify and plan.kind == "gave up":
            notify(now, objective)
    if new:
        me.backoffs = me.backoffs | new


def undertake(state: StateData, choice: Option) -> Option:
    """Set about a choice. Returns what is to be done now: of an objective, its next step."""
    if choice.triplet.is_objective:
        taken = take_up(state, choice)
        if taken is None:
            raise misuse(f"{choice.who} has no step to take now toward `{choice.action}`")
        if taken.told:
            state.said.append((taken.told, None))
        choice = taken.step
    if state.world.objectives:
        set_about(state, choice)
    return choice


def under_way(state: StateData, choice: Option) -> Option:
    """What `undertake` gave for a choice."""
    if not choice.triplet.is_objective:
        return choice
    step = state.people[choice.who].pursuit
    if not (step and step.objective and step.objective.name == choice.name):
        raise misuse(f"{choice.who} has not begun a step toward `{choice.action}`")
    return step


def complete(state: StateData, step: Option) -> None:
    """`acting.complete`, and then all that it achieves."""
    near = within_reach(state, step)
    acting.complete(state, step)
    list(achieve(state, step, near))


def achieve(state: StateData, done: Option, near: list[Option]) -> Iterator[Option]:
    """After an action: run the effects of each objective that it has brought about, and yield it.

    ``near`` is those that were `within_reach`.
    """
    me, program = state.people[done.who], Program.of(state.world)
    achieved = []
    if done.objective and (own := cross_off(state, done)):
        achieved.append(own)
    achieved += [replace(each, here=me.place) for each in near if claim(state, each)]
    for objective in achieved:
        program.settle(me, state.now)
        if state.record:
            state.record.acts(objective)
        program.goals[objective.triplet.index].effects(state, me, objective.fillers, objective.here)
        state.remember(me, objective.action, objective.fillers)
        yield objective
