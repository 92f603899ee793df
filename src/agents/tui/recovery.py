"""Keeps a copy of each unsaved take, for the next start to offer if the desk never gets to ask.

A desk's copies are named for it, and it holds a lock while it is open. The system lets go of the
lock however the desk ends, and so other desks can tell what is abandoned from what is in use.
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import time_ns
from typing import TYPE_CHECKING

from platformdirs import user_state_path

from agents.diagnostics import StorydayError
from agents.takes import ENDING, Take, load_take

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _folder() -> Path:
    """Not beside the world: a shipped world has no folder, and a writer's may be read-only."""
    return user_state_path("storyday", appauthor=False) / "unsaved"


def _lock_path(desk: str) -> Path:
    return _folder() / f"{desk}.lock"


def _lock(desk: str) -> BaseFileLock:
    from filelock import FileLock  # slow to import, and the first screen seldom needs it

    return FileLock(_lock_path(desk), blocking=False)


class Autosave:
    """One desk's copies."""

    def __init__(self) -> None:
        self._name = f"{time_ns()}.{os.getpid()}"
        self._numbers = itertools.count()
        self._files: dict[Take, Path] = {}
        self._lock: BaseFileLock | None = None
        self._has_ended = False

    def keep(self, takes: Iterable[Take]) -> None:
        """These and no others. Raises UsageError, and then removes none."""
        if self._has_ended:
            return
        wanted = dict.fromkeys(takes)
        for take in wanted:
            if take not in self._files:
                self._hold()
                path = _folder() / f"{self._name}-{next(self._numbers):06}{ENDING}"
                take.save(path)
                self._files[take] = path
        forget([self._files.pop(take) for take in list(self._files) if take not in wanted])

    def release(self) -> None:
        """Leave the copies for another desk to offer."""
        if self._lock:
            self._lock.release()
            self._lock = None
            forget([_lock_path(self._name)])

    def end(self) -> None:
        """The takes have been saved or discarded."""
        self.keep(())
        self._has_ended = True
        self.release()

    def _hold(self) -> None:
        # Saving says what is wrong with the folder. Where locks do not work, copies still do.
        with suppress(OSError, NotImplementedError):
            _folder().mkdir(parents=True, exist_ok=True)
            if self._lock is None:
                lock = _lock(self._name)
                lock.acquire()
                self._lock = lock


def kept() -> dict[Path, Take]:
    """What closed desks have left, by file, oldest first.

    One whose world has gone stays there, in case the world comes back.
    """
    found = {}
    for path in sorted(_folder().glob(f"*{ENDING}")):
        if not _is_open(path.name.partition("-")[0]):
            with suppress(StorydayError):
                found[path] = load_take(path)
    return found


def _is_open(desk: str) -> bool:
    if not _lock_path(desk).exists():
        return False
    try:
        with _lock(desk):
            pass
    except TimeoutError:
        return True
    except (OSError, NotImplementedError):
        return False
    forget([_lock_path(desk)])  # a crash left it
    return False


def forget(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
