"""What has happened, kept as bare rows."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import Any, cast

from agents.scheduling.observers import Row

_WIDTH = 9


class Rows:
    """Kept end to end in one list: a tuple each would cost memory, and set off the collector.

    Rows are only ever added, so a fork can share its past with the original.
    """

    def __init__(self, shared: Iterable[tuple[int, list[Any]]] = (), inherited: int = 0) -> None:
        self._inherited = inherited
        self._cells: list[Any] = []
        #: Lists of cells, each with the index of its first row; it counts up to the next one's.
        self._parts = [*shared, (inherited, self._cells)]
        self.append: Callable[[Row], None] = self._cells.extend

    def first(self, count: int) -> Rows:
        return Rows((part for part in self._parts if part[0] < count), count)

    def __len__(self) -> int:
        return self._inherited + len(self._cells) // _WIDTH

    def __getitem__(self, index: int) -> Row:
        start, cells = self._parts[bisect_right(self._parts, index, key=itemgetter(0)) - 1]
        return cast(Row, tuple(cells[(index - start) * _WIDTH : (index - start + 1) * _WIDTH]))

    def __iter__(self) -> Iterator[Row]:
        shared = (
            islice(cells, (end - start) * _WIDTH)
            for (start, cells), (end, _) in zip(self._parts, self._parts[1:], strict=False)
        )
        cells = chain(*shared, self._cells) if self._inherited else iter(self._cells)
        return zip(*[cells] * _WIDTH, strict=True)

    def __reduce__(self) -> tuple[object, ...]:
        """Without whatever others have since added to the lists that it shares."""
        return Rows, ([(0, [*chain.from_iterable(self)])], len(self))


class Log:
    def __init__(self, first_id: int = 0, rows: Rows | None = None) -> None:
        self.rows = rows or Rows()
        self.first_id = first_id
        #: By lane, the time of each decision.
        self.decisions: defaultdict[int, list[int]] = defaultdict(list)
        #: Those to tell of each event, the log itself first.
        self.listeners: list[Callable[[Row], None]] = [self.rows.append]

    @property
    def next_id(self) -> int:
        return self.first_id + len(self.rows)

    def row(self, id: int) -> Row | None:
        return self.rows[id - self.first_id] if self.first_id <= id < self.next_id else None

    def before(self, id: int, t: float) -> Log:
        """A separate log of the events before an id, and the decisions before a time."""
        log = Log(self.first_id, self.rows.first(id - self.first_id))
        for lane, times in list(self.decisions.items()):
            log.decisions[lane] = times[: bisect_left(times, t)]
        return log

    def forget(self) -> None:
        self._start_at(self.next_id)
        self.decisions.clear()

    def forget_before(self, id: int, t: int) -> None:
        self._start_at(id)
        for times in self.decisions.values():
            del times[: bisect_left(times, t)]

    def _start_at(self, id: int) -> None:
        rows = Rows()
        for index in range(id - self.first_id, len(self.rows)):
            rows.append(self.rows[index])
        self.rows, self.first_id = rows, id
        self.listeners[0] = rows.append

    def __reduce__(self) -> tuple[object, ...]:
        return Log, (self.first_id, self.rows), {"decisions": self.decisions}
