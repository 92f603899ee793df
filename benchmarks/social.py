"""Worlds with people in them, beside release 1.0. Needs the project's git history."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

RELEASE = "a7a04cb"
WORLDS = Path(__file__).parents[1] / "tests" / "released"
RUN = """
import json, sys, time
from agents import Simulation, load
world, days, seeds = load(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3])
began = time.process_time()
runs = [Simulation(world, seed).run(days) for seed in range(seeds)]
spent = time.process_time() - began
print(json.dumps([spent, [[(e.t, e.who, e.event, e.action) for e in run] for run in runs]]))
"""


def cases():
    """Name, text, days and seeds."""
    weekend, village = (
        (WORLDS / f"{n}.yaml").read_text("utf-8") for n in ("long-weekend", "village")
    )
    guests = "  Guest: {like: gossip, count: 24}\n  Mr Lamb:"
    yield "long-weekend", weekend, 3, 10
    yield "village", village, 14, 1
    yield "village of 200", village.replace("count: 4}", "count: 184}"), 0.5, 1
    yield "long-weekend of 32", weekend.replace("  Mr Lamb:", guests, 1), 1, 1


def run(source, *arguments):
    command = [sys.executable, "-c", RUN, *map(str, arguments)]
    return json.loads(
        subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)})
    )


def main():
    root = WORLDS.parents[1]
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=root)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        world, sources = Path(folder, "world.yaml"), (Path(folder, "src"), root / "src")
        for name, text, days, seeds in cases():
            world.write_text(text, "utf-8")
            pairs = [[run(source, world, days, seeds) for source in sources] for _ in range(3)]
            assert all(old[1] == new[1] for old, new in pairs), f"{name} has other events"
            ratio = median(old[0] / new[0] for old, new in pairs)
            print(f"{name}: {median(new[0] for _, new in pairs):.2f} s, {ratio:.1f}× the release")


if __name__ == "__main__":
    main()
