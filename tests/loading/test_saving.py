"""The same story, however its file was saved or typed."""

import codecs
import json
import os
import subprocess
import sys
import unicodedata

import pytest
import yaml

from agents import Simulation, WorldError, from_dict, load, loads, steps
from tests.loading.worlds import HEAD, in_action, only_problem, story, wording

WORLD = """\
title: Café
start: Monday 06:00
motives:
  thirst: {start: 0.5, range: 0..1, drift: 0.1}
places:
  old café: {open: Monday..Friday 05:00..21:00}
  well:
paths:
  old café: {well: 10 min}
characters:
  Zoë: {pronouns: she}
actions:
  drink:
    means:
      - thirst >= 0.5
      - place is not nowhere
    motives: {thirst: 1}
    goal:
      at: "old café"
      takes: 90 min
      effects: thirst -= 0.5
      text: $name takes $their café noir.
  draw water:
    base: -0.5
    goal: {at: well, takes: until 21:00}
"""
STORY = story(loads(WORLD), 7)


def test_the_story_is_the_one_worked_by_hand():
    # Drinking leaves her thirst at 0.15, so she walks ten minutes and draws water until 21:00.
    assert [event[:4] for event in STORY[:5]] == [
        (0, "Zoë", "start", "drink"),
        (5400, "Zoë", "finish", "drink"),
        (5400, "Zoë", "travel", "draw water"),
        (6000, "Zoë", "start", "draw water"),
        (15 * 3600, "Zoë", "finish", "draw water"),
    ]


SAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, no mark": lambda text: text.encode("utf-16-le"),
    "UTF-16, big end": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}
TYPED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "zero-width spaces": lambda text: text.replace("thirst", "thirst\u200b"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n\t\n"),
    "tabs after colons": lambda text: text.replace(": ", ":\t").replace("- ", "-\t"),
    "wide spaces": lambda text: text.replace("\n  ", "\n\u3000"),
    "no last line end": str.rstrip,
    "document marks": lambda text: f"%YAML 1.1\n---\n{text}...\n---\n",
    "all indented": lambda text: "  " + text.replace("\n", "\n  "),
    "JSON": lambda text: json.dumps(yaml.safe_load(text), indent=1),
    "one line": lambda text: yaml.safe_dump(
        yaml.safe_load(text), default_flow_style=True, sort_keys=False, width=30
    ),
}
RESPELT = [
    ('"old café"', "“old café”"),
    ("Monday 06:00", "‘mon. 6 a.m.’"),
    (">= 0.5", "≥ .5"),
    ("-0.5", "−0.5"),
    ("thirst >= 0.5", "ｔｈｉｒｓｔ ＞＝ ０．５"),
    ("she", "ＳＨＥ"),
    ("Monday 06:00", "Monday ０６:００"),
    ("-= 0.5", "–= 0.5"),
    ("means:", "MEANS:"),
    ("actions:", "Actions:"),
    ("is not", "IS NOT"),
    ("{thirst: 1}", "{Thirst: 1.0}"),
    ("at: well", "at: WELL"),
    ("old café: {well", "Old_Café: {well"),
    ("until 21:00", "until 9pm"),
    ("until 21:00", "Till 9.00 PM"),
    ("90 min", "1.5 hours"),
    ("90 min", "1h 30m"),
    ("90 min", "90"),
    ("Monday..Friday 05:00..21:00", "Mon..Fri 5am..9pm"),
    ("Monday..Friday 05:00..21:00", "Monday – Friday 5:00 to 21:00"),
    ("0..1", "[0,1]"),
    ("0..1", "0 … 1"),
]


def saved(tmp_path, data):
    path = tmp_path / "my wörld (2).yaml"
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving(tmp_path, way):
    world = load(saved(tmp_path, SAVED[way](WORLD)))
    assert (story(world, 7), world.warnings, world.title) == (STORY, (), "Café")


@pytest.mark.parametrize("way", TYPED)
def test_ways_of_typing(way):
    world = loads(TYPED[way](WORLD))
    assert (story(world, 7), world.warnings) == (STORY, ())


@pytest.mark.parametrize(("usual", "other"), RESPELT)
def test_other_spellings(usual, other):
    assert usual in WORLD
    assert story(loads(WORLD.replace(usual, other)), 7) == STORY


