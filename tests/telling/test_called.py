"""Every report has one name for one person, place or thing. Data and commands have the keys."""

import re

import pytest

from agents import Simulation, loads

GALLERY = """
places: {p1: {called: the Long Gallery}, p2: {called: crypt}, p3: {called: the Moon}}
paths: {p1: {p2: 5 min}}
things: {t1: {called: the silver key, place: p2}}
facts: {culprit: nobody}
stats: {guilt: 0}
beliefs: {t1: , culprit: , guilt: }
characters:
  c1: {called: Nora Hale}
  c2: {called: Tom Ash, place: p2}
actions:
  get it: {who: c1, base: 1, goal: {achieve: t1.holder is me}}
  grab:
    step: only
    roles: {item: things}
    means: item.holder is nobody
    goal: {at: item.place, takes: 2 min, effects: item.holder = me}
  fib:
    who: c2
    roles: {pal: people here}
    base: 1
    means: times(fib) == 0
    goal: {takes: 1 min, effects: [tell pal that culprit = me, tell pal that guilt = 3]}
  relax: {who: c1, means: culprit is nobody, goal: {takes: 1 min}}
  dance: {who: c2, base: 0.5, means: hour < 7, goal: {joins: {c1: {means: culprit is me}}}}
  fly: {goal: {at: p3}}
  knit: {base: 0.1, goal: {takes: 30 min}}
stories: {duet: {beats: [{action: dance, who: c2}]}}
"""
#: What is quoted from the world or is to be typed: code, a what-if, a command, a line of the file.
TYPED = re.compile(r"`[^`]*`|“[^”]*”|storyday .*|\b\w+\.(holder|times)\b|^ {4}.*: [{].*", re.M)
#: The fields of JSON that are in words; and the ids of causes, which are made from those.
PROSE = re.compile(r'"(?:text|message|blocked_by|reason|origin|change)": .*')
IDS = re.compile(r'"(?:id|from|to)": "\w+: .*')


def printed(storyday, tmp_path, command, *arguments):
    (file := tmp_path / "old.yaml").write_text(GALLERY, encoding="utf-8")
    (tmp_path / "new.yaml").write_text(GALLERY.replace("0.1", "2"), encoding="utf-8")
    rest = (tmp_path / each if each.endswith(".yaml") else each for each in arguments)
    done = storyday(command, file, *rest)
    assert done.status == 0
    return done.out + done.err


REPORTS = [
    (("sift",), "Tom Ash says that Tom Ash is the culprit, and Nora Hale believes it"),
    (("why", "c1"), "1. grab (the silver key), at the crypt, day 1 06:05"),
    (("why", "c1", "--at", "08:00"), "Nora Hale believes culprit is Tom Ash (in truth nobody"),
    (("why", "c2", "--at", "06:30", "--causes"), "Tom Ash: fib (Nora Hale)"),
    (("why", "c2"), "✗ dance: Nora Hale must be present to be asked"),
    (("why", "c1", "--not", "fly"), "Nora Hale and fly, over 1 day"),
    (("state", "--at", "08:00"), "Tom Ash’s guilt is 3 (in truth 0; told by Tom Ash"),
    (("sweep", "--ask", "c1.times(fly) > 0"), "no path leads from the Long Gallery to the Moon"),
    (("diff", "new.yaml"), "Nora Hale chose: get it, and next grab (the silver key)"),
    (("check", "--days", "1"), "it came closest for Nora Hale"),
]


@pytest.mark.parametrize(("arguments", "words"), REPORTS, ids=lambda each: each[0])
def test_prose_has_what_they_are_called_and_data_has_keys(storyday, tmp_path, arguments, words):
    text = printed(storyday, tmp_path, *arguments)
    assert words in " ".join(text.split())
    assert re.findall(r".*\b[cpt][123]\b.*", TYPED.sub("", text)) == []
    data = printed(storyday, tmp_path, *arguments, "--format", "json")
    assert re.findall(r".*(?:Nora|Tom|silver|Gallery).*", IDS.sub("", PROSE.sub("", data))) == []
    prose = "\n".join(PROSE.findall(data))
    assert re.findall(r".*\b[cpt][123]\b.*", TYPED.sub("", prose)) == []


def test_someone_can_be_asked_about_by_the_name_that_a_report_shows():
    decision = Simulation(loads(GALLERY)).why("nora hale")
    assert (decision.who, decision.chosen.plan.steps[0].label) == ("c1", "grab (t1)")


def test_the_causes_keep_apart_two_who_are_called_the_same():
    world = loads("""
    stats: {anger: 0}
    characters: {Ann: , g1: {called: the guard}, g2: {called: the guard}}
    events: {quarrel: {at: "06:10", effects: [g1.anger = 1, g2.anger = 2]}}
    actions:
      flee: {who: Ann, base: g1.anger + g2.anger, goal: {takes: 20 min}}
    """)
    graph = Simulation(world).causes("Ann", "06:20")
    texts = [graph.nodes[value]["text"] for value in graph.pred["decision"]]
    assert texts == ["the guard’s anger is 1", "the guard’s anger is 2"]
