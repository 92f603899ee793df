import pytest
from pytest import approx

from agents import UsageError, steps
from tests.helpers import state_of

KITCHEN = """
    facts: {seen: 0}
    stats: {stamina: {start: 1, range: 0..1, drift: -0.1}}
    motives: {hunger: {start: 0.5, range: 0..1, drift: 0.12}, thrift: 1}
    places: {hall: , kitchen: {facts: {bread: 2}}}
    paths: {hall: {kitchen: 15 min}}
    characters: {Ann: , Bob: }
    actions:
      eat:
        goal:
          at: kitchen
          takes: 45 min
          costs: [here.bread -= 1, thrift -= 0.25]
          effects: [seen = hunger, hunger -= 0.4, stamina += 0.05, Bob.thrift = hunger, lose eat]
"""


@pytest.fixture
def state():
    return state_of(KITCHEN)


def eat(state):
    return steps.inact(state, steps.select(state, steps.preselect(state, "Ann")))


def test_the_clock_moves_by_the_journey_and_the_action(state):
    eat(state)
    assert (state.time, state.value("Ann.place"), state.value("Ann.doing")) == (
        "day 1 07:00",
        "kitchen",
        None,
    )


def test_effects_see_the_drifted_values_and_each_other(state):
    eat(state)
    assert state.value("seen") == approx(0.62)  # 0.5 + 0.12 × 1 h
    assert state.value("Bob.thrift") == approx(0.22)


def test_omega_changes(state):
    eat(state)
    assert state.value("kitchen.bread") == 1
    assert state.value("Ann.stamina") == approx(0.95)  # 1 − 0.1 + 0.05
    assert state.value("Ann.times(eat)") == 1


def test_the_actors_d_and_a_wait_for_steps_4_and_5_but_costs_do_not(state):
    eat(state)
    assert state.motives("Ann") == {"hunger": 0.5, "thrift": 0.75}
    assert state.actions("Ann") == ["eat"]


def test_the_others_only_drift(state):
    eat(state)
    assert state.value("Bob.hunger") == approx(0.62)
    assert (state.value("Bob.place"), state.value("Bob.times(eat)")) == ("hall", 0)


def test_begin_runs_the_costs_and_says_how_long(state):
    (option,) = steps.preselect(state, "Ann")
    assert steps.begin(state, option) == 45 * 60
    assert (state.t, state.value("kitchen.bread"), state.value("Ann.doing")) == (0, 1, "eat")


@pytest.mark.parametrize(
    ("takes", "seconds"),
    [
        ("until 07:30", 5400),
        ("until 06:00", 86400),
        ("0 s", 1),
        ("1 / 120", 1),
        ("1 h 30 min", 5400),
    ],
)
def test_takes(takes, seconds):
    state = state_of(f"{{characters: Ann, actions: {{wait: {{goal: {{takes: {takes} }} }} }} }}")
    steps.inact(state, steps.preselect(state, "Ann")[0])
    assert state.t == seconds


def test_inacting_no_choice_is_a_wrong_call(state):
    with pytest.raises(UsageError, match="nothing to inact"):
        steps.inact(state, None)


def test_stop_when_ends_it_on_the_first_minute_that_it_holds():
    state = state_of("""
        motives: {thirst: {start: 1, drift: -0.5}}
        characters: Ann
        actions: {drink: {goal: {takes: 8 h, stop when: thirst < 0.25}}}
    """)
    steps.inact(state, steps.preselect(state, "Ann")[0])
    assert state.time == "day 1 07:31"


def test_what_happens_before_steps_4_and_5_is_not_undone_by_them(state):
    outcome = eat(state)
    state.apply("Ann.hunger += 0.3")
    state.apply("Ann loses eat for 1 h")
    steps.update_motives(state, outcome)
    steps.update_actions(state, outcome)
    assert state.motives("Ann")["hunger"] == approx(0.52)  # 0.5 + 0.3 + 0.12 − 0.4
    assert state.actions("Ann") == []
