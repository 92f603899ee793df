"""What `steer` reports is so: tried on outlines planted in generated worlds."""

import random
from functools import cache

import pytest
import yaml

from agents import Simulation, loads, steer
from agents.explaining.why import decisions_at
from agents.tools.sift import find_stories
from tests import generate
from tests.year import generate as with_occasions

TEXTS = {
    "plain": lambda seed: generate.world_text(seed),
    "extras": lambda seed: generate.world_text(seed, extras=True),
    "minds": lambda seed: generate.world_text(seed, minds=True),
    "occasions": with_occasions.world_text,
}
KEYS = [("plain", 0), ("plain", 2), ("extras", 10), ("minds", 10), ("occasions", 4)]
SLACK = 0.8


@cache
def steered(kind, seed):
    """To three deeds of a run in which choices went by luck, as they do not in this one."""
    data = yaml.safe_load(TEXTS[kind](seed))
    by_luck = data | {"choice": {"pick": "weighted", "within": 0.4}}
    donor = Simulation(loads(yaml.safe_dump(by_luck, sort_keys=False)), 99)
    while donor.state.t < 6 * 3600 and len(donor.events) < 150:
        donor.step()
    deeds = {
        (e.action, e.who, *e.roles.items()): e
        for e in donor.events
        if e.event == "finish" and "asker" not in e.details
    }
    picked = random.Random(seed).sample([*deeds.values()], min(3, len(deeds)))
    beats = [
        {"action": e.action, "who": e.who, "roles": e.roles, "by": donor.state.time}
        for e in sorted(picked, key=lambda e: e.id)
    ]
    data["stories"] = {"s": {"beats": beats or [{"when": "yes", "by": "day 1"}]}}
    world = loads(yaml.safe_dump(data, sort_keys=False))
    options = {"slack": SLACK, "effort": 25 * donor.state.t / 86400}
    found = steer(world, "s", **options)
    run = found.course.run(found.levers)
    run.run_until(found.course.trial.end)
    return found, run, options


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_its_take_tells_the_story_that_was_reported(key):
    found, run, _ = steered(*key)
    sifted = find_stories(run)
    assert found.reached == bool(sifted.stories)
    told = (sifted.stories or sifted.stalls)[0]
    assert [(each.t, each.event) for each in found.beats] == [
        *zip(told.times, told.events, strict=True)
    ]


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_it_sets_no_value_and_each_nudge_was_possible_and_near_enough(key):
    found, run, _ = steered(*key)
    assert all(each.effect is None and each.amendment is None for each in run.interventions)
    assert run.script.used == run.script.answers.keys()
    for (cue, _), nudge in zip(found.levers.nudges, found.nudges, strict=True):
        decision = decisions_at(run, cue.who, cue.t, cue.channel)[cue.earlier]
        rows = [row for row in decision.options if row.possible and not row.outranked]
        assert decision.chosen in rows
        assert (decision.chosen.score, max(row.score for row in rows)) == (nudge.score, nudge.best)
        assert nudge.best - nudge.score <= SLACK * abs(nudge.best) + 1e-9


def test_some_of_them_are_nudged_and_some_are_not_reached():
    found = [steered(*key)[0] for key in KEYS]
    assert {each.reached for each in found} == {True, False}
    assert any(each.reached and each.nudges for each in found)


def test_the_number_of_jobs_changes_nothing():
    found, _, options = next(each for key in KEYS if (each := steered(*key))[0].nudges)
    assert steer(found.world, "s", jobs=2, **options).to_json() == found.to_json()
