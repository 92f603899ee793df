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


def village(minds, farmhands=4):
    text = (
        shipped_worlds()["village"].read_text("utf-8").replace("count: 4}", f"count: {farmhands}}}")
    )
    return loads(text.replace("\nactions:\n", f"{BELIEFS}actions:{GOSSIP}") if minds else text)


def measure(name, world, days):
    count = decisions(lived(world, days))
    spent = min(seconds(lambda: lived(world, days)) for _ in range(2))
    tracemalloc.start()
    story = lived(world, days)
    memory = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    told = sum(event.event == "belief" for event in story.events)
    print(f"{name}: {spent:.2f} s, {memory:.1f} MB, {count:,} decisions, {told:,} belief events")


def main():
    measure("20 people, 3 days, no beliefs", village(False), 3)
    measure("20 people, 3 days", village(True), 3)
    measure("20 people, 30 days", village(True), 30)
    measure("200 people, 3 days, no beliefs", village(False, 184), 3)
    measure("200 people, 3 days", village(True, 184), 3)


if __name__ == "__main__":
    main()
