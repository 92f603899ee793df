"""From what is typed in a form to what the files say."""

import random
from pathlib import Path

import pytest

from agents import Simulation, UsageError, load
from agents.editing.completions import completions
from agents.editing.entries import (
    action_form,
    beat_form,
    character_form,
    declared,
    motive_form,
    occasion_form,
    place_form,
)
from agents.editing.manuscript import Manuscript, Rejected, Revision
from agents.editing.new_story import WEEK, YEAR, new_story_form
from agents.editing.saved_text import FileChanged, UnsafeEdit, write_over
from agents.editing.weights import with_settings
from agents.history.setup import read_line
from agents.loading.shipped import shipped_worlds
from tests.editing.conftest import filled_in, text_of
from tests.generate import world_text

ODD_NAMES = ['Al: "Ace" Day', "D'Arcy, Jr. #2", "[Ghost]", "& Co", "No"]
KIT = """\
include: [daily life]
characters: [Ann]
"""
HOUSE = """\
include: [households]
places:
  inn: {tags: social}
  mill:
paths:
  inn: {mill: 10 min}
characters:
  Ann: {relations: {kin: [Bo], attraction: {Cy: 0.7}}}   # the eldest
  Bo:
  Cy:
"""
SMALL = """\
motives: {joy: 0.5}
characters: [Ann, Bo]
actions:
  sing: {motives: {joy: {curve: quadratic}}}
  hum: {base: 0.1 + 0.2 * joy}
"""


def added(before, manuscript):
    text = text_of(manuscript)
    assert text.startswith(before)
    return text.removeprefix(before)


def problem_of(form, **typed):
    with pytest.raises(Rejected) as caught:
        filled_in(form, **typed)
    path, problem = caught.value.objections[0]
    filled = {field: typed.get(field.label.lower(), field.value) for field in form.fields}
    return form.field_at(path, filled).label, problem.message


def deeds(world):
    return [(e.t, e.who, e.event, e.action, e.roles) for e in Simulation(world).run(days=2)]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ({"base": "0.4"}, "eat: {base: 0.4}"),
        ({"base": ""}, "eat: {base: 0}"),
        ({"hours": ""}, "eat: {hours: []}"),
        ({"takes": "1 h"}, "eat:\n    goal: {takes: 1 h}"),
        ({"motives": [("grime", "2")]}, "eat:\n    motives: {grime: 2, hunger: 0}"),
        (
            {"means": ["since(eat) > 3 h 30 min", "grime < 1"]},
            "eat: {means: [as before, grime < 1]}",
        ),
    ],
)
def test_changing_a_kits_action_writes_only_what_differs(opened, typed, written):
    result = filled_in(action_form(opened(KIT), "eat"), **typed)
    assert added(KIT, result) == f"actions:\n  {written}\n"


def test_changing_it_back_leaves_nothing_behind(opened):
    changed = filled_in(action_form(opened(KIT), "eat"), base="0.4", takes="1 h")
    back = filled_in(action_form(changed, "eat"), base="0.3", takes="40 min + roll(0, 20 min)")
    assert text_of(back) == KIT


def test_a_kits_action_is_removed_with_no(opened):
    assert added(KIT, action_form(opened(KIT), "wash").removal()) == "actions:\n  wash: no\n"


def test_what_a_kit_gives_cannot_always_be_removed(opened):
    assert problem_of(action_form(opened(KIT), "eat"), at="") == (
        "At",
        "`at` comes from an included file",
    )


@pytest.mark.parametrize(
    ("typed", "label", "words"),
    [
        ({"name": "nap", "means": ["jay > 1"]}, "Means", "`jay`"),
        ({"name": "nap", "motives": [("jay", "1")]}, "Motives", "`jay`"),
        ({"name": "nap", "motives": [("joy", "1"), ("Joy", "2")]}, "Motives", "twice"),
        ({"name": "nap", "effects": ["joy +="]}, "Effects", ""),
        ({"name": "nap", "takes": "ages"}, "Takes", "`ages`"),
        ({"name": "nap", "rank": "high"}, "Rank", "`high`"),
        ({"name": "Sing"}, "Name", "already"),
        ({"name": "and"}, "Name", "keyword"),
        ({"base": "1"}, "Name", "needs a name"),
    ],
)
def test_a_mistake_is_laid_at_its_field(opened, typed, label, words):
    at, message = problem_of(action_form(opened(SMALL)), **typed)
    assert (at, words in message) == (label, True)


def test_a_weight_changes_and_its_curve_stays(opened):
    before = SMALL.replace("{curve", "{weight: 2, curve")
    result = filled_in(action_form(opened(before), "sing"), motives=[("joy", "3")])
    assert text_of(result) == before.replace("weight: 2", "weight: 3")


