"""Why there is no plan: which conditions never come to hold, from the goal back to the root."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from agents.deciding.planning.imagining import BoundCondition, view_of
from agents.deciding.planning.persuasion import persuasions, trust_test
from agents.deciding.planning.planner import Planner
from agents.deciding.planning.refusals import delays, refusals
from agents.deciding.planning.search import Search
from agents.deciding.planning.space import Space
from agents.deciding.planning.task import Step, Test
from agents.state.data import StateData
from agents.state.option import Option


class BlockedStep(NamedTuple):
    """A condition of a step, which never holds; or None if its place is never in reach."""

    step: Option
    condition: BoundCondition | None
    #: Whether it is the `trusted when` of one whom the step tells.
    is_trust: bool = False


class DeadEnd(NamedTuple):
    #: The parts of the goal that never hold. With none, each can, but not all at once.
    unmet: list[BoundCondition]
    #: What stops the steps that could change those, and then the steps that could change that.
    needs: list[BlockedStep]
    #: Whether some step was left out only because it would end after `within`.
    is_late: bool


def dead_end(state: StateData, objective: Option) -> DeadEnd:
    """For an objective that has no plan."""
    view = view_of(state, objective.who)
    planner = view.world.derived(Planner)
    task = planner.task(view, objective, with_shut=True) or planner.task(view, objective)
    assert task
    space = Space(view, task, delays(refusals(view, task)))
    search = Search(space)
    search.run(inf)  # one like it has ended within the limit

    def never_holds(test: Test) -> bool:
        if not search.reached:  # it was plain without a search
            return not search.enabled.may_hold(test)
        ways = search.reached.items()
        return not any(space.holds(test, values, t) for values, front in ways for _, t in front)

    def stops(step: Step, test: Test) -> bool:
        """A step with no `at` is stopped only by what holds nowhere that it could be taken."""
        if not never_holds(test):
            return False
        if not (step.roams and 0 in test.slots):
            return True
        return not any(
            space.holds(test, (place, *values[1:]), space.now)
            for values in search.reached or [space.start]
            for place in space.destinations(step, values)
            if place in space.journeys(values[0])
        )

    unmet = list(filter(never_holds, task.goal))
    needs, stuck, seen = [], unmet[:1], set[Step]()
    for wanted in stuck:  # it grows meanwhile
        # First the words that would do it. To tell anything else is beside the point.
        words = persuasions(view, task, wanted)
        others = [step for step in task.steps if step not in words]
        for step in (*filter(words.get, words), *others):
            if step in seen or set(step.writes).isdisjoint(wanted.slots):
                continue
            seen.add(step)
            gate = next((gate for gate in step.gates if not gate.holds(view)), None)
            test = None if gate else next((test for test in step.tests if stops(step, test)), None)
            if test and test.condition.expr.span.text == wanted.condition.expr.span.text:
                continue
            doing = step.doing
            option = doing.option(view) or Option(doing.who, doing.action, doing.fillers, None, 0)
            if condition := gate or (test and test.condition):
                needs.append(BlockedStep(option, condition))
            elif search.reached and not any(space.can_reach(step, each) for each in search.reached):
                needs.append(BlockedStep(option, None))
            elif (word := words.get(step)) and (trust := trust_test(view, task, word)):
                if not trust.condition.holds(view) and (not search.reached or never_holds(trust)):
                    needs.append(BlockedStep(option, trust.condition, is_trust=True))
                    stuck.append(trust)
                task.answers.pop(trust, None)  # the task outlives this question
            stuck += [test] if test else []
    return DeadEnd([test.condition for test in unmet], needs, space.ran_late)
