"""What becomes of the desk when its terminal closes, or it is told to stop."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_GRACE = 2  # seconds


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
