"""Limits on what a short file can multiply up to."""

from __future__ import annotations

from agents.diagnostics import Position
from agents.loading.reader import Reader

MAX_STARTING_VALUES = 5_000_000


class Budget:
    """Counts what a story's state will hold, before any of it is made."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._spent = reader, 0

    def spend(self, values: int, position: Position, cause: str) -> None:
        self._spent += values
        if self._spent > MAX_STARTING_VALUES:
            message = f"a world may start with at most {MAX_STARTING_VALUES:,} values in all"
            raise self._reader.refuse(message, position, f"Here, {cause} add {values:,}.")
