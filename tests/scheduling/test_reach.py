"""Nobody hugs or takes what is not there, and the diary does not say what is not so."""

import pytest

from agents import Simulation
from tests.helpers import lived, story
from tests.minds.support import belief

KNIFE = """
    places: [hall, study, cellar]
    paths: {hall: {study: 5 min, cellar: 5 min}}
    things: {the knife: {place: study}}
    characters: {Ann: {place: hall}, Ben: {place: study}}
    actions:
      pick up:
        who: Ann
        means: the knife.holder is nobody
        goal: {at: the knife.place, takes: 10 min, effects: the knife.holder = me}
      pocket:
        who: Ben
        base: 1
        means: [times(pocket) == 0, count(people here) > 0]
        goal: {takes: 1 min, unseen: yes, effects: the knife.holder = me}
      loiter: {who: Ben, goal: {takes: 5 min}}
      go down: {who: Ben, base: 2, means: the knife.holder is me, goal: {at: cellar, takes: 2 h}}
"""
BELIEVED = "    beliefs: {the knife: }\n"


@pytest.mark.parametrize("beliefs", ["", BELIEVED])
def test_an_action_is_interrupted_if_what_it_would_take_has_gone(beliefs):
    simulation = lived(KNIFE + beliefs, "07:00")
    assert story(simulation, "Ann", "start finish interrupted") == [
        "06:05 Ann start pick up",
        "06:15 Ann interrupted pick up",
    ]
    assert simulation.state.value("the knife.holder") == "Ben"


def test_what_was_at_hand_is_in_a_save():
    early = lived(KNIFE, "06:10")
    restored = Simulation.restore(early.world, early.save())
    restored.run(until="07:00")
    assert restored.state.value("the knife.holder") == "Ben"


def test_what_was_never_at_hand_may_still_be_summoned():
    text = KNIFE.replace("at: the knife.place, ", "")
    assert lived(text, "06:11").state.value("the knife.holder") == "Ann"


def test_one_who_comes_for_what_is_gone_unseen_is_thwarted():
    text = KNIFE.replace("count(people here) > 0", "yes")
    simulation = lived(text + "    beliefs: {the knife: {on sight: no}}", "07:00")
    assert story(simulation, "Ann", "start thwarted") == ["06:05 Ann thwarted pick up"]
    assert belief(simulation, "Ann", "the knife")["value"] is None


HUG = """
    places: {hall: , rooms: {private: yes}, garden: }
    paths: {hall: {rooms: 5 min}}
    beliefs: {people: }
    characters: {Ann: {place: hall}, Ben: {place: rooms}}
    actions:
      hug: {who: Ann, roles: {pal: people}, base: 1, goal: {at: pal.place, text: $name hugs $pal.}}
      knit: {base: 0.1, goal: {takes: 1 h}}
    events: {fate: {at: "06:02", effects: EFFECT, text: ""}}
"""


@pytest.mark.parametrize("effect", ["Ben leaves", "move Ben to garden"])
def test_one_who_comes_to_someone_who_is_gone_is_thwarted(effect):
    simulation = lived(HUG.replace("EFFECT", effect), "07:00")
    assert story(simulation, "Ann", "start thwarted") == [
        "06:05 Ann thwarted hug",
        "06:05 Ann start knit",
    ]


def test_one_who_leaves_the_story_is_not_said_to_be_interrupted():
    simulation = lived(HUG.replace("EFFECT", "Ben leaves"), "07:00")
    assert [e.text for e in simulation.events if e.event == "interrupted"] == [None]
    assert not [line for line in simulation.diary() if "interrupted" in line.text]


def test_one_who_is_met_at_their_journeys_end_is_not_said_to_stop_short():
    text = """
        places: [hall, inn]
        paths: {hall: {inn: 10 min}}
        characters: {Ann: {place: inn}, Ben: {place: hall}}
        actions:
          drink: {who: Ben, base: 0.5, goal: {at: inn, takes: 1 h}}
          greet: {who: Ann, roles: {pal: people here}, base: 1, goal: {joins: {pal: {base: 1}}}}
          knit: {base: 0.1, goal: {takes: 10 min}}
    """
    assert [line.text for line in lived(text, "06:11").diary()] == [
        "Ann begins to knit.",
        "Ben sets out for the inn.",
        "Ann begins to greet (Ben).",
    ]
