"""The slower commands, as whole processes."""

import os
from statistics import median

from benchmarks.engine import process


def seconds(*arguments, rounds=3):
    return median(process("-m", "agents", *arguments)[0] for _ in range(rounds))


def main():
    for world in "long-weekend", "village":
        print(f"check {world} --strict: {seconds('check', world, '--strict'):.1f} s")
    sweep = "sweep", "long-weekend", "--seeds", 200, "--days", 3, "--ask", "engaged", "--jobs"
    for jobs in dict.fromkeys((1, os.cpu_count())):
        print(f"200 long weekends, --jobs {jobs}: {seconds(*sweep, jobs, rounds=1):.1f} s")


if __name__ == "__main__":
    main()
