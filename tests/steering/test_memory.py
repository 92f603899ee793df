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


def test_nothing_keeps_the_actions_of_a_world_that_was_steered():
    loaded = world("""
        places: [house, inn]
        characters: {Ann: {place: house}, Ben: {place: house}}
        actions:
          drink: {hours: 18:00..22:00, base: 0.2, goal: {at: inn, takes: 2 h}}
          toast: {roles: {other: people here}, base: 0.15}
        stories:
          s: {beats: [{action: toast, who: Ann, roles: {other: Ben}, by: day 3}]}
    """)
    drink = weakref.ref(loaded.actions["drink"])
    steer(loaded, "s")
    del loaded
    gc.collect()  # frees the search
    gc.collect()  # and then what was cached for as long as that lived
    assert drink() is None
