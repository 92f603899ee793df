import copy
from itertools import count

import pytest
from pytest import approx

from agents import Simulation, UsageError, WorldError, from_dict, load
from agents.explaining.why import why
from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from tests.helpers import story


@pytest.fixture(scope="module")
def tower():
    return load("dark-tower")


def test_run_is_a_loop_over_step(tower):
    stepped, events = Simulation(tower), []
    while (found := stepped.step()) is not None and stepped.state.t < 86400:
        events += found
    assert Simulation(tower).run(days=1) == events


def test_days_add_up(tower):
    halves = Simulation(tower)
    halves.run(0.5)
    assert halves.run(1.5) == Simulation(tower).run(2)
    assert halves.state.time == "day 3 06:00"


def test_why_gives_the_last_decision_at_or_before_a_time_without_moving(tower):
    simulation = Simulation(tower)
    decision = simulation.why("morvath", at="08:30")
    assert (decision.time, decision.chosen.action, len(simulation.events)) == (
        "day 1 08:00",
        "eat",
        0,
    )
    # hunger 0.3 + 2 × 0.06, dominion 0.9 + 2 × 0.02
    assert [(t.motive, t.value, t.weight, t.product) for t in decision.chosen.terms] == [
        ("hunger", approx(0.42), 1.5, approx(0.63)),
        ("dominion", approx(0.94), -0.2, approx(-0.188)),
    ]
    assert decision.margin == approx(0.442 - 0.3)


def test_why_gives_the_clause_that_blocked_and_the_values_it_saw(tower):
    rows = {row.action: row for row in Simulation(tower).why("Morvath", at="07:00").options}
    assert [blocker.message for blocker in rows["eat"].blockers] == [
        "needs here.bread > 0; here.bread is 0",
        "needs hunger > 0.4; hunger is 0.36",
    ]
    assert rows["search for the crown"].blocked_by.endswith("would arrive at Monday 07:25")
    assert "locked" in rows["gloat"].blocked_by
    assert "bake" not in rows


def test_state_at_is_after_the_instant(tower):
    simulation = Simulation(tower)
    assert simulation.state_at("08:09").value("kitchen.bread") == 2
    assert simulation.state_at("08:10").value("kitchen.bread") == 1


def test_a_fork_goes_its_own_way(tower):
    simulation = Simulation(tower)
    before = list(simulation.run(1))
    fork = simulation.fork(at="08:00")
    fork.apply("Morvath.hunger = 0")
    fork.run(until="08:01")
    assert story(fork, "Morvath")[-1] == "08:00 Morvath start brood"
    assert fork.why("Morvath").options[0].blocked_by == "needs hunger > 0.4; hunger is 0"
    assert simulation.events == before
    assert simulation.why("Morvath", at="08:00").chosen.action == "eat"


def test_why_looks_ahead_through_interventions_still_to_come(tower):
    run = Run(tower, interventions=[Intervention(1800, "Morvath.boredom = 1")])
    assert why(run, "Morvath", 3600).chosen.action == "throw a goblin"


def test_a_core_world_can_be_forced_too(tower):
    simulation = Simulation(tower, setup="Snik must gloat")
    simulation.run(until="06:20")
    simulation.apply("Morvath must sleep")
    simulation.step()
    assert story(simulation, "Snik") == ["06:00 Snik travel gloat", "06:10 Snik start gloat"]
    assert story(simulation, "Morvath")[-2:] == [
        "06:20 Morvath interrupted brood",
        "06:20 Morvath start sleep",
    ]
    assert simulation.why("Morvath").forced_by == "the author"


def test_reseeding_changes_only_what_follows():
    dice = from_dict(
        {"characters": "Ann", "actions": {"roll": {"goal": {"takes": "random(5, 55)"}}}}
    )
    simulation = Simulation(dice)
    times = [event.t for event in simulation.run(1)]
    fork = simulation.fork(at="18:00")
    fork.reseed(9)
    forked = [event.t for event in fork.run(0.5) if event.who]
    assert [t for t in forked if t < 43200] == [t for t in times if t < 43200]
    assert forked != times


def test_a_run_that_was_interrupted_goes_on_as_if_it_had_not_been():
    calls = count()

    def nerve():
        if next(calls) == 7:
            raise KeyboardInterrupt
        return 1

    mapping = {"characters": ["Ann", "Bob"], "actions": {"sit": {"base": "nerve()"}}}
    simulation = Simulation(from_dict(mapping, functions={"nerve": nerve}))
    with pytest.raises(KeyboardInterrupt):
        simulation.run(until="12:00")
    assert simulation.run(until="12:00") == Simulation(simulation.world).run(until="12:00")
    assert simulation.state.value("Bob.times(sit)") == 11


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, Simulation.fork])
def test_a_copy_is_a_fork(tower, twin_of):
    simulation = Simulation(tower)
    first = simulation.step()
    twin = twin_of(simulation)
    twin.run(1)
    assert simulation.events == first
    assert simulation.run(1) == twin.events


def test_a_fork_at_a_time_leaves_out_the_changes_made_then(tower):
    simulation = Simulation(tower)
    simulation.run(until="08:00")
    simulation.apply("Morvath.hunger = 0")
    assert simulation.fork().why("Morvath", "08:00").chosen.action == "brood"
    assert simulation.fork("08:00").why("Morvath", "08:00").chosen.action == "eat"


def test_the_story_can_be_told_sifted_and_exported(tmp_path):
    simulation = Simulation(load("long-weekend"), seed=7)
    simulation.run(days=3)
    assert simulation.diary()[0].text.startswith("Scaup House")
    sifted = simulation.sift()
    assert {each.name for each in sifted.stories + sifted.stalls} == set(simulation.world.stories)
    assert len(simulation.highlights(per_day=1)) == 4  # Friday to Monday
    simulation.export(tmp_path / "nell.csv", who="Nell", end="day 2 00:00")
    assert "Honor," not in (tmp_path / "nell.csv").read_text(encoding="utf-8-sig")
    with pytest.raises(UsageError, match="has stopped"):
        simulation.apply("Nell enters")


def test_wrong_calls(tower):
    simulation = Simulation(tower)
    with pytest.raises(UsageError, match="cannot be changed directly"):
        simulation.state.apply("Morvath.hunger = 1")
    with pytest.raises(UsageError, match="before the story starts"):
        simulation.why("Morvath", at="day 1 05:00")
    with pytest.raises(UsageError, match="a seed is a whole number"):
        Simulation(tower, seed=1.0)
    with pytest.raises(UsageError, match="expected a world"):
        Simulation("dark-tower")
    with pytest.raises(UsageError, match="has gone by"):
        simulation.fork("day 2 00:00").run(until="11:00")
    with pytest.raises(UsageError, match="from 0 to"):
        simulation.run(days=-1)
    with pytest.raises(WorldError, match="Did you mean `Morvath`"):
        simulation.apply("Morvat.hunger = 1")
