import json

import pytest

from agents import WorldError, load_tests, run_test
from tests.helpers import lived
from tests.planning.armoury import ARMOURY, wanting


def row(text, at="day 1 06:00", **keywords):
    [found] = lived(text, "day 1 09:00", **keywords).why("Ann", at).to_json()["options"]
    return found


@pytest.fixture
def why(storyday, tmp_path):
    def ask(*flags, text=ARMOURY, at="06:00"):
        (path := tmp_path / "armoury.yaml").write_text(text, encoding="utf-8")
        return storyday("why", path, "Ann", "--at", at, *flags).out

    return ask


def test_a_row_has_its_plan():
    plan = row(ARMOURY)["plan"]
    assert (plan["cost"], plan["kept"]) == (52, False)
    assert [(s["action"], s["roles"], s["place"], s["t"] / 60) for s in plan["steps"]] == [
        ("pick up", {"item": "key"}, "shed", 20),
        ("unlock", {}, "vault", 46),
        ("pick up", {"item": "sword"}, "vault", 51),
    ]
    later = row(ARMOURY, "day 1 06:21")["plan"]
    assert (later["cost"], later["kept"]) == (31, True)
    assert row(ARMOURY, "day 1 07:00")["blockers"][0]["kind"] == "achieved"


def test_waiting_says_for_what_and_until_when():
    text = ARMOURY.replace("[hall, vault, shed]", "{hall: , vault: , shed: {open: 08:00..09:00}}")
    [blocker] = row(text)["blockers"]
    assert (blocker["kind"], blocker["clause"]) == ("waiting", "08:00..09:00")
    assert blocker["saw"] == {"for": "pick up (key)", "until": "day 1 07:40"}


@pytest.mark.parametrize(
    ("goal", "clause", "words"),
    [
        ("[fed, rich]", "rich", "brings about rich; trade needs licensed (licensed is no)"),
        ("[fed, not full]", "fed and not full", "makes all of this so at once"),
        ("fed, within: 10 min", "fed", "Ann can do within 10 min brings about fed"),
    ],
)
def test_no_plan_says_what_nothing_brings_about(goal, clause, words):
    steps = {
        "eat": "goal: {effects: [fed = yes, full = yes]}",
        "trade": "means: licensed, goal: {effects: rich = yes}",
    }
    text = wanting(goal, steps, "facts: {fed: no, full: no, rich: no, licensed: no}")
    [blocker] = row(text)["blockers"]
    assert (blocker["kind"], blocker["clause"]) == ("no plan", clause)
    assert words in blocker["message"]


def test_why_not_a_step_finds_the_scruple(why):
    answer = json.loads(why("--not", "force the lock", "--format", "json"))["not"]
    # 10 + 30 + 300 × honesty + 1 < 52 needs honesty below 11/300.
    [change] = [each for each in answer["changes"] if each["wins"]]
    assert "honesty" in change["name"]
    assert "below 0.037" in change["message"]


def test_why_not_a_step_of_a_plan_that_lost(why):
    said = why("--not", "unlock", text=ARMOURY + "  loaf: {base: 0.7}")
    assert "unlock is a step of the plan for arm myself" in said
    assert "0.2 behind" in said


def test_why_not_an_objective_reaches_the_means_of_its_steps(why):
    steps = {"trade": "means: coins >= 3, goal: {effects: rich = yes}"}
    said = why("--not", "succeed", text=wanting("rich", steps, "facts: {rich: no, coins: 0}"))
    assert "coins" in said.partition("It would have won")[2]


def test_causes_go_back_through_the_steps(why):
    tree = why("--causes", at="06:51").partition("Ann: arm myself, and next pick up (sword)")[2]
    assert [line.partition("Ann: ")[2] for line in tree.splitlines() if "Ann: " in line] == [
        "unlock, to arm myself",
        "pick up (key), to arm myself",
    ]


def test_a_story_test_expects_a_plan(tmp_path):
    (tmp_path / "armoury.yaml").write_text(ARMOURY, encoding="utf-8")

    def result(plans):
        path = tmp_path / "armoury.test.yaml"
        path.write_text(f"world: armoury.yaml\ntests:\n  it:\n    plans: {plans}", encoding="utf-8")
        return run_test(*load_tests(path))

    assert result("[pick up (key), unlock, pick up]").passed
    assert "but plans pick up (key), unlock, pick up (sword)" in str(result("[pick up (key)]"))
    assert not result("nothing").passed
    with pytest.raises(WorldError, match="never a step"):
        result("arm myself")


def test_show_has_what_plans_go_by(storyday):
    shown = {
        each["action"]: each
        for each in json.loads(storyday("show", "heist", "--format", "json").out)["actions"]
    }
    assert shown["get away with it"]["goal"][:2] == ["achieve thief is me", "within 4 h"]
    assert "effort 5 min + 3 h * honesty" in shown["swindle"]["goal"]


def test_nobody_sees_another_change_plans(storyday):
    def seen_by(who):
        return storyday("run", "heist", "--who", who, "--format", "markdown").out

    assert "Brack changes plans" in seen_by("Brack")
    assert "Brack" in seen_by("Pym")
    assert "Brack changes plans" not in seen_by("Pym")


def test_state_has_what_is_left_of_a_plan(storyday):
    said = storyday("state", "heist", "--at", "20:13").out
    assert "get away with it: prise the case open, take the sapphire, row away" in said
