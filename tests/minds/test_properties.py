"""What must hold of beliefs in every world, tried on generated ones."""

from itertools import pairwise

import pytest
import yaml

from agents import Simulation, from_dict
from agents.history.run import Run
from tests.generate import PEOPLE, generated, world_text


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
def test_every_chain_was_told_link_by_link_and_ends_at_an_eye_a_lie_or_an_assumption(seed):
    world, end = generated(seed, minds=True)
    story = Simulation(world)
    events = [e.to_json() for e in story.run(until=end) if e.event == "belief"]
    told = {(e["matter"], e["from"], e["who"]) for e in events}
    lies = {(e["matter"], e["from"]) for e in events if e["lie"]}
    for who, character in story.state.to_json()["characters"].items():
        for matter, belief in character["beliefs"].items():
            chain = [who, *belief["chain"]]
            assert len(set(chain)) == len(chain)
            assert {(matter, a, b) for b, a in pairwise(chain)} <= told
            assert belief["basis"] != "lie" or (matter, chain[-1]) in lies
            assert belief["basis"] not in ("lie", "hearsay") or belief["chain"]
            assert (belief["from"] is None) == (belief["t"] is None)
    assert told


def in_one_room(seed):
    """With all awake and onstage, and nothing unseen, untrue, forgotten or done by an event."""
    world = yaml.safe_load(world_text(seed))
    world |= {"paths": {}, "beliefs": {"gold": None, "alarm": None, "grudge": None, "people": None}}
    world["beliefs"] |= {"hunger": {"on sight": True}, "weather": None, "crush": None}
    for action in world["actions"].values():
        action["goal"].pop("at", None)
    for character in world["characters"].values():
        character["place"] = "hall"
    return world


@pytest.mark.parametrize("seed", range(4))
def test_with_all_in_one_room_everyone_is_right_and_lives_as_if_they_knew_all(seed):
    world = in_one_room(seed)
    story, plain = Simulation(from_dict(world)), Simulation(from_dict(world | {"beliefs": {}}))
    for hour in range(1, 7):
        assert story.run(until=hour * 3600) == plain.run(until=hour * 3600)
        for character in story.state.to_json()["characters"].values():
            assert all(belief["true"] for belief in character["beliefs"].values())
    assert len(story.events) > len(PEOPLE)


def test_a_world_with_no_beliefs_follows_no_sight():
    world, end = generated(0, True)
    run = Run(world)
    run.run_until(end)
    assert not run.state.editions
    assert not run.state.is_watched
