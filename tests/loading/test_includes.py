"""Worlds of several files, and kits."""

import json
import os
import pickle

import pytest

from agents import WorldError, from_dict, load, loads, steps
from agents.language.tree import Tagged
from agents.loading import includes, shipped
from agents.tools.check import check
from tests.loading.worlds import story, wording

KIT = """\
motives:
  hunger: {start: 0.5, range: 0..1, drift: 0.1}
actions:
  eat:
    hours: 07:00..09:00
    motives: {hunger: {weight: 2, curve: quadratic}}
    goal: {takes: 20 min, effects: [hunger = 0], text: $name eats.}
  wash: {base: 0.1}
  greet:
    roles: {friend: people}
    means: any(other in people where other is friend)
    goal: {text: $name greets $friend.}
events:
  bell: {at: 12:00}
stories:
  meal: {beats: eat}
"""
OWN = "include: plain days\ncharacters: [Ann, Bo]\n"


@pytest.fixture(autouse=True)
def kit(tmp_path, monkeypatch):
    (tmp_path / "shipped/kits").mkdir(parents=True)
    (tmp_path / "shipped/kits/plain-days.yaml").write_text(KIT)
    monkeypatch.setattr(shipped, "_folder", lambda: tmp_path / "shipped")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "story").mkdir()
    monkeypatch.chdir(tmp_path / "story")
    return tmp_path / "story"


@pytest.fixture
def opened(folder):
    def opened(world, **others):
        for name, text in {"world": world, **others}.items():
            path = folder / f"{name.replace('__', '/')}.yaml"
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return load("world.yaml")

    return opened


def refusal(read, *args, **kwargs):
    with pytest.raises(WorldError) as error:
        read(*args, **kwargs)
    (problem,) = error.value.problems
    return problem


def test_the_story_is_that_of_one_file():
    whole = story(loads(KIT + "characters: [Ann, Bo]"))
    assert story(loads(OWN)) == whole
    assert story(from_dict({"include": ["Plain_Days"], "characters": ["Ann", "Bo"]})) == whole


def test_one_key_is_overridden_and_the_rest_kept():
    world = loads(f"""{OWN}\
motives: {{hunger: 0.8}}
actions:
  nap:
  Eat: {{hours: 06:00..07:00, motives: {{hunger: 3}}, goal: {{effects: hunger -= 0.1}}}}
""")
    assert list(world.actions) == ["eat", "wash", "greet", "nap"]
    state = steps.initialise(world)
    eat = steps.preselect(state, "Ann")[0]
    assert steps.motive(state, eat) == pytest.approx(3 * 0.8**2)
    assert [effect.span.text for effect in eat.triplet.goal.effects.effects] == ["hunger -= 0.1"]
    assert (eat.triplet.goal.takes.value, world.personal[0].high) == (20, 1)


def test_an_empty_list_takes_away_names_as_it_does_items():
    eat = loads(OWN + "actions: {eat: {hours: [], motives: []}}").actions["eat"]
    assert not eat.hours and not eat.motives.terms


def test_an_if_is_replaced_whole(opened):
    base = "stats: [a]\nactions: {go: {goal: {effects: {if: yes, then: a = 1, else: a = 2}}}}"
    own = "actions: {go: {goal: {effects: {if: no, then: a = 3}}}}"
    state = steps.initialise(opened(f"include: base.yaml\ncharacters: Ann\n{own}", base=base))
    steps.inact(state, steps.preselect(state, "Ann")[0])
    assert state.value("Ann.a") == 0


def test_leaving_out():
    world = loads(OWN + "actions: {wash: no}\nevents: {bell: No}\nstories: {meal: false}")
    assert (list(world.actions), world.events, world.stories) == (["eat", "greet"], {}, {})
    assert "Did you mean `wash`?" in wording(refusal(loads, OWN + "actions: {wahs: no}"))
    assert "left out at <text>:3:11" in refusal(loads, OWN + "actions: {eat: no}").hint


def test_files_come_first_in_order_and_count_once(opened):
    world = opened(
        "include: [cast.yaml, acts/two.yaml, ./cast.yaml]\ncharacters: [Cy, Ann]",
        cast="include: plain days\ncharacters: {Ann: {pronouns: she}}\nactions: {wash: {rank: 1}}",
        acts__two="include: [plain days, ../cast.yaml, guest.yaml]\nactions: {wash: {rank: 2}}",
        acts__guest="characters: [Bo]",
    )
    assert list(world.characters) == ["Ann", "Bo", "Cy"]
    assert (world.characters["Ann"].pronouns[0], world.actions["wash"].rank) == ("she", 2)
    names = [os.path.basename(source.name) for source in world.sources]  # noqa: PTH119
    assert names == ["world.yaml", "plain-days.yaml", "cast.yaml", "guest.yaml", "two.yaml"]
    assert world.title == "world"
    assert len(pickle.loads(pickle.dumps(world)).sources) == 5


