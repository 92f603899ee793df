"""A crowd's shortcuts, kept bids and bundled gossip, must not change the story."""

import random

import pytest

from agents import Simulation, from_dict
from agents.deciding.compile.bids import Bidders
from agents.history.run import Run
from agents.scheduling import turns
from tests.engine.test_properties import WalkedBidders

OF_A_FRIEND = [
    "friend.doing is whittle",
    "friend.doing is not gossip",
    "friend.coins > 2",
    "friend.coins < coins",
    "friend.since(refused pester) > 20 min",
    "friend.thinks(till) < 3",
    "Ann.place is here",
    "Ann.doing is not whittle",
    "count(people here) > 2",
    "till > 2",
]
OF_NEWS = ["not told(friend, matter)", "source(matter) is me", "matter is not till"]


def crowd(seed):
    """Everything takes a whole ten minutes, so that many choose in the same instant."""
    rng = random.Random(seed)
    pick, some = rng.choice, lambda items: rng.sample(items, rng.randint(1, 2))

    def action(means, values=(), **goal):
        return {
            "means": means,
            "base": pick([" + ", " - "]).join(
                [pick(["0.3", "0.5", "0.5", "0.7"]), *(f"{value} / 20" for value in values)]
            ),
            "rank": pick([0, 0, 0, 0, seed % 2]),
            "goal": {"takes": pick(["10 min", "20 min"]), **goal},
        }

    friend = {"roles": {"friend": "people here"}}
    wealth = some(["coins", "friend.coins", "till"])
    return from_dict(
        {
            "turns": "best first",
            "choice": pick([{}, {"ties": "random"}, {"pick": "weighted"}])
            | pick([{}, {}, {"rethink": "10 min"}]),
            "facts": {"till": {"start": 3, "range": "0..9"}},
            "stats": {"coins": {"start": 3, "range": "0..9"}},
            "places": {"inn": None, "yard": None},
            "paths": {"inn": {"yard": "10 min"}},
            "characters": {"Ann": None, "Guest": {"count": 5}},
            "beliefs": {"till": None, "coins": None} | pick([{}, {}, {"people": None}]),
            "actions": {
                "whittle": action("since(whittle) > 15 min", costs="coins += 1"),
                "drink": action("coins > 3", ["till"], at="inn", costs=["coins -= 2", "till += 1"]),
                "stroll": action("since(stroll) > 1 h", ["coins"], at="yard"),
                "watch": friend | action([*some(OF_A_FRIEND), "since(watch) > 15 min"], wealth),
                "pester": friend
                | action(
                    [*some(OF_A_FRIEND), "since(refused pester) > 30 min"],
                    joins={"friend": {"base": 0.5}},
                    costs="till -= 1",
                ),
                "gossip": {"roles": {"friend": "people here", "matter": "news"}}
                | action(
                    [*some(OF_NEWS), pick(OF_A_FRIEND), "since(gossip) > 15 min"],
                    pick([[], wealth]),
                    **{pick(["costs", "effects"]): "tell friend about matter"},
                ),
            },
        }
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_crowd_lives_the_same_story_as_if_every_bid_were_made_afresh(monkeypatch, seed):
    world = crowd(seed)
    quick, plain = Run(world), Run(world.overriding(Bidders, WalkedBidders(world)))
    quick.run_until(2 * 3600)
    monkeypatch.setattr(turns.KeptBids, "_drop_stale", turns.KeptBids.clear)
    plain.run_until(2 * 3600)
    assert list(quick.log.rows) == list(plain.log.rows)


def test_luck_picks_among_scores_of_very_different_sizes():
    actions = {"nap": {"base": "10 ^ -8"}, "win": {"base": "10 ^ 305"}}
    choice = {"pick": "weighted", "within": 0}
    sim = Simulation(from_dict({"choice": choice, "characters": ["Ann"], "actions": actions}))
    assert sim.run(until=1)[0].action == "win"


@pytest.mark.parametrize("goal", [{"at": "yard"}, {"costs": "coins -= 1"}])
def test_those_who_wait_do_not_think_again_over_what_cannot_matter_to_them(monkeypatch, goal):
    world = from_dict(
        {
            "turns": "best first",
            "stats": {"coins": 3},
            "places": {"inn": None, "yard": None},
            "characters": {"Ann": None, "Guest": {"count": 20}},
            "beliefs": {"coins": None},
            "actions": {
                "chat": {"roles": {"friend": "people here"}, "means": "friend.doing is chat"},
                "spend": {"means": "coins > 0", "goal": goal},
            },
        }
    )
    asked, decide = [], turns.decide
    monkeypatch.setattr(turns, "decide", lambda *given: asked.append(given[1]) or decide(*given))
    Simulation(world).step()
    assert len(asked) == 21
