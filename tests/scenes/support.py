"""A small drama, in which everything happens at a set time."""

from agents import Simulation, loads

DRAMA = """
title: The Slander
start: 1 May 1812
places: [hall, garden]
paths: {hall: {garden: 5 min}}
relations: {esteem: {range: -1..1}}
stats: {spouse: nobody}
facts: {thief: Ross}
beliefs:
  thief: {assumed: nobody, known by: [Ross, Tom], text: $thief took the spoons}
traits: {proud: {opposite: humble}, humble: {}}
memories:
  slighted: {text: $other laughed at $their hat, feelings: {esteem: -0.7}}
characters:
  Ann: {pronouns: she, place: hall}
  Tom: {pronouns: he, place: hall, traits: [proud]}
  Ross: {pronouns: he, place: garden}
actions:
  potter: {base: 0.1, goal: {takes: 1 h, text: $name potters.}}
  slight:
    who: Tom
    once: yes
    means: day == 1 and hour >= 10
    base: 1
    goal: {takes: 10 min, effects: Ann remembers slighted, text: Tom laughs at a hat.}
  slander:
    who: Ross
    once: yes
    means: [day == 4, hour >= 10, Ann.esteem(Tom) < -0.5]
    base: 1
    goal: {at: hall, takes: 10 min, effects: tell Ann that thief = Tom, text: Ross whispers.}
  propose:
    who: Tom
    means: [day == 25, hour >= 10, times(refused propose) == 0]
    base: 1
    goal:
      joins: {Ann: {motives: {esteem(asker): 1}}}
      refused: {text: Tom proposes in vain.}
  repent:
    who: Tom
    once: yes
    means: [times(refused propose) > 0, day == 26, hour >= 18]
    base: 1
    goal: {effects: [become humble, tell Ann about thief], text: Tom explains everything.}
"""


def lived(text=DRAMA, days=30, seed=0):
    simulation = Simulation(loads(text), seed)
    simulation.run(days)
    return simulation


def synopsis(simulation, tmp_path, **keywords):
    simulation.export(tmp_path / "it.txt", "synopsis", overwrite=True, **keywords)
    return [line for line in (tmp_path / "it.txt").read_text("utf-8").splitlines() if line]
