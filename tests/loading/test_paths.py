"""A path that is given both ways takes its own time in each."""

import random

import networkx as nx
import pytest

from agents import loads
from agents.model.place import Routes
from tests.helpers import lived, state_of

HILL = """\
places: [village, summit, hut]
paths: {village: {summit: 3 h, hut: 1 h}, summit: {village: 1 h}, hut: {summit: 1 h}}
stats: {climbed: no}
characters: [Ann]
actions:
  climb: {means: not climbed, goal: {at: summit, takes: 1 h, effects: climbed = yes}}
  rest: {means: climbed, goal: {at: village, takes: 1 day}}
"""


def test_the_way_up_is_not_the_way_down():
    journeys = [event for event in lived(HILL, "12:00").events if event.event == "travel"]
    assert [(event.t, event.route) for event in journeys] == [
        (0, ["village", "hut", "summit"]),
        (3 * 3600, ["summit", "village"]),
    ]
    assert loads(HILL).warnings == ()


@pytest.mark.parametrize("order", [1, -1])
def test_distance_is_from_the_first_to_the_second_whichever_is_asked_first(order):
    state = state_of(HILL)
    asked = [("distance(village, summit)", 120), ("distance(summit, village)", 60)][::order]
    assert [(text, state.value(text)) for text, _ in asked] == asked


def test_a_map_shortens_only_the_way_that_is_slower_than_a_step():
    state = state_of(
        "characters: [Ann]\nactions: [wait]\nmap: {step: 5 min, key: {.: floor}, rows: ['..']}\n"
        "paths: {A1: {B1: 9 min}, B1: {A1: 2 min}}"
    )
    assert (state.value("distance(A1, B1)"), state.value("distance(B1, A1)")) == (5, 2)


@pytest.mark.parametrize("seed", range(30))
def test_equal_routes_are_chosen_as_networkx_chooses_them(seed):
    rng, places = random.Random(seed), tuple("ABCDEFGH")
    paths = {tuple(rng.sample(places, 2)): rng.choice([0, 60, 60, 120]) for _ in range(16)}
    routes = Routes(places, paths)

    def seconds(a, b, _):
        return paths[a, b] if (a, b) in paths else paths[b, a]

    for origin in places:
        times, ways = nx.single_source_dijkstra(routes.graph, origin, weight=seconds)
        assert routes[origin] == times
        for destination, way in ways.items():
            assert routes.stops(origin, destination) == [(times[p], p) for p in way[1:]]
