"""A synopsis against a plain run, each as a whole command: a year, and ten years.

`python -m benchmarks.scenes 2` tries two years in place of ten.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
WORLDS = ROOT / "worlds" / "saltmarsh.yaml", ROOT / "tests" / "year" / "neighbours.yaml"


def measure(world, years, *flags):
    """Seconds of processor time, and the most memory in MB."""
    command = [sys.executable, "-m", "agents", "run", world, "--days", str(365 * years), *flags]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main(years="10"):
    for world in WORLDS:
        plain, _ = measure(world, 1)
        year, memory = measure(world, 1, "--format", "synopsis")
        print(f"{world.stem}: a year takes {plain:.1f} s", end="")
        print(f", and its synopsis {year:.1f} s ({year / plain:.2f}x) in {memory} MB", flush=True)
        long, memory = measure(world, int(years), "--format", "synopsis")
        print(f"  {years} years' synopsis: {long:.1f} s ({long / year:.1f}x) in {memory} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
