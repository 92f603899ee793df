"""Keeps unsaved takes when the desk stops without asking, for the next start to offer."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import time_ns

from platformdirs import user_state_path

from agents.diagnostics import StorydayError
from agents.takes import ENDING, Take, load_take


def _folder() -> Path:
    """Not beside the world: a shipped world has no folder, and a writer's may be read-only."""
    return user_state_path("storyday", appauthor=False) / "unsaved"


def keep(takes: Iterable[Take]) -> None:
    """Raises UsageError."""
    for number, take in enumerate(takes):
        with suppress(OSError):  # saving says what is wrong
            _folder().mkdir(parents=True, exist_ok=True)
        take.save(_folder() / f"{time_ns()}-{number:04}{ENDING}")


def kept() -> dict[Path, Take]:
    """By file, oldest first. One whose world has gone stays there, in case the world comes back."""
    found = {}
    for path in sorted(_folder().glob(f"*{ENDING}")):
        with suppress(StorydayError):
            found[path] = load_take(path)
    return found


def forget(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
