"""The kits `daily life`, `company` and `work` suit any world, alone or together."""

from collections import Counter
from itertools import combinations

import pytest

from agents import Simulation, WorldError, check, from_dict

KITS = ("daily life", "company", "work")
COMBINATIONS = [kits for size in (1, 2, 3) for kits in combinations(KITS, size)]
CAST = {"Ada": {"pronouns": "she"}, "the miller": {"pronouns": "he"}, "Cy": None}
TOWN = {
    "places": {
        "cottage": {"tags": "home"},
        "inn": {"tags": ["food", "social"]},
        "mill": {"tags": "work"},
    },
    "paths": {"inn": {"cottage": "10 min", "mill": "5 min"}},
}


def world(kits=KITS, **sections):
    return from_dict({"include": list(kits), "characters": CAST} | sections)


def starts(world, days=7, seed=0):
    return [event for event in Simulation(world, seed).run(days=days) if event.event == "start"]


@pytest.mark.parametrize("kits", COMBINATIONS, ids=" + ".join)
def test_any_kits_live_a_week_with_no_warning(kits):
    assert check(world(kits, **TOWN), days=7) == []


@pytest.mark.parametrize("kits", COMBINATIONS, ids=" + ".join)
def test_and_a_day_with_no_places_and_one_character(kits):
    assert check(world(kits, characters=["Ada"]), days=1) == []


@pytest.mark.parametrize("kit", KITS)
def test_each_action_can_be_left_out(kit):
    for action in world([kit]).actions:
        assert action not in world([kit], actions={action: False}).actions


def test_an_unknown_kit_is_answered_with_those_that_there_are():
    with pytest.raises(WorldError, match="`society`"):
        world(["zzz"])


def test_places_are_found_by_their_tags():
    places = {(event.action, event.place) for event in starts(world(**TOWN), days=2)}
    tagged = {("sleep", "cottage"), ("wash", "cottage"), ("eat", "inn"), ("work", "mill")}
    assert {pair for pair in places if pair[0] in dict(tagged)} == tagged


def test_everyone_sleeps_each_night_and_eats_three_times_a_day():
    done = Counter((event.who, event.action) for event in starts(world(**TOWN)))
    for who in CAST:
        assert (done[who, "sleep"], done[who, "eat"]) == (7, 21)


def test_one_key_of_an_action_can_be_changed():
    owls = world(["daily life"], start="12:00", actions={"sleep": {"hours": "01:00..09:00"}})
    bedtimes = [event.time.split()[-1] for event in starts(owls, days=3) if event.action == "sleep"]
    assert len(bedtimes) == 9
    assert all("01:00" <= time < "03:00" for time in bedtimes)


def test_someone_with_no_diligence_has_no_job():
    cast = {"Ada": None, "Ben": {"stats": {"diligence": 0}}}
    events = starts(world(["work"], characters=cast))
    assert {event.action for event in events if event.who == "Ben"} == {"pass the time"}
    assert sum(event.action == "work" for event in events) >= 9


def test_nobody_courts_until_the_writer_gives_them_some_attraction():
    smitten = CAST | {"Ada": {"relations": {"attraction": {"Cy": 0.4}}}}
    assert "court" not in {event.action for event in starts(world())}
    first = next(e for e in starts(world(characters=smitten)) if e.action == "court")
    assert (first.who, first.roles) == ("Ada", {"friend": "Cy"})


def test_a_grudge_comes_to_a_quarrel_and_is_made_up():
    cast = {"Ada": {"relations": {"grudge": {"Ben": 0.6}}}, "Ben": None}
    events = starts(world(KITS[:2], characters=cast, actions={"tease": False}))
    turns = [event.action for event in events if event.action in ("quarrel", "make up")]
    assert (turns[0], turns[-1]) == ("quarrel", "make up")


def test_nobody_is_asked_anything_in_their_sleep():
    cast = {"Ben": {"actions": "sleep"}, "Ada": {"personality": {"sleep": 0}}}
    always = {"sleep": {"hours": [], "means": []}}
    events = Simulation(world(KITS[:2], characters=cast, actions=always)).run(days=3)
    assert any(event.who == "Ada" and event.action == "eat" for event in events)
    assert not [event for event in events if event.roles]


def test_gossip_passes_on_a_secret_once_to_each():
    secrets = {"the will": {"known by": "Ada", "text": "the will is forged"}}
    simulation = Simulation(world(["company"], secrets=secrets))
    assert check(simulation.world) == []
    told = [e for e in simulation.run(days=3) if e.action == "gossip" and e.event == "start"]
    told = [event for event in told if "asker" not in event.details]
    assert all("the will" in simulation.state.knows(who) for who in CAST)
    assert all("the will is forged" in event.text for event in told)
    pairs = [frozenset((event.who, event.roles["friend"])) for event in told]
    assert len(pairs) == len(set(pairs))


def test_gossip_passes_on_a_belief():
    beliefs = {"thief": {"assumed": "nobody", "known by": "Ada", "text": "$thief took it"}}
    simulation = Simulation(world(["company"], facts={"thief": "Cy"}, beliefs=beliefs))
    assert simulation.state.value("thinks(thief)", "the miller") is None
    simulation.run(days=3)
    assert simulation.state.value("thinks(thief)", "the miller") == "Cy"


def test_a_sleeper_is_unaware():
    assert world(["daily life"]).actions["sleep"].goal.unaware
