"""Every tool that says why not has it from the same blockers."""

import pytest

from agents import Simulation, loads
from agents.explaining.record import records
from agents.explaining.target import Target
from agents.explaining.why_not import row_for
from agents.history.run import Run

WORLD = loads("""
places: {hall: , shop: {open: 20:00..21:00}, moon: }
paths: {hall: {shop: 5 min}}
stats: {coins: 1}
characters: {Bo: , Ann: {personality: {brag: 0}}}
actions:
  sit: {base: 1, goal: {takes: 1 h}}
  buy: {means: coins > 2 and coins > 0 and coins > 3}
  sleep: {hours: 22:00..23:00}
  browse: {goal: {at: shop}}
  fly: {goal: {at: moon}}
  tip: {considerations: {rich: coins - 1}}
  brag: {base: 1}
  gloat: {locked: yes}
  grab: {roles: {item: things}}
  ask: {who: Bo, base: 2, means: hour < 6.01, goal: {joins: {Ann: {means: coins > 5}}}}
""")


def counted(action):
    target = Target.of(WORLD, action)
    (record,) = records(Run(WORLD, 0), [(target, frozenset({"Ann"}))], 60)
    return list(record.blockers)


@pytest.mark.parametrize(
    ("action", "label"),
    [
        ("sleep", "its hours (22:00..23:00)"),
        ("browse", "the shop being closed"),
        ("fly", "having no way to its place"),
        ("tip", "the consideration `rich`"),
        ("brag", "personality"),
        ("gloat", "not having the action"),
        ("grab", "having no way to fill its roles"),
    ],
)
def test_a_run_is_counted_by_the_blockers_of_its_tables(action, label):
    decision = Simulation(WORLD).why("Ann")
    (blocker,) = row_for(decision, Target.of(WORLD, action)).blockers
    assert [blocker.label] == counted(action) == [label]


def test_a_means_is_counted_by_each_clause_that_fails():
    assert counted("buy") == ["`coins > 2`", "`coins > 3`"]


def test_an_invitation_is_counted_by_the_guests_own_means():
    assert "`coins > 5`" in counted("ask")


def test_a_concealed_blocker_gives_away_no_value():
    blocker = row_for(Simulation(WORLD).why("Bo"), Target.of(WORLD, "tip")).blockers[0]
    assert blocker.message == "consideration “rich” is 0; coins is 1"
    assert (blocker.concealed().message, blocker.concealed().saw) == (
        "consideration “rich” is 0",
        {},
    )
