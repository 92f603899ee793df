"""What the three teaching worlds teach, where a story test cannot show it."""

from itertools import pairwise
from pathlib import Path

import pytest

from agents import Simulation, load, loads
from benchmarks import skirmish
from tests.shaping.support import starts

ROOT = Path(__file__).parents[2]


def day(world, seed=0, setup=()):
    simulation = Simulation(world, seed, setup=setup)
    simulation.run(days=1)
    return simulation


@pytest.mark.parametrize("name", ["forager", "skirmish", "siege"])
def test_each_comes_to_an_end_whatever_the_luck(name):
    world = load(name)
    assert all(day(world, seed).ended for seed in range(10))


def test_changing_only_the_hunger_curve_moves_the_first_meal():
    text = (ROOT / "worlds/forager.yaml").read_text(encoding="utf-8")

    def first_meal(curve):
        world = loads(text.replace('"sigmoid(centre = 0.6)"', curve))
        return next(t for t, action in starts(day(world), "Bryony") if action == "eat")

    # Below 0.6, x is above the sigmoid and x³ rises later still.
    assert first_meal("linear") < first_meal("sigmoid(centre = 0.6)") < first_meal("exponential")


def turnings_back(simulation):
    """When Maren, on her way to a potion, made for cover instead."""
    own = [event for event in simulation.events if event.who == "Maren"]
    return [
        before.t
        for before, after in pairwise(own)
        if (before.event, before.action, after.action)
        == ("interrupted", "fetch a potion", "take cover")
    ]


WOUNDED = ["Maren.health = 0.4", "move Maren to the wall"]


def test_asking_about_exposure_dithers_with_no_new_wound_to_excuse_it():
    simulation = day(load("skirmish"), setup=WOUNDED)
    # 2 s out, 2 s back, and 1 s in cover before she thinks again.
    assert turnings_back(simulation)[:2] == [2, 7]
    assert simulation.state.value("Maren.times(fetch a potion)") == 0
    unfinished = simulation.why("Maren", 2).options[0]
    assert {factor.label: factor.value for factor in unfinished.factors}["safe"] == 0.2


def test_asking_about_recent_hurt_gets_the_potion():
    simulation = day(load("skirmish"), setup=[*WOUNDED, "safety check = recent hurt"])
    assert starts(simulation, "Maren")[:2] == [
        (4 / 60, "fetch a potion"),
        (5 / 60, "drink a potion"),
    ]


def test_the_skirmish_dithers_as_shipped():
    assert len(turnings_back(day(load("skirmish")))) >= 4


def test_the_experiment_in_the_docs_is_the_one_that_runs():
    page = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
    assert "\n".join(skirmish.table()) in page


def test_survivors_talk_while_they_fight_and_while_they_flee():
    simulation = day(load("siege"))
    spoken = [e for e in simulation.events if (e.channel, e.event) == ("voice", "start")]
    meanwhile = {simulation.state_at(e.t).value(f"{e.who}.doing") for e in spoken}
    assert {"fight", "flee"} <= meanwhile


def test_cowardice_alone_decides_whether_osric_runs_when_the_bank_gives():
    def runs(cowardice):
        simulation = day(load("siege"), setup=f"Osric.cowardice = {cowardice}")
        return simulation.why("Osric", "05:06").chosen.action == "flee"

    assert runs(0.9) and not runs(0.5)