def test_windows_1252_is_read_with_a_warning(tmp_path):
    world = load(saved(tmp_path, WORLD.encode("cp1252")))
    (warning,) = world.warnings
    assert (warning.code, warning.position.line, warning.position.column) == ("encoding", 1, 11)
    assert (story(world, 7), world.title) == (STORY, "Café")


@pytest.mark.parametrize(
    "name",
    [
        *[
            "No",
            "yes",
            "007",
            "null",
            "Friday",
            "Mon",
            "noon",
            "1.5",
            "Dr. O’Neil",
            "Jean-Luc",
            "R2-D2",
        ],
        *["Лев", "李明", "सीता", "ليلى", "שרה", "Ἑλένη", "İpek", "Straße", "🐉"],
    ],
)
@pytest.mark.parametrize("kind", ["character", "place"])
def test_any_name_will_do(name, kind):
    person, place = (name, "yard") if kind == "character" else ("Ida", name)
    world = loads(f"""
stats: {{coins: 0, friend: {person}}}
places:
  hall:
  {place}:
characters:
  Tom:
    place: {place}
  {person}:
actions:
  go:
    who: {person}
    means: [me is {person}, Tom.place is {place}, {person}.coins == 0, friend == {person}]
    goal:
      at: {place}
      effects: {person}.coins += 2
      text: $name reaches $here.
""")
    starts = [event for event in story(world) if event[2] == "start"]
    assert starts == [(0, person, "start", "go", place, 0, f"{person} reaches {place}.")]


def test_null_is_nothing_where_nothing_is_called_that():
    assert loads(in_action("goal: {at: null, text: ~}")).actions["drink"].goal.at is None


def test_aliases_and_merge_keys():
    world = loads(f"""{HEAD}\
  sip: &small {{base: 2, goal: &quick {{takes: 5 min}}}}
  gulp: {{<<: *small, Base: 3}}
  pour: {{<<: [{{base: 4}}, *small], goal: *quick}}
""")
    state = steps.initialise(world)
    assert [steps.motive(state, option) for option in steps.preselect(state, "Ida")] == [0, 2, 3, 4]
    assert world.actions["gulp"].goal.takes.value == 5


def test_a_dict_is_never_taken_for_a_slip():
    texts = ["later, perhaps", "and: so #1", "null"]
    world = from_dict(
        {
            "characters": {"null": None, "a:b": {"tags": "x, y"}},
            "actions": {"wait": {"who": "null", "goal": {"text": texts, "at": None}}},
        }
    )
    assert (list(world.characters), world.warnings) == (["null", "a:b"], ())
    assert {event[-1] for event in story(world) if event[2] == "start"} == set(texts)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "needs `characters` and `actions`"),
        (b"PK\x03\x04\x14\x00", "word processor"),
        (b"{\\rtf1 title}", "rich text"),
        (codecs.BOM_UTF16_LE + b"a\x00b", "damaged"),
        (b"title: a\x1b[2J\n" + HEAD.encode(), "U+001B"),
        (b"characters: {}\nactions: wait", "needs `characters`"),
        (b"- a list\n", "`key: value` lines"),
    ],
)
def test_files_that_are_not_worlds(tmp_path, data, words):
    with pytest.raises(WorldError) as error:
        load(saved(tmp_path, data))
    (problem,) = error.value.problems
    assert words in problem.message
    assert problem.position.line == 1


@pytest.mark.parametrize("rest", ["", "spells: {a: !b}\n", "\tnot [YAML\n", HEAD])
@pytest.mark.parametrize("line", ["format: 2", "Format: 1.5  # new"])
def test_a_newer_format_gets_only_the_advice_to_upgrade(line, rest):
    assert "Upgrade" in wording(only_problem(f"novelty: 1\n{line}\n{rest}"))


def test_a_newer_format_in_braces():
    assert "Upgrade" in wording(only_problem('{"novelty": [0.5, a:b], "format": 2}'))


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        (("motives: {thirst: 1}", "motives: {thrist: 1}"), "17:15", "Did you mean `thirst`?"),
        (("takes: 90 min", "takes: well"), "20:14", "is a place, but this needs a number"),
        (("goal: {at: well,", "goal: {at: well"), "25:26", "a comma is missing"),
    ],
)
def test_the_command_gives_file_line_and_cause(storyday, tmp_path, change, place, words):
    path = saved(tmp_path, WORLD.replace(*change).encode())
    result = storyday("run", path)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"{path}:{place}: error: ")
    assert words in result.err


