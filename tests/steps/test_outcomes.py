"""What a test of the steps can assert on."""

import pytest

from agents import UsageError, loads, steps

TEXT = """
motives: {hunger: {start: 0.5, drift: 0.25}, joy: 0}
characters: [Ann]
actions:
  eat:
    base: 1
    goal: {takes: 1 h, effects: [hunger -= 0.5, gain nap, lose eat]}
  nap: {locked: yes}
"""


def after_eating():
    state = steps.initialise(loads(TEXT))
    return state, steps.inact(state, steps.select(state, steps.preselect(state, "Ann")))


def test_an_outcome_has_the_changes_to_d_and_to_a():
    _, outcome = after_eating()
    assert outcome.motives == {"hunger": 0.25 - 0.5}
    assert (outcome.option.action, outcome.gained, outcome.lost) == ("eat", ["nap"], ["eat"])


@pytest.mark.parametrize("step", [steps.update_motives, steps.update_actions])
def test_it_is_applied_once_to_each_state(step):
    state, outcome = after_eating()
    twin = state.copy()
    step(state, outcome)
    step(twin, outcome)
    with pytest.raises(UsageError, match="already applied"):
        step(state, outcome)
    assert state == twin


def test_states_are_equal_if_all_in_them_is():
    (state, outcome), (other, _) = after_eating(), after_eating()
    assert state == other
    other.apply("Ann.joy = 0")
    assert state == other
    steps.update_motives(state, outcome)
    assert state != other
    assert steps.initialise(loads(TEXT), seed=1) != steps.initialise(loads(TEXT), seed=2)
