"""Ann tosses a coin once, at 07:00. On heads she feasts for the rest of the run."""

from agents import Simulation, loads

COIN = """\
title: Toss
facts:
  heads: no
  odds: {start: 0.5, range: 0..1}
  guests: 1
characters: [Ann, Bob]
actions:
  toss:
    who: Ann
    base: 2
    goal: {takes: 1 h, effects: [heads = chance(odds), lose toss]}
  feast:
    means: [heads, me is Ann]
    base: 1 / guests
    goal: {takes: 5 h}
  wait: {goal: {takes: 5 h}}
  fly: {means: odds > 1}
events:
  dawn: {at: 06:00}
  doom: {when: odds > 1}
stories:
  luck: {beats: [toss, feast]}
"""


def heads(seeds):
    """Found the plain way, one simulation at a time."""
    world, found = loads(COIN), []
    for seed in seeds:
        simulation = Simulation(world, seed)
        simulation.run(until="08:00")
        found += [seed] * simulation.state.value("heads")
    return found
