from collections import Counter

import pytest

from agents import Simulation, UsageError, WorldError, load, loads
from agents.telling.timeline import Timeline
from agents.tools.sweep import Frequency, sweep
from agents.tools.sweep.findings import wilson
from tests.generate import world_text
from tests.helpers import world
from tests.sweep.worlds import COIN, heads

HOUR = 3600


def hours(case):
    return {(row.who, row.action or row.kind): row.hours for row in case.hours}


@pytest.fixture(scope="module")
def case():
    (only,) = sweep(loads(COIN), seeds=40, seed=10, ask="heads").cases
    return only


def test_a_share_with_its_moment_and_a_seed_of_each_kind(case):
    (ask,), lucky = case.asks, heads(range(10, 50))
    assert ask.times == dict.fromkeys(lucky, HOUR)
    assert ask.share == len(lucky) / 40
    assert ask.interval[0] < ask.share < ask.interval[1]
    assert ask.seed_with in lucky
    assert ask.seed_without in set(range(10, 50)) - set(lucky)


def test_hours_are_means_and_stop_at_the_end_of_the_run(case):
    share = case.asks[0].share
    feast, wait = 23 * share, 23 * (1 - share)
    expected = {("Ann", "toss"): 1, ("Ann", "feast"): feast, ("Ann", "wait"): wait}
    assert hours(case) == pytest.approx(expected | {("Bob", "wait"): 24})


def test_what_never_happened(case):
    assert (case.never_done, case.never_fired) == (("fly",), ("doom",))
    assert case.never_done_by == {"Bob": ("feast",)}


def test_how_often_a_story_happens(case):
    (story,), (ask,) = case.stories, case.asks
    assert story.times == dict.fromkeys(ask.times, 6 * HOUR)
    assert story.per_run == 4 * ask.share  # feasts end at 12:00, 17:00, 22:00 and 03:00


def test_journeys_idling_channels_and_interruptions_are_timed():
    found = sweep(
        world("""
            places: [home, mill]
            paths: {home: {mill: 30 min}}
            characters: [Ann]
            actions:
              grind: {means: hour < 7, goal: {at: mill, takes: 9 h}}
              hum: {channel: voice, means: hour < 7, goal: {takes: 4 h}}
            events:
              bell: {at: 08:00, effects: interrupt Ann}
              dusk: {at: 18:00, effects: end story}
        """)
    )
    expected = {"travel": 0.5, "grind": 1.5, "hum": 2, "idle": 10}
    assert {what: time for (_, what), time in hours(found.cases[0]).items()} == expected


@pytest.mark.parametrize(
    ("count", "of", "expected"),
    # With z² = 3.8415: 0 of 10 reaches z² / (10 + z²); 50 of 100 is ½ ± z / 2√(100 + z²).
    [(0, 10, (0, 0.27753)), (10, 10, (0.72247, 1)), (50, 100, (0.40383, 0.59617))],
)
def test_wilson(count, of, expected):
    assert wilson(count, of) == pytest.approx(expected, abs=1e-5)


def test_quartiles_are_times_that_happened():
    found = Frequency("x", 9, dict(enumerate([80, 10, 70, 20, 60, 30, 50, 40])), (0, 1), 7, 8)
    assert found.when == {"earliest": 10, "q1": 20, "median": 40, "q3": 60, "latest": 80}


def test_without_chance_one_seed_is_run_and_there_is_no_doubt():
    found = sweep(load("dark-tower"), seeds=1000, ask="Morvath.doing is eat")
    assert (found.chance, found.cases[0].finished) == (False, 1)
    assert found.cases[0].asks[0].interval == (1, 1)
    assert sweep(load("dark-tower"), seeds=2, setup="Snik.hunger = random(0, 1)").chance


def test_seeds_that_fault_are_named_and_left_out():
    (case,) = sweep(loads(COIN), seeds=20, setup="guests = 0", ask="heads").cases
    assert list(case.faults) == heads(range(20))
    assert (case.finished, case.asks[0].count) == (20 - len(case.faults), 0)
    assert hours(case)["Ann", "wait"] == 23


def test_varying_moves_the_answer_on_the_same_seeds():
    found = sweep(loads(COIN), seeds=20, ask="heads", vary="odds = 0..1")
    assert [case.value for case in found.cases] == ["0", "0.25", "0.5", "0.75", "1"]
    lucky = [list(case.asks[0].times) for case in found.cases]
    assert (lucky[0], lucky[2], lucky[4]) == ([], heads(range(20)), list(range(20)))


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("odds = 0..0.35 by 0.1", ["0", "0.1", "0.2", "0.3"]),
        ("guests=-10..100 by 55", ["-10", "45", "100"]),
        ("heads = yes, no", ["yes", "no"]),
        ("odds = min(1, 2), 0", ["min(1, 2)", "0"]),
    ],
)
def test_ways_to_vary(vary, values):
    assert [case.value for case in sweep(loads(COIN), seeds=1, vary=vary).cases] == values


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"seeds": 0}, "from 1 to 1,000,000"),
        ({"seeds": 10**6, "vary": "odds = 0..1"}, "from 1 to 200,000 for each of 5"),
        ({"days": 0}, "more than 0"),
        ({"days": float("nan")}, "number of days"),
        ({"jobs": 0}, "number of jobs"),
        ({"vary": "odds"}, "cannot vary"),
        ({"vary": "odds += 0..1"}, "cannot vary"),
        ({"vary": "odds = 0..much"}, "cannot vary"),
        ({"vary": "odds = 1..0"}, "must go upward"),
        ({"vary": "odds = 0..1 by 0"}, "more than 0"),
        ({"vary": "odds = 0..1 by 0.000000001"}, "at most 101"),
        ({"vary": "odds = 0..2"}, "1.5 is outside the range of `odds`"),
    ],
)
def test_wrong_calls(keywords, words):
    with pytest.raises(UsageError, match=words):
        sweep(loads(COIN), **keywords)


@pytest.mark.parametrize(
    "keywords", [{"ask": "head"}, {"vary": "head = no"}, {"setup": "head = no"}]
)
def test_a_slip_is_caught_before_anything_runs(keywords):
    with pytest.raises(WorldError, match="Did you mean `heads`"):
        sweep(loads(COIN), progress=pytest.fail, **keywords)


@pytest.mark.parametrize("seed", range(1, 6))
def test_hours_agree_with_the_timeline_of_a_run(seed):
    generated = loads(world_text(seed, extras=True))
    simulation, seconds = Simulation(generated, seed), Counter()
    for (who, _), lane in Timeline(generated, simulation.run(days=0.3)).lanes.items():
        for stint in lane:
            what = stint.event.action if stint.kind == "start" else stint.kind
            seconds[who, what] += stint.until(simulation.state.t) - stint.start
    (case,) = sweep(generated, seeds=1, seed=seed, days=0.3).cases
    assert {key: round(h * HOUR) for key, h in hours(case).items() if h} == +seconds
