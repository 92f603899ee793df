"""The kit `society`: what 20 years of six neighbours come to, and what ten years cost.

Name `years` or `decade` to run one part.
"""

import gc
import sys
import time

from agents import Simulation, load
from tests.year.chronicle import DAY, NEIGHBOURS, Chronicle

SEEDS = 20


def years():
    world = load(NEIGHBOURS)
    print("seed  lines  friends  enemies  strangers  refusals  weddings, and their days")
    for seed in range(SEEDS):
        year = Chronicle(world, seed, 365)
        ties, lines = year.ties(), len(year.story.diary())
        weddings = (f"{' and '.join(e.roles.values())} {e.t // DAY + 1}" for e in year.weddings)
        print(
            f"{seed:4} {lines:6} {ties['friends']:8} {ties['enemies']:8} {ties['strangers']:10}",
            f"{len(year.refusals):9}  {', '.join(weddings)}",
            flush=True,
        )
        assert not year.absurdities, year.absurdities


def decade():
    """Ten years of one story, turn about with the first years of ten others."""
    world = load(NEIGHBOURS)
    Simulation(world).run(days=60)  # compiles what both will use
    long, seconds = Simulation(world, keep="2 days"), [0.0, 0.0]
    for year in range(1, 11):
        stories = long, Simulation(world, year, keep="2 days")
        for _ in range(73):
            for which, story in enumerate(stories):
                began = time.process_time()
                story.run(days=5)
                seconds[which] += time.process_time() - began
        del stories, story
        gc.collect()
        blocks, save = sys.getallocatedblocks(), len(long.save())
        print(f"year {year}: {blocks:,} blocks allocated, a save of {save / 1000:.0f} kB")
    print(f"Ten years take {10 * seconds[0] / seconds[1]:.1f} times as long as one.")


if __name__ == "__main__":
    for part in years, decade:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
