"""Considerations and personality."""

import pytest
from pytest import approx

from agents import loads, steps
from tests.shaping.support import first_choice, lived, scores, story, world_of


def considered(considerations, more=""):
    text = f"""
        motives: {{urge: 0.5}}
        actions:
          act:
            considerations: {considerations}
            {more}
    """
    return scores(text).get("act")


def test_considerations_multiply_the_sum():
    assert considered("{a: 0.5, b: 0.4}", "motives: {urge: 3}") == approx(1.5 * 0.2)


def test_base_is_one_only_with_considerations_and_no_motives():
    assert considered("{a: 0.5}") == 0.5
    assert considered("{a: 0.5}", "base: 0.6") == approx(0.3)
    assert considered("{a: 0.5}", "motives: {urge: 1}") == 0.25


def test_each_consideration_is_clamped_before_they_multiply():
    assert considered("{a: 4, b: 0.25}") == 0.25


@pytest.mark.parametrize("factors", ["{a: 0}", "{a: -1, b: -1}", "{a: 1, b: urge > 0.5}"])
def test_one_consideration_at_zero_rules_the_option_out(factors):
    assert considered(factors) is None


def test_a_condition_that_holds_counts_as_one():
    assert considered("{a: urge == 0.5, b: 0.3}") == approx(0.3)


def test_ruled_out_is_not_a_score_of_zero():
    text = """
        actions:
          forbidden: {considerations: {allowed: 0}}
          hateful: {base: -5}
    """
    assert first_choice(text) == "hateful"


def test_considerations_after_a_zero_are_not_read():
    text = """
        facts: {guests: 0}
        actions:
          share: {considerations: {company: guests, portion: 1 / guests}}
    """
    simulation = lived(text, "06:01")
    assert story(simulation) == [(0, "idle", None)]
    assert "company" in simulation.why("Ann").options[0].blocked_by


def test_considerations_choose_among_targets():
    text = """
        stats: {health: 1}
        characters: {Ann: , Bo: {stats: {health: 0.9}}, Cy: {stats: {health: 0.2}}, Di: }
        actions:
          bite:
            roles: {prey: people}
            considerations: {wounded: 1 - prey.health}
    """
    state = steps.initialise(world_of(text))
    options = steps.preselect(state, "Ann")
    found = {option.roles["prey"]: steps.score(state, option) for option in options}
    assert found == approx({"Bo": 0.1, "Cy": 0.8})
    assert steps.select(state, options).roles == {"prey": "Cy"}


def test_a_consideration_that_is_zero_on_arrival_thwarts():
    text = """
        places: {home: , pond: }
        paths: {home: {pond: 10 min}}
        actions:
          swim:
            considerations: {early: "time < 06:05"}
            goal: {at: pond}
    """
    assert story(lived(text, "06:11"))[:2] == [(0, "travel", "swim"), (10, "thwarted", "swim")]


TEMPERS = """
    stats: {nerve: 0.25}
    actions:
      charge: {tags: [bold, loud], base: 0.5}
      shout: {tags: loud, base: 0.4}
      hide: {base: 0.3}
      grovel: {tags: meek, base: -0.6, considerations: {watched: 0.5}}
    characters:
      Ann: {personality: %s}
"""
PLAIN = {"charge": 0.5, "shout": 0.4, "hide": 0.3, "grovel": -1.2}


@pytest.mark.parametrize(
    ("personality", "changed"),
    [
        ("{}", {}),
        ("{bold: 3}", {"charge": 1.5}),
        ("{hide: 2}", {"hide": 0.6}),
        ("{bold: 3, loud: 0.5, charge: 2}", {"charge": 1.5, "shout": 0.2}),
        ("{bold: 1 + nerve}", {"charge": 0.625}),
        ("{meek: 4}", {"grovel": -0.3}),
        ("{meek: 0.5}", {"grovel": -2.4}),
    ],
)
def test_traits_that_match_multiply_and_a_negative_sum_is_divided(personality, changed):
    assert scores(TEMPERS % personality) == approx(PLAIN | changed)


@pytest.mark.parametrize("personality", ["{loud: 0}", "{loud: -1}", "{loud: -1, bold: -1}"])
def test_a_trait_of_zero_or_less_rules_out(personality):
    assert set(scores(TEMPERS % personality)) == {"hide", "grovel"}
    assert first_choice(TEMPERS % personality) == "hide"


def test_a_smaller_factor_never_helps_a_negative_sum():
    text = """
        actions:
          doubtful: {base: -1, considerations: {sure: 0.1}}
          dreary: {base: -2}
    """
    assert first_choice(text) == "dreary"


def test_motive_is_the_sum_before_any_factor():
    state = steps.initialise(world_of(TEMPERS % "{meek: 4}"))
    grovel = steps.preselect(state, "Ann")[-1]
    assert steps.motive(state, grovel) == -0.6


def test_a_character_overrides_its_type_trait_by_trait():
    text = """
        types:
          soldier: {personality: {bold: 2, loud: 3}}
        characters:
          Ann: {like: soldier, personality: {loud: 0.5}}
          Bo: {like: soldier}
          Cy:
        actions:
          charge: {tags: [bold, loud], base: 1}
    """
    assert [scores(text, who=who)["charge"] for who in ("Ann", "Bo", "Cy")] == [1, 6, 1]


def test_an_empty_list_of_motives_is_no_motives():
    world = loads("characters: [Al]\nactions: {sit: {motives: {}, considerations: {a: 0.5}}}")
    state = steps.initialise(world)
    assert steps.score(state, *steps.preselect(state, "Al")) == 1 * 0.5
