"""The desk as a user meets it: the real command, on a pseudo-terminal. Linux only.

A key is answered when the frame with the new time, or the new headline, has been written. Keys
come ten a second, whatever the desk is still doing in the background. Each figure is given by the
wall clock, and by the desk's own processor time, which a busy machine disturbs less.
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
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from agents.loading.shipped import shipped_worlds
from benchmarks import town

CHARACTERS, DAYS, CROWD = 100, 30, 2000
SIZES = (80, 24), (200, 50)
ARROWS = {"←": "\x1b[D", "→": "\x1b[C", "↑": "\x1b[A", "↓": "\x1b[B"}
HEADLINE = "chose|could do nothing"
CLOCK = r"day \d+ \d\d:\d\d"
PACE = 0.1


class Taken(NamedTuple):
    wall: float
    processor: float


class Terminal:
    def __init__(self, world, size, first=HEADLINE):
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
        self.first_screen = Taken(self.wait_for(first) - began, self.worked())

    def worked(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # clock_getcpuclockid(3)

    def read(self, seconds):
        return os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], seconds)[0] else b""

    def wait_for(self, pattern, patience=90):
        """When the frame with this text in it ended."""
        seen, deadline = b"", time.perf_counter() + patience
        while not re.search(pattern.encode(), seen):
            if time.perf_counter() > deadline:
                raise TimeoutError(f"the desk never showed {pattern!r}, but {seen[-300:]!r}")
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
        began, worked = time.perf_counter(), self.worked()
        os.write(self.fd, keys.encode())
        return Taken(self.wait_for(answer) - began, self.worked() - worked)

    def go_to(self, moment):
        self.press("g", "Go to")
        self.press(moment.upper(), moment.upper())  # so that only the heading answers the next
        return self.press("\r", moment)

    def close(self):
        """Returns its peak memory, in MB."""
        self.process.terminate()
        with suppress(OSError):  # it writes as it stops, until the terminal is closed
            self.rest(10)
        peak = os.wait4(self.process.pid, 0)[2].ru_maxrss
        os.close(self.fd)
        return peak / 1024


def first_screen(world):
    times = []
    for _ in range(5):
        terminal = Terminal(world, SIZES[0])
        times.append(terminal.first_screen)
        terminal.close()
    wall, processor = map(statistics.median, zip(*times, strict=True))
    return f"{wall:.2f} s (processor {processor:.2f} s), median of {len(times)}"


def keys(world, size):
    terminal, luck, times = Terminal(world, size), random.Random(0), []
    try:
        living = terminal.go_to(f"day {DAYS + 1} 06:00")
        for day in luck.sample(range(2, DAYS + 1), 8):
            terminal.go_to(f"day {day} {luck.randrange(24):02}:00")
            terminal.rest(PACE)
            for key in luck.choices(list(ARROWS), k=25):
                times.append(terminal.press(ARROWS[key], CLOCK if key in "←→" else HEADLINE))
                terminal.rest(PACE - times[-1].wall)
    finally:
        memory = terminal.close()
    print(f"{size[0]}×{size[1]}: {DAYS} days lived in {living.wall:.1f} s; {memory:.0f} MB at most")
    for clock, seconds in zip(Taken._fields, zip(*times, strict=True), strict=True):
        cuts = [cut * 1000 for cut in statistics.quantiles(seconds, n=20)]
        print(
            f"  {len(times)} keys, {clock}: median {cuts[9]:.0f} ms, "
            f"95th percentile {cuts[18]:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
        )


def crowd(folder, name, old, new):
    """The first screen, and quitting while the first instant is still being lived."""
    world = Path(folder, f"{name}.yaml")
    world.write_text(shipped_worlds()[name].read_text().replace(old, new, 1))
    for label, key in ("q", "q"), ("Ctrl-C", "\x03"):
        terminal = Terminal(world, SIZES[0], "Diary")
        terminal.wait_for("Living on")
        terminal.rest(1)
        began = time.perf_counter()
        os.write(terminal.fd, key.encode())
        with suppress(OSError):
            terminal.rest(60)
        print(
            f"{name} with {CROWD:,} more: first screen in {terminal.first_screen.wall:.2f} s "
            f"(processor {terminal.first_screen.processor:.2f} s); "
            f"{label} ends it in {time.perf_counter() - began:.2f} s"
        )
        terminal.process.wait()
        os.close(terminal.fd)


def crowds():
    with tempfile.TemporaryDirectory() as folder:
        crowd(folder, "village", "count: 4}", f"count: {CROWD}}}")
        guests = f"\n  Guest: {{like: gossip, count: {CROWD}}}\n  Mr Lamb:"
        crowd(folder, "long-weekend", "\n  Mr Lamb:", guests)


def main():
    crowds()
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder, "town.yaml")
        world.write_text(yaml.safe_dump(town.as_mapping(town.design(CHARACTERS)), sort_keys=False))
        for name, path in ("dark-tower", "dark-tower"), (f"a town of {CHARACTERS}", world):
            print(f"First screen of {name}: {first_screen(path)}")
        for size in SIZES:
            keys(world, size)


if __name__ == "__main__":
    main()
