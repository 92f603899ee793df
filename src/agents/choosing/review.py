"""What a decision leaves behind in a planner's mind, whichever option it went to."""

from __future__ import annotations

from agents.choosing.chooser import deliberate
from agents.choosing.question import Question
from agents.model.action import BODY
from agents.planning.keeping import drop_needless
from agents.planning.planner import Plan, Planner
from agents.state.data import StateData


def review(state: StateData, question: Question) -> int | None:
    """Drop needless plans, and note searches given up. Returns when a waiting plan can go on."""
    me, departures = state.people[question.who], []
    if question.channel != BODY:
        return None
    if state.world.derived(Planner).has_stalled:
        for objective, plan in deliberate(state, question, thorough=False).stalled:
            if isinstance(plan, Plan):
                departures.append(plan.steps[0].departs)
            elif plan.respite:
                me.respites = me.respites | {objective.name: plan.respite}
    drop_needless(state, me)
    return min(departures, default=None)
