"""Bringing two people together, for a deed that takes neither to the other."""

import pytest

from agents import steer
from agents.clock import DAY
from agents.steering.course import Course
from agents.steering.lessons import Lessons
from agents.steering.nudger import Tactic
from agents.steering.stretch import Order, Variation, live, outset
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


@pytest.mark.parametrize("start", ["farm", "market"])
def test_two_are_brought_back_to_where_the_story_found_them(start):
    """Both shop on the first morning, and left to themselves never again."""
    text = """
        places: [farm, mill, market]
        characters: {Ann: {place: %s}, Ben: {place: market}}
        stats: {want: 1}
        actions:
          hoe: {who: Ann, base: 0.3, goal: {at: farm, takes: 1 h}}
          grind: {who: Ben, base: 0.3, goal: {at: mill, takes: 1 h}}
          shop: {base: 0.2, motives: {want: 1}, goal: {at: market, takes: 2 h, effects: want = 0}}
          nod: {base: 0.25, roles: {other: people here}}
        stories:
          s: {beats: [{action: nod, who: Ann, roles: {other: Ben}, from: day 3, by: day 3}]}
    """
    found = steer(world(text % start), "s", effort=150)
    assert found.reached
    assert {("Ann", "shop"), ("Ben", "shop")} <= {(each.who, each.action) for each in found.nudges}


@pytest.mark.parametrize(("cooldown", "days"), [(2, 8), (12, 12), (40, 8)])
def test_a_meeting_is_minded_from_as_far_ahead_as_an_outing_must_be_saved_up(cooldown, days):
    """But not for one so rare that it cannot be counted on."""
    text = (TEXT % "means: yes").replace("day 2", "day 50")
    loaded = world(text.replace("sup: {", f"sup: {{cooldown: {cooldown} days, "))
    course = Course.toward(loaded.story("s"), Trial(loaded, 50 * DAY), 0, 0, 0.5)
    since = course.story.beats[0].first - days * DAY
    assert [course.is_within(8, 0, t) for t in (since, since + 1)] == [False, True]


def test_two_are_brought_together_for_a_helpers_sake_and_then_left_to_it():
    """He comes to the inn only if he is nudged, and she needs no nudge to nod to him there."""
    text = """
        places: [mill, inn]
        characters: {Ann: {place: inn}, Ben: {place: mill}}
        relations: {noticed: no}
        actions:
          serve: {who: Ann, base: 0.3, goal: {at: inn, takes: 1 h}}
          grind: {who: Ben, base: 0.3, goal: {at: mill, takes: 1 h}}
          drink: {who: Ben, base: 0.2, cooldown: 9 days, goal: {at: inn, takes: 3 h}}
          nod:
            who: Ann
            base: 0.31
            roles: {other: people here}
            means: not noticed(other)
            goal: {effects: noticed(other) = yes}
          write: {who: Ann, roles: {other: people}, base: 1, means: [noticed(other), day >= 5]}
        stories:
          s: {beats: [{action: write, who: Ann, roles: {other: Ben}, from: day 5}]}
    """
    loaded = world(text)
    course = Course.toward(loaded.story("s"), Trial(loaded, 6 * DAY), 0, 0, 0.5)
    tries = (Variation(None, Tactic.HELP, None, key, key) for key in range(12))
    orders = (Order(outset(course), each, DAY, Lessons(hard=frozenset({0}))) for each in tries)
    branches = [live(course, each) for each in orders]
    found = {(each.is_ready, *(n.action for _, n in each.levers.nudges)) for each in branches}
    assert found == {(True, "drink")}
