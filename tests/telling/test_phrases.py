"""A world's own words for storyday's sentences."""

import json
import re
from pathlib import Path

import pytest
import yaml

from agents import WorldError, from_dict, load, loads
from agents.clock import DAY
from agents.history.run import Run
from agents.language.phrases import PHRASES, placeholders
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt

WORLDS = Path(__file__).with_name("worlds")
KNITTING = "characters: [Ann, Bo]\nactions: {knit: {hours: 07:00..08:00}}\n"
#: Whole sentences that have no verb, or that are about the page and not the story.
TENSELESS = {"likewise", "what if", "the end", "not plotted"}
#: These have their verbs in what fills them, or are notes on a card.
TENSELESS |= {"sentence", "afterwards", "after this", "now", "in truth", "lesser"}
TENSELESS |= {"some days", "map key", "ties left out"}  # they are about the page


def text_of(world, format="diary", who=None, end=DAY):
    return "".join(render(Excerpt(Run(world), who, 0, end), format))


def lines(world, **keywords):
    return [line for line in text_of(world, **keywords).split("\n") if line][1:]


def test_the_past_tense_has_every_sentence():
    sentences = {key for key, text in PHRASES.items() if text.endswith(".")} - TENSELESS
    assert [key for key in sentences if "$~" not in PHRASES[key]] == []


def test_a_story_in_the_past_tense():
    assert lines(load(WORLDS / "last-loaf.yaml"))[1:16] == [
        "06:00  The miller began to fill the hopper.",
        "06:10  I was first, and bought 1 loaf.",
        "06:10  Ben reached the bakery, but could not buy bread.",
        "06:10  Ben asked Ann to share, but was turned down.",
        "06:10  Ben set out for the mill.",
        "06:50  Ann went home to doze.",
        "06:50  The miller began to grind.",
        "07:20  Ben began to complain.",
        "07:40  The miller began to fill the hopper.",
        "07:50  The miller was interrupted while trying to fill the hopper.",
        "07:50  Ben waited.",
        "07:50  The miller began to fill the hopper.",
        "08:40  The miller began to grind.",
        "08:50  Ann waited.",
        "09:30  The miller continued to fill the hopper and grind.",
    ]


def test_a_story_in_french():
    told = lines(load(WORLDS / "soiree.yaml"))
    assert told[0] == "Vendredi, jour 1"
    assert "20:20  Étienne invite Hélène à valser, en vain." in told
    assert "21:50  Étienne n’a pas lu depuis une heure et dix minutes." in told
    assert told[-2:] == ["00:30  Hélène, Étienne et le curé vont se coucher.", "Fin."]


@pytest.mark.parametrize(
    ("format", "mark"),
    [
        ("markdown", 'lang: "fr"'),
        ("html", '<html lang="fr">'),
        ("fountain", "Language: fr"),
        ("ics", "SUMMARY;LANGUAGE=fr:"),
    ],
)
def test_the_language_marks_an_export(format, mark):
    assert mark in text_of(load(WORLDS / "soiree.yaml"), format)


#: What is left is a format's own syntax.
PROSE_OF = {
    "diary": r".+",
    "summary": r".+",
    "markdown": r".+",
    "fountain": r"(?m)^(?:Title: |Notes: |INT\. |EXT\. |[#=!])(.*)",
    "html": r'(?:>|title="|label=")([^<">]+)',
    "ics": r"(?m)^(?:SUMMARY|DESCRIPTION|LOCATION):(.*)",
}


