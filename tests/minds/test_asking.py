"""Beliefs and `saw` in a sweep's questions, and in story tests."""

import pytest

from agents import Simulation, WorldError, loads
from agents.clock import HOUR, MINUTE
from agents.storytests import load_tests, run_test
from agents.tools.sweep import sweep

# Ann leaves the study at 07:00, is in the hall at 07:07, and reaches the garden at 07:20.
# Ben hums in the hall, and the knife lies there.
HOUSE = """
places: {study: {facts: {lit: yes}}, hall: {facts: {lit: yes}}, garden: {facts: {lit: no}}}
paths: {hall: {study: 7 min, garden: 13 min}}
things: {the knife: {place: hall}}
characters: {Ann: {place: study}, Ben: {place: hall}}
actions:
  read: {who: Ann, means: times(read) == 0, base: 2, goal: {takes: 1 h}}
  dig: {who: Ann, base: 1, goal: {at: garden, takes: 30 h}}
  hum: {who: Ben, goal: {takes: 30 h}}
"""
BELIEFS = """
beliefs:
  lit: {assumed: no, forgotten after: 100 min}
  the knife: {assumed: study, forgotten after: 1 min}
"""
GLIMPSE = HOUR + 7 * MINUTE


def first_time(world, question, **keywords):
    (case,) = sweep(loads(world), seeds=1, days=1, ask=question, **keywords).cases
    return case.asks[0].times.get(0)


@pytest.mark.parametrize(
    ("question", "t"),
    [
        ("Ann.thinks(hall.lit)", GLIMPSE),
        ("Ann.thinks(the knife.place is hall)", GLIMPSE),  # and forgotten before she arrives
        ("not Ann.thinks(study.lit)", HOUR + 100 * MINUTE),
        ("Ann.source(study.lit) is nobody", HOUR + 100 * MINUTE),
        ("Ann.place is garden and not Ann.thinks(hall.lit)", GLIMPSE + 100 * MINUTE),
        ("Ann.thinks(hall.lit and the knife.place is study)", GLIMPSE + MINUTE),
        ("any(p in people where p.thinks(hall.lit and not study.lit) and p is Ann)", 160 * MINUTE),
    ],
)
def test_a_question_is_answered_at_the_second_of_a_glimpse_or_of_forgetting(question, t):
    assert first_time(HOUSE + BELIEFS, question) == t


@pytest.mark.parametrize("world", [HOUSE, HOUSE + BELIEFS])
def test_a_sweep_counts_what_only_its_question_asks_who_saw(world):
    assert first_time(world, "Ann.saw(Ben, hum) == 1") == GLIMPSE
    assert first_time(world, "Ben.saw(Ann, read) > 0") is None


def test_counting_leaves_the_world_and_its_story_as_they_were():
    world = loads(HOUSE)
    counted = sweep(world, seeds=1, days=1, ask="Ann.saw(Ben, hum) > 0").world
    plain, other = Simulation(world), Simulation(counted)
    plain.run(days=1)
    other.run(days=1)
    assert [e.to_json() for e in plain.events] == [e.to_json() for e in other.events]
    with pytest.raises(WorldError, match="keeps no count"):
        plain.state.value("Ann.saw(Ben, hum)")


@pytest.mark.parametrize(
    ("keys", "passes"),
    [
        ("eventually: 'Ann.saw(Ben, hum) == 1'", True),
        ("never: 'Ann.saw(Ben, hum) > 0'", False),
        ("never: 'Ben.saw(Ann, read) > 0'", True),
        ("who: Ann, given: move Ann to hall, then: 'Ben.saw(Ann, read) == 1'", True),
        ("never: Ann.thinks(the knife.place is hall)", False),
        ("always: Ann.thinks(study.lit)", False),
    ],
)
def test_story_tests_ask_the_same(tmp_path, keys, passes):
    (tmp_path / "house.yaml").write_text(HOUSE + BELIEFS)
    (tmp_path / "a.test.yaml").write_text(f"world: house.yaml\ntests: {{it: {{{keys}}}}}")
    (test,) = load_tests(tmp_path / "a.test.yaml")
    assert run_test(test).passed == passes
