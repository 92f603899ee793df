"""A writer steers one world many times over, at the desk."""

import gc
import weakref

from agents import steer
from tests.helpers import world

WORLD = """
    characters: [Ann]
    actions:
      sit: {base: 0.2, goal: {takes: 6 h}}
      sing: {base: 0.15}
    stories:
      s: {beats: [{action: sing, from: day 2, by: day 3}]}
"""


def test_a_world_keeps_nothing_of_a_search():
    loaded = world(WORLD)
    course = weakref.ref(steer(loaded, "s").course)
    gc.collect()
    assert course() is None
