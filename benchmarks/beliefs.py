"""What beliefs cost: ten entries under `beliefs`, and gossip; and how that scales."""

import tracemalloc

import yaml

from agents import from_dict, loads
from agents.loading.shipped import shipped_worlds
from benchmarks import town
from benchmarks.engine import lived, seconds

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


def wards(size):
    """The town has ten to a ward, however large it is."""
    mapping = town.as_mapping(town.design(size))
    mapping["beliefs"] = dict.fromkeys((town.STATS + town.MOTIVES)[:10])
    mapping["actions"] |= yaml.safe_load(GOSSIP.replace("0.6", "1.5"))
    return from_dict(mapping)


def measure(name, world, days):
    lived(world, 1)  # so that compiling is not counted
    spent = min(seconds(lambda: lived(world, days)) for _ in range(3))
    tracemalloc.start()
    story = lived(world, days)
    size = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    told = sum(event.action == "gossip" and event.event == "finish" for event in story.events)
    print(f"{name}, {days} days: {spent:.2f} s, {size:.1f} MB, {told:,} tellings")


def main():
    for people, days in (20, 3), (20, 30), (200, 3):
        size = {"farmhands": people - 16}
        measure(f"{people} in the village", village(**size), days)
        measure("  with beliefs", village(BELIEFS, **size), days)
        measure("  and gossip", village(BELIEFS, GOSSIP, **size), days)
    for people, days in (20, 3), (20, 30), (200, 3):
        measure(f"{people} in the town, with beliefs and gossip", wards(people), days)


if __name__ == "__main__":
    main()
