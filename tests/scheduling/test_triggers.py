"""Events, and the looking ahead that spares `when` and `stop when` a look at every minute."""

import pytest

from agents import loads
from agents.engine import lookahead
from agents.history.run import Run
from agents.scheduling import triggers
from tests.generate import generated
from tests.helpers import lived, story

NIGHT = """
    facts: {n: 0, bell: no}
    motives: {dread: {range: 0..1, drift: 0.1}}
    characters: Ann
    actions: {sleep: {goal: {takes: 10 days}}}
    events:
      it: {%s}
"""


def firings(event, until="day 3 00:00"):
    return [e.time for e in lived(NIGHT % event, until).events if e.event == "event"]


@pytest.mark.parametrize(
    ("event", "times"),
    [
        ("at: day 2 14:00", ["day 2 14:00"]),
        ("at: Tuesday 18:00", ["day 2 18:00"]),
        ("at: 06:00", ["day 1 06:00", "day 2 06:00"]),
        ("at: 06:00, once: yes", ["day 1 06:00"]),
        ("at: 09:00, when: day == 2", ["day 2 09:00"]),
        ("when: n == 0", ["day 1 06:00"]),
        ("when: Ann.dread >= 0.25", ["day 1 08:30"]),
        ("when: Ann.dread > 0.25", ["day 1 08:31"]),
        ("when: Ann.dread == 0.25", ["day 1 08:30"]),
        ("when: 0.2 < Ann.dread < 0.21", ["day 1 08:01"]),
        ("when: abs(Ann.dread - 0.5) < 0.001", ["day 1 11:00"]),
        ("when: time in 23:58..00:02", ["day 1 23:58", "day 2 23:58"]),
        (
            "when: Ann.dread >= 1, effects: Ann.dread = 0",
            ["day 1 16:00", "day 2 02:00", "day 2 12:00", "day 2 22:00"],
        ),
    ],
)
def test_when_an_event_fires(event, times):
    assert firings(event) == times


def test_a_timed_event_comes_first_in_its_instant():
    assert story(lived(NIGHT % "at: 06:00", "06:01")) == ["06:00 event", "06:00 Ann start sleep"]


def test_events_that_re_arm_each_other_fire_once_an_instant():
    ring = "when: not bell, effects: bell = yes}\n      that: {when: bell, effects: bell = no"
    assert firings(ring, "06:02") == ["day 1 06:00"] * 2 + ["day 1 06:01"] * 2


def test_a_quiet_night_takes_few_instants():
    run = Run(loads(NIGHT % "when: Ann.dread >= 0.95"))
    instants = [run.step() and run.state.time for _ in range(3)]
    assert instants == ["day 1 06:00", "day 1 15:30", "day 2 00:00"]


@pytest.mark.parametrize("seed", range(12))
def test_looking_ahead_finds_what_looking_every_minute_would(seed, monkeypatch):
    world, end = generated(seed, True)
    quick, slow = Run(world), Run(world)
    quick.run_until(end)
    monkeypatch.setattr(
        triggers, lookahead.first_change.__name__, lambda *a: next(iter(a[-1]), None)
    )
    slow.run_until(end)
    assert list(quick.log.rows) == list(slow.log.rows)


def test_what_stops_early_ends_in_cast_order_with_the_rest():
    race = """
        characters: [Al, Bo, Cy]
        actions:
          watch: {who: [Al, Cy], goal: {takes: 2 h, stop when: time >= 06:30}}
          row: {who: Bo, goal: {takes: 30 min}}
    """
    finishes = story(lived(race, "06:31"), kinds="finish")
    assert finishes == ["06:30 Al finish watch", "06:30 Bo finish row", "06:30 Cy finish watch"]
