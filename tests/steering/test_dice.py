"""Throwing again for one instant. Each world starts on Monday at 06:00."""

import pytest

from agents.clock import DAY
from agents.steering import dice
from agents.steering.course import Course
from agents.steering.stretch import Order, Variation, live, outset
from agents.tools.sweep.trial import Trial
from tests.helpers import world


@pytest.fixture(autouse=True)
def every_beat_is_heeded(monkeypatch):
    monkeypatch.setattr(dice, "_HEEDED", 1)


def after_a_day(text, seed):
    loaded = world(text)
    course = Course.toward(loaded.story("s"), Trial(loaded, 30 * DAY), seed, 0, 0.5)
    thrown = Variation(None, None, frozenset({0}), seed, seed)
    run = course.run(live(course, Order(outset(course), thrown, DAY)).levers)
    run.run_until(DAY)
    return run.state


#: To like him is a longer way to his favour than to dislike him.
RIVALS = """
    characters: [Ann, Ben]
    stats: {favour: 0, nerve: 0}
    memories: {a liking: {}, a dislike: {}}
    actions:
      sit: {base: 0.2, goal: {takes: 6 h}}
      meet:
        who: Ann
        once: yes
        base: 1
        roles: {other: people}
        goal:
          effects:
            - {if: chance(0.5), then: remember a liking (other), else: remember a dislike (other)}
      practise: {who: Ann, base: 0.15, goal: {effects: nerve = 1}}
      flatter:
        who: Ann
        base: 0.15
        means: ["remembers(a liking, Ben)", nerve > 0.5]
        goal: {effects: favour = 1}
      defy: {who: Ann, base: 0.15, means: "remembers(a dislike, Ben)", goal: {effects: favour = 1}}
      ask: {who: Ann, base: 1, roles: {other: people}, means: favour > 0.5}
    stories:
      s: {beats: [{action: ask, who: Ann, roles: {other: Ben}, from: day 20, by: day 22}]}
"""


@pytest.mark.parametrize("seed", range(6))
def test_each_way_that_a_throw_falls_is_judged_by_its_own_nearest_path(seed):
    assert after_a_day(RIVALS, seed).value("remembers(a dislike, Ben)", "Ann")


#: What is drawn only once lasts, and is no mood.
WAGER = """
    characters: [Ann]
    stats: {purse: 0}
    actions:
      sit: {base: 0.2, goal: {takes: 6 h}}
      wager: {once: yes, base: 1, goal: {effects: "purse = random(0, 1)"}}
      buy: {base: 1, means: [day >= 20, purse > 0.9]}
    stories:
      s: {beats: [{action: buy, from: day 20, by: day 22}]}
"""


@pytest.mark.parametrize("seed", range(6))
def test_a_few_throws_that_are_well_spread_reach_a_rare_draw(seed):
    """Eight at random all miss the top tenth 43 times in 100; the best of 48, once in 157."""
    assert after_a_day(WAGER, seed).value("Ann.purse") > 0.9
