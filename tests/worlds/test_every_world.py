"""What no shipped story may get wrong."""

from collections import Counter

import pytest

from agents import Simulation
from tests.worlds.reading import HOUR, spans, starts

#: name: days, seeds
RUNS = {"smallest": (3, 1), "dark-tower": (3, 1), "long-weekend": (3, 24), "village": (7, 3)}

pytestmark = pytest.mark.parametrize("name", RUNS)


def test_it_passes_a_strict_check(name, storyday):
    result = storyday("check", name, "--strict")
    assert result.status == 0, result.err


def test_every_action_happens_in_some_seed(name, world, lived):
    done = {event.action for story in lived(name, *RUNS[name]) for event in starts(story)}
    assert done == set(world(name).actions)


def test_nobody_stands_idle_for_an_hour_a_day(name, lived):
    days, seeds = RUNS[name]
    for story in lived(name, days, seeds):
        idled = Counter()
        for span in spans(story):
            if span.action is None:
                idled[span.who] += span.end - span.start
        assert all(seconds < days * HOUR for seconds in idled.values()), (story.seed, idled)


def test_nobody_is_often_thwarted(name, lived):
    for story in lived(name, *RUNS[name]):
        kinds = Counter(event.event for event in story.events)
        assert kinds["thwarted"] <= 0.02 * kinds["travel"], story.seed


def test_nobody_starves(name, world):
    story = Simulation(world(name), seed=1)
    starving = Counter()
    for _ in range(24 * RUNS[name][0]):
        story.run(days=1 / 24)
        starving.update(
            who for who in story.world.characters if story.state.motives(who)["hunger"] >= 1
        )
    assert not starving


def test_nobody_is_drawn_into_anything_while_asleep(name, lived):
    for story in lived(name, *RUNS[name]):
        asleep = set()
        for event in story.events:
            if event.event in ("start", "refused"):
                assert not asleep & {event.who, *event.roles.values()}, (story.seed, event)
            if event.action == "sleep" and event.event in ("start", "finish"):
                asleep ^= {event.who}


def test_every_line_is_the_writers_own(name, lived):
    for story in lived(name, *RUNS[name]):
        unworded = {
            event.action or event.details["name"]
            for event in story.events
            if event.event in ("start", "refused", "event")
            and "asker" not in event.details
            and not event.is_written
        }
        assert not unworded
