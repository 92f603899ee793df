"""Time and peak memory of the exports that stream: over some days, and over ten times as many."""

import sys

from benchmarks.engine import process


def main(days=30):
    for format in "diary", "csv", "ics":
        for length in days, 10 * days:
            command = "run", "village", "--days", length, "--format", format
            seconds, megabytes = process("-m", "agents", *command)
            print(f"{format:5} {length:4} days: {seconds:5.1f} s, {megabytes:4.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
