"""What must hold of any world with scheduled events and occasions, tried on generated ones."""

import pytest

from agents import Simulation, loads
from agents.history.run import Run
from tests.check.test_soundness import Referee
from tests.hosting.test_saves import goes_on_alike
from tests.people.test_properties import both_evaluators_agree
from tests.year.generate import generated, world_text

SEEDS = (2, 5, 3, 7)  # in each of which somebody goes to one


@pytest.mark.parametrize("seed", SEEDS)
def test_the_compiler_and_the_evaluator_agree(seed):
    both_evaluators_agree(*generated(seed), skips_idle_instants=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_save_at_any_moment_gives_the_same_rest_of_the_story(seed):
    world, end = generated(seed)
    goes_on_alike(world, end // 2, seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_occasion_opens_with_those_in_its_roles_and_keeps_its_guests(seed):
    world, end = generated(seed)
    run = Run(world)

    def look(row):
        _, who, kind, action, fillers, place, _, _, note = row
        if kind == "event" and note["name"] == "duel":
            assert [run.state.people[name].place for name in fillers] == [place, place]
        elif kind == "travel" and "forced_by" not in note:
            stay = run.state.people[who].attending
            if stay and run.state.now < stay.ends and note["from"] == stay.place:
                assert world.actions[action].rank > world.actions[stay.name[0]].rank

    run.observers.events.append(look)
    run.run_until(end)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_decision_to_go_has_its_table_and_its_causes(seed):
    world, end = generated(seed)
    simulation = Simulation(world)
    simulation.run(until=end)
    going = [e for e in simulation.events if e.event == "start" and e.action in world.occasions]
    for event in going[:: len(going) // 2 + 1]:
        for row in simulation.why(event.who, event.t).options:
            assert row.blockers or row.score is not None
        assert "decision" in simulation.causes(event.who, event.t)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_no_proved_warning_is_contradicted_by_a_run(seed):
    assert Referee(loads(world_text(seed)), seed).contradictions(days=0.5) == []
