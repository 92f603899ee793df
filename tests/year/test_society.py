"""The kit `society`. Twenty whole years of it are in `python -m benchmarks society`."""

import pytest

from agents import Simulation, check, from_dict, load
from tests.year.chronicle import DAY, NEIGHBOURS, Chronicle

PLACES = {
    "places": {"mill": None, "farm": None, "town": None, "chapel": {"tags": "church"}},
    "paths": {"chapel": {"mill": "10 min", "farm": "10 min", "town": "1 day"}},
}
#: Ben has paid his attentions, and Ann likes him.
SUIT = {
    "characters": {
        "Ann": {"place": "mill", "relations": {"attraction": {"Ben": 1}, "acquainted": ["Ben"]}},
        "Ben": {
            "place": "farm",
            "stats": {"sweetheart": "Ann"},
            "relations": {"attraction": {"Ann": 1}},
        },
    },
    "definitions": {"attentions to(x)": 5},
    "actions": {"court": {"who": []}, "tease": False},
}


def world(**sections):
    return from_dict({"include": "society"} | sections)


def lived(world, days, **options):
    story = Simulation(world, **options)
    story.run(days=days)
    return story


def begun(story, action):
    named = (e for e in story.events if action in (e.action, e.details.get("name")))
    found = (event for event in named if "asker" not in event.details)
    return [event for event in found if event.event in ("start", "event")]


@pytest.fixture(scope="module")
def suit():
    return world(**PLACES, **SUIT)


def test_an_autumn_of_six_neighbours_has_nothing_absurd_and_no_wedding():
    neighbours = load(NEIGHBOURS)
    assert check(neighbours) == []
    autumn = Chronicle(neighbours, seed=1, days=62)
    assert (autumn.absurdities, autumn.weddings) == ([], [])
    assert begun(autumn.story, "be introduced")
    assert begun(autumn.story, "the post comes")
    assert not autumn.value("acquainted(Thorne)", "Ned")


def test_it_needs_no_places_dates_or_company():
    assert check(world(characters=["Ann"]), days=2) == []


def test_people_settle_in_with_their_kin_spouse_and_household():
    cast = {
        "Ann": {"place": "mill", "relations": {"kin": ["Ben", "Cy"]}},
        "Ben": {"place": "town", "stats": {"spouse": "Di"}},
        "Cy": {"place": "chapel", "stats": {"house": "farm"}},
        "Di": {"place": "town"},
        "Ed": {"place": "farm"},
        "Flo": {"place": "mill", "offstage": True},
    }
    events = {"the coach": {"at": "day 1 07:00", "effects": "Flo enters"}}
    story = Simulation(world(**PLACES, characters=cast, events=events))
    story.run(until="07:01")
    value = story.state.value
    houses = ["mill", "town", "farm", "town", "farm", "mill"]
    assert [value("house", who) for who in cast] == houses
    assert value("Ben.kin(Cy) and Di.spouse is Ben and not Di.kin(Ann)")
    known = {(a, b) for a in cast for b in cast if a < b and value(f"{a}.acquainted({b})")}
    kin = {("Ann", "Ben"), ("Ann", "Cy"), ("Ben", "Cy")}
    assert known == kin | {("Ben", "Di"), ("Cy", "Ed"), ("Ann", "Flo")}


def test_kin_children_and_the_married_neither_court_nor_are_courted():
    cast = {
        "Ann": {"relations": {"kin": ["Ben"]}},
        "Ben": None,
        "Cy": {"tags": "child"},
        "Di": {"born": "1 May 1800"},
        "Ed": {"stats": {"spouse": "Flo"}},
        "Flo": None,
    }
    smitten = world(start="1 May 1811", relations={"attraction": 1}, characters=cast)
    assert not begun(lived(smitten, 3), "court")
    free = lived(smitten, 3, setup=["Ann.kin(Ben) = no"])
    assert {event.who for event in begun(free, "court")} <= {"Ann", "Ben"}
    assert begun(free, "court")


