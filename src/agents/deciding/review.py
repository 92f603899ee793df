"""What a decision leaves behind in a planner's mind, whichever option it went to."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar

from agents.deciding.chooser import deliberate
from agents.deciding.objectives import Stalled
from agents.deciding.planning.keeping import drop_needless
from agents.deciding.planning.planner import NoPlan, Plan, Planner
from agents.deciding.planning.respites import is_set_aside, set_aside
from agents.deciding.question import Question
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
    me, stalled = state.people[question.who], []
    if question.channel != BODY:
        return None
    if state.world.derived(Planner).has_stalled:
        stalled = deliberate(state, question, thorough=False).stalled
        _note_giving_up(state.now, me, stalled)
    drop_needless(state, me)
    waiting = (plan for _, plan in stalled if isinstance(plan, Plan))
    return min((plan.steps[0].departs for plan in waiting), default=None)


def _note_giving_up(now: int, me: Person, stalled: Stalled) -> None:
    failed = [(objective, plan) for objective, plan in stalled if isinstance(plan, NoPlan)]
    ran_out = any(plan.is_untried for _, plan in failed)
    new, notify = {}, ON_GIVING_UP.get()
    for objective, plan in failed:
        respite = plan.respite or me.respites.get(objective.name)
        was_tried = not (plan.is_untried or plan.kind == "achieved" or is_set_aside(respite, now))
        if ran_out and was_tried:
            new[objective.name] = set_aside(respite, now)
        elif plan.respite:
            new[objective.name] = plan.respite
        if notify and plan.kind == "gave up":
            notify(now, objective)
    if new:
        me.respites = me.respites | new
