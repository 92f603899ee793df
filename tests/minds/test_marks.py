"""Where `why` marks a wrong belief: at the term, the means or the step that read it."""

from agents import Simulation, loads
from agents.tui.model.concealment import as_known

#: The events come before the first decisions, and nobody sees them.
KITCHEN = """
places: [hall, pantry, cellar]
paths: {hall: {pantry: 5 min, cellar: 9 min}}
facts: {danger: 0.2, fed: no, lit: no}
motives: {hunger: 0.5, fear: 0.5}
things: {knife: {place: pantry}}
beliefs: {knife: , danger: , fed: , lit: }
characters: {Ann: {place: hall}}
events:
  upset: {at: 06:00, effects: [knife.place = cellar, danger = 0.9]}
actions:
  dine: {motives: {hunger: 1, fear: danger}, goal: {achieve: fed}}
  fetch:
    step: only
    means: knife.holder is nobody
    goal: {at: knife.place, effects: knife.holder = me}
  carve: {step: only, means: knife.holder is me, goal: {at: hall, effects: fed = yes}}
  hide: {means: danger > 0.5}
"""
MISLAID = "Ann believes knife is at the pantry (in truth at the cellar; assumed)"
UNWARY = "Ann believes danger is 0.2 (in truth 0.9; assumed)"


def decide(*edits):
    text = KITCHEN
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return Simulation(loads(text)).why("Ann", "06:00")


def matters(parts):
    return [[each["matter"] for each in part.get("mistakes", ())] for part in parts]


def test_each_mistake_is_said_once_under_what_read_it():
    lines = [line.strip() for line in repr(decide()).splitlines()]
    assert lines[lines.index("fear 0.5 × 0.2 = 0.1") + 1] == f"! {UNWARY}"
    assert lines[lines.index("1. fetch, at the pantry, day 1 06:05") + 1] == f"! {MISLAID}"
    assert sum(line.startswith("!") for line in lines) == 2
    assert f"✗! hide: needs danger > 0.5; danger is 0.2; {UNWARY}" in lines
    row = decide().chosen.to_json()
    assert matters(row["terms"]) == [[], ["danger"]]
    assert matters(row["plan"]["steps"]) == [["knife"], []]


def test_a_step_does_not_rest_on_a_belief_about_what_an_earlier_step_sets():
    decision = decide(
        ("danger = 0.9", "lit = yes"),
        ("effects: knife.holder = me", "effects: [knife.holder = me, lit = yes]"),
        ("means: knife.holder is me", "means: lit"),
    )
    assert matters(decision.chosen.to_json()["plan"]["steps"]) == [["knife"], []]


def test_a_step_reads_what_only_an_earlier_step_lets_it_reach():
    decision = decide(("means: knife.holder is me", "means: knife.holder is me and danger < 0.5"))
    assert matters(decision.chosen.to_json()["plan"]["steps"]) == [["knife"], ["danger"]]


def test_an_objective_that_stalls_on_a_wrong_belief_says_so():
    done = decide(("fed: , ", "fed: {assumed: yes}, ")).options[0]
    assert (
        done.blocked_by == "it is so already: fed; Ann believes fed is yes (in truth no; assumed)"
    )
    stuck = decide(("means: knife.holder is me", "means: danger > 0.5")).options[0]
    assert stuck.blocked_by.startswith("no plan") and stuck.blocked_by.endswith(UNWARY)


def test_a_player_is_shown_no_mark_and_no_truth():
    late = "means: knife.holder is nobody", "means: danger < 0.5 and hour >= 8"
    for decision in decide(), decide(late):
        assert "in truth 0.9" in repr(decision)
        known = str(as_known(decision).to_json())
        assert "truth" not in known and "mistakes" not in known