def test_a_proposal_leads_to_a_wedding_in_church_and_one_house(suit):
    year = Chronicle(suit, seed=0, days=50)
    (proposal,), (wedding,) = begun(year.story, "propose"), year.weddings
    assert (wedding.roles, wedding.place) == ({"bride": "Ann", "groom": "Ben"}, "chapel")
    assert 42 * DAY < wedding.t - proposal.t < 43 * DAY
    assert year.value("Ann.spouse is Ben and Ann.house is farm and Ben.betrothed is nobody")
    assert year.absurdities == []


def test_a_low_esteem_has_a_proposal_refused(suit):
    story = lived(suit, 7, setup=["Ann.esteem(Ben) = -1"])
    assert story.state.value("Ben.times(refused propose) == 1 and Ann.betrothed is nobody")


def test_and_an_engagement_broken(suit):
    story = lived(suit, 7)
    assert story.state.value("scheduled(wedding)")
    story.apply("Ann.esteem(Ben) = -1")
    story.run(days=2)
    assert story.state.value("not scheduled(wedding) and Ben.remembers(a broken promise, Ann)")


def test_those_who_start_engaged_marry_and_with_no_church_at_the_brides_house():
    cast = {
        "Ann": {"place": "mill", "relations": {"kin": ["Cy"]}},
        "Ben": {"place": "farm", "stats": {"betrothed": "Ann"}},
        "Cy": {"place": "mill", "tags": "child"},
    }
    story = lived(world(places=["mill", "farm"], characters=cast), 63)
    assert [event.place for event in begun(story, "wedding") if not event.who] == ["mill"]
    assert story.state.value("Ann.house is farm and Cy.house is farm")


def test_an_apology_waits_a_fortnight_and_leaves_something_behind():
    cast = {"Ann": {"relations": {"kin": ["Ben"]}}, "Ben": None}
    row = {"at": "day 1 12:00", "effects": "Ann must quarrel (Ben)"}
    actions = {"quarrel": {"means": "no"}, "tease": False}
    story = lived(world(characters=cast, events={"a row": row}, actions=actions), 40)
    assert begun(story, "make up")[0].t > 14 * DAY
    assert story.state.value("not Ben.remembers(no apology) and Ben.remembers(hard words, Ann)")
    assert story.state.value("Ben.esteem(Ann)") < 0.3


def test_news_goes_by_letter_once_and_takes_days():
    cast = {"Ann": {"place": "mill", "relations": {"kin": ["Ben"]}}, "Ben": {"place": "town"}}
    secrets = {"the will": {"known by": "Ann"}}
    story = lived(world(**PLACES, characters=cast, secrets=secrets), 40)
    (sent,), (came,) = begun(story, "send news"), begun(story, "a letter comes")
    assert came.t - sent.t > 3 * DAY
    assert "the will" in story.state.knows("Ben")


def test_a_refusal_humbles_the_proud():
    cast = {"Ann": None, "Ben": {"traits": "proud"}}
    story = lived(world(characters=cast), 14, setup=["Ben remembers a refusal (Ann)"])
    assert story.state.value("Ben is humble and Ben is not proud")


def test_a_caller_who_is_turned_away_goes_home():
    characters = {
        "Ann": {"place": "mill", "relations": {"esteem": {"Ben": 1}, "acquainted": ["Ben"]}},
        "Ben": {"place": "farm", "relations": {"esteem": {"Ann": -0.5}}},
    }
    events = lived(world(**PLACES, characters=characters), 10).events
    own = [(each.event, each.action) for each in events if each.who == "Ann" and each.action]
    assert own[own.index(("refused", "pay a call")) + 1] == ("travel", "be at home")


def test_those_with_a_grudge_have_met():
    cast = {
        "Ann": {"place": "mill", "relations": {"grudge": {"Ben": 0.4}}},
        "Ben": {"place": "town"},
        "Cy": {"place": "farm"},
    }
    simulation = Simulation(world(characters=cast, places=["mill", "town", "farm"]))
    simulation.run(until="06:01")
    assert simulation.state.value("Ben.acquainted(Ann) and not Ben.acquainted(Cy)")
