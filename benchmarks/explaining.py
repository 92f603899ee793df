"""`sift` and `why --causes` against a plain run of the village, each as a whole command.

`python -m benchmarks.explaining 30` tries it on 30 days, in place of 300.
"""

from __future__ import annotations

import resource
import subprocess
import sys


def seconds(*arguments: str) -> float:
    """Processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "agents", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(days: str = "300") -> None:
    evening = f"day {days} 20:00"
    calls = {
        "the story alone": ("state", "village", "--at", evening),
        "run": ("run", "village", "--days", days),
        "sift": ("sift", "village", "--days", days),
        "why --causes": ("why", "village", "Tam", "--at", evening, "--causes"),
    }
    for name, call in calls.items():
        print(f"{name:16} {seconds(*call):6.1f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
