"""What loads, but is hardly what was meant, gets one warning; its sound twin gets none."""

import pytest

from agents import Simulation, loads
from tests.loading.worlds import only_problem, problems, wording

WORLD = """
stats: {fear: 0, rum: 5}
relations: {love: 0}
places: [deck, hold]
characters: {Pip: , Nell: , Orr: {tags: officer}}
actions:
  row: {%s}
"""
GOAL = "goal: {%s}"
EACH = "goal: {effects: {for each: p in people here, do: %s}}"
ASK = "roles: {partner: people here}, goal: {joins: {partner: {%s}}}"


@pytest.mark.parametrize(
    ("form", "slip", "words", "meant"),
    [
        (GOAL, "takes: 1.5", "`1.5` is in minutes", "takes: 1.5 min"),
        (GOAL, "takes: 1.30", "`1.30` is in minutes", "takes: 90"),
        (GOAL, "takes: 1.30 h", "78 minutes", "takes: 1.25 h"),
        (GOAL, "effects: lose row for 2.45 hours", "`2 h 45 min`", "effects: lose row for 2.5 h"),
        ("means: since(row) > %s", "8", "`8` is in minutes", "8 h"),
        ("means: since(row) > %s", "24", "`24` is in minutes", "20"),
        (GOAL, "effects: fear = +0.1", "`+=`", "effects: fear += +0.1"),
        (GOAL, "effects: fear =+0.1", "`+=`", "effects: fear = fear + 0.1"),
        ("goal: {effects: 'say Cheers%s'}", ", rum -= 1", "`-=` is only told", ", all."),
        ("goal: {effects: 'say Cheers%s'}", " and rum = 0", "`=` is", " ${yes and rum = 0}"),
        (EACH, "fear += 0.2", "`p.NAME`", "p.fear += 0.2"),
        ("means: any(p in people where %s > 1)", "fear", "`p.NAME`", "p.fear"),
        ("base: count(%s)", "people where fear > 1", "`p in people`", "people"),
        ("base: %s", "love(me)", "`NAME.love(me)`", "me.love(me)"),
        (ASK, "motives: {love(partner): 1}", "`love(asker)`", "motives: {love(asker): 1}"),
        (ASK, "means: partner.love(me) > 0", "`love(asker)`", "means: asker.love(partner) > 0"),
        ("roles: {%s: people}", "officer", "`where officer is officer`", "mate"),
        ("roles: {officer: people}%s", "", "takes in all", ", means: officer is Orr"),
    ],
)
def test_a_likely_slip(form, slip, words, meant):
    problem = only_problem(WORLD % (form % slip))
    assert (problem.severity, problem.position.line) == ("warning", 7)
    assert words in wording(problem)
    assert problems(WORLD % (form % meant)) == ()


def test_a_role_named_for_a_tag_can_ask_for_that_tag():
    world = loads(WORLD % "roles: {officer: people}, means: officer is officer")
    assert Simulation(world).step()[0].roles == {"officer": "Orr"}


def test_a_name_that_looks_like_a_length_of_time():
    assert problems(WORLD.replace("hold", "1.30 h") % "goal: {at: 1.30 h}") == ()
