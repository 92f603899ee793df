"""Living and replaying a story a millisecond at a time, so that it can stop for any key."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import count
from time import monotonic, thread_time
from typing import Generic, TypeVar

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.history.run import Run
from agents.tui.process import gc_disabled

T = TypeVar("T")

#: Work done a little at a time. It yields how far on it is, from 0 to 1.
Work = Iterator[float]

_STRIDE = 0.001  # seconds between two yields
_AT_ONCE = 0.25  # seconds of processor time


def advance(run: Run, end: int) -> Work:
    """Run up to ``end`` or a fault or a question. It may yield in the middle of an instant."""
    began = run.reached
    most = 1
    while run.reached < end and not (run.ended or run.fault or run.agenda.question):
        with suppress(RunError):  # the run keeps it
            run.run_until(min(end, run.reached + DAY), _after_a_stride(run))
        waiting = len(run.agenda.waiting)
        most = max(most, waiting)
        part_of_instant = 1 - waiting / most if run.agenda.in_instant else 0
        yield (run.reached - began + part_of_instant) / (end - began)


def _after_a_stride(run: Run) -> Callable[[], bool]:
    """Going on costs a look at every waiting lane, so a crowd is stopped less often."""
    deadline = monotonic() + _STRIDE * (1 + len(run.agenda.waiting) // 50)
    asked = count()  # never at the first asking, so that each stride gets somewhere
    return lambda: next(asked) > 0 and monotonic() > deadline


def replay(run: Run, t: int) -> Generator[float, None, Run]:
    """`Run.replay`, as work."""
    twin = run.replay(run.last_snapshot(t))
    yield from advance(twin, t)
    twin.log.forget()
    return twin


def hurry(work: Work) -> bool:
    """Do as much as a key press can wait for. True if that was all of it."""
    deadline = thread_time() + _AT_ONCE
    with gc_disabled():
        return all(thread_time() < deadline for _ in work)


class Lookup(Generic[T]):
    """An answer that is usually there at once, but in a crowd takes a job to finish."""

    def __init__(self, finding: Generator[float, None, T]) -> None:
        self._finding = finding
        self._value: T | None = None
        self._is_done = False
        self.is_late = False

    def work(self) -> Work:
        """Whoever calls this goes on from where the last left off."""
        while not self._is_done:
            try:
                yield next(self._finding)
            except StopIteration as stop:
                self._value = stop.value
                self._is_done = True
        self.is_late = False

    def peek(self) -> T | None:
        if not (self._is_done or self.is_late):
            self.is_late = not hurry(self.work())
        return self._value
