from agents import check
from tests.helpers import world
from tests.planning.armoury import ARMOURY, wanting


def warnings(text, days=0):
    return {p.code: p.message for p in check(world(text), days) if p.code != "mostly-idle"}


def test_a_step_is_never_outscored_nor_a_rival():
    assert warnings(ARMOURY) == {}
    both = ARMOURY.replace("unlock:\n    step: only", "unlock:\n    base: -1")
    assert warnings(both + "  loaf: {base: -0.5}") == {}


def test_an_action_that_no_plan_can_use_is_still_outscored():
    found = warnings(ARMOURY + "  loaf: {base: 0.1}\n  mope: {base: 0}")
    assert found["always-outscored"].startswith("`mope` can never win")


def test_an_objective_is_proved_impossible():
    found = warnings(
        wanting(
            "[fed, coins > 5]",
            {"earn": "goal: {effects: [fed = yes, coins = 5]}"},
            "facts: {fed: no, coins: 0}",
        )
    )
    assert found == {
        "unachievable": "`succeed` can never be achieved: "
        "nothing that can happen makes `coins > 5` so"
    }


def test_a_step_that_serves_no_objective():
    steps = {"earn": "goal: {effects: rich = yes}", "hum": "goal: {takes: 1}"}
    [(code, message)] = warnings(wanting("rich", steps, "facts: {rich: no}")).items()
    assert (code, message.split()[0]) == ("unused-step", "`hum`")


def test_an_objective_that_is_planned_again_and_again():
    leaky = "stats: {water: {range: 0..5, drift: -9}}"
    found = warnings(wanting("water >= 2", {"pour": "goal: {effects: water += 1}"}, leaky), 0.1)
    assert "and never achieved; the last plan was Ann’s" in found["never-achieved"]
