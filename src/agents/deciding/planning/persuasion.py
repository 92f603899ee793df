"""The steps that would meet a condition by telling someone, if only they were believed."""

from __future__ import annotations

from agents.deciding.planning.imagining import BoundCondition
from agents.deciding.planning.task import Step, Task, Test
from agents.engine.evaluate import Evaluator
from agents.engine.hearings import Hearing, hearings
from agents.language.access import reads
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.kinds import EVERYTHING, Binding, cells_of


def persuasions(view: StateData, task: Task, wanted: Test) -> dict[Step, Hearing | None]:
    """Each step that tells, with its word that would do it, or None. Empty if no word would."""
    if not view.world.beliefs or wanted.condition.holds(view):
        return {}
    found: dict[Step, Hearing | None] = {}
    twin, me = view.copy(), view.people[task.who]
    for step in task.steps:
        doing = step.doing
        like = Evaluator(view, me, doing.fillers, me.place)
        for heard in hearings(like, doing.costs, doing.effects):
            hearer = twin.people[heard.hearer]
            own, word = hearer.beliefs, Belief(heard.value, view.now, (heard.teller,))
            hearer.beliefs = own | {heard.matter.name: word}
            found[step] = heard if wanted.condition.holds(twin) else found.get(step)
            hearer.beliefs = own
    return found if any(found.values()) else {}


def trust_test(view: StateData, task: Task, heard: Hearing) -> Test | None:
    """Its `trusted when`, to ask of a search's nodes."""
    if heard.trust is None:
        return None
    binding = Binding(view.world, heard.hearer, heard.terms, planner=task.who)
    read = {cell for access in reads(heard.trust) for cell in cells_of(binding, access)}
    slots = [slot for slot, cell in enumerate(task.cells) if read & {cell, EVERYTHING}]
    return Test(BoundCondition(heard.trust, heard.hearer, heard.terms), slots, reads_clock=True)
