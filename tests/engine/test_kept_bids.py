"""Under `best first`, each way in which Ann's turn can change the bid that Ben is waiting with."""

import pytest

from agents import Simulation, from_dict

FRIEND = {"roles": {"friend": "people here"}}
ANN_IN_THE_YARD = {"characters": {"Ann": {"place": "yard"}}}
SLOW = {"paths": {"inn": {"yard": "10 min"}}}
TILL = {"beliefs": {"till": {"assumed": 0}}}
GOSSIP = {"roles": {"friend": "people here", "matter": "news"}}


def merged(one, other):
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return other
    return one | {key: merged(one.get(key), value) for key, value in other.items()}


def inn(deed, reaction, *extras):
    """Ann has her `deed`. Ben can `react`, which he prefers to `rest`."""
    world = {
        "turns": "best first",
        "facts": {"till": {"start": 3, "range": "0..9"}},
        "stats": {"coins": {"start": 3, "range": "0..9"}},
        "places": {"inn": None, "yard": None, "den": {"private": True}},
        "things": {"key": {"place": "inn"}},
        "secrets": {"debt": {"known by": ["Ann", "Ben"]}},
        "characters": {"Ann": None, "Ben": None, "Cy": None},
        "actions": {
            "rest": {"who": ["Ben", "Cy"], "base": 0.4, "goal": {"takes": "1 h"}},
            "deed": {"who": "Ann", "goal": deed},
            "react": {"who": "Ben", "base": 0.5}
            | (reaction if isinstance(reaction, dict) else {"means": reaction}),
        },
    }
    for extra in extras:
        world = merged(world, extra)
    return from_dict(world)


def of_a_friend(means):
    return FRIEND | {"means": means}


def cy_first(goal):
    """Cy is keener still, and so is at `work` before Ann's turn."""
    return {"actions": {"work": {"who": "Cy", "base": 100, "goal": goal}}}


def reacts(*case):
    """Whether Ben reacts in the first instant: if he chooses before the deed, and if after."""
    found = []
    for base in 0, 99:
        sim = Simulation(inn(*case, {"actions": {"deed": {"base": base}}}))
        sim.run(until=1)
        found.append(any(event.action == "react" for event in sim.events))
    return found


