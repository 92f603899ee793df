"""Worlds with people in them, and what a crowd costs. Compiling is included."""

import time
from statistics import median

from agents import Simulation, load, loads


def cases():
    """Name, text, days and seeds."""
    weekend, village = (load(name).source.text for name in ("long-weekend", "village"))
    guests = "  Guest: {like: gossip, count: 24}\n  Mr Lamb:"
    yield "long-weekend", weekend, 3, 10
    yield "long-weekend of 32", weekend.replace("  Mr Lamb:", guests, 1), 1, 1
    yield "village", village, 14, 1
    yield "village of 200", village.replace("count: 4}", "count: 184}"), 0.5, 1
    yield "saltmarsh", load("saltmarsh").source.text, 365, 1


def seconds(text, days, seeds):
    world, began = loads(text), time.process_time()
    for seed in range(seeds):
        Simulation(world, seed).run(days)
    return time.process_time() - began


if __name__ == "__main__":
    for name, text, days, seeds in cases():
        spent = median(seconds(text, days, seeds) for _ in range(3))
        print(f"{name}, {seeds} × {days} days: {spent:.2f} s")
