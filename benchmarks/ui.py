"""The desk as a user meets it: the real command, on a pseudo-terminal, timed by the wall clock.

A key is answered when the frame that holds the new decision's headline has been written. Keys
come ten a second, whatever the desk is still doing in the background. It needs a Unix.
"""

import fcntl
import os
import pty
import random
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import yaml

from benchmarks import town

CHARACTERS, DAYS = 100, 30
SIZES = (80, 24), (200, 50)
ARROWS = {"←": "\x1b[D", "→": "\x1b[C", "↑": "\x1b[A", "↓": "\x1b[B"}
HEADLINE = "chose|could do nothing"
PACE = 0.1


class Terminal:
    def __init__(self, world, size):
        self.fd, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        # An installed package has its bytecode; the first of five starts writes it.
        unwanted = "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE"
        environment = {k: v for k, v in os.environ.items() if k not in unwanted}
        began = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "agents", "play", str(world)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
        )
        os.close(theirs)
        self.first_screen = self.wait_for(HEADLINE) - began

    def read(self, seconds):
        return os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], seconds)[0] else b""

    def wait_for(self, pattern, patience=30):
        """When the frame with this text in it ended."""
        seen, deadline = b"", time.perf_counter() + patience
        while not re.search(pattern.encode(), seen):
            if time.perf_counter() > deadline:
                raise TimeoutError(f"the desk never showed {pattern!r}")
            seen += self.read(1)
        ended = time.perf_counter()
        while self.read(0.002):
            ended = time.perf_counter()
        return ended

    def rest(self, seconds):
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    def press(self, keys, answer):
        began = time.perf_counter()
        os.write(self.fd, keys.encode())
        return self.wait_for(answer) - began

    def go_to(self, moment):
        self.press("g", "Go to")
        self.press(moment, moment)
        return self.press("\r", moment)

    def close(self):
        """Returns its peak memory, in MB."""
        self.process.terminate()
        peak = os.wait4(self.process.pid, 0)[2].ru_maxrss
        os.close(self.fd)
        return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def first_screen(world):
    times = []
    for _ in range(5):
        terminal = Terminal(world, SIZES[0])
        times.append(terminal.first_screen)
        terminal.close()
    return statistics.median(times)


def keys(world, size):
    terminal, luck, times = Terminal(world, size), random.Random(0), []
    try:
        living = terminal.go_to(f"day {DAYS + 1} 06:00")
        for day in luck.sample(range(2, DAYS + 1), 8):
            terminal.go_to(f"day {day} {luck.randrange(24):02}:00")
            terminal.rest(PACE)
            # From between two decisions ← leads to the one on show, so it comes only after →.
            for key in "".join(luck.choices(["→", "→←←", "↑", "↓"], k=20))[:25]:
                times.append(terminal.press(ARROWS[key], HEADLINE))
                terminal.rest(PACE - times[-1])
    finally:
        memory = terminal.close()
    cuts = [cut * 1000 for cut in statistics.quantiles(times, n=20)]
    print(
        f"{size[0]}×{size[1]}: {DAYS} days lived in {living:.1f} s; {len(times)} keys answered in "
        f"{cuts[9]:.0f} ms (median), {cuts[18]:.0f} ms (95th percentile), "
        f"{max(times) * 1000:.0f} ms (worst); {memory:.0f} MB at most"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder, "town.yaml")
        world.write_text(yaml.safe_dump(town.as_mapping(town.design(CHARACTERS)), sort_keys=False))
        for name, path in ("dark-tower", "dark-tower"), (f"a town of {CHARACTERS}", world):
            print(f"First screen of {name}: {first_screen(path):.2f} s (median of 5)")
        for size in SIZES:
            keys(world, size)


if __name__ == "__main__":
    main()
