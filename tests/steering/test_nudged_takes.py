import json
import shutil
from pathlib import Path

import pytest

from agents import Simulation, load, loads, steer
from agents.clock import HOUR
from agents.diagnostics import UsageError
from agents.scheduling.interventions import Intervention
from agents.takes import load_either, load_take

#: Writers keep their takes. This one must open for ever, so it is never to be edited.
FORMAT_2 = Path(__file__).with_name("format-2.take.json")
WORLD = FORMAT_2.with_name("assembly.yaml")
TAKE = Path("a.take.json")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(WORLD, tmp_path)
    shutil.copy(FORMAT_2, TAKE)


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))


def lived():
    world, take = load_either(TAKE)
    run, stale = take.start(world)
    run.run_until(2 * HOUR)
    return run, stale + take.unheeded(run)


def test_a_format_2_take_still_opens():
    run, warnings = lived()
    starts = [(e.t, e.action) for e in run.events if e.who == "Kitty" and e.event == "start"]
    assert (starts, warnings) == ([(0, "walk"), (HOUR, "propose")], [])


def test_what_is_found_is_saved_as_format_2():
    found = steer(load("assembly.yaml"), "the match")
    found.save("b.take.json")
    assert Path("b.take.json").read_text() == FORMAT_2.read_text()
    with pytest.raises(UsageError, match="already exists"):
        found.save("b.take.json")
    found.save("b.take.json", overwrite=True)


def test_what_is_found_can_be_lived():
    found = steer(load("assembly.yaml"), "the match", days=0.5)
    simulation = found.simulation()
    assert simulation.state.now == 12 * HOUR
    assert [simulation.events[beat.event].action for beat in found.beats] == ["walk", "propose"]


def test_what_no_take_can_hold_is_refused():
    with pytest.raises(UsageError, match="this world has none"):
        steer(loads(WORLD.read_text()), "the match").save("b.take.json")
    order = Intervention(0, "Tom must pace", who="Tom")
    with pytest.raises(UsageError, match="cannot hold"):
        steer(load("assembly.yaml"), "the sulk", interventions=[order], effort=0).take()


def test_every_key_of_a_nudge_is_written_back():
    edit(TAKE, '"slack": 0.5', '"earlier": 2, "channel": "mind", "slack": 1e-3')
    load_take(TAKE).save(Path("b.take.json"))
    assert json.loads(Path("b.take.json").read_text()) == json.loads(TAKE.read_text())


@pytest.mark.parametrize(
    ("path", "old", "new", "reason"),
    [
        ("assembly.yaml", "base: 0.6\n", "base: 0.6\n    means: hour > 12\n", "not possible"),
        ("assembly.yaml", "base: 0.6\n", "base: 0.6\n    rank: -1\n", "outranked"),
        ("assembly.yaml", "base: 0.6\n", "base: 0.34\n", "more than its slack, 0.5"),
        ("assembly.yaml", "base: 0.62", "base: 0.3", "more than its slack, 0.5"),
        ("assembly.yaml", "base: 0.62", "means: hour > 12", "not possible"),
        ("assembly.yaml", "base: 0.9", "base: 0.1", "no such decision"),
        (TAKE, "11:00", "11:07", "no such decision"),
        (TAKE, '"walk"', '"stroll"', "stroll"),
        (TAKE, '"who": "Kitty"', '"who": "Lydia"', "Lydia"),
        (TAKE, '"slack"', '"channel": "wings", "slack"', "wings"),
    ],
)
def test_a_nudge_that_no_longer_fits_is_left_out(path, old, new, reason):
    edit(path, old, new)
    (warning,) = lived()[1]
    assert "no longer applies" in warning.message
    assert reason in warning.message
    assert warning.position.line in (8, 14)


@pytest.mark.parametrize(
    "arguments",
    [
        ["run"],
        ["run", "--output", "story.md"],
        ["why", "Tom", "--at", "12:00"],
        ["why", "Kitty", "--not", "sulk"],
        ["state", "--at", "11:00"],
        ["whereabouts"],
        ["sift"],
        ["check", "--days", "1"],
        ["sweep", "--jobs", "1"],
        ["tune", "--want", "the sulk", "--runs", "20", "--jobs", "1"],
        ["diff", "assembly.yaml", "--jobs", "1"],
        ["steer", "the sulk", "--effort", "0", "--jobs", "1"],
    ],
    ids=" ".join,
)
def test_every_command_says_which_nudge_no_longer_fits(storyday, arguments):
    name, *rest = arguments
    assert "no longer applies" not in storyday(name, TAKE, *rest).err
    Path("story.md").unlink(missing_ok=True)
    edit("assembly.yaml", "base: 0.62", "base: 0.3")
    said = storyday(name, TAKE, *rest).err
    assert said.count("no longer applies") == 1
    assert "a.take.json:14:5: warning: “nudge: Kitty accepts propose (Kitty) at 3 May" in said


def test_a_nudge_is_not_judged_before_its_time(storyday):
    edit("assembly.yaml", "base: 0.62", "base: 0.3")
    assert storyday("run", TAKE, "--to", "11:00").err == ""


def test_a_command_says_which_answer_no_longer_fits(storyday):
    answer = {"at": "3 May 10:00", "who": "Kitty", "action": "pace"}
    TAKE.write_text(json.dumps({"format": 1, "world": "assembly.yaml", "answers": [answer]}))
    assert "that was not on offer then" in storyday("run", TAKE).err


@pytest.mark.parametrize("players", [(), ("Tom",)])
@pytest.mark.parametrize("until", [0, 60, HOUR, HOUR + 1])
def test_a_save_keeps_the_nudges_to_come(players, until):
    world, take = load_either(TAKE)
    simulation = Simulation._of(take.start(world)[0], (), None)
    simulation.run(until=until)
    simulation.players = players
    simulation.run(seconds=bool(players))
    restored = Simulation.restore(world, simulation.save())
    first = len(simulation.events)
    for each in simulation, restored:
        each.players = ()
        each.run(until=3 * HOUR)
    assert [e.to_json() for e in restored.events] == [
        e.to_json() for e in simulation.events[first:]
    ]
    assert any(e.action == "propose" and e.event == "finish" for e in restored.events)


def test_a_nudge_that_is_no_longer_needed_is_no_loss():
    edit("assembly.yaml", "base: 0.6\n", "base: 0.8\n")
    assert lived()[1] == []


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        (',\n      "slack": 0.5', "", "8:5", "a nudge has `at`, `who`, `action` and `slack`"),
        ("0.5", "-1", "12:16", "a slack is a number"),
        ("0.5", "NaN", "12:16", "a slack is a number"),
        ("0.5", '"much"', "12:16", "a slack is a number"),
        ("0.5", "[]", "12:16", "a number"),
        ('"slack"', '"slak": 1, "slack"', "12:7", "slak"),
        ("true", '"maybe"', "21:17", "yes"),
        ("3 May 1813 10:00", "soon", "9:", "soon"),
    ],
)
def test_a_malformed_nudge_is_located(storyday, old, new, place, words):
    edit(TAKE, old, new)
    result = storyday("run", TAKE)
    assert result.status == 1
    assert f"a.take.json:{place}" in result.err
    assert words in result.err
