"""One character's objective as a search problem. A node is the tuple of the cells that matter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from agents.language import effects
from agents.language.access import Aspect
from agents.language.symbols import Variable
from agents.planning.cells import EVERYTHING, Cell, kind_of
from agents.planning.imagining import BoundCondition, Doing
from agents.planning.relevance import Grounded, Inputs, Relevance, is_a_time
from agents.planning.work import running
from agents.state.data import StateData
from agents.state.option import Option

#: A value for each of a task's cells. The first is where the planner is.
Values = tuple[Any, ...]


class Projection:
    """The cells on which an answer depends, so that it need be worked out only once for them."""

    def __init__(self, slots: Iterable[int], reads_clock: bool, work: int = 0) -> None:
        self.slots, self.reads_clock, self.work = tuple(sorted(set(slots))), reads_clock, work
        self.of: Callable[[Values], Hashable] = (
            itemgetter(*self.slots) if self.slots else lambda _: None
        )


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
            if cell in relevance.wanted and kind_of(cell).put
        }
        self._slots = {cell: slot for slot, cell in enumerate(self._written)}
        self._tests: dict[BoundCondition, Test] = {}
        #: Whether a host's code has a say, so that no answer can be kept for another search.
        self.asks_host = False
        self.goal = [self._test(*each) for each in relevance.goal]
        self.goal_reads_clock = any(test.reads_clock for test in self.goal)
        self.steps = [self._step(step) for step in relevance.steps]
        self.named = {(step.doing.action.name, step.doing.fillers): step for step in self.steps}
        self.cells = list(self._slots)
        self.kinds = [kind_of(cell) for cell in self.cells]
        #: By person, the beliefs that are among the cells. A host's code may read any.
        self.heeded = None if self.asks_host else _beliefs_in(self.cells)
        #: By projection, the answers so far and the work of each. They hold in any run.
        self.answers: dict[Projection, dict[Hashable, tuple[Any, int]]] = defaultdict(dict)

    def _find(self, cells: Iterable[Cell]) -> list[int]:
        found = (
            each for cell in cells for each in (self._written if cell == EVERYTHING else [cell])
        )
        return [self._slots.setdefault(cell, len(self._slots)) for cell in found]

    def _inputs(self, inputs: Inputs) -> list[int]:
        self.asks_host |= inputs.asks_host
        return self._find(inputs.cells)

    def _test(self, condition: BoundCondition, inputs: Inputs) -> Test:
        if condition not in self._tests:
            slots, work = self._inputs(inputs), running(self._world, condition.expr)
            self._tests[condition] = Test(condition, slots, inputs.reads_clock, work)
        return self._tests[condition]

    def _is_gate(self, inputs: Inputs) -> bool:
        changes = any(cell in self._written or cell == EVERYTHING for cell in inputs.cells)
        return not (changes or inputs.reads_clock)

    def _step(self, step: Grounded) -> Step:
        action = step.template.action
        tests = [self._test(*each) for each in step.conditions if not self._is_gate(each[1])]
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
        return Step(
            doing=_doing(step),
            gates=[condition for condition, inputs in step.conditions if self._is_gate(inputs)],
            tests=[test for test in tests if not test.reads_clock],
            waits=waits,
            may_wait=bool(waits or action.hours or (action.goal.at and self._has_hours)),
            place=place,
            outcome=Projection(slots, reads_clock, step.template.work),
            writes=tuple(sorted({*self._find(writes), *([0] if action.goal.at else [])})),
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
