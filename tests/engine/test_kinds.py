"""The table of kinds is whole, and every write is reported as it is made."""

from functools import partial
from itertools import product

import pytest

from agents.engine.evaluate import Evaluator
from agents.engine.perform import perform
from agents.engine.program import Program
from agents.history.run import Run
from agents.language.access import CLOCK, Aspect, own_writes
from agents.language.symbols import Owner
from agents.state.kinds import KINDS, kind_of
from tests.generate import generated


def test_every_aspect_is_a_kind_of_state_or_plainly_none():
    not_state = {*CLOCK, Aspect.MEMBERS, Aspect.HERE, Aspect.LUCK, Aspect.ANYTHING}
    assert set(KINDS) == set(Aspect) - not_state


class Interpreted(Program):
    """``effect`` is the one that is running, if any is."""

    effect = None

    def compile_effects(self, block):
        def run(*given):
            evaluator = Evaluator(*given)
            evaluator.performs = partial(setattr, self, "effect")
            perform(block, evaluator)
            self.effect = None

        return run


def written_cells(state):
    """All but what drifts or runs out, and what the scheduler keeps."""
    world, cast = state.world, list(state.people)
    for fact in world.variables[Owner.WORLD]:
        yield fact, None, None
    yield from product(world.variables[Owner.RELATION], cast, cast)
    yield from product([Aspect.PLACE, Aspect.ONSTAGE], cast, [None])
    yield from product([Aspect.WHEREABOUTS], world.things, [None])
    for name, person in state.people.items():
        yield from product([Aspect.HISTORY], [name], person.history)
        yield from product([Aspect.BELIEF], [name], world.matters)
        yield from product([Aspect.SAW], [name], person.saw)
        yield from product([Aspect.MISLED], [name], person.misled)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_has_changed_was_declared_and_reported(seed):
    world, end = generated(seed, minds=True)
    program, reported = Interpreted(world), {}
    run = Run(world).replay(0, program)
    first = run.state.copy()

    def wrote(cell, before, after):
        if cell[0] in (Aspect.HISTORY, Aspect.BELIEF, Aspect.PLACE, Aspect.WHEREABOUTS):
            assert before == reported.get(cell, kind_of(cell[0]).value(first, cell))
        if program.effect and not kind_of(cell[0]).is_of_a_mind:  # which onlookers change too
            assert cell[0] in {write.aspect for write in own_writes(program.effect)}
        reported[cell] = after

    run.state.on_write = wrote
    run.run_until(end)
    for cell in written_cells(run.state):
        kind = kind_of(cell[0])
        assert kind.value(run.state, cell) == reported.get(cell, kind.value(first, cell)), cell
    assert {Aspect.HISTORY, Aspect.BELIEF} <= {aspect for aspect, _, _ in reported}
