"""Bringing two people together, for a deed that takes neither to the other."""

import pytest

from agents import steer
from agents.clock import DAY
from agents.steering.course import Course
from agents.tools.sweep.trial import Trial
from tests.helpers import world

#: Left to themselves they never go out.
TEXT = """
    places: [farm, mill, inn, market]
    characters: {Ann: {place: farm}, Ben: {place: mill}}
    actions:
      hoe: {who: Ann, base: 0.3, goal: {at: farm, takes: 1 h}}
      grind: {who: Ben, base: 0.3, goal: {at: mill, takes: 1 h}}
      shop: {hours: 08:00..10:00, base: 0.2, goal: {at: market, takes: 2 h}}
      sup: {hours: 18:00..20:00, base: 0.21, goal: {at: inn, takes: 1 h}}
      drink: {hours: 18:00..22:00, base: 0.2, goal: {at: inn, takes: 2 h}}
      nod: {base: 0.25, roles: {other: people here}, %s}
    stories:
      s: {beats: [{action: nod, who: Ann, roles: {other: Ben}, from: day 2, by: day 2}]}
"""


@pytest.mark.parametrize(
    ("needs", "hers", "his"),
    [
        ("means: yes", {"shop", "sup", "drink"}, {"shop", "sup", "drink"}),
        ("hours: 15:00..23:00", {"sup", "drink"}, {"sup", "drink"}),
        ("hours: 11:00..12:00", {"shop"}, {"shop"}),
        ("means: other.doing is drink", {"shop", "sup", "drink"}, {"drink"}),
    ],
)
def test_an_outing_must_suit_the_deeds_hours_and_what_the_other_is_to_be_doing(needs, hers, his):
    loaded = world(TEXT % needs)
    (((_, aim),),) = Course.toward(loaded.story("s"), Trial(loaded, 3 * DAY), 0, 0, 0.5).aims
    names = {who: {each.action.name for each in own} for who, own in aim.outings.items()}
    assert names["Ann"] - {"grind"} == hers
    assert names["Ben"] - {"hoe"} == his


def test_each_is_nudged_out_and_no_more_than_is_needed():
    found = steer(world(TEXT % "means: other.doing is drink"), "s", effort=150)
    assert found.reached
    assert sorted(each.who for each in found.nudges) == ["Ann", "Ann", "Ben"]
    assert ("Ben", "drink") in {(each.who, each.action) for each in found.nudges}
