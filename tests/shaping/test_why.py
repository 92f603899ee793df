"""`why` shows every piece, and what it shows multiplies out."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from agents import Simulation, load
from tests.shaping.support import lived

WORLD = """\
motives: {hunger: 0.7, fear: 0.5}
choice: {pick: weighted, within: 0.5, rethink: 30 s, inertia: 0.1, commitment: 0.2}
characters:
  Ann: {personality: {greedy: 1.5}}
actions:
  feast:
    rank: 1
    tags: greedy
    base: 0.22
    motives: {hunger: {weight: 2, curve: quadratic}, fear: -0.4}
    considerations: {warm: 0.5, plenty: 3}
  nibble: {rank: 1, base: 0.5}
  beg: {rank: 1, base: -0.3, considerations: {watched: 0.5}}
  steal: {rank: 1, considerations: {dark: fear - 0.5}}
  nap: {base: 2}
"""


@pytest.fixture
def why(storyday, tmp_path):
    (tmp_path / "feast.yaml").write_text(WORLD)

    def ask(*more):
        result = storyday("why", tmp_path / "feast.yaml", "Ann", *more)
        assert result.status == 0, result.err
        return result.out

    return ask


def rows(output):
    return {row["action"]: row for row in json.loads(output)["options"]}


def multiplied_out(row):
    """The formula, from nothing but what the JSON shows."""
    total = row["base"]
    for term in row["terms"]:
        value = term["curved"] if term["curve"] else term["value"]
        assert term["product"] == approx(value * term["weight"])
        total += term["product"]
    factor = math.prod(factor["value"] for factor in row["factors"])
    return (total * factor if total >= 0 else total / factor) + row["inertia"] + row["commitment"]


def test_json_shows_curves_factors_ranks_and_odds(why):
    table = rows(why("--at", "06:00", "--format", "json"))
    feast = table["feast"]
    shown = {"motive": "hunger", "value": 0.7, "curve": "quadratic", "curved": 0.49, "weight": 2}
    assert feast["terms"][0] == approx(shown | {"product": 0.98})
    assert [(f["label"], f["kind"], f["value"]) for f in feast["factors"]] == [
        ("warm", "consideration", 0.5),
        ("plenty", "consideration", 1),
        ("greedy", "personality", 1.5),
    ]
    assert [(r["score"], r["rank"], r["outranked"], r["odds"]) for r in table.values()] == [
        (approx(0.75), 1, False, approx(0.6)),
        (0.5, 1, False, approx(0.4)),
        (-0.6, 1, False, 0),
        (None, 1, False, 0),
        (2, 0, True, 0),
    ]
    assert not table["steal"]["possible"] and "dark" in table["steal"]["blocked_by"]


def test_text_shows_the_same_working(why):
    text = why("--at", "06:00")
    for piece in (
        "hunger 0.7 → quadratic → 0.49 × 2 = 0.98",
        "fear 0.5 × -0.4 = -0.2",
        "sum 1",
        "× 0.5 warm (consideration)",
        "× 1.5 greedy (personality)",
        "÷ 0.5 watched",
        "feast  [rank 1, odds 60%]",
        "nap  [rank 0, outranked]",
    ):
        assert piece in text.replace("−", "-")


@pytest.mark.parametrize(("at", "commitment"), [("06:00:30", 0.2), ("06:01", 0)])
def test_a_rethink_shows_the_bonuses_on_the_unfinished_action_alone(why, at, commitment):
    table = rows(why("--at", at, "--format", "json"))
    (held,) = [row for row in table.values() if row["inertia"] or row["commitment"]]
    assert (held["standing"], held["chosen"]) == ("unfinished", True)
    plain = {"feast": 0.75, "nibble": 0.5}[held["action"]]
    assert held["score"] == approx(plain + 0.1 + commitment)
    text = why("--at", at)
    assert "+ 0.1 inertia" in text
    assert ("+ 0.2 commitment" in text) == bool(commitment)


@pytest.mark.parametrize(
    ("need", "words"), [(0.3, "It outranked play."), (0.04, "not above the threshold of 0.05")]
)
def test_the_text_says_what_a_rank_did(storyday, tmp_path, need, words):
    actions = f"actions: {{play: {{base: 0.9}}, heal: {{rank: 1, base: {need}}}}}"
    (tmp_path / "ranks.yaml").write_text(f"characters: {{Ann: }}\n{actions}")
    assert words in storyday("why", tmp_path / "ranks.yaml", "Ann").out


def test_a_trait_that_turns_negative_mid_action_still_multiplies_out():
    text = """
        choice: {rethink: 10 min, inertia: 0.1}
        characters:
          Ann: {personality: {dance: "if time < 06:05 then 1 else -1"}}
        actions: {dance: {base: 0.5}}
    """
    (row,) = lived(text, "06:11").why("Ann").to_json()["options"]
    assert row["score"] == approx(0.1) == multiplied_out(row)


numbers = st.integers(-20, 20).map(lambda n: n / 10)
curves = st.sampled_from(["linear", "quadratic", "exponential", "sigmoid", "gaussian", "1 - x"])


@given(numbers, numbers, numbers, curves, numbers, numbers)
def test_the_table_multiplies_out_to_the_score_the_run_used(base, x, weight, curve, fit, trait):
    text = f"""
        motives: {{urge: {x}}}
        characters:
          Ann: {{personality: {{act: {trait} + 1}}}}
        actions:
          act:
            base: {base}
            motives: {{urge: {{weight: {weight}, curve: {curve}}}}}
            considerations: {{fit: {fit} + 1}}
    """
    simulation = lived(text, 1)
    (row,) = simulation.why("Ann").to_json()["options"]
    assert row["possible"] == (fit > -1 and trait > -1)
    assert row["score"] == approx(simulation.events[0].score)
    if row["possible"]:
        assert multiplied_out(row) == approx(row["score"])


@pytest.mark.parametrize(
    ("world", "who", "channel"),
    [("forager", "Wren", "body"), ("skirmish", "Maren", "body"), ("siege", "Osric", "voice")],
)
def test_every_choice_in_a_teaching_world_is_explained_as_it_was_made(world, who, channel):
    simulation = Simulation(load(world))
    begun = [e for e in simulation.run() if (e.who, e.channel, e.event) == (who, channel, "start")]
    assert len(begun) > 3
    for event in begun:
        decision = simulation.why(who, event.t, channel=channel).to_json()
        assert decision["chosen"] == {"action": event.action, "roles": event.roles}
        for row in decision["options"]:
            assert not row["possible"] or multiplied_out(row) == approx(row["score"])
