"""What beliefs cost: the village with ten believed values and gossip, and how that scales."""

import tracemalloc

from agents import loads
from agents.loading.shipped import shipped_worlds
from benchmarks.engine import decisions, lived, seconds

BELIEFS = """
beliefs:
  weather: {on sight: place is not cottages}
  till:
  stock:
  price:
  materials:
  shifts owed:
  purse:
  wages:
  loaves:
  wear:
"""
GOSSIP = """
  gossip:
    roles: {friend: people here, matter: news}
    means: [since(gossip) > 3 h, "not told(friend, matter)"]
    base: 0.6
    goal: {takes: 10 min, effects: tell friend about matter}
"""


def village(beliefs="", gossip="\n", farmhands=4):
    text = shipped_worlds()["village"].read_text("utf-8")
    text = text.replace("count: 4}", f"count: {farmhands}}}")
    return loads(text.replace("\nactions:\n", f"\n{beliefs}actions:{gossip}"))


def measure(name, world, days):
    count = decisions(lived(world, days))
    spent = min(seconds(lambda: lived(world, days)) for _ in range(2))
    print(f"{name}, {days} days: {spent:.2f} s, {count:,} decisions")


def memory(name, world, days):
    lived(world, 1)  # so that compiled code is not counted
    tracemalloc.start()
    story = lived(world, days)
    size = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    print(f"{name}, {days} days: {size:.1f} MB, {len(story.events):,} events")


def main():
    measure("20 people", village(), 3)
    measure("with beliefs", village(BELIEFS), 3)
    for days in 3, 30:
        measure("with beliefs and gossip", village(BELIEFS, GOSSIP), days)
    # In one village, a larger cast is a denser one: more see each change, and more can be told.
    measure("200 people", village(farmhands=184), 0.5)
    measure("20 people with beliefs", village(BELIEFS), 0.5)
    measure("200 people with beliefs", village(BELIEFS, farmhands=184), 0.5)
    for days in 3, 30:
        memory("with beliefs and gossip", village(BELIEFS, GOSSIP), days)


if __name__ == "__main__":
    main()
