"""Limits on what a short file can multiply up to."""

from __future__ import annotations

from agents.diagnostics import Position
from agents.loading.reader import NodeReader

MAX_STARTING_VALUES = 5_000_000


class StateSize:
    """Counts what a story's state will hold, before any of it is made."""

    def __init__(self, reader: NodeReader) -> None:
        self._reader, self._values = reader, 0

    def add(self, values: int, position: Position, cause: str) -> None:
        self._values += values
        if self._values > MAX_STARTING_VALUES:
            message = f"a world may start with at most {MAX_STARTING_VALUES:,} values in all"
            raise self._reader.refuse(message, position, f"Here, {cause} add {values:,}.")