def test_a_list_of_names_makes_room_for_keys(opened):
    result = filled_in(character_form(opened(SMALL), "Bo"), pronouns="he")
    assert "characters:\n  Ann:\n  Bo: {pronouns: he}\n" in text_of(result)
    dashed = SMALL.replace(" [Ann, Bo]", "\n  - Ann  # first\n  - Bo")
    result = filled_in(character_form(opened(dashed), "Bo"), pronouns="he")
    assert text_of(result) == dashed.replace("- Bo", "- Bo: {pronouns: he}")


def test_kin_are_shown_and_parted_from_either_side(opened):
    form = character_form(opened(HOUSE), "Bo")
    assert [each.value for each in form.fields if each.label == "Kin"] == [["Ann"]]
    expected = HOUSE.replace("kin: [Bo], ", "").replace(
        "Bo:\n", "Bo:\n    relations: {kin: [Cy]}\n"
    )
    assert text_of(filled_in(form, kin=["Cy"])) == expected


def test_an_attraction_that_is_there_keeps_its_size(opened):
    result = filled_in(character_form(opened(HOUSE), "Ann"), drawn_to=["Bo", "Cy"])
    assert text_of(result) == HOUSE.replace("Cy: 0.7", "Cy: 0.7, Bo: 0.4")


def test_a_new_home_is_added_with_a_path_to_it(opened):
    world = filled_in(character_form(opened(HOUSE)), name="Di", lives_at="the forge").world
    assert world.characters["Di"].place == "the forge"
    assert world.routes.journey("mill", "the forge") == (10 + 15) * 60


def test_a_journey_is_changed_at_the_end_where_it_is_written(opened):
    result = filled_in(place_form(opened(HOUSE), "mill"), journeys=[("inn", "1 h")])
    assert text_of(result) == HOUSE.replace("10 min", "1 h")


def test_a_removal_takes_ties_with_it_and_names_whatever_else_is_in_the_way(opened):
    files = character_form(character_form(opened(HOUSE), "Bo").removal(), "Cy").removal()
    files = place_form(files, "mill").removal()
    assert text_of(files).endswith("inn: {tags: social}\ncharacters:\n  Ann:   # the eldest\n")
    files = filled_in(action_form(opened(HOUSE)), name="fish", who="Cy")
    with pytest.raises(Rejected, match="it is named in `fish`"):
        character_form(files, "Cy").removal()


def test_a_bare_start_makes_room_for_a_drift(opened):
    result = filled_in(motive_form(opened(SMALL), "joy"), drift="0.1")
    assert text_of(result) == SMALL.replace("joy: 0.5", "joy: {start: 0.5, drift: 0.1}")


def test_two_people_are_not_given_one_name(opened):
    assert problem_of(character_form(opened(SMALL), "Bo"), name="ann")[0] == "Name"


def test_renaming_changes_no_story(opened):
    before = opened(HOUSE)
    after = filled_in(character_form(before, "Ann"), name="Anne: the #1")
    assert text_of(after) == HOUSE.replace("0.7}}}", '0.7}}, called: "Anne: the #1"}')
    assert deeds(after.world) == deeds(before.world)
    assert text_of(filled_in(character_form(after, "Ann"), name="Ann")) == HOUSE


def test_what_someone_is_called_may_be_typed_for_them(opened):
    renamed = filled_in(character_form(opened(SMALL), "Ann"), name="Day, Anne")
    world = filled_in(action_form(renamed, "hum"), who="Day, Anne, Bo").world
    assert world.actions["hum"].who == {"Ann", "Bo"}


@pytest.mark.parametrize("name", ODD_NAMES)
def test_any_name_is_just_a_name(opened, name):
    home = f"{name} Hall"
    files = filled_in(character_form(opened(HOUSE)), name=name, lives_at=home)
    files = filled_in(character_form(files, "Cy"), kin=[name], drawn_to=[name])
    files = filled_in(
        occasion_form(files), name="tea", at="16:00", where=home, guests=f"{name}, Bo"
    )
    files = filled_in(
        beat_form(files, "plot", 0, {}), action="talk", who=name, roles=[("friend", "Bo")]
    )
    world = files.world
    assert world.characters[name].place == home
    assert world.stories["plot"].beats[0].who.name == name
    came = {e.who for e in Simulation(world).run(days=1) if e.action == "tea"}
    assert came == {name, "Bo"}


def test_an_entry_is_changed_in_the_included_file_that_has_it(opened):
    Path("cast.yaml").write_text("characters:\n  Ann: {pronouns: she}\n")
    before = opened("include: [daily life, cast.yaml]\n")
    after = filled_in(character_form(before), name="Bo")
    write_over(before.texts.values(), after.texts.values())
    assert Path("cast.yaml").read_text() == "characters:\n  Ann: {pronouns: she}\n  Bo:\n"
    assert Path("my.yaml").read_text() == "include: [daily life, cast.yaml]\n"


