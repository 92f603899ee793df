import json
import shutil
from pathlib import Path

import pytest

from agents.cli.progress import PROGRESS
from agents.steering.search import Search

HERE = Path(__file__).parent
COINS = """
facts: {lucky: no}
characters: {Ann: {}}
actions:
  toss: {base: 0.5, goal: {takes: 1 h, effects: lucky = chance(0.02)}}
  win: {means: lucky, base: 1, goal: {takes: 1 h, effects: lucky = no}}
stories:
  luck: {beats: [{action: win, from: day 2 06:00, by: day 2 09:00}]}
"""


@pytest.fixture
def steer(storyday, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "_count", "_remark":
        monkeypatch.setattr(PROGRESS, name, getattr(PROGRESS, name))
    shutil.copy(HERE / "assembly.yaml", tmp_path)
    Path("coins.yaml").write_text(COINS)
    return lambda *arguments: storyday("steer", *arguments, "--jobs", 1)


def test_sift_goes_as_far_as_the_dates_and_so_finds_what_was_steered_to(steer, storyday):
    assert steer("coins.yaml", "-o", "a.take.json").status == 0
    sifted = json.loads(storyday("sift", "a.take.json", "--format", "json").out)
    assert (len(sifted["stories"]), sifted["stalls"]) == (1, [])


def test_the_report_has_the_beats_the_nudges_and_how_to_read_it(steer, storyday):
    result = steer("assembly.yaml", "the match", "-o", "a.take.json")
    assert (result.status, result.err) == (0, "Wrote a.take.json.\n")
    assert {
        "Found a telling of “the match”.",
        "2. the proposal",
        "   3 May 1813 11:00  Tom proposes to Kitty.",
        "   3 May 1813 10:00  Kitty chooses “walk”, though “read” appeals more (0.6 against 0.7).",
        "   3 May 1813 11:00  Kitty says yes to Tom’s “propose”, though “read” appeals more "
        "(0.62 against 0.7).",
        "Read it:  storyday run a.take.json --format synopsis",
    } <= set(result.out.splitlines())
    assert "Tom proposes to Kitty." in storyday("run", "a.take.json", "--days", 1).out
    assert PROGRESS.text(1).endswith("days lived; 2 of 2 beats")


def test_without_an_output_nothing_is_written(steer):
    result = steer("assembly.yaml", "the match", "--format", "json")
    found = json.loads(result.out)
    assert (found["reached"], found["written"]) == (True, None)
    assert [(n["t"], n["score"], n["best"]) for n in found["nudges"]] == [
        (0, 0.6, 0.7),
        (3600, 0.62, 0.7),
    ]
    assert "Nothing was written" in result.err
    assert not list(Path().glob("*.json"))


def test_a_failure_is_written_only_when_asked_for(steer):
    arguments = "assembly.yaml", "the sulk", "--effort", 5, "-o", "a.take.json"
    result = steer(*arguments)
    assert (result.status, Path("a.take.json").exists()) == (1, False)
    assert "No telling of “the sulk” was found." in result.out
    assert "Beat 2, “the sulk”, was not reached." in result.out
    assert "--partial" in result.err
    assert steer(*arguments, "--partial").status == 1
    assert json.loads(Path("a.take.json").read_text())["nudges"][0]["action"] == "walk"


def test_no_slack_allows_no_nudge(steer):
    assert steer("assembly.yaml", "the match", "--slack", 0).status == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["the match", "-o", "old.take.json"], "add --force"),
        (["the match", "-o", "novel.txt"], "ends in .take.json"),
        (["the match", "-o", "assembly.yaml", "--force"], "ends in .take.json"),
        (["the match", "-o", "nowhere/a.take.json"], "cannot write"),
        (["the match", "-o", "folder.json", "--force"], "not an ordinary file"),
        (["the match", "--partial"], "goes with `--output"),
        (["the mach"], "`the match` and `the sulk`"),
        ([], "`the match` and `the sulk`"),
        (["the match", "--slack", "-1"], "slack"),
        (["the match", "--keep-until", "4 May 10:00"], "nothing to steer"),
    ],
)
def test_a_wrong_call_is_refused_before_the_search(steer, monkeypatch, arguments, words):
    monkeypatch.setattr(Search, "run", lambda _: pytest.fail("it searched"))
    Path("old.take.json").write_text("{}")
    Path("folder.json").mkdir()
    result = steer("assembly.yaml", *arguments)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_the_only_story_need_not_be_named_and_force_replaces(steer):
    Path("a.take.json").write_text("{}")
    assert (
        steer("coins.yaml", "-o", "a.take.json", "--force", "--set", "toss.base = 0.4").status == 0
    )
    assert json.loads(Path("a.take.json").read_text())["setup"] == ["toss.base = 0.4"]


def test_a_seed_varies_the_search_and_not_what_is_kept(steer):
    kept = {"at": "day 1 09:00", "seed": 5}
    late = {"at": "day 1 20:00", "effect": "Ann must toss"}
    take = {"format": 1, "world": "coins.yaml", "seed": 3, "interventions": [kept, late]}
    Path("old.take.json").write_text(json.dumps(take))
    found = []
    for seed in 1, 2:
        name = f"{seed}.take.json"
        assert (
            steer("old.take.json", "--keep-until", "12:00", "--seed", seed, "-o", name).status == 0
        )
        found.append(new := json.loads(Path(name).read_text()))
        assert (new["seed"], new["interventions"][0]) == (3, kept)
        assert late not in new["interventions"]
    assert found[0] != found[1]
    assert steer("old.take.json", "-o", "all.take.json").status == 0
    assert json.loads(Path("all.take.json").read_text())["interventions"][:2] == [kept, late]


def test_a_takes_nudges_are_kept(steer):
    shutil.copy(HERE / "format-2.take.json", "a.take.json")
    assert (
        steer("a.take.json", "the match", "--keep-until", "10:30", "-o", "b.take.json").status == 0
    )
    assert Path("b.take.json").read_text() == Path("a.take.json").read_text()


def test_ctrl_c_reports_the_best_so_far(steer, monkeypatch):
    def count(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(PROGRESS, "count", count)
    result = steer("assembly.yaml", "the sulk", "-o", "a.take.json", "--partial")
    assert (result.status, Path("a.take.json").exists()) == (130, True)
    assert "before it was interrupted" in result.out
