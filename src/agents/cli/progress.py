"""The line that a terminal shows while any command is slow to answer.

A thread draws it, so it moves even while a single instant or proof takes long. It is written
without Rich, which a thread would take seconds to import while the main one holds the GIL.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic

from agents.clock import show_duration
from agents.diagnostics import clean
from agents.history.run import ON_RUNNING, Run

_SILENCE = 1.0  # seconds with nothing on the terminal before the line appears
_REDRAW = 0.2
_BAR = 20


class ProgressLine:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._began = self._silent_since = monotonic()
        self._drawn = 0  # columns
        self._run: Run | None = None
        self._remark = ""
        self._count: tuple[int, int, str] | None = None

    def count(self, done: int, total: int, unit: str = "runs") -> None:
        self._count = done, total, unit

    def remark(self, text: str) -> None:
        """Show this after the count, in place of a bar and the time to go."""
        self._remark = text

    @contextmanager
    def shown(self) -> Iterator[None]:
        if hasattr(os, "register_at_fork"):  # a worker must not inherit a half-drawn line's lock
            release = self._lock.release
            os.register_at_fork(
                before=self._lock.acquire, after_in_parent=release, after_in_child=self._reset
            )
        ON_RUNNING.set(partial(setattr, self, "_run"))
        over = threading.Event()
        threading.Thread(target=self._redraw, args=[over], daemon=True).start()
        try:
            yield
        finally:
            with self.hidden():
                over.set()

    @contextmanager
    def hidden(self, *, restart: bool = False) -> Iterator[None]:
        """While something else is written. With ``restart``, the silence is counted afresh."""
        with self._lock:
            if self._drawn:
                self._draw("")
            yield
            if restart:
                self._silent_since = monotonic()

    def text(self, seconds: float) -> str:
        elapsed = show_duration(int(seconds))
        if self._count and self._remark:
            return "{:,} of {:,} {}; {}".format(*self._count, clean(self._remark))
        if self._count:
            done, total, unit = self._count
            bar = ("#" * (_BAR * done // max(total, 1))).ljust(_BAR, "-")
            left = round(seconds * (total - done) / done) if done else 0
            to_go = f", about {show_duration(left)} to go" if left > 0 else ""
            return f"[{bar}] {done:,} of {total:,} {unit} in {elapsed}{to_go}"
        reached = f", and at {self._run.state.when}" if self._run else ""
        return f"Working for {elapsed}{reached}. Ctrl-C stops it."

    def _reset(self) -> None:
        self._lock, self._drawn = threading.RLock(), 0

    def _redraw(self, over: threading.Event) -> None:
        while not over.wait(_REDRAW):
            with self._lock:
                if not over.is_set() and monotonic() - self._silent_since >= _SILENCE:
                    self._draw(self.text(monotonic() - self._began))

    def _draw(self, text: str) -> None:
        with suppress(OSError):  # the terminal may have been closed
            terminal = sys.stderr.fileno()
            text = text[: (os.get_terminal_size(terminal).columns or 80) - 1]
            padded = text.ljust(self._drawn)
            self._drawn = len(text)
            os.write(terminal, f"\r{padded}\r".encode())


PROGRESS = ProgressLine()