def test_a_missing_file_gets_the_nearest_name(storyday, tmp_path):
    (tmp_path / "harbour.yaml").write_text(HEAD)
    result = storyday("run", tmp_path / "harbor.yaml")
    assert result.status == 1
    assert "no such file" in result.err and "harbour.yaml`?" in result.err


def test_a_folder_is_not_a_world(storyday, tmp_path):
    result = storyday("run", tmp_path)
    assert result.status == 1 and "folder" in result.err


def test_the_story_before_a_division_by_zero_is_printed(storyday, tmp_path):
    text = in_action("who: Ida\nbase: 1 / coins\ngoal: {effects: coins -= 1, text: $name pays.}")
    result = storyday("run", saved(tmp_path, text.encode()))
    assert result.status == 1
    assert "Ida pays." in result.out
    assert ":16:" in result.err and "zero" in result.err


def test_a_locale_that_is_not_utf_8(tmp_path):
    path = saved(tmp_path, WORLD.replace("Zoë", "Zoë 李").encode())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-m", "agents", "run", path],
        env=os.environ | ascii_only,
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Zoë 李".encode() in done.stdout


def test_several_ways_of_typing_at_once():
    typed = loads("""
        stats: {alarm raised: no}
        motives: {hunger: 0.5}
        characters: [Ann]
        actions:
          eat:
            hours: 6:00..9pm
            means: Hunger ≥ .2 AND NOT alarm raised
            motives: {hunger: −0.5}
            goal: {takes: 1 hour 20 mins}
    """)
    starts = [event for event in Simulation(typed).run(1) if event.event == "start"]
    assert [event.t for event in starts] == list(range(0, 15 * 3600, 80 * 60))
    assert (starts[0].score, typed.warnings) == (-0.25, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_short_file_with_one_letter_beyond_ascii(tmp_path, encoding):
    for letter in bytes(range(0x80, 0x100)).decode("cp1252", "ignore").replace("\xa0", ""):
        text = f"title: Zo{letter}\ncharacters: A\nactions: b"
        world = load(saved(tmp_path, text.encode(encoding)))
        assert (world.title, len(world.warnings)) == (loads(text).title, encoding == "cp1252")


@pytest.mark.parametrize(
    "cast", ["{Ann:, Ben:}", "[Ann:, Ben:]", "{\n Ann:,\n Ben:}", '{"Ann":, Ben: {tags:}}']
)
def test_a_colon_with_nothing_after_it_in_brackets(cast):
    world = loads(f"title: So, {{he:}} said\ncharacters: {cast}\nactions: {{nap:}}")
    assert (world.title, list(world.characters)) == ("So, {he:} said", ["Ann", "Ben"])


def test_json_spells_an_emoji_as_two_codes():
    title = "Cat 🐈🐈 \\ud83d\\udc08"
    text = json.dumps({"title": title, "characters": ["𠮷田"], "actions": ["nap"]}, indent="\t")
    assert (loads(text).title, list(loads(text).characters)) == (title, ["𠮷田"])
    assert "stands for no character" in only_problem('title: "\\ud83d"').message


@pytest.mark.parametrize(
    "line",
    [
        "events: !include daily.yaml",
        "events: [!include daily.yaml]",
        "events: {<<: !inc 'daily.yaml'}",
        "!!import daily.yaml",
    ],
)
def test_another_programs_way_of_including(line):
    assert "`include: [daily.yaml]`" in only_problem(f"{line}\n{HEAD}").hint


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("text: she is false, true: no", "no key `true`"),
        ("text: she is false, true: no", "`beliefs`"),
        ("text: It is so., weight: 2", "no key `weight`"),
        ("text: Slowly, he says: go.", "the comma ended the text"),
    ],
)
def test_a_key_after_a_text_is_told_from_more_text(keys, words):
    assert words in wording(only_problem(f"secrets: {{affair: {{{keys}}}}}\n{HEAD}"))
