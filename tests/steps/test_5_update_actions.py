from agents import steps
from tests.helpers import state_of, take_turn


def prepared(effects):
    return state_of(f"""
        characters: [Ann, Bob]
        actions:
          search: {{base: 1, means: times(search) == 0, goal: {{takes: 1 h, effects: {effects}}}}}
          gloat: {{locked: yes, base: -1}}
          wait: {{goal: {{takes: 1 h}}}}
    """)


def holds(state, action, turns):
    """Whether Ann has the action after each turn, an hour apart."""
    return [take_turn(state, "Ann") and action in state.actions("Ann") for _ in range(turns)]


def test_a_changes_only_at_step_5():
    state = prepared("[gain gloat, lose search]")
    outcome = steps.inact(state, steps.preselect(state, "Ann")[0])
    steps.update_motives(state, outcome)
    assert state.actions("Ann") == ["search", "wait"]
    steps.update_actions(state, outcome)
    assert state.actions("Ann") == ["gloat", "wait"]


def test_an_action_gained_for_a_while_is_gone_at_start_plus_duration():
    assert holds(prepared("gain gloat for 2 h"), "gloat", 4) == [True, True, False, False]


def test_an_action_lost_for_good_never_returns():
    assert holds(prepared("lose search"), "search", 30) == [False] * 30


def test_a_while_lies_over_the_for_good_state():
    assert holds(prepared("[gain gloat, lose gloat for 1 h]"), "gloat", 3) == [False, True, True]


def test_for_good_cancels_a_while():
    assert holds(prepared("[gain gloat for 5 h, lose gloat]"), "gloat", 2) == [False, False]


def test_a_later_while_replaces_an_earlier():
    state = prepared("[gain gloat for 5 h, gain gloat for 1 h]")
    assert holds(state, "gloat", 2) == [True, False]


def test_what_another_gains_is_part_of_omega():
    state = prepared("Bob gains gloat")
    steps.inact(state, steps.preselect(state, "Ann")[0])
    assert "gloat" in state.actions("Bob")
