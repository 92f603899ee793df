"""Every call is an input of the run: replays, forks and saves agree on either side of it."""

import pickle
import random
from contextlib import suppress

import pytest

from agents import Simulation, UsageError, loads
from agents.language.symbols import NUMBER, Owner
from tests.generate import generated
from tests.hosting.test_calls import TEXT
from tests.hosting.test_saves import FARM

STEPS = 24


def call(sim, step, seed):
    """One of a host's calls, which depends only on the story so far; then some time."""
    luck, world = random.Random(f"{seed} {step}"), sim.world
    who, place = luck.choice([*world.characters]), luck.choice([*world.places]) or None
    numbers = [v.name for v in world.declared(Owner.STAT, Owner.MOTIVE) if v.type == NUMBER]
    tags = [tag for thing in world.things.values() for tag in thing.tags]
    calls = [
        lambda: sim.set({f"{who}.{luck.choice(numbers)}": luck.random()}),
        lambda: attempt(sim, who, luck),
        lambda: attempt(sim, sim.roaming[0], luck),
        lambda: place and sim.move(who, place),
        lambda: sim.spawn(f"New {step}", who, place),
        lambda: sim.add_thing(f"novelty {step}", place, tags=tags[:1]),
        lambda: world.things and sim.remove_thing(luck.choice([*world.things])),
    ]
    with suppress(UsageError):
        luck.choices(calls, [4, 2, 4, 1, 0.5, 0.5, 0.5])[0]()
    for name in luck.sample([*world.characters], 2):
        with suppress(UsageError):
            sim.arrive(name)
    sim.run(seconds=luck.choice([0, 0.4, 1, 300, 1800]))
    if sim.question:
        sim.answer(luck.choice([True, False, None]))


def attempt(sim, who, luck):
    if offers := sim.options(who):
        offer = luck.choice(offers[:3])
        result = sim.attempt(who, offer.action, offer.roles)
        assert offer.possible or not result.ok
        assert bool(result.blockers) != result.ok


def rows(events):
    return [(event.to_json(), event.seen_by) for event in events]


def agree(world, seed):
    journeys = "host" if seed % 2 else "paths"
    sim = Simulation(world, seed, roaming=[*world.characters][seed % 2], journeys=journeys)
    twins, luck = [], random.Random(seed)
    sim.on(lambda event: event.seen_by)
    for step in range(STEPS):
        if step and luck.random() < 0.15:
            restored = Simulation.restore(loads(world.source.text), sim.save())
            assert (restored.warnings, restored.state) == ((), sim.state)
            copies = sim.fork(), restored, pickle.loads(pickle.dumps(sim))
            twins += [(step, each) for each in copies]
        call(sim, step, seed)
    for first, twin in twins:
        for step in range(first, STEPS):
            call(twin, step, seed)
        events = rows(twin.events)
        assert events == rows(sim.events)[len(sim.events) - len(events) :]
        assert twin.state == sim.state

    replay = sim._run.replay(0)
    replay.run_until(sim._run.reached)
    assert list(replay.events) == [event for event in sim.events if event.t < replay.reached]
    chosen = [
        e for e in sim.events if e.event == "travel" and not e.details and e.channel == "body"
    ]
    for event in chosen[:3]:
        why = sim.why(event.who, event.t)
        scores = [each.chosen.score for each in (*why.earlier, why) if each.chosen]
        assert event.score in scores


@pytest.mark.parametrize("seed", range(6))
def test_in_generated_worlds(seed):
    agree(generated(seed, True, seed % 3 == 1)[0], seed)


@pytest.mark.parametrize("text", [TEXT, FARM], ids=["shop", "farm"])
@pytest.mark.parametrize("seed", range(4))
def test_in_worlds_with_things_plans_and_beliefs(text, seed):
    agree(loads(text), seed)
