"""Ranks, weighted picks, ties and turns."""

from collections import Counter

import pytest
from pytest import approx

from agents import steps
from tests.shaping.support import first_choice, lived, starts, world_of

RANKED = """
    facts: {pain: 0, alarm: 0, fun: 0.9}
    choice: %s
    actions:
      play: {base: fun}
      heal: {rank: 1, base: pain}
      run: {rank: 2, base: alarm}
      sulk: {rank: -1, base: 5 * fun}
"""


@pytest.mark.parametrize(
    ("choice", "setup", "winner"),
    [
        ("{}", [], "play"),
        ("{}", ["pain = 0.05"], "play"),
        ("{}", ["pain = 0.06"], "heal"),
        ("{}", ["pain = 9", "alarm = 0.06"], "run"),
        ("{}", ["fun = 0.04"], "sulk"),
        ("{threshold: 0.5}", ["pain = 0.4"], "play"),
        ("{threshold: 0.5}", ["pain = 0.6"], "heal"),
        ("{threshold: -1}", [], "run"),
        # None is above the threshold, so all compete.
        ("{}", ["fun = 0", "pain = 0.04", "alarm = 0.01"], "heal"),
        ("{threshold: 10}", ["pain = 1"], "sulk"),
    ],
)
def test_the_highest_rank_above_the_threshold_competes(choice, setup, winner):
    assert first_choice(RANKED % choice, setup=setup) == winner
    state = steps.initialise(world_of(RANKED % choice))
    for effect in setup:
        state.apply(effect)
    assert steps.select(state, steps.preselect(state, "Ann")).action == winner


def test_the_threshold_is_met_after_considerations():
    text = """
        actions:
          play: {base: 0.2}
          heal: {rank: 1, base: 1, considerations: {hurt: 0.04}}
    """
    assert first_choice(text) == "play"


def menu(choice, *bases):
    actions = ", ".join(
        f"{name}: {{base: {base}, goal: {{takes: 1 s}}}}"
        for name, base in zip("abcd", bases, strict=False)
    )
    return f"choice: {choice}\nactions: {{{actions}}}"


def odds(text):
    return {row.action: row.odds for row in lived(text, 1).why("Ann").options if row.odds}


@pytest.mark.parametrize(
    ("choice", "bases", "expected"),
    [
        ("{pick: best}", (0.9, 1), {"b": 1}),
        ("{pick: weighted}", (1, 0.8, 0.79), {"a": 1 / 1.8, "b": 0.8 / 1.8}),
        ("{pick: weighted, within: 0.25}", (1, 3, 0.7), {"a": 0.25, "b": 0.75}),
        ("{pick: weighted, within: 0}", (1, 3, 0, -1), {"a": 0.25, "b": 0.75}),
        ("{pick: weighted, within: 1}", (0.99, 1, 1), {"b": 0.5, "c": 0.5}),
        ("{pick: weighted, within: 0}", (-2, -1, -1.1), {"b": 1}),
        ("{pick: weighted, within: 0}", (-1, 0, 0), {"b": 1}),
        ("{ties: first}", (0.3, "0.1 + 0.2", 0.3), {"a": 1}),
        ("{ties: random}", (0.3, 0.29, "0.1 + 0.2"), {"a": 0.5, "c": 0.5}),
        ("{ties: random}", (-1, -1, -2, -1), {"a": 1 / 3, "b": 1 / 3, "d": 1 / 3}),
    ],
)
def test_odds(choice, bases, expected):
    assert odds(menu(choice, *bases)) == approx(expected)


@pytest.mark.parametrize(
    ("choice", "bases", "shares"),
    [
        ("{pick: weighted, within: 0.15}", (1, 3, 6, 0.5), {"a": 0.1, "b": 0.3, "c": 0.6}),
        ("{ties: random}", (1, 0.9, 1), {"a": 0.5, "c": 0.5}),
    ],
)
def test_picks_fall_as_the_odds_say(choice, bases, shares):
    picks = Counter(action for _, action in starts(lived(menu(choice, *bases), 2000)))
    # Three standard deviations of 2,000 draws is at most 0.034.
    assert {action: n / 2000 for action, n in picks.items()} == approx(shares, abs=0.034)