BOTH = "include: [a.yaml, b.yaml]\ncharacters: [Ann]\n"


@pytest.mark.parametrize("b", ["{nap: {base: 2}}", "{nap: no}"])
def test_a_clash_shows_both_unless_it_is_settled(opened, b):
    files = {"a": "actions:\n  nap: {base: 1}", "b": f"actions: {b}"}
    shown = str(refusal(opened, BOTH, **files))
    assert all(part in shown for part in ("a.yaml:2:", "b.yaml:1:", "{base: 1}", b))
    assert opened(BOTH + "actions: {nap: {base: 3}}").actions["nap"].motives.base.value == 3


def test_the_same_value_is_no_clash(opened):
    a, b = "actions: {nap: {tags: [slow], base: 1}}", "actions: {nap: {tags: slow, rank: 2}}"
    assert opened(BOTH, a=a, b=b).actions["nap"].rank == 2


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("csat.yaml", "Did you mean `cast.yaml`?"),
        ("cast", "write `cast.yaml`"),
        ("plain dais", "Did you mean `plain days`?"),
        ("plain-days.yaml", "For the kit, write `plain days`"),
        ("notes.txt", "ends in `.yaml`"),
        ("../outside.yaml", "outside the world's folder"),
        ("../missing.yaml", "outside the world's folder"),
        ("/anywhere.yaml", "outside the world's folder"),
        ("C:\\cast.yaml", "outside the world's folder"),
        ("world.yaml", "world.yaml → world.yaml"),
        ("cast.yaml, plain days", "square brackets"),
        ("x" * 300 + ".yaml", "there is no file"),
    ],
    ids=lambda value: value[:20],
)
def test_entries_that_cannot_be_included(opened, folder, entry, words):
    (folder.parent / "outside.yaml").write_text("title: secret")
    problem = refusal(opened, f"actions: [nap]\ninclude: {entry}", cast="characters: [Ann]")
    assert str(problem.position) == "world.yaml:2:10"
    assert words in wording(problem)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_link_counts_as_what_it_leads_to(opened, folder):
    (folder.parent / "outside.yaml").write_text("characters: [Eve]")
    (folder / "notes.txt").write_text("characters: [Eve]")
    links = {"out.yaml": "../outside.yaml", "up": "..", "in.yaml": "cast.yaml"}
    for name, target in (links | {"n.yaml": "notes.txt", "loop.yaml": "loop.yaml"}).items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.yaml")
    for entry in "out.yaml", "up/outside.yaml", "n.yaml", "loop.yaml", "pipe.yaml":
        assert refusal(opened, f"include: {entry}\nactions: nap").position.file == "world.yaml"
    world = opened("include: [in.yaml, cast.yaml]\nactions: nap", cast="characters: [Ann]")
    assert len(world.sources) == 2
    (folder.parent / "link.yaml").symlink_to(folder / "world.yaml")
    assert list(load(folder.parent / "link.yaml").characters) == ["Ann"]


def test_a_circle_is_shown_where_it_closes(opened):
    problem = refusal(opened, "include: a.yaml", a="include: b.yaml", b="\ninclude: a.yaml")
    assert str(problem.position) == "b.yaml:2:10"
    assert "a.yaml → b.yaml → a.yaml" in problem.message


def test_text_has_no_folder(folder):
    (folder / "cast.yaml").write_text("characters: [Ann]")
    assert "only kits" in refusal(loads, "include: cast.yaml", name="world.yaml").message


@pytest.mark.parametrize(
    ("cast", "place", "words"),
    [
        ("characters:\n  Ann: {place: mill}", "cast.yaml:2:16", "nothing is called `mill`"),
        ("characters:\n  Ann:\n  Ann:", "cast.yaml:3:3", "given twice"),
        ("characters: [Ann", "cast.yaml:1:13", "never closed"),
        ("- Ann", "cast.yaml:1:1", "`key: value` lines"),
        ("format: 2\ncharacters: Ann", "cast.yaml:1:9", "Upgrade"),
        ("characters: Ann\ncharcters: Bo", "cast.yaml:2:1", "no key `charcters`"),
        ("characters: Ann\nplaces: mood", "world.yaml:3:8", "line 2 of cast.yaml"),
    ],
)
def test_errors_lead_to_the_right_file(opened, cast, place, words):
    problem = refusal(opened, "include: cast.yaml\nactions: nap\nstats: mood", cast=cast)
    assert (str(problem.position), words in wording(problem)) == (place, True)