REFUSED = {"joins": {"Cy": {"base": 0}}}
WITH_CY = {"joins": {"Cy": "always"}}
CY_COMES_IN = cy_first({"at": "inn"}), ANN_IN_THE_YARD, {"characters": {"Cy": {"place": "yard"}}}
SPILLS = {"interrupted": {"effects": "till += 1"}}
ENABLING = {
    "a fact": ({"costs": "till += 1"}, "till > 3"),
    "a thing": ({"costs": "key.holder = me"}, "key.holder is Ann"),
    "her value, by name": ({"costs": "coins += 1"}, "Ann.coins > 3"),
    "her value, in a group": ({"costs": "coins += 1"}, "any(p in people where p.coins > 3)"),
    "his own value": ({"costs": "Ben.coins += 1"}, "coins > 3"),
    "what she is doing": ({}, "any(p in people where p.doing is deed)"),
    "where she is": ({"at": "yard"}, "any(p in people where p.place is yard)"),
    "her setting out": ({"at": "yard"}, "any(p in people where p.place is nowhere)", SLOW),
    "one fewer here": ({"at": "yard"}, "count(people here) < 2"),
    "one more here": ({"at": "inn"}, "count(people here) > 1", ANN_IN_THE_YARD),
    "a newcomer": ({"at": "inn"}, of_a_friend("friend is Ann"), ANN_IN_THE_YARD),
    "one who comes to suit": ({"costs": "coins += 1"}, of_a_friend("friend.coins > 3")),
    "one who suits only him": ({"costs": "coins += 1"}, of_a_friend("friend.coins > coins")),
    "one who suits toward him": (
        {"costs": "grudge(Ben) += 1"},
        of_a_friend("friend.grudge(me) > 0"),
        {"relations": {"grudge": 0}},
    ),
    "a newcomer who then comes to suit in his mind": (
        {"costs": "Cy finds out till"},
        of_a_friend("friend.source(till) is not nobody"),
        *CY_COMES_IN,
        TILL,
    ),
    "a newcomer who then comes to suit by a fact": (
        {"costs": "till += 1"},
        of_a_friend("friend.coins < till"),
        *CY_COMES_IN,
    ),
    "one who scores more": (
        {"costs": "coins += 1"},
        FRIEND | {"base": "friend.coins / 4 - 0.5", "means": "friend is Ann"},
    ),
    "one no longer ruled out": (
        {"costs": "coins += 1"},
        FRIEND | {"considerations": {"rich": "friend.coins - 3"}},
    ),
    "the second of two roles": (
        {"costs": "coins += 1"},
        {
            "roles": {"friend": "people here", "mark": "people here"},
            "means": ["friend is Cy", "mark.coins > 3"],
        },
    ),
    "a role filled before its place": (
        {"costs": "coins += 1"},
        {
            "roles": {"friend": "people here", "spot": "places"},
            "means": "friend.coins > 3",
            "goal": {"at": "spot"},
        },
    ),
    "a group in his personality": (
        {"costs": "coins += 1"},
        of_a_friend("friend is Cy"),
        {"characters": {"Ben": {"personality": {"react": "count(p in people where p.coins > 3)"}}}},
    ),
    "a thing sent from afar": (
        {"costs": "key.place = inn"},
        "count(things here) > 0",
        {"things": {"key": {"place": "den"}}},
        ANN_IN_THE_YARD,
    ),
    "his own deed, on another channel": (
        {"costs": "coins += 1"},
        "coins > 3",
        {"actions": {"deed": {"who": "Ben", "channel": "voice"}}},
    ),
    "where he would go": ({"at": "yard"}, {"means": "here is yard", "goal": {"at": "Ann.place"}}),
    "a score that could not lead": ({"costs": "till += 1"}, FRIEND | {"base": "till / 4 - 0.5"}),
    "a consideration": ({"costs": "till += 1"}, {"considerations": {"full": "till - 3"}}),
    "a means of an inner role": (
        {"costs": "coins += 1"},
        {"roles": {"spot": "places", "mark": "people"}, "means": "mark.coins > 3"},
    ),
    "a means of the news": (
        {"costs": "till += 1"},
        GOSSIP | {"means": "source(matter) is nobody or till > 3"},
    ),
    "a means of the news and its listener": (
        {"costs": "till += 1"},
        GOSSIP | {"means": "source(matter) is friend or till > 3"},
    ),
    "a refusal": (REFUSED, "any(p in people where p.times(refused deed) > 0)"),
    "a refusal's effects": (REFUSED | {"refused": {"effects": "till += 1"}}, "till > 3"),
    "a guest's breaking off": (WITH_CY, "till > 3", cy_first(SPILLS)),
    "a guest's breaking off an objective": (
        WITH_CY,
        "till > 3",
        cy_first({"achieve": "coins > 3"} | SPILLS),
        {"actions": {"earn": {"who": "Cy", "step": "only", "goal": {"effects": "coins += 1"}}}},
    ),
    "a guest's partner being left": (
        WITH_CY,
        of_a_friend("friend.doing is nothing and friend is Di"),
        cy_first({"joins": {"Di": "always"}}),
        {"characters": {"Di": None}},
    ),
    "a guest's running off": (
        WITH_CY | {"at": "inn"},
        "count(people here) < 1",
        cy_first({"interrupted": {"effects": "move me to den"}}),
        ANN_IN_THE_YARD,
    ),
    "a host's effect": ({"costs": lambda state, option: state.apply("till += 1")}, "till > 3"),
    "what a host reads": ({"costs": "till += 1"}, lambda state, option: state.value("till > 3")),
    "a plan that has become possible": (
        {"costs": "till += 1"},
        {"goal": {"achieve": "coins > 3"}},
        {
            "actions": {
                "earn": {"means": "till > 3", "step": "only", "goal": {"effects": "coins = 9"}}
            }
        },
    ),
    "what he finds out": ({"costs": "Ben finds out till"}, "till > 2", TILL),
    "where he finds that a thing is": (
        {"costs": "Ben finds out key.place"},
        "key.place is inn",
        {"beliefs": {"key": {"assumed": "yard", "on sight": False}}},
    ),
    "what he is told": ({"costs": "tell Ben that till = 9"}, "till > 3", TILL),
    "what he finds out about himself": (
        {"costs": "Ben finds out Ben.coins"},
        "coins > 3",
        cy_first({"costs": "Ben.coins += 1", "unseen": True}),
        {"beliefs": {"coins": None}},
    ),
    "what another finds out": ({"costs": "Cy finds out till"}, "Cy.thinks(till) > 2", TILL),
    "what he sees": ({}, "saw(Ann, deed) > 0"),
    "whom he has told a secret": ({"costs": "Ben tells me about debt"}, "told(Ann, debt)"),
    "news, where the base is a belief": (
        {"costs": "Ben finds out till"},
        {"roles": {"matter": "news"}, "means": "matter is till", "base": "coins"},
        {"beliefs": {"till": None, "coins": None}},
    ),
    "what she fails to find, from a private place": (
        {"at": "yard", "joins": {"Cy": "always"}},
        "Ann.thinks(Cy.place) is nowhere",
        {"beliefs": {"people": {"assumed": "yard"}}, "characters": {"Ann": {"place": "den"}}},
    ),
}
DISABLING = {
    "the friend's going": ({"at": "yard"}, of_a_friend("friend is Ann")),
    "the friend's setting out": ({"at": "yard"}, of_a_friend("friend is Ann"), SLOW),
    "the friend's no longer suiting": (
        {"costs": "coins -= 1"},
        of_a_friend(["friend is Ann", "friend.coins > 2"]),
    ),
    "a guard, without reading past it": (
        {"costs": "coins += 1"},
        of_a_friend(["friend is Ann", "friend.coins <= till", "1 / (4 - friend.coins) > 0"]),
    ),
    "the listener's going": (
        {"at": "yard"},
        GOSSIP | {"means": "friend is Ann"},
    ),
    "a thing's being carried off": (
        {"at": "yard", "costs": "key.holder = me"},
        {"roles": {"item": "things here"}},
    ),
}


@pytest.mark.parametrize("case", ENABLING)
def test_he_reacts_at_once_to(case):
    assert reacts(*ENABLING[case]) == [False, True]


@pytest.mark.parametrize("case", DISABLING)
def test_he_is_put_off_at_once_by(case):
    assert reacts(*DISABLING[case]) == [True, False]
