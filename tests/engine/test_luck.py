from itertools import pairwise

import pytest

from agents import Simulation
from agents.state import luck
from tests.helpers import lived, world

GAMBLER = """
    stats: {purse: 0}
    places: [hall, yard]
    characters: [%s]
    actions:
      bet:
        goal:
          takes: random(10, 50)
          text: [%s]
          effects: purse += pick(1, 2, 3)
"""


def day_of(who, cast="Ann", texts="One., Two., Three.", seed=0):
    events = Simulation(world(GAMBLER % (cast, texts)), seed).run(1)
    return [(event.t, event.text) for event in events if event.who == who]


def test_a_draw_is_the_same_on_every_machine():
    # The first 53 bits of `printf '7\0Ann\0001' | b2sum -l 64`.
    assert luck.draw(7, "Ann", 1) == (0xDA573AEF125B5CF4 >> 11) / 2**53


def test_draws_are_spread_evenly():
    tenths = [int(luck.draw(0, "Ann", n) * 10) for n in range(5000)]
    assert all(430 < tenths.count(tenth) < 570 for tenth in range(10))  # 500 ± 3.3 σ


def test_another_seed_is_another_story():
    assert day_of("Ann", seed=1) != day_of("Ann", seed=2)


def test_adding_someone_changes_nobody_elses_day():
    assert day_of("Ann", cast="Bob: {place: yard}, Ann") == day_of("Ann")


def test_rewording_changes_only_the_words():
    assert [t for t, _ in day_of("Ann", texts="Only this.")] == [t for t, _ in day_of("Ann")]


@pytest.mark.parametrize("count", [2, 3, 4, 7])
@pytest.mark.parametrize("cast", ["Ann", "Ann, Bob, Cat"])
def test_wordings_are_all_used_and_nobody_repeats_themselves(count, cast):
    told = [text for _, text in day_of("Ann", cast, ", ".join("ABCDEFG"[:count])) if text]
    assert len(set(told)) == count
    assert all(a != b for a, b in pairwise(told))


def test_those_in_one_place_do_not_echo_one_another():
    events = Simulation(world(GAMBLER % ("Ann, Bob, Cat", "A, B, C"))).run(2)
    assert all(a != b for a, b in pairwise(event.text for event in events if event.text))


@pytest.mark.parametrize("seed", range(6))
def test_one_who_left_before_they_came_does_not_change_their_words(seed):
    text = """
        places: [hall, yard, cell]
        characters: {Al: {place: yard}, %s}
        actions:
          talk: {base: 1, goal: {text: [one, two, three, four]}}
          come: {who: Al, means: time > 12:00 and place is yard, base: 2, goal: {at: hall}}
          go: {locked: yes, means: time > 09:00, base: 3, goal: {at: cell}}
    """
    days = (lived(text % zed, "16:00", seed=seed) for zed in ("", "Zed: {actions: [talk, go]}"))
    alone, after_zed = ([e.text for e in day.events if e.who == "Al"] for day in days)
    assert alone == after_zed
