"""The desk's own process: how it stops on a signal, and when it collects garbage."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

_GRACE = 2  # seconds
_LONG_STORY = 20_000  # events


@contextmanager
def _handling(names: str, handler: Callable[[int, object], None]) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in names.split() if hasattr(signal, name)]
    before = {
        number: signal.signal(number, handler)
        for number in numbers
        if signal.getsignal(number) is not signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


@contextmanager
def before_stopping(keep: Callable[[], object]) -> Iterator[None]:
    """A signal calls ``keep``, then unwinds the stack, which removes any half-written file."""

    def stop(number: int, _frame: object) -> None:
        if not stopping.acquire(blocking=False):
            return  # a closing terminal sends SIGHUP twice
        # Textual waits for ever to write to a terminal that has gone.
        watchdog = threading.Timer(_GRACE, os._exit, [128 + number])
        watchdog.daemon = True
        keep()
        watchdog.start()
        raise SystemExit(128 + number)

    stopping = threading.Lock()
    with _handling("SIGHUP SIGTERM SIGINT SIGBREAK", stop):
        yield


@contextmanager
def interrupts_ignored() -> Iterator[None]:
    """While an editor has the terminal, Ctrl-C is its key. SIG_IGN it would inherit."""
    with _handling("SIGINT SIGQUIT SIGBREAK", lambda _number, _frame: None):
        yield


def spare_cores() -> int:
    """For a search in the background. One is left for the keys."""
    from agents.tools.sweep.workers import cores

    return max(1, cores() - 1)


def tune_for_keys() -> None:
    """So that no collection delays a key. Call it once the imports are done."""
    gc.freeze()
    gc.set_threshold(1000, 1, 1000)
    gc.enable()
    sys.setswitchinterval(0.0005)  # a thread busy with SymPy hands the interpreter back sooner


@contextmanager
def gc_disabled() -> Iterator[None]:
    """Scratch objects that outlive no collection are swept up young, which is far cheaper."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class GarbageFreezer:
    """Collecting a long story takes half a second and frees nothing, so it is frozen."""

    def __init__(self) -> None:
        self._events: WeakKeyDictionary[object, int] = WeakKeyDictionary()

    def consider(self, story: object, events: int) -> None:
        """Call it when the user has just had to wait anyway."""
        if events > max(_LONG_STORY, 1.5 * self._events.get(story, 0)):
            self._events[story] = events
            gc.unfreeze()  # what was frozen before may have been replaced
            gc.collect()
            gc.freeze()
