"""Why there is no plan: which conditions never come to hold, from the goal back to the root."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from agents.deciding.planning.backoff import delays, refusals
from agents.deciding.planning.imagining import BoundCondition, view_of
from agents.deciding.planning.planner import Planner
from agents.deciding.planning.search import Search
from agents.deciding.planning.space import Space
from agents.deciding.planning.task import Step, Task, Test
from agents.engine.evaluate import Evaluator
from agents.engine.hearings import Hearing, hearings
from agents.language.access import reads
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.kinds import EVERYTHING, Binding, cells_of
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
    needs = []
    stuck = unmet[:1]
    seen: set[Step] = set()
    for wanted in stuck:  # it grows meanwhile
        # First the words that would do it. To tell anything else is beside the point.
        words = _persuasions(view, task, wanted)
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
            elif (word := words.get(step)) and (trust := _trust_test(view, task, word)):
                if not trust.condition.holds(view) and (not search.reached or never_holds(trust)):
                    needs.append(BlockedStep(option, trust.condition, is_trust=True))
                    stuck.append(trust)
                task.answers.pop(trust, None)  # the task outlives this question
            if test:
                stuck.append(test)
    return DeadEnd([test.condition for test in unmet], needs, space.ran_late)


def _persuasions(view: StateData, task: Task, wanted: Test) -> dict[Step, Hearing | None]:
    """Each step that tells, with its word that would do it if believed. Empty if no word would."""
    if not view.world.beliefs or wanted.condition.holds(view):
        return {}
    found: dict[Step, Hearing | None] = {}
    twin, me = view.copy(), view.people[task.who]
    for step in task.steps:
        doing = step.doing
        like = Evaluator(view, me, doing.fillers, me.place)
        for heard in hearings(like, doing.costs, doing.effects):
            hearer = twin.people[heard.hearer]
            own = hearer.beliefs
            word = Belief(heard.value, view.now, (heard.teller,))
            hearer.beliefs = own | {heard.matter.name: word}
            found[step] = heard if wanted.condition.holds(twin) else found.get(step)
            hearer.beliefs = own
    return found if any(found.values()) else {}


def _trust_test(view: StateData, task: Task, heard: Hearing) -> Test | None:
    """Its `trusted when`, to ask of a search's nodes."""
    if heard.trust is None:
        return None
    binding = Binding(view.world, heard.hearer, heard.terms, planner=task.who)
    read = {cell for access in reads(heard.trust) for cell in cells_of(binding, access)}
    slots = [slot for slot, cell in enumerate(task.cells) if read & {cell, EVERYTHING}]
    return Test(BoundCondition(heard.trust, heard.hearer, heard.terms), slots, reads_clock=True)
