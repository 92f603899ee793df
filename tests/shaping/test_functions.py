"""A game's own predicates and numbers."""

import math

import pytest
from pytest import approx

from agents import RunError, WorldError, from_dict, load
from tests.shaping.support import first_choice, lived, scores, world_of

SPOTS = {"Ann": 0, "Bo": 8, "Cy": 3, "Di": 1}
AIMING = """\
characters: {Ann: , Bo: , Cy: , Di: }
actions:
  shoot:
    roles: {mark: people}
    means: in_sight(me, mark)
    considerations: {near: "1 - distance(me, mark) / 10"}
"""
FUNCTIONS = {
    "in_sight": lambda viewer, seen: seen != "Di",
    "distance": lambda a, b: abs(SPOTS[a] - SPOTS[b]),
}


def test_a_game_supplies_means_and_considerations(tmp_path):
    (tmp_path / "aim.yaml").write_text(AIMING)
    simulation = lived(load(tmp_path / "aim.yaml", functions=FUNCTIONS), 1)
    assert simulation.events[0].roles == {"mark": "Cy"}
    bo, cy, di = simulation.why("Ann").options
    assert (bo.score, cy.score) == approx((0.2, 0.7))
    assert "in_sight(me, mark)" in di.blocked_by


def test_arguments_arrive_as_plain_values():
    seen = set()
    text = """
        facts: {rain: yes, sky: {one of: [grey, blue]}, rival: nobody}
        places: {home: }
        actions:
          act: {base: "note(me, place, rain, sky, rival, 1 h)"}
    """
    assert scores(text, functions={"note": lambda *values: seen.add(values) or 2}) == {"act": 2}
    assert seen == {("Ann", "home", True, "grey", None, 60)}


def test_a_function_can_be_a_curve():
    world = from_dict(
        {
            "motives": {"urge": 0.49},
            "characters": {"Ann": None},
            "actions": {"act": {"motives": {"urge": {"weight": 2, "curve": "root(x)"}}}},
        },
        functions={"root": math.sqrt},
    )
    assert lived(world, 1).events[0].score == approx(1.4)


@pytest.mark.parametrize(("answer", "winner"), [(True, "go"), (False, "stay")])
def test_a_predicate_can_be_a_consideration(answer, winner):
    text = "actions: {stay: {base: 0.5}, go: {considerations: {free: clear(me)}}}"
    assert first_choice(text, functions={"clear": lambda who: answer}) == winner


def test_a_function_that_was_not_passed_is_a_loading_error():
    with pytest.raises(WorldError, match="in_sight"):
        world_of(AIMING, functions={"distance": FUNCTIONS["distance"]})


@pytest.mark.parametrize(
    "function", [lambda who: {}[who], lambda: 1, lambda who: "far", lambda who: math.nan]
)
def test_a_function_that_fails_stops_the_run_at_its_line(function):
    with pytest.raises(RunError, match=r"<text>:1:"):
        lived("actions: {act: {base: reach(me)}}", functions={"reach": function})