def test_a_weighted_pick_stays_within_the_winning_rank():
    text = """
        choice: {pick: weighted, within: 0.5}
        actions:
          play: {base: 9}
          bandage: {rank: 1, base: 0.3}
          splint: {rank: 1, base: 0.2}
    """
    assert odds(text) == approx({"bandage": 0.6, "splint": 0.4})


@pytest.mark.parametrize("choice", ["{pick: weighted}", "{ties: random}"])
def test_luck_follows_the_seed_and_is_each_characters_own(choice):
    text = menu(choice, 1, 1)
    alone = starts(lived(text, 40, seed=1))
    assert starts(lived(text, 40, seed=1)) == alone != starts(lived(text, 40, seed=2))
    together = lived(text + "\ncharacters: {Bo: , Ann: }", 40, seed=1)
    assert starts(together) == alone != starts(together, "Bo")


def test_select_draws_what_the_run_draws_however_often_it_is_asked():
    world = world_of(menu("{pick: weighted}", 1, 1, 1))
    for seed in range(10):
        state = steps.initialise(world, seed)
        asked = {steps.select(state, steps.preselect(state, "Ann")).action for _ in range(3)}
        assert asked == {first_choice(world, seed)}


def test_choice_is_laid_world_then_type_then_character():
    text = """
        choice: {pick: weighted, within: 0.9}
        types:
          dreamer: {choice: {within: 0.5}}
        characters:
          Ann:
          Bo: {like: dreamer}
          Cy: {like: dreamer, choice: {pick: best}}
        actions: {a: {base: 1}, b: {base: 0.9}, c: {base: 0.5}}
    """
    simulation = lived(text, 1)
    pools = [sum(r.odds > 0 for r in simulation.why(who).options) for who in ("Ann", "Bo", "Cy")]
    assert pools == [2, 3, 1]


LAST_LOAF = """
    turns: %s
    facts: {loaves: 1}
    motives: {hunger: 0.5}
    characters: {Ann: , Bo: {motives: {hunger: %s}}}
    actions:
      eat: {means: loaves > 0, motives: {hunger: 1}, goal: {costs: loaves -= 1}}
      sigh: {base: 0.1}
"""


@pytest.mark.parametrize(
    ("turns", "hunger", "expected"),
    [
        ("cast", 0.9, [("Ann", "eat"), ("Bo", "sigh")]),
        ("best first", 0.9, [("Bo", "eat"), ("Ann", "sigh")]),
        ("best first", 0.5, [("Ann", "eat"), ("Bo", "sigh")]),
    ],
)
def test_who_gets_the_last_loaf(turns, hunger, expected):
    events = lived(LAST_LOAF % (turns, hunger), 1).events
    assert [(event.who, event.action) for event in events] == expected


def test_best_first_goes_over_every_character_and_target_and_scores_again():
    text = """
        turns: best first
        stats: {taken: no}
        relations: {skill: 0}
        characters:
          Ann: {relations: {skill: {Rat: 0.8, Bat: 0.3}}}
          Bo: {relations: {skill: {Rat: 0.6, Bat: 0.5}}}
          Cy: {relations: {skill: {Rat: 0.9, Bat: 0.1}}}
          Rat: {actions: []}
          Bat: {actions: []}
        actions:
          catch:
            roles: {pest: people}
            means: not pest.taken
            considerations: {able: skill(pest)}
            goal: {costs: pest.taken = yes}
    """
    # Ann's 0.8 is second best at first, but it is for the rat; then Bo's 0.5 beats her 0.3.
    simulation = lived(text, 1)
    assert [(e.who, e.roles.get("pest"), e.score) for e in simulation.events][:3] == [
        ("Cy", "Rat", 0.9),
        ("Bo", "Bat", 0.5),
        ("Ann", None, None),
    ]
    assert simulation.why("Bo").chosen.roles == {"pest": "Bat"}


def test_under_best_first_a_rank_sorts_only_its_owners_options():
    text = """
        turns: best first
        characters: {Ann: , Bo: }
        actions:
          play: {who: Ann, base: 0.9}
          heal: {who: Ann, rank: 1, base: 0.2}
          work: {who: Bo, base: 0.5}
    """
    assert [(e.who, e.action) for e in lived(text, 1).events] == [("Bo", "work"), ("Ann", "heal")]
