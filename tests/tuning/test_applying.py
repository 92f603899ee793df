import json
from pathlib import Path

import pytest

from agents import UsageError, load, tune
from agents.loading.shipped import shipped_kits
from agents.tools.tuning.numerals import tunable
from tests.tuning.worlds import SONG, VAULT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="w.yaml", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


@pytest.fixture
def command(storyday):
    return lambda *arguments: storyday("tune", "w.yaml", "--jobs", 1, *arguments)


def test_it_prints_a_diff_and_writes_nothing(command):
    path, done = saved(SONG), command("--want", "sang")
    assert (done.status, path.read_text()) == (0, SONG)
    assert "\n-  sit: {base: 0.8, goal: {takes: 6 h}}\n+  sit: {base: 0.45, goal" in done.out


def test_its_json(command):
    saved(SONG)
    found = json.loads(command("--want", "sang", "--format", "json").out)
    (change,) = found["changes"]
    assert (found["reached"], found["before"], found["after"]) == (True, 0, 1)
    assert [change[key] for key in ("name", "file", "line", "from", "to")] == [
        *("sit.base", "w.yaml", 6, 0.8, 0.45)
    ]


def test_finding_nothing_exits_1_and_says_why(command):
    path = saved(VAULT)
    done = command("--want", "opened and hour > 7", "--only", "unlock", "--runs", 50, "--apply")
    assert (done.status, path.read_text()) == (1, VAULT)
    assert "never holds" in done.out
    assert "Ann prefers “sit”" in done.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_apply_changes_no_other_byte(encoding, ending):
    head = "# Zoë’s 0.8, 10.85\xa0\xad\t \n"
    text = (head + SONG.replace("0.8,", "@,").rstrip()).replace("\n", ending)
    path = saved(text.replace("@", "0.8"), encoding=encoding)
    tune(load(path), want="sang", only="sit").apply()
    assert path.read_bytes() == text.replace("@", "0.45").encode(encoding)


@pytest.mark.parametrize(
    "base",
    [
        '"@"',
        "&b0.8 @".replace("b0.8", "b08"),
        ">-  # was 0.8\n      @",
        "if hour < 0.8 - 1 then hour\n      else @",
        "(@)  # 0.8",
    ],
)
def test_a_numeral_is_found_however_it_is_written(base):
    text = SONG.replace(
        "{base: 0.8, goal: {takes: 6 h}}", f"\n    base: {base}\n    goal: {{takes: 6 h}}"
    )
    path = saved(text.replace("@", "0.8"))
    tune(load(path), want="sang", only="sit").apply()
    assert path.read_text() == text.replace("@", "0.45")


def test_an_alias_moves_with_its_anchor():
    text = SONG.replace("base: 0.8", "base: &dull 0.8").replace(
        "  sing:", "  yawn: {base: *dull}\n  sing:"
    )
    found = tune(load(path := saved(text)), want="sang", most=1)
    assert [(change.name, change.also) for change in found.changes] == [
        ("sit.base", ("yawn.base",))
    ]
    found.apply()
    assert path.read_text() == text.replace("0.8", "0.45")


def test_only_numerals_that_stand_for_parameters_alone_are_changed():
    text = """
    motives: {joy: {drift: 0.5}, woe: 1/4}
    characters: [Ann]
    actions:
      sit: {base: &long 20, goal: {takes: *long}}
      hum: {motives: {joy: {curve: quadratic}, woe: -joy}}
      run: {base: "min(2, joy) / 3 - travel / 1 h + 30 min"}
    """
    assert [each.name for each in tunable(load(saved(text)), [], [], [])] == ["joy.drift"]


def test_included_files_are_edited_and_kits_are_not(tmp_path, monkeypatch):
    from agents.loading import shipped

    kit = saved("actions: {doze: {base: 0.7}}", "kit.yaml").resolve()
    monkeypatch.setattr(shipped, "shipped_kits", lambda: shipped_kits() | {"dozing": kit})
    part, main = saved(SONG, "song.yaml"), saved("include: [dozing, song.yaml]\n")
    found = tune(load(main), want="sang")
    found.apply()
    assert [Path(change.file).name for change in found.changes] == ["song.yaml"]
    assert part.read_text() == SONG.replace("joy: 1", "joy: 1.7")


def test_a_file_that_has_changed_is_refused_and_none_is_written():
    part, main = saved(SONG, "song.yaml"), saved("include: song.yaml\n")
    found = tune(load(main), want="sang")
    main.write_text("include: song.yaml\ntitle: Later\n")
    with pytest.raises(UsageError, match="has changed meanwhile"):
        found.apply()
    assert (part.read_text(), len([*Path().iterdir()])) == (SONG, 2)


def test_a_shipped_world_is_not_edited(storyday):
    done = storyday("tune", "dark-tower", "--want", "crown found", "--apply")
    assert (done.status, "is not edited" in done.err) == (2, True)