@pytest.mark.parametrize("format", PROSE_OF)
@pytest.mark.parametrize("who", [None, "甲"])
def test_with_a_whole_table_no_english_is_left(format, who):
    world = {
        "title": "题",
        "facts": {"有": True},
        "motives": {"饿": {"range": "0..1"}},
        "places": ["家", "店"],
        "paths": {"家": {"店": "5 min"}},
        "characters": ["甲", "乙", "丙"],
        "actions": {
            "买": {"means": "有", "base": 2, "goal": {"at": "店", "costs": "有 = no"}},
            "舞": {"roles": {"伴": "people"}, "hours": "07:00..08:00", "goal": {"joins": "伴"}},
            "说": {"hours": "09:00..12:00", "goal": {"text": "$weekday $有 ${list(things)}"}},
        },
        "events": {"终": {"at": "day 2 07:00", "effects": "end story"}},
        "stories": {"事": {"beats": [{"action": "买", "who": "客"}]}},
        "phrases": {key: "文" + "".join(f"${{{w}}}" for w in placeholders(key)) for key in PHRASES},
    }
    text = text_of(from_dict(world), format, who, 2 * DAY).split("</style>")[-1]
    prose = " ".join(re.findall(PROSE_OF[format], text))
    assert "文" in prose
    assert re.findall("[A-Za-z]+", prose.replace("(body)", "")) == []


@pytest.mark.parametrize("format", [*PROSE_OF, "csv"])
@pytest.mark.parametrize("who", [None, "key1"])
def test_a_name_is_shown_as_it_is_called(format, who):
    world = """
    places: {key4: {called: porch}, key5: {called: Hale House}}
    paths: {key4: {key5: 5 min}}
    things: {key6: {called: apple}}
    characters:
      key1: {called: Nora}
      key2: {called: Owen, place: key5}
      key3: {called: Pia}
    actions:
      rest: {hours: 06:00..07:00, base: 1, goal: {at: key5}}
      ask:
        hours: 07:00..08:00
        roles: {pal: people, item: things}
        goal: {joins: {pal: {means: hour > 7}}}
      show:
        hours: 08:00..09:00
        goal: {text: "$name shows ${a(key6)} to ${list(people here)} at $here."}
    stories: {rested: {beats: [{action: rest, who: sleeper}]}}
    """
    text = text_of(loads(world), format, who, DAY // 6)
    assert re.findall(r"(?i)key\d", text) == []
    if format != "summary":
        assert "Nora shows an apple to Owen and Pia at Hale House." in text.replace("\r\n ", "")


def test_an_empty_phrase_leaves_its_line_out():
    world = loads(KNITTING + 'phrases: {waits: "", begins: "$Action: $name ${does|do} it, $$1."}')
    assert lines(world, end=4000)[1:] == ["07:00  Knit: Ann and Bo do it, $1."]


def test_another_language_gets_no_english_article():
    assert loads(f"language: it\n{KNITTING}").narrator.place("cucina") == "cucina"


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("phrases: {wiats: x}", 11, "Did you mean `waits`?"),
        ("phrases: {waits: à $place}", 20, "It has `$name`."),
        ("phrases: {waits: $nameは待つ}", 18, "`${name}は`"),
        ("phrases: {waits: '${a|$b}'}", 23, "`$b` stands for nothing"),
        ("phrases: {waits: '$name ${a|b'}", 25, "never closed"),
        ("phrases: {waits: }", 11, 'write `""`'),
        ("phrases: {waits: [a, b]}", 18, "expected text"),
        ("phrases: [waits]", 10, "storyday phrases"),
        ("language: French", 11, "`fr`"),
    ],
)
def test_a_slip_is_located(line, column, words):
    with pytest.raises(WorldError) as error:
        loads(KNITTING + line)
    (problem,) = error.value.problems
    assert (problem.position.line, problem.position.column) == (3, column)
    assert words in str(problem)


def test_the_printed_table_is_ready_to_copy(storyday):
    table = storyday("phrases").out
    assert yaml.safe_load(table) == {"phrases": PHRASES}
    assert loads(KNITTING + table).phrases == PHRASES
    french = storyday("phrases", WORLDS / "soiree.yaml", "--format", "json").out
    assert json.loads(french)["phrases"]["twice"] == "deux fois"
