import pytest

from agents import UsageError, WorldError
from tests.helpers import state_of

TOWER = """
    facts: {gold: 3}
    stats: {bedtime: 22:00, mood: {one of: [calm, vile]}}
    motives: {hunger: {start: 0.3, range: 0..1, drift: 0.1}, pride: }
    characters:
      Ann: {motives: {pride: -2}}
      Bob: {tags: cook}
      Cat: {actions: [gloat, eat]}
    actions:
      eat:
      bake: {who: cook}
      gloat: {locked: yes}
"""


def test_d_is_the_worlds_starts_under_a_characters_own():
    state = state_of(TOWER)
    assert state.motives("Ann") == {"hunger": 0.3, "pride": -2}
    assert state.motives("Bob") == {"hunger": 0.3, "pride": 0}
    assert state.stats("Bob") == {"bedtime": "22:00", "mood": "calm"}


def test_a_is_every_unlocked_action_that_takes_the_character_in():
    state = state_of(TOWER)
    assert state.actions("Ann") == ["eat"]
    assert state.actions("Bob") == ["eat", "bake"]


def test_a_list_of_their_own_is_taken_as_it_stands_in_the_worlds_order():
    assert state_of(TOWER).actions("Cat") == ["eat", "gloat"]


def test_setting_the_clock_simulates_nothing():
    state = state_of(TOWER, at="day 2 08:00")
    assert (state.t, state.time) == (26 * 3600, "day 2 08:00")
    assert state.motives("Ann")["hunger"] == 0.3


def test_a_copy_keeps_a_before():
    state = state_of(TOWER)
    before = state.copy()
    for effect in "Ann.hunger = 0.9", "gold += 1", "Ann gains bake":
        state.apply(effect)
    assert (before.value("Ann.hunger"), before.value("gold")) == (0.3, 3)
    assert before.actions("Ann") == ["eat"]
    assert (state.value("hunger", who="Ann"), state.value("gold")) == (0.9, 4)


def test_a_wrong_name_is_met_with_the_nearest():
    with pytest.raises(UsageError, match="Did you mean `Ann`"):
        state_of(TOWER).motives("Anne")
    with pytest.raises(WorldError, match="Did you mean `hunger`"):
        state_of(TOWER).apply("Ann.hungr = 1")
