"""The kit `society`: what 20 years of six neighbours come to, and what a year costs.

The race needs the project's git history. Name `years`, `race` or `decade` to run one part.
"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from agents import Simulation, load
from tests.year.chronicle import DAY, NEIGHBOURS, Chronicle

ROOT = Path(__file__).parents[1]
#: The last release before the kit.
RELEASE = "ac0f205"
SEEDS = 20
#: Lives five days for each line that it reads, and answers with the time that they took.
RUNNER = """
import sys, time
from agents import Simulation, load
world, story = load(sys.argv[1]), None
for line in sys.stdin:
    began = time.process_time()
    story = story or Simulation(world, int(sys.argv[2]))
    story.run(days=5)
    print(time.process_time() - began, flush=True)
"""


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


def runner(source, world, seed):
    return subprocess.Popen(
        [sys.executable, "-c", RUNNER, world, str(seed)],
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def five_days(process):
    print(file=process.stdin, flush=True)
    return float(process.stdout.readline())


def race():
    """The two take turns, so that the machine's moods fall on both alike."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src", "worlds"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        saltmarsh, ratios = Path(__file__).with_name("saltmarsh.yaml"), []
        for seed in range(5):
            with (
                runner(Path(folder, "src"), saltmarsh, seed) as old,
                runner(ROOT / "src", NEIGHBOURS, seed) as new,
            ):
                turns = [(five_days(old), five_days(new)) for _ in range(73)]
            before, now = map(sum, zip(*turns, strict=True))
            ratios.append(now / before)
            print(f"seed {seed}: {now:.1f} s, and {before:.1f} s for saltmarsh on the release")
    print(f"A year takes {median(ratios):.2f} of the time.")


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
    for part in years, race, decade:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
