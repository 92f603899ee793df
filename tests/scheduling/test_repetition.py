"""`once` and `cooldown`."""

import pytest

from agents import Simulation, WorldError, check
from tests.helpers import lived, story, world

CALLS = """
    characters: [Ann, Ben, Cy]
    actions:
      call:
        LIMIT
        roles: {friend: people where friend.doing is not call}
        base: 1
        goal: {takes: 1 h, joins: {friend: TERMS}}
      sit: {base: 0.1, goal: {takes: 1 h}}
"""


def calls(limit, terms="always"):
    return CALLS.replace("LIMIT", limit).replace("TERMS", terms)


def asked(simulation, who, kind="start"):
    """The hours at which they asked."""
    own = (e for e in simulation.events if (e.who, e.event, e.action) == (who, kind, "call"))
    return [e.t / 3600 for e in own if "asker" not in e.details]


def test_each_does_it_once_whatever_the_roles():
    text = """
        characters: [Ann, Ben, Cy]
        actions: {wave: {once: yes, roles: {friend: people}, base: 1}}
    """
    starts = story(lived(text, "day 3 06:00"), kinds="start")
    assert starts == [f"06:00 {who} start wave" for who in ("Ann", "Ben", "Cy")]


def test_a_cooldown_runs_from_the_finish():
    text = """
        characters: [Ann]
        actions:
          swim: {cooldown: 2 h, base: 1, goal: {takes: 1 h}}
          sit: {base: 0.1, goal: {takes: 30 min}}
    """
    events = lived(text, "13:00").events
    assert [e.t / 3600 for e in events if (e.event, e.action) == ("start", "swim")] == [0, 3, 6]


def test_a_shared_action_binds_only_the_asker():
    simulation = lived(calls("once: yes"), "day 2 06:00")
    assert [len(asked(simulation, who)) for who in ("Ann", "Ben", "Cy")] == [1, 1, 1]
    assert sum(simulation.state.value(f"{who}.times(call)") for who in ("Ann", "Ben", "Cy")) == 6


def test_a_refusal_starts_the_cooldown_toward_everyone():
    simulation = lived(calls("cooldown: 3 h", "{means: no}"), "13:00")
    assert asked(simulation, "Ann", "refused") == [0, 3, 6]


def test_a_save_keeps_who_has_asked():
    simulation = lived(calls("once: yes"), "day 2 06:00")
    restored = Simulation.restore(simulation.world, simulation.save())
    restored.run(days=1)
    assert asked(restored, "Ann") == []


def test_why_names_the_key():
    decision = lived(calls("once: yes"), "day 2 06:30").why("Ann")
    assert "needs times(call) == 0 (its `once`); times(call) is 1" in repr(decision)


def test_a_planner_keeps_to_it():
    text = """
        stats: {gold: 0}
        characters: [Ann]
        actions:
          beg: {step: only, once: yes, goal: {takes: 10 min, effects: gold += 1}}
          work: {step: only, goal: {takes: 1 h, effects: gold += 1}}
          save: {base: 1, goal: {achieve: gold >= 2}}
    """
    (plan,) = (event for event in lived(text, "09:00").events if event.event == "plan")
    assert sorted(step["action"] for step in plan.details["steps"]) == ["beg", "work"]


@pytest.mark.parametrize("limit", ["once: yes", "cooldown: 1 day"])
def test_check_finds_nothing_wrong(limit):
    assert check(world(calls(limit))) == []


def test_a_cooldown_is_a_length_of_time():
    with pytest.raises(WorldError, match="length of time"):
        world(calls("cooldown: yes"))
