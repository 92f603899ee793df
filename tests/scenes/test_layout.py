"""Where people stand on a map of relationships."""

import math
import random
from itertools import combinations
from statistics import mean

import pytest

from agents.telling.exports.plot.layout import positions
from agents.telling.exports.plot.ties import Tie


def tie(who, other, strength=1.0):
    return Tie(who, other, "fondness", "", strength, True)


def test_nobody_one_and_two():
    assert positions([], []) == {}
    assert positions(["Ann"], [tie("Ann", "Bo")]) == {"Ann": (0.5, 0.5)}
    assert positions(["Ann", "Bo"], []) == {"Ann": (0, 0.5), "Bo": (1, 0.5)}


@pytest.mark.parametrize("count", [2, 3, 7, 10, 11, 30, 100, 500])
def test_all_are_in_the_square_and_apart_and_the_same_each_time(count):
    luck = random.Random(count)
    people = [f"P{n}" for n in range(count)]
    ties = [tie(*luck.sample(people, 2), luck.random()) for _ in range(2 * count)]
    found = positions(people, ties)
    assert list(found) == people
    assert all(0 <= each <= 1 for point in found.values() for each in point)
    assert min(math.dist(*pair) for pair in combinations(found.values(), 2)) > 0.7 / count**0.5
    assert positions(people, ties) == found


@pytest.mark.parametrize(("count", "households"), [(8, 2), (9, 3), (30, 6)])
def test_those_who_are_close_stand_near_each_other(count, households):
    people = [f"P{n}" for n in range(count)]
    close = [pair for n in range(households) for pair in combinations(people[n::households], 2)]
    found = positions(people, [tie(*pair) for pair in close])

    def apart(pairs):
        return mean(math.dist(found[a], found[b]) for a, b in pairs)

    assert apart(close) < 0.85 * apart(combinations(people, 2))