def test_an_override_at_the_wrong_depth():
    problem = refusal(loads, OWN + "actions:\n  eat: {takes: 1 h}")
    assert (str(problem.position), "under `goal:`" in problem.hint) == ("<text>:4:9", True)


@pytest.mark.parametrize(
    "names", ["stats: [friend, other]", "relations: [friend]", "places: [friend, other]"]
)
def test_a_kits_roles_clash_with_nothing(names):
    world = loads(f"{OWN}{names}\nactions: {{eat: {{who: []}}, wash: no}}")
    assert story(world)[0][-1] == "Ann greets Bo."


def test_show_prints_a_kit_and_other_commands_say_what_it_is(storyday, folder):
    assert storyday("show", "plain days").out == KIT
    assert "include: [plain days]" in storyday("run", "plain days").err


def test_an_export_never_replaces_an_included_file(storyday, opened, folder):
    opened("include: cast.yaml\nactions: nap", cast="characters: Ann")
    os.link(folder / "cast.yaml", folder / "diary.md")
    assert storyday("run", "world.yaml", "--output", "diary.md", "--force").status != 0
    assert (folder / "cast.yaml").read_text() == "characters: Ann"


def test_why_leads_to_the_right_file(storyday, opened):
    base = """\
facts: {coins: 0}
actions:
  buy: {hours: 06:00..07:00, means: coins > 0, base: 2}
  earn: {base: 1, goal: {effects: coins += 1}}
"""
    opened("include: base.yaml\ncharacters: Ann\nactions: {buy: {hours: 9am..5pm}}", base=base)
    asking = "why", "world.yaml", "Ann", "--not", "buy", "--at"
    answer = json.loads(storyday(*asking, "06:00", "--format", "json").out)
    (row,) = (row for row in answer["options"] if row["action"] == "buy")
    places = [(blocker["kind"], blocker["file"], blocker["line"]) for blocker in row["blockers"]]
    assert places == [("hours", "world.yaml", 3), ("means", "base.yaml", 3)]
    told = storyday(*asking, "06:00").out
    assert all(part in told for part in ("06:00 (line 3)", "0 (base.yaml:3)", "1 (base.yaml:4)"))


def test_a_weight_to_change_is_named_with_its_file(storyday, opened):
    opened("include: b.yaml\ncharacters: Ann", b="actions:\n  a: {base: 2}\n  b: {base: 1}")
    assert "(b.yaml:3)" in storyday("why", "world.yaml", "Ann", "--not", "b", "--at", "06:00").out


def test_what_a_kit_has_to_spare_is_no_warning(tmp_path):
    spare = "facts: {coins: 0}\nmotives: {hunger: {drift: 0.1, range: 0..1}, pride: 0}\nactions:\n"
    spare += (
        "  fly: {locked: yes}\n  hug: {roles: {x: people}}\n  sit: {base: -1, means: hour < 9}\n"
    )
    (tmp_path / "shipped/kits/spare.yaml").write_text(spare)
    own = "characters: Ann\n"
    assert len(check(loads(spare + own), days=1)) > 4
    included = "include: spare\n" + own
    assert [p.code for p in check(loads(included), days=0.1)] == []
    spoilt = loads(included + "actions: {sit: {hours: 10:00..11:00}}")
    assert [problem.code for problem in check(spoilt)] == ["impossible-means"]


def test_a_kits_role_is_not_taken_for_a_worlds_tag():
    world = loads("include: plain days\ncharacters: {Ann: , Bo: , Cy: {tags: friend}}")
    (means,) = world.actions["greet"].means
    assert not any(isinstance(node, Tagged) for node in means.walk())


def test_the_limits_apply_to_the_whole(opened, monkeypatch):
    half = "#" * 1_000_000
    assert "2,000,000 bytes" in refusal(opened, BOTH, a=half, b=half).message
    monkeypatch.setattr(includes, "MAX_FILES", 2)
    assert "at most 2 files" in refusal(opened, BOTH, a="", b="").message
    monkeypatch.setattr(includes, "MAX_NODES", 12)
    assert "12 keys and values" in refusal(opened, BOTH, a="actions: [a, b, c]").message