def test_nothing_is_written_over_a_file_that_has_changed(opened):
    before = opened(SMALL)
    after = filled_in(character_form(before), name="Cy")
    Path("my.yaml").write_text(f"{SMALL}# later\n")
    with pytest.raises(FileChanged):
        write_over(before.texts.values(), after.texts.values())
    assert Path("my.yaml").read_text() == f"{SMALL}# later\n"


def test_a_read_only_file_is_refused_and_a_link_stays_a_link(opened):
    opened(SMALL, "real.yaml")
    Path("my.yaml").symlink_to("real.yaml")
    before = Manuscript.of(load("my.yaml"))
    after = filled_in(character_form(before), name="Cy")
    Path("real.yaml").chmod(0o444)
    with pytest.raises(UsageError, match="read-only"):
        write_over(before.texts.values(), after.texts.values())
    Path("real.yaml").chmod(0o644)
    write_over(before.texts.values(), after.texts.values())
    assert (Path("my.yaml").is_symlink(), "Cy" in Path("real.yaml").read_text()) == (True, True)


def test_beats_go_in_change_and_come_out(opened):
    before = f"{SMALL}stories:\n  plot:\n    beats:\n      - sing  # at last\n"
    files = filled_in(beat_form(opened(before), "plot", 0, {}), action="hum", by="day 2")
    assert text_of(files) == before.replace("- sing", "- {action: hum, by: day 2}\n      - sing")
    files = filled_in(beat_form(files, "plot", 1), who="Bo")
    assert text_of(files).endswith("- {action: sing, who: Bo}  # at last\n")
    files = beat_form(files, "plot", 0).removal()
    assert text_of(beat_form(files, "plot", 0).removal()) == SMALL


@pytest.mark.parametrize(
    ("world", "line", "old", "new"),
    [
        (SMALL, "hum.base(2) = 0.7", "0.2 *", "0.7 *"),
        (SMALL, "joy.start = 0.1", "joy: 0.5", "joy: 0.1"),
        (SMALL, "sing.base = 0.3", "quadratic}}", "quadratic}}, base: 0.3"),
        (SMALL, "sing.joy.weight = 2", "{curve", "{weight: 2, curve"),
        (KIT, "sleep.base = 0.6", "[Ann]\n", "[Ann]\nactions:\n  sleep: {base: 0.6}\n"),
        (KIT, "grime.drift = 0.1", "characters", "motives:\n  grime: {drift: 0.1}\ncharacters"),
    ],
)
def test_a_weight_is_kept_where_it_is_typed_or_else_where_it_would_be(
    opened, world, line, old, new
):
    files = opened(world)
    result = with_settings(files, [read_line(files.world, line)])
    assert text_of(result) == world.replace(old, new)


def test_a_weight_that_is_shared_is_left_to_the_editor(opened):
    files = opened("characters: [Ann]\nactions:\n  a: {base: &b 0.5}\n  b: {base: *b}\n")
    with pytest.raises(UnsafeEdit):
        with_settings(files, [read_line(files.world, "a.base = 1")])


@pytest.mark.parametrize("length", [WEEK, YEAR])
def test_a_new_story_loads_without_warnings_and_takes_no_name_in_use(tmp_path, length):
    (tmp_path / "a-b-c.yml").touch()
    typed = {"title": "A/B: “C”", "length": length, "people": ["Ann", "Bo: #2"]}
    world = filled_in(new_story_form(tmp_path), **typed).world
    assert (world.title, list(world.characters), world.warnings) == (
        typed["title"],
        typed["people"],
        (),
    )
    assert world.source.name == str(tmp_path / "a-b-c-2.yaml")


def test_households_sleep_at_home_and_kin_do_not_court(opened):
    text = HOUSE.replace("Cy: 0.7", "Bo: 0.9").replace("  Bo:\n", "  Bo: {place: mill}\n")
    events = Simulation(opened(text).world).run(days=3)
    assert {
        e.place for e in events if e.event == "start" and e.action == "sleep" and e.who == "Bo"
    } == {"mill"}
    assert not [e for e in events if e.action in ("court", "declare love")]


def test_the_last_name_typed_completes():
    names = ["hunger", "sore pride", "so"]
    assert list(completions("1 + Sore p", names)) == [("sore pride", "1 + sore pride")]
    assert list(completions("hunger > so", names)) == []
    assert list(completions("shun", names)) == []


@pytest.mark.parametrize("name", ["mystery", "heist", "tactics"])
def test_a_form_that_is_left_as_it_opens_revises_nothing(name):
    files = Manuscript.of(load(shipped_worlds()[name]))
    makers = {"characters": character_form, "places": place_form, "actions": action_form}
    for section, make in makers.items():
        for entry in declared(files.world, section):
            form = make(files, entry)
            assert list(form.revisions({field: field.value for field in form.fields}, [])) == []


