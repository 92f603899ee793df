"""Lies and rumours as highlights, and stories about news."""

import pytest

from agents import WorldError
from agents.telling.sift import SiftReport
from tests.minds.support import staged

HOUSE = """
characters:
  {Ann: {place: hall}, Ben: {place: study}, Cal: {place: study}, Dot: {place: study},
   Eve: {place: study}}
facts: {killer: nobody}
beliefs: {killer: {}}
"""
STAB = "08:00", "Ann", "effects: killer = me"
LIE = "09:00", "Ann", "{at: study, effects: tell Cal that killer = Ben}"


def heard(*script, world=HOUSE):
    simulation = staged(world, *script)
    found = simulation.highlights(20)
    found = [each for each in found if each.kind in ("lie", "lie found out", "rumour")]
    lines = SiftReport(simulation.world, simulation.events).highlights(found)
    moments = [line.text for line in lines if line.role == "option" and line.text]
    assert all(len(moment.split()) > 1 for moment in moments)  # more than the time
    return [(each.kind, each.reason) for each in found]


def gossip(time, teller, hearer):
    return time, teller, f"effects: tell {hearer} about killer"


def test_a_lie_is_taken_spread_and_found_out():
    spread = gossip("09:10", "Cal", "Dot"), gossip("09:20", "Dot", "Eve")
    assert heard(STAB, LIE, *spread, ("11:30", "Eve", "effects: find out killer")) == [
        ("lie", "Ann says that Ben is the killer, and Cal believes it"),
        ("rumour", "Ann’s lie that Ben is the killer has now reached 3 people"),
        (
            "lie found out",
            "Ann had lied that Ben is the killer, and Eve learns better at first hand",
        ),
    ]


def test_a_lie_is_found_out_by_testimony_even_in_a_deed_with_no_words():
    confession = "10:00", "Ann", "{text: '', effects: tell Cal about killer}"
    assert heard(STAB, LIE, confession)[1] == (
        "lie found out",
        "Ann had lied that Ben is the killer, and Cal learns better from Ann",
    )


@pytest.mark.parametrize(
    "later",
    [
        "effects: tell Cal that killer = Dot",
        "effects: [Cal forgets killer, tell Cal about killer]",
    ],
)
def test_a_lie_that_is_replaced_or_forgotten_is_not_found_out(later):
    assert {kind for kind, _ in heard(STAB, LIE, ("10:00", "Ann", later))} == {"lie"}


def test_one_lie_to_a_room_is_one_highlight_and_no_rumour():
    claims = ", ".join(f"tell {who} that killer = Ben" for who in ("Cal", "Dot", "Eve"))
    assert heard(STAB, ("09:00", "Ann", f"{{at: study, effects: [{claims}]}}")) == [
        ("lie", "Ann says that Ben is the killer, and Cal, Dot and Eve believe it")
    ]


def test_stale_news_is_no_lie():
    told = "09:00", "Ann", "{at: study, effects: tell Cal about killer}"
    assert heard(STAB, told, ("10:00", "Cal", "effects: killer = me")) == []


GOSSIP = """
characters: {Ann: {place: hall}, Ben: {place: hall}}
facts: {killer: nobody, gold: 0}
stats: {guilt: 0}
beliefs: {killer: {known by: Ann}, guilt: {}, people: {}}
actions:
  gossip:
    who: Ann
    roles: {friend: people here, matter: news}
    means: not told(friend, matter)
    base: 1
    goal: {takes: 1 min, effects: tell friend about matter}
stories:
  talk: {beats: [{action: gossip, who: teller, roles: {matter: %s}}]}
"""


def casts(part):
    simulation = staged(GOSSIP % part)
    found = simulation.sift().stories
    return [(each.cast, simulation.events[each.events[0]].roles["matter"]) for each in found]


@pytest.mark.parametrize(
    ("part", "matter"),
    [("Killer", "killer"), ("Ann.guilt", "Ann.guilt"), ("guilt", "Ann.guilt")],
)
def test_a_beat_can_name_its_news(part, matter):
    assert casts(part) == [({"teller": "Ann"}, matter)]


def test_news_can_be_a_part_and_may_be_of_the_teller():
    told = [cast["topic"] for cast, _ in casts("topic")]
    assert told == ["killer", "Ann.guilt", "Ann"]


@pytest.mark.parametrize("part", ["gold", "hall", "Ann.gilt"])
def test_a_beat_cannot_wait_for_what_is_never_news(part):
    with pytest.raises(WorldError, match="can never be news"):
        casts(part)
