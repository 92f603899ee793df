import json
import shutil
from pathlib import Path

import pytest

from agents import load
from agents.diagnostics import UsageError
from agents.loading.shipped import shipped_worlds
from agents.takes import Change, Take, load_take

#: Writers keep their takes. This one must open for ever, so it is never to be edited.
FORMAT_1 = Path(__file__).parent / "tui" / "format-1.take.json"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FORMAT_1.with_name("inn.yaml"), tmp_path)
    shutil.copy(FORMAT_1, "a.take.json")
    return tmp_path


def test_a_format_1_take_still_opens():
    take = load_take(FORMAT_1)
    run, stale = take.start(load(take.world))
    run.run_until(3700)
    starts = [(e.t, e.action) for e in run.events if e.who == "Ann" and e.event == "start"]
    assert (starts, stale) == ([(0, "eat"), (3600, "dance")], [])
    assert (run.seed, run.state.seed) == (4, 5)


def test_saving_writes_format_1(folder):
    load_take(Path("a.take.json")).save(Path("b.take.json"))
    assert Path("b.take.json").read_text(encoding="utf-8") == FORMAT_1.read_text(encoding="utf-8")


def test_a_take_finds_its_world_from_its_own_folder(folder):
    (folder / "takes").mkdir()
    Take(Path("inn.yaml")).save(path := Path("takes/b.take.json"))
    assert json.loads(path.read_text())["world"] == "../inn.yaml"
    assert load_take(path).world.samefile("inn.yaml")


def test_a_shipped_world_is_kept_by_name(folder):
    take = Take(shipped_worlds()["dark-tower"], 2, (Change("day 2 10:00", "Snik.hunger = 1"),))
    take.save(path := Path("b.take.json"))
    assert json.loads(path.read_text())["world"] == "dark-tower"
    assert load_take(path) == take


@pytest.mark.parametrize("name", ["inn.yaml", "link.take.json", "world.json"])
def test_a_take_is_never_saved_over_a_world(folder, name):
    Path("link.take.json").symlink_to("inn.yaml")
    Path("world.json").write_text('{"characters": {"Ann": {}}, "actions": {"nap": {}}}')
    before = Path(name).read_bytes()
    with pytest.raises(UsageError):
        Take(Path("inn.yaml")).save(Path(name), overwrite=True)
    assert Path(name).read_bytes() == before


def test_commands_accept_a_take(folder, storyday):
    assert "06:00  Ann eats." in storyday("run", "a.take.json").out
    assert "forced by the author" in storyday("why", "a.take.json", "Ann", "--at", "07:00").out
    assert "06:00  Ann reads." in storyday("run", "a.take.json", "--set", "Ann.hunger = 0").out
    state = storyday("state", "a.take.json", "--at", "07:10", "--format", "json")
    assert json.loads(state.out)["characters"]["Ann"]["doing"] == "dance"


def test_changes_that_no_longer_apply_are_named_and_the_rest_are_made(folder, storyday):
    world = Path("inn.yaml")
    world.write_text(world.read_text("utf-8").replace("dance", "caper"), "utf-8")
    result = storyday("run", "a.take.json")
    assert result.status == 0
    assert (
        "a.take.json:11:17: warning: “Ann must dance at day 1 07:00” no longer applies"
        in result.err
    )
    assert "06:00  Ann eats." in result.out


def test_a_change_keeps_its_time_of_day_when_the_start_moves(folder):
    world = Path("inn.yaml")
    text, take = world.read_text("utf-8"), load_take(Path("a.take.json"))
    world.write_text(f"start: 05:00\n{text}", "utf-8")
    assert [each.t for each in take.start(load(world))[0].interventions] == [7200, 7230]
    world.write_text(f"start: 09:00\n{text}", "utf-8")
    assert len(take.start(load(world))[1]) == 2


GOOD = '{"format": 1, "world": "inn.yaml",\n'


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ("", "1:1", "not JSON"),
        (GOOD + '"seed": }', "2:9", "not JSON"),
        ("[]", "1:1", "a JSON object"),
        ("[" * 100_000, "1:1", "nested too deeply"),
        ('{"format": 3, "new": 1}', "1:12", "Upgrade storyday"),
        ('{"format": 1}', "1:1", "needs `world`"),
        ('{"format": 1, "world": "gone.yaml"}', "1:24", "is not there"),
        (GOOD + '"sede": 1}', "2:1", "Did you mean `seed`?"),
        (GOOD + '"seed": 1.5}', "2:9", "whole number"),
        (GOOD + '"seed": 1, "seed": 2}', "2:12", "given twice"),
        (GOOD + '"setup": [3]}', "2:11", "an effect in quotes"),
        (GOOD + '"interventions": [{"at": "07:00"}]}', "2:19", "either `effect` or `seed`"),
        (GOOD + '"interventions": [{"at": "25:00", "seed": 1}]}', "2:26", "no such time"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_take_gets_a_located_error(folder, storyday, text, where, words):
    Path("bad.take.json").write_text(text)
    result = storyday("run", "bad.take.json")
    assert result.status == 1
    assert f"bad.take.json:{where}: error:" in result.err
    assert words in result.err
