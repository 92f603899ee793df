"""What must hold of any world with traits and memories, tried on generated ones."""

from itertools import product

import pytest

from agents import loads
from agents.deciding.compile.bids import Bidders
from agents.engine.program import Program
from agents.history.run import Run
from agents.language.symbols import Owner
from tests.check.test_soundness import Referee
from tests.engine.test_properties import Walked, WalkedBidders
from tests.hosting.test_saves import goes_on_alike
from tests.people.generate import generated, world_text

SEEDS = range(4)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_a_number_is_its_own_part_and_its_listed_memories_clamped(seed):
    world, end = generated(seed)
    run, moved = Run(world), 0
    numbers = [variable for variable in world.vocabulary.all_variables() if variable.memories]
    for t in range(0, end, end // 30 + 1):
        run.run_until(t)
        state = run.state
        for who, variable in product(state.people, numbers):
            for toward in state.people if variable.owner is Owner.RELATION else [None]:
                listed = (each for each in state.memories(who) if toward in (None, each["other"]))
                added = sum(each["feelings"].get(variable.name, 0) for each in listed)
                own = state.own_part(variable, who, toward)
                assert variable.low <= own <= variable.high
                expected = min(max(own + added, variable.low), variable.high)
                assert state.fetch(variable, who, toward) == pytest.approx(expected)
                moved += added != 0
    assert moved


@pytest.mark.parametrize("seed", SEEDS)
def test_the_compiler_and_the_evaluator_agree(seed):
    both_evaluators_agree(*generated(seed))


def both_evaluators_agree(world, end, *, skips_idle_instants=True):
    plain = world.overriding(Program, Walked(world)).overriding(Bidders, WalkedBidders(world))
    compiled, walked = Run(world), Run(plain)
    if not skips_idle_instants:
        walked.observers.questions.append(lambda _: None)
    for run in compiled, walked:
        run.run_until(end)
    assert list(compiled.log.rows) == list(walked.log.rows)
    assert compiled.state.to_json() == walked.state.to_json()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_at_any_moment_gives_the_same_rest_of_the_story(seed):
    world, end = generated(seed)
    goes_on_alike(world, end // 3, seed)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_no_proved_warning_is_contradicted_by_a_run(seed):
    assert Referee(loads(world_text(seed)), seed).contradictions(days=0.5) == []
