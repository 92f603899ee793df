"""One character's objective as a search problem. A node is the tuple of the cells that matter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from agents.budget import Spent
from agents.deciding.planning.going import is_a_meeting
from agents.deciding.planning.imagining import BoundCondition, Doing
from agents.deciding.planning.relevance import Grounded, Inputs, Relevance, TooLarge, is_a_time
from agents.deciding.planning.routing import NO_ORIGINS, origins
from agents.deciding.planning.work import running
from agents.language import effects
from agents.language.access import Aspect
from agents.language.symbols import Variable
from agents.state.data import Cell, StateData
from agents.state.kinds import EVERYTHING, Binding, kind_of
from agents.state.option import Option, OptionName

#: A value for each of a task's cells. The first is where the planner is.
Values = tuple[Any, ...]


class Projection:
    """The cells on which an answer depends, so that it need be worked out only once for them."""

    def __init__(self, slots: Iterable[int], reads_clock: bool, work: int = 0) -> None:
        self.slots, self.reads_clock, self.work = tuple(sorted(set(slots))), reads_clock, work
        self.of: Callable[[Values], Hashable] = (
            itemgetter(*self.slots) if self.slots else lambda _: None
        )
        #: Whether it looks at the routes from where the planner is; and from where else.
        self.has_journey = False
        self.origins = NO_ORIGINS


class Test(Projection):
    def __init__(
        self, condition: BoundCondition, slots: Iterable[int], reads_clock: bool, work: int = 0
    ) -> None:
        super().__init__(slots, reads_clock, work)
        self.condition = condition


@dataclass(eq=False)
class Step:
    doing: Doing
    #: Conditions that no step can change, asked once of the state that a search starts from.
    gates: list[BoundCondition]
    tests: list[Test]
    #: Conditions on the clock, which can be waited for.
    waits: list[Test]
    may_wait: bool
    place: Projection
    outcome: Projection
    writes: tuple[int, ...]
    name: OptionName
    #: Its `at`, if that does not depend on the state.
    fixed_place: str | None
    #: Whether it has no `at`, and yet it matters where it is taken.
    roams: bool
    #: A test of such a step that holds only where someone or something is.
    meeting: Test | None
    #: Of one that is another step, taken somewhere else: where, and which.
    goes_to: str | None = None
    base: Step | None = None


class Task:
    def __init__(self, state: StateData, objective: Option, with_shut: bool) -> None:
        relevance, world = Relevance(state, objective, with_shut), state.world
        self.who, self.within = objective.who, objective.triplet.goal.within
        self._world, self.premises = world, relevance.premises
        self._has_hours = any(place.open for place in world.places.values())
        self._written = {relevance.my_place: None} | {
            cell: None
            for step in relevance.steps
            for cells in step.changes.values()
            for cell in cells
            if cell in relevance.wanted and kind_of(cell[0]).is_planned
        }
        self._slots = {cell: slot for slot, cell in enumerate(self._written)}
        self._tests: dict[BoundCondition, Test] = {}
        #: Whether a host's code has a say, so that no answer can be kept for another search.
        self.asks_host = False
        try:
            self.goal = [self._test(*each) for each in relevance.goal]
            self.steps = [self._step(step, relevance) for step in relevance.steps]
        except Spent:
            raise TooLarge(self.premises) from None
        #: Of finding its steps, and of asking which of them are open.
        self.work = relevance.budget.spent
        self.goal_reads_clock = any(test.reads_clock for test in self.goal)
        self.named = {step.name: step for step in self.steps}
        self.asking = [step for step in self.steps if step.doing.action.goal.joins]
        self.minds_place, self.led_to = relevance.minds_place, frozenset(relevance.led_to)
        self.ways = relevance.ways if any(step.roams for step in self.steps) else []
        templates = {step.template for step in relevance.steps if not self.minds_place}
        self.alike_anywhere = {each.action for each in templates if each.is_alike_anywhere}
        self._goings: dict[tuple[Step, str], Step] = {}
        self.cells = list(self._slots)
        self.kinds = [kind_of(cell[0]) for cell in self.cells]
        self.weights = [kind_of(cell[0]).weight(world, cell) for cell in self.cells]
        #: By person, the beliefs that are among the cells. A host's code may read any.
        self.heeded = None if self.asks_host else _beliefs_in(self.cells)
        #: By projection, the answers so far and the work of each. They hold in any run.
        self.answers: dict[Projection, dict[Hashable, tuple[Any, int]]] = defaultdict(dict)

    def going(self, step: Step, place: str) -> Step:
        """To go somewhere, and there take a step that has no `at`."""
        if (step, place) not in self._goings:
            self._goings[step, place] = replace(step, goes_to=place, base=step)
        return self._goings[step, place]

    def _find(self, cells: Iterable[Cell]) -> list[int]:
        found: list[Cell] = []
        for cell in cells:
            found += self._written if cell == EVERYTHING else [cell]
        return [self._slots.setdefault(cell, len(self._slots)) for cell in found]

    def _inputs(self, inputs: Inputs) -> list[int]:
        self.asks_host |= inputs.asks_host
        return self._find(inputs.cells)

    def _test(self, condition: BoundCondition, inputs: Inputs) -> Test:
        if condition not in self._tests:
            slots, work = self._inputs(inputs), running(self._world, condition.expr)
            test = self._tests[condition] = Test(condition, slots, inputs.reads_clock, work)
            at = condition.placed_by and condition.placed_by[0].goal.at
            binding = Binding(self._world, condition.who, condition.fillers, at)
            test.has_journey, test.origins = bool(at), origins(binding, condition.expr, at)
        return self._tests[condition]

    def _is_gate(self, inputs: Inputs) -> bool:
        changes = any(cell in self._written or cell == EVERYTHING for cell in inputs.cells)
        return not (changes or inputs.reads_clock)

    def _step(self, step: Grounded, relevance: Relevance) -> Step:
        action, binding = step.template.action, step.binding
        tests = [self._test(*each) for each in step.conditions if not self._is_gate(each[1])]
        gates = [condition for condition, inputs in step.conditions if self._is_gate(inputs)]
        for gate in gates:
            relevance.pay_to_ask(gate.expr, binding)
        waits = [test for test in tests if test.reads_clock]
        place = Projection(self._inputs(step.place), step.place.reads_clock)
        written = {
            change: [cell for cell in cells if cell in self._written]
            for change, cells in step.changes.items()
        }
        writes = [cell for cells in written.values() for cell in cells]
        # What may be left as it was has a say in the outcome too.
        kept = [
            cell
            for change, cells in written.items()
            if not (change.overwrites and len(step.changes[change]) == 1)
            for cell in cells
        ]
        slots = [*place.slots, *self._inputs(step.inputs), *self._find(kept)]
        slots += [slot for test in tests for slot in test.slots]
        reads_clock = (
            step.inputs.reads_clock
            or place.reads_clock
            or any(map(is_a_time, writes))
            or any(0 in test.slots for test in waits)
        )
        relevance.budget.spend(len(slots) // 4)
        outcome = Projection(slots, reads_clock, step.template.work)
        place.has_journey = outcome.has_journey = action.goal.at is not None
        place.origins = origins(binding, action.goal.at)
        outcome.origins = origins(binding, action.goal.at, *step.template.roots)
        fixed_place = binding.name(action.goal.at)
        if fixed_place and outcome.origins.varying:  # such as `place`, once they have arrived
            outcome.origins = outcome.origins._replace(named=(*outcome.origins.named, fixed_place))
        is_local = step.inputs.is_local or any(inputs.is_local for _, inputs in step.conditions)
        roams = is_local and not action.goal.at and len(self._world.places) > 1
        written_slots = set(self._find(writes))
        if action.goal.at:
            written_slots.add(0)
        return Step(
            doing=_doing(step),
            gates=gates,
            tests=[test for test in tests if not test.reads_clock],
            waits=waits,
            may_wait=bool(waits or action.hours or (action.goal.at and self._has_hours)),
            place=place,
            outcome=outcome,
            writes=tuple(sorted(written_slots)),
            name=(action.name, binding.fillers),
            fixed_place=fixed_place,
            roams=roams,
            meeting=next((t for t in tests if roams and is_a_meeting(t.condition.expr)), None),
        )


def _beliefs_in(cells: Iterable[Cell]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for aspect, who, matter in cells:
        if aspect is Aspect.BELIEF:
            found.setdefault(who, set()).add(matter)
    return found


def _doing(step: Grounded) -> Doing:
    action, binding = step.template.action, step.binding
    others = [
        change.writes[0].aspect
        for change in step.changes
        if not isinstance(change.node, effects.Effect)
    ]
    return Doing(
        binding.who,
        action,
        binding.fillers,
        *step.template.sliced(frozenset(step.changes)),
        during={each: action.goal.during[each] for each in others if isinstance(each, Variable)},
        is_counted=Aspect.HISTORY in others,
        looks=Aspect.BELIEF in others,
        is_witnessed=Aspect.SAW in others,
        whiles=step.whiles,
    )
