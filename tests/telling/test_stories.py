import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents import loads
from agents.clock import HOUR
from agents.diagnostics import WorldError
from agents.tools.sift import SiftedStories, Sifter, matching

INN = """
characters: {Ann: , Bo: , Cy: }
actions:
  arrive:
  depart:
  welcome: {roles: {visitor: people}}
  rob: {tags: harm, roles: {victim: people}}
  sulk: {tags: harm}
stories:
  tale:
"""
BETRAYAL = loads(
    INN
    + """
    beats:
      - {action: arrive, who: guest}
      - {action: welcome, who: host, roles: {visitor: guest}}
      - {action: harm, who: host, roles: {victim: guest}}
    unless: {action: depart, who: guest}
    within: 5 h
"""
)


def sift(world, script):
    """`Ann arrive, Bo welcome Ann`: one deed an hour. A `?` marks one that was refused."""
    sifter = Sifter(world)
    for id, deed in enumerate(filter(None, script.split(", "))):
        who, action, *fillers = deed.rstrip("?").split()
        kind = "refused" if deed.endswith("?") else "finish"
        row = id * HOUR, who, kind, action, tuple(fillers), "", 0.0, None, None
        sifter.take(id, row)
    return SiftedStories(sifter.stories, sifter.stalls())


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("Ann arrive, Bo welcome Ann, Bo rob Ann", [(0, 1, 2)]),
        ("Ann arrive, Bo welcome Ann, Bo rob Ann, Bo rob Ann", [(0, 1, 2), (0, 1, 3)]),
        ("Ann arrive, Ann arrive, Bo welcome Ann, Ann arrive, Bo rob Ann", [(1, 2, 4)]),
        ("Ann depart, Ann arrive, Bo welcome Ann, Cy depart, Bo rob Ann", [(1, 2, 4)]),
        ("Ann arrive, Bo welcome Ann, " + "Cy sulk, " * 3 + "Bo rob Ann", [(0, 1, 5)]),
    ],
)
def test_each_ending_has_the_latest_beats_that_fit(script, expected):
    sifted = sift(BETRAYAL, script)
    assert [found.events for found in sifted.stories] == expected
    assert sifted.stories[0].cast == {"guest": "Ann", "host": "Bo"}
    assert not sifted.stalls


@pytest.mark.parametrize(
    ("script", "beat", "cause"),
    [
        ("", 1, "never"),
        ("Bo welcome Ann, Ann arrive", 2, "cast"),
        ("Ann arrive, Bo welcome Ann, Bo sulk", 3, "never"),
        ("Ann arrive, Bo welcome Ann, Bo rob Ann?", 3, "never"),
        ("Ann arrive, Bo welcome Ann, Cy rob Ann", 3, "cast"),
        ("Ann arrive, Ann depart, Bo welcome Ann, Bo rob Ann", 2, "unless"),
        ("Ann arrive, Bo welcome Ann, Ann depart, Bo rob Ann", 3, "unless"),
        ("Ann arrive, Bo welcome Ann, " + "Cy sulk, " * 4 + "Bo rob Ann", 3, "within"),
    ],
)
def test_a_story_that_never_happens_says_where_it_stalls(script, beat, cause):
    (stall,) = sift(BETRAYAL, script).stalls
    assert (stall.beat, stall.cause, len(stall.events)) == (beat, cause, beat - 1)


@pytest.mark.parametrize(
    ("story", "script", "expected"),
    [
        ("beats: [sulk, sulk]", "Ann sulk, Bo sulk, Cy sulk", [(0, 1), (1, 2)]),
        ("beats: {action: sulk, who: Bo}", "Ann sulk, Bo sulk", [(1,)]),
        ("beats: [refused rob, sulk]", "Ann rob Bo?, Ann rob Bo, Ann sulk", [(0, 2)]),
        # Two parts are two people, and one event may end the story for several casts.
        (
            "beats: [{action: sulk, who: x}, {action: depart, who: y}]",
            "Ann sulk, Bo sulk, Cy sulk, Cy depart",
            [(0, 3), (1, 3)],
        ),
        # An `unless` may be about a part that is cast only after it.
        (
            "beats: [arrive, {action: sulk, who: x}], unless: {action: depart, who: x}",
            "Ann arrive, Bo depart, Bo sulk, Cy sulk",
            [(0, 3)],
        ),
        # A part of its own is anyone outside the cast.
        (
            "beats: [{action: arrive, who: x}, depart], unless: {action: sulk, who: other}",
            "Ann arrive, Ann sulk, Cy depart, Bo sulk, Cy depart",
            [(0, 2)],
        ),
        (
            "beats: [arrive, rob, depart], unless: harm",
            "Ann arrive, Bo rob Ann, Ann depart",
            [(0, 1, 2)],
        ),
    ],
)
def test_what_a_beat_matches(story, script, expected):
    assert [f.events for f in sift(loads(f"{INN}    {{{story}}}"), script).stories] == expected


DEEDS = ["Ann arrive", "Bo welcome Ann", "Cy welcome Ann", "Bo rob Ann", "Cy rob Ann", "Ann depart"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(DEEDS), min_size=10, max_size=16))
def test_it_agrees_with_trying_every_choice_of_events(deeds):
    latest = {}
    for a, b, c in combinations(range(len(deeds)), 3):
        host = deeds[c].split()[0]
        if (
            (deeds[a], deeds[b], deeds[c])
            == ("Ann arrive", f"{host} welcome Ann", f"{host} rob Ann")
            and "Ann depart" not in deeds[a:c]
            and c - a <= 5
        ):
            latest[c] = max(latest.get(c, ()), (c, b, a))
    expected = [latest[c][::-1] for c in sorted(latest)]
    assert [found.events for found in sift(BETRAYAL, ", ".join(deeds)).stories] == expected


def test_a_story_with_too_many_casts_is_refused(monkeypatch):
    monkeypatch.setattr(matching, "MAX_CASTS", 2)
    with pytest.raises(WorldError, match="`tale` can be cast in more than 2 ways"):
        sift(BETRAYAL, "Ann arrive, Bo arrive, Cy arrive")


BALL = """
characters: {Ann: , Bo: }
actions:
  waltz:
    who: Ann
    roles: {partner: people here}
    goal:
      takes: 1 h
      joins: {partner: always}
      effects: say The band stops.
      text: Ann leads $partner out.
stories:
  a dance:
    beats: {action: waltz, who: leader}
  an answer:
    beats: [waltz, {action: waltz, who: Bo}]
"""


def test_a_guest_is_not_the_doer(storyday, written):
    found = json.loads(storyday("sift", written(BALL), "--days", 0.05, "--format", "json").out)
    assert found["stories"] == [
        {"name": "a dance", "cast": {"leader": "Ann"}, "events": [2], "times": [3600]}
    ]
    assert [(stall["name"], stall["beat"]) for stall in found["stalls"]] == [("an answer", 2)]


def test_stories_are_told_in_prose(storyday, written):
    out = storyday("sift", written(BALL), "--days", 0.1, "--highlights", 0).out
    assert [line for line in out.splitlines() if line] == [
        "a dance: twice",
        "  With Ann as leader",
        "  day 1 06:00  Ann leads Bo out. The band stops.",
        "  And 1 more, which --all shows.",
        "an answer: never",
        "  It stalls at beat 2 of 2: “waltz” never happens with Bo.",
        "  As far as it gets:",
        "  day 1 06:00  Ann leads Bo out. The band stops.",
    ]


def test_the_story_up_to_a_fault_is_sifted(storyday, faulty):
    result = storyday("sift", faulty)
    assert result.status == 1
    assert "Ann has 2 left." in result.out
