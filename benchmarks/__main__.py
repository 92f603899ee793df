"""Runs every benchmark, or those named, each in a process of its own."""

import subprocess
import sys

NAMES = (
    "engine",
    "social",
    "beliefs",
    "people",
    "tools",
    "loading",
    "maps",
    "plans",
    "sift",
    "scenes",
    "explaining",
    "exports",
    "ui",
    "widgets",
    "skirmish",
    "hosting",
    "life_game",
    "tuning",
    "steering",
    "temperaments",
    "society",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
