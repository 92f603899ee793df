"""Where people will be living when a beat is due. Each world starts on Monday at 06:00."""

import math

import pytest

from agents import Simulation, steer
from agents.clock import DAY
from agents.steering.course import Course
from agents.steering.homes import home_stat
from agents.steering.prospects import survey
from agents.tools.sweep.trial import Trial
from tests.helpers import world

LODGERS = """
    places: [house, cottage, town]
    paths: {house: {cottage: 10 min, town: 2 days}}
    stats: {home: house, needed here: no}
    characters: {Ann: {place: house}, Ben: {place: house}}
    events:
      %s
    actions:
      sit: {base: 0.2, goal: {at: home, takes: 6 h}}
      stroll: {base: 0.1, goal: {at: cottage}}
      keep him: {who: Ann, base: 0.15, goal: {effects: Ben.needed here = yes}}
      give notice: {who: Ben, once: yes, base: -1, goal: {effects: schedule the move in 5 days}}
      greet: {who: Ann, roles: {friend: people here}, hours: Friday 06:00..24:00, base: 1}
    stories:
      s: {beats: [{action: greet, who: Ann, roles: {friend: Ben}, from: day 12, by: day 12}]}
"""
THE_MOVE = "the move: {locked: yes, effects: Ben.home = cottage}"
CALLED_AWAY = f"""{THE_MOVE}
      called away: {{at: day 5 09:00, when: not Ben.needed here, effects: Ben.home = town}}"""


def foreseen(events, setup=()):
    loaded = world(LODGERS % events)
    course = Course.toward(loaded.story("s"), Trial(loaded, 12 * DAY), 0, 0, 0.5)
    simulation = Simulation(loaded, setup=setup)
    simulation.run(0.01)
    (prospect,), plans = survey(course, simulation.state, 0, {})
    return prospect, plans[0]


def test_home_is_the_stat_that_says_where_things_are_done():
    assert home_stat(world(LODGERS % THE_MOVE)).name == "home"
    assert home_stat(world((LODGERS % THE_MOVE).replace("at: home", "at: house"))) is None


@pytest.mark.parametrize(
    ("setup", "live_apart"),
    [((), False), ("move Ben to cottage", False), ("schedule the move in 5 days", True)],
)
def test_people_are_foreseen_where_they_will_live_and_not_where_they_are(setup, live_apart):
    assert foreseen(THE_MOVE, setup)[1].live_apart == live_apart


def test_to_live_apart_is_a_step_further():
    """Her reluctance at a score of 1 is 0.2 × (1 − 1 / 1.4), and to have to meet adds 0.15."""
    _, plan = foreseen(THE_MOVE, "schedule the move in 5 days")
    assert plan.far == pytest.approx(math.log1p(0.2 * (1 - 1 / 1.4) + 0.15))


def test_what_would_avert_a_parting_is_help():
    prospect, plan = foreseen(CALLED_AWAY)
    assert prospect.is_far_apart
    assert ("Ann", "keep him", ()) in [each.casting for each in plan.helpers]
    assert not foreseen(CALLED_AWAY, "Ben.needed here = yes")[0].is_far_apart


def test_she_is_nudged_to_keep_him_before_he_is_called_away():
    found = steer(world(LODGERS % CALLED_AWAY), "s", effort=200)
    assert found.reached
    assert [(each.action, each.t < 4.2 * DAY) for each in found.nudges] == [("keep him", True)]
