from itertools import pairwise

import pytest

from agents import Simulation
from agents.engine import luck
from tests.helpers import world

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