@pytest.mark.parametrize("seed", range(6))
def test_a_generated_world_loads_as_its_forms_were_filled_in(opened, seed):
    luck, text = random.Random(seed), world_text(seed, extras=True)
    files = opened(text)
    name, action = luck.choice(ODD_NAMES), luck.choice(list(files.world.actions))
    base, place = luck.randint(1, 99) / 100, luck.choice(list(files.world.places))
    files = filled_in(character_form(files), name=name, lives_at=place)
    files = filled_in(action_form(files, action), base=str(base), who=name, text=[f"{name}: #1"])
    world = files.world
    assert (world.characters[name].place, world.actions[action].who) == (place, {name})
    assert world.actions[action].motives.base.value == base
    original = opened(text, "original.yaml")
    keys = [("base",), ("who",), ("goal", "text")]
    paths = [("characters", name), *(("actions", action, *each) for each in keys)]
    undone = files.revised(Revision(path, original.value(path)) for path in paths)
    assert deeds(undone.world) == deeds(original.world)


USUAL = """\
motives: {joy: 0.5, woe: 0.5}
characters: [Ann, Bo]
every action:
  once: yes
  who: Ann
  motives: {joy: 1, woe: 2}
  goal: {takes: 2 h, effects: joy = 0}
actions:
  sing: {base: 1}
  hum:
"""


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ({}, "{base: 1}"),
        ({"base": "2"}, "{base: 2}"),
        ({"takes": "1 h"}, "{base: 1, goal: {takes: 1 h}}"),
        ({"takes": ""}, "{base: 1, goal: {takes: 30 min}}"),
        ({"effects": []}, "{base: 1, goal: {effects: []}}"),
        ({"once": False}, "{once: no, base: 1}"),
        ({"motives": [("joy", "3"), ("woe", "2")]}, "{base: 1, motives: {joy: 3, woe: 2}}"),
        ({"motives": [("woe", "2")]}, "{base: 1, motives: {woe: 2}}"),
        ({"motives": []}, "{motives: [], base: 1}"),
    ],
)
def test_an_action_types_only_where_it_differs_from_every_action(opened, typed, entry):
    result = filled_in(action_form(opened(USUAL), "sing"), **typed)
    assert text_of(result) == USUAL.replace("{base: 1}", entry)


def test_what_every_action_gives_and_nothing_undoes_cannot_be_cleared(opened):
    form = action_form(opened(USUAL), "sing")
    assert problem_of(form, who="") == ("Who", "`who` comes from `every action`")


def test_clearing_an_included_who_does_not_take_the_action_from_everyone(opened):
    Path("cast.yaml").write_text("characters: [Ann, Bo]\nactions: {sing: {who: Ann}}\n")
    form = action_form(opened("include: cast.yaml\nactions: {sing: {who: Bo}}\n"), "sing")
    assert problem_of(form, who="") == ("Who", "`who` comes from an included file")


def test_a_new_action_has_the_keys_of_every_action_and_a_removed_one_goes(opened):
    files = filled_in(action_form(opened(USUAL)), name="nap")
    assert added(USUAL, files) == "  nap: {cooldown: 1 day, base: 0.5}\n"
    assert files.world.actions["nap"].who == {"Ann"}
    assert text_of(action_form(files, "nap").removal()) == USUAL


def test_one_whom_every_action_names_cannot_be_removed(opened):
    with pytest.raises(Rejected, match="named in `every action`"):
        character_form(opened(USUAL), "Ann").removal()


def test_changing_a_kits_action_does_not_bring_every_action_upon_it(opened):
    text = KIT + "every action: {step: never, goal: {text: $name is busy.}}\n"
    result = filled_in(action_form(opened(text), "sleep"), base="3")
    assert result.value(("actions", "sleep")) == opened(KIT).value(("actions", "sleep")) | {
        "base": "3",
        "step": "also",
    }
    assert "goal: {text: as before}" in text_of(result)


def test_a_list_of_actions_keeps_every_action_when_one_is_given_keys(opened):
    text = "characters: [Ann]\nevery action: {rank: 2}\nactions:\n  - sing\n  - hum\n"
    result = filled_in(action_form(opened(text), "sing"), base="3")
    assert text_of(result).endswith("actions:\n  - sing: {base: 3}\n  - hum\n")
    assert [action.rank for action in result.world.actions.values()] == [2, 2]


def test_a_weight_from_every_action_is_kept_for_the_one_action(opened):
    files = opened(USUAL)
    result = with_settings(files, [read_line(files.world, "sing.joy.weight = 3")])
    assert text_of(result) == USUAL.replace("{base: 1}", "{base: 1, motives: {joy: 3, woe: 2}}")
