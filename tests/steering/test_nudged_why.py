"""What is said of a steered take. In assembly.yaml Kitty is nudged to walk, and then to accept."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

from agents import Simulation, load, loads
from agents.clock import HOUR
from agents.deciding.nudging import Nudge
from agents.explaining.why_not import beaten_by
from agents.history.run import Run
from agents.scheduling.players import Cue, Script
from agents.telling.table import headline, verdict

TAKE = Path(__file__).with_name("format-2.take.json")
WORLD = TAKE.with_name("assembly.yaml")


def nudged(text, nudge, t=0, seed=0):
    script = Script({Cue(t, "Kitty", 0, "body"): nudge})
    simulation = Simulation._of(Run(loads(text), seed, script=script), (), None)
    simulation.run(until=3 * HOUR)
    return simulation


def test_why_says_what_a_nudge_passed_over(storyday):
    lines = storyday("why", TAKE, "Kitty", "--at", "10:00").out.splitlines()
    assert lines[:2] == [
        "3 May 1813 10:00  Kitty, nudged, chose: walk.",
        "The nudge passed over read, which was ahead by 0.1 (0.6 against 0.7).",
    ]
    assert {"▸ 0.6  walk  [nudged]", "  0.7  read  [passed over]"} <= set(lines)


def test_a_nudged_answer_is_under_the_askers_table(storyday):
    arguments = "why", TAKE, "Tom", "--at", "11:00"
    assert "Kitty, nudged, accepted Tom’s invitation" in storyday(*arguments).out
    table = json.loads(storyday(*arguments, "--format", "json").out)
    (answer,) = table["answers"]
    assert "nudged" not in table
    assert (answer["nudged"], answer["margin"]) == (True, pytest.approx(-0.08))
    assert answer["passed_over"] == {"action": "read", "roles": {}, "score": 0.7}
    assert [row["odds"] for row in answer["options"] if row["chosen"]] == [1]


def test_a_nudged_no_passes_over_the_invitation():
    text = WORLD.read_text().replace("base: 0.62", "base: 0.8")
    simulation = nudged(text, Nudge("propose", {"lady": "Kitty"}, 0.5, False), HOUR)
    (answer, *_) = (*(last := simulation.why("Kitty", "11:00")).earlier, last)
    assert headline(answer) == "Kitty, nudged, refused Tom’s invitation: propose"
    assert answer.passed_over is answer.invitation_row
    assert "ahead by 0.1 (0.7 against 0.8)" in verdict(answer)


def test_a_nudge_may_overrule_luck():
    text = """
    choice: {pick: weighted}
    characters: {Kitty: {}}
    actions: {read: {base: 0.7}, walk: {base: 0.6}}
    """
    seed = next(
        n for n in range(50) if Simulation(loads(text), n).run(seconds=1)[0].action == "walk"
    )
    decision = nudged(text, Nudge("read", {}, 0.5), seed=seed).why("Kitty", 0)
    assert (
        verdict(decision) == "The nudge passed over walk, which luck had picked (0.7 against 0.6)."
    )


def test_a_nudge_that_changed_nothing_is_not_spoken_of():
    decision = nudged(WORLD.read_text(), Nudge("read", {}, 0.5)).why("Kitty", 0)
    assert (decision.nudged, verdict(decision)) == (False, "It beat walk by 0.1.")


def test_what_it_would_take_allows_for_the_nudge(storyday):
    said = storyday("why", TAKE, "Kitty", "--at", "10:00", "--not", "read", "--causes").out
    assert "It scored 0.7, but a nudge gave it to walk, at 0.6." in said
    assert "with the base of read above 1.2;" in said  # half of which is 0.6
    assert "with the base of walk below 0.35;" in said
    assert "Kitty, nudged: walk" in said


def test_what_was_passed_over_did_not_lose_on_its_score():
    decision = nudged(WORLD.read_text(), Nudge("walk", {}, 0.5)).why("Kitty", 0)
    assert beaten_by(decision, decision.passed_over) == "“walk”, by a nudge, at 0.6 to 0.7"


def test_diff_puts_the_difference_down_to_the_nudge(storyday):
    assert "Kitty, nudged, chose: walk." in storyday("diff", WORLD, TAKE, "--jobs", 1).out


@pytest.mark.parametrize(
    ("format", "who"),
    [("chapter", "Kitty"), *product(["diary", "markdown", "html", "fountain"], [None, "Kitty"])],
)
def test_a_change_of_luck_leaves_no_mark_on_the_prose(tmp_path, format, who):
    texts = []
    for is_reseeded in False, True:
        simulation = Simulation(load(WORLD))
        for minutes in 0, 30, 30, 200:
            simulation.run(seconds=60 * minutes)
            if is_reseeded:
                simulation.reseed(7)
        simulation.run(0.1)
        simulation.export(path := tmp_path / f"{is_reseeded}.out", format, who=who)
        texts.append(re.sub(r"line-\d+", "an event’s id", path.read_text()))
    assert texts[0] == texts[1]
    assert sum(event.plain_text == "What if: the seed is 7." for event in simulation.events) == 4
