"""Hands a run's events to a host's callbacks, each event once."""

from __future__ import annotations

from collections.abc import Callable

from agents.diagnostics import misuse
from agents.history.events import Event, SeenBy
from agents.history.run import Run


class Feed:
    """It reads the log, and does not observe the run: an instant may be lived more than once."""

    def __init__(self) -> None:
        self.callbacks: list[Callable[[Event], object]] = []
        #: The event to hand over next, and to which callback.
        self._id = self._turn = 0
        self._is_busy = False

    def add(self, callback: Callable[[Event], object], run: Run) -> None:
        if not self.callbacks:
            self._id = run.log.next_id
        self.callbacks.append(callback)

    def deliver(self, run: Run, onlookers: SeenBy) -> None:
        """If a callback raises, the next delivery goes on from just after it."""
        self._is_busy = True
        try:
            while self.callbacks and (row := run.log.row(self._id)):
                event = Event(self._id, row, run.world, onlookers)
                callback = self.callbacks[self._turn]
                self._turn = (self._turn + 1) % len(self.callbacks)
                if self._turn == 0:
                    self._id += 1
                callback(event)
        finally:
            self._is_busy = False

    def check_idle(self) -> None:
        if self._is_busy:
            raise misuse("a callback cannot run the story on", "It may `apply`, ask and `fork`.")

    def __reduce__(self) -> tuple[object, ...]:
        """Callbacks belong to one process, and to one simulation."""
        return Feed, ()
