"""What memories cost: a year of six people, with and without; and the size of its save."""

import time
from statistics import median

from agents import Simulation, loads

WORLD = """
include: [daily life, company]
places: {cottage: {tags: home}, inn: {tags: [food, social]}}
paths: {cottage: {inn: 10 min}}
characters: [Ann, Ben, Cy, Di, Ed, Flo]
"""
#: Every talk and every quarrel is remembered, and the kit reads both feelings in every choice.
MEMORIES = """
memories:
  good talk:
    text: $they and $other talked for an hour
    feelings: {fondness: 0.01}
    lasts: 2 days
    fades: 20 days
  harsh words:
    text: $other said one thing too many
    feelings: {grudge: 0.02 * temper, fondness: -0.01}
    fades: 30 days
actions:
  talk:
    goal:
      effects: [as before, remember good talk (friend), friend remembers good talk]
  quarrel:
    goal:
      effects: [as before, friend remembers harsh words]
"""


def year(text):
    simulation = Simulation(loads(text))
    began = time.process_time()
    events = simulation.run(days=365)
    return time.process_time() - began, events


def main():
    rounds = [(year(WORLD), year(WORLD + MEMORIES)) for _ in range(5)]
    ratio = median(remembering[0] / plain[0] for plain, remembering in rounds)
    (plain, _), (remembering, events) = rounds[-1]
    gained = sum(event.event == "memory" for event in events)
    print(f"A year of six: {plain:.1f} s; with {gained:,} memories, {remembering:.1f} s")
    print(f"Median ratio: {ratio:.2f}")
    simulation = Simulation(loads(WORLD + MEMORIES))
    for day in 90, 180, 365:
        simulation.run(until=f"day {day} 12:00")
        print(f"A save on day {day}: {len(simulation.save()) / 1000:.0f} kB")


if __name__ == "__main__":
    main()
