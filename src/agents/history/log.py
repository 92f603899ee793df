"""What has happened, kept as bare rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, cast

from agents.scheduling.observers import Row

_WIDTH = 9


class Rows:
    """Kept end to end in one list: a tuple each would cost memory, and set off the collector."""

    def __init__(self, cells: list[Any] | None = None) -> None:
        self._cells = cells or []
        self.append: Callable[[Row], None] = self._cells.extend
        self.clear = self._cells.clear

    def first(self, count: int) -> Rows:
        return Rows(self._cells[: count * _WIDTH])

    def __len__(self) -> int:
        return len(self._cells) // _WIDTH

    def __getitem__(self, index: int) -> Row:
        return cast(Row, tuple(self._cells[index * _WIDTH : (index + 1) * _WIDTH]))

    def __iter__(self) -> Iterator[Row]:
        return zip(*[iter(self._cells)] * _WIDTH, strict=True)


class Log:
    def __init__(self, first_id: int = 0, rows: Rows | None = None) -> None:
        self.rows = rows or Rows()
        self.first_id = first_id
        #: By lane, the time of each decision.
        self.decisions: defaultdict[int, list[int]] = defaultdict(list)

    @property
    def next_id(self) -> int:
        return self.first_id + len(self.rows)

    def forget(self) -> None:
        self.first_id = self.next_id
        self.rows.clear()
        self.decisions.clear()
