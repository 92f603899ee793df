"""What a host's functions have answered, so that a replay can be held to it."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable
from contextvars import ContextVar
from zlib import crc32

from agents.language.symbols import Value
from agents.language.tree import HostCall

#: Told of each answer: the call, for whom it was made, its arguments, and what it gave.
Listener = Callable[[HostCall, str | None, tuple[Value, ...], Value], None]
#: The run that is going on now, if its world has such functions.
LISTENER: ContextVar[Listener | None] = ContextVar("LISTENER", default=None)


def question_key(
    next_id: int, call: HostCall, who: str | None, arguments: tuple[Value, ...]
) -> int:
    """The same in any process, and for any reading of the world. ``next_id`` is the log's."""
    span, at = call.span, call.span.phrase.position
    return crc32(repr((next_id, span.text, at.line, at.column, who, arguments)).encode())


class Answers:
    """In the order given. Bare arrays, since there may be many for each event."""

    def __init__(self) -> None:
        self._times, self._keys, self._values = array("q"), array("I"), array("d")

    def __len__(self) -> int:
        return len(self._times)

    def add(self, t: int, key: int, value: float) -> None:
        self._times.append(t)
        self._keys.append(key)
        self._values.append(value)

    def at(self, t: int) -> dict[int, deque[float]]:
        """Those of one instant, by question."""
        found: dict[int, deque[float]] = defaultdict(deque)
        for index in range(bisect_left(self._times, t), bisect_right(self._times, t)):
            found[self._keys[index]].append(self._values[index])
        return found

    def between(self, start: float, end: float) -> Answers:
        """A separate record, from one time up to another."""
        kept = slice(bisect_left(self._times, start), bisect_left(self._times, end))
        twin = Answers()
        twin._times = self._times[kept]
        twin._keys = self._keys[kept]
        twin._values = self._values[kept]
        return twin
