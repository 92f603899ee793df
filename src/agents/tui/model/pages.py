"""The diary, written a page at a time and only where someone is reading."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter

from agents.clock import DAY, HOUR, MINUTE
from agents.language.names import fold
from agents.telling.diary import Entry, entries
from agents.tui.model.reel import Reel, Work

_EVENTS_A_PAGE = 400
_LENGTHS = (DAY, 6 * HOUR, HOUR, 10 * MINUTE, MINUTE)
_FURTHEST = 400  # pages turned in search of something to show
_time = attrgetter("t")


class Pages:
    """Everyone's diary, or one character's. Repeats are merged within a page."""

    def __init__(self, reel: Reel, who: str | None = None) -> None:
        self.reel, self.who = reel, who
        self._midnight = -reel.world.calendar.time(0)
        self._written = lru_cache(256)(self._write)
        pace = len(reel.run.log.rows) / max(reel.run.reached, HOUR)
        self._length = next((n for n in _LENGTHS if n * pace <= _EVENTS_A_PAGE), MINUTE)

    def around(self, t: int, count: int) -> list[Entry]:
        """The page of ``t``, and enough others to have ``count`` entries on each side of it."""
        here = self._number(t)
        found = list(self._page(here))
        for number in range(here - 1, max(-1, here - _FURTHEST), -1):
            if bisect_left(found, t, key=_time) >= count:
                break
            found[:0] = self._page(number)
        for number in range(here + 1, min(self._number(self.reel.last) + 1, here + _FURTHEST)):
            if len(found) - bisect_left(found, t + 1, key=_time) >= count:
                break
            found += self._page(number)
        return found

    def search(
        self, words: str, after: tuple[int, int], by: int, found: Callable[[Entry], object]
    ) -> Work:
        """Through all that has been lived, from a `place_of` either way, and round again."""
        wanted, total = fold(words), self._number(self.reel.last) + 1
        for turned in range(total + 1):
            page = self._page((self._number(after[0]) + turned * by) % total)
            for entry in page[::by]:
                is_ahead = place_of(entry) > after if by > 0 else place_of(entry) < after
                if (turned or is_ahead) and any(wanted in fold(t) for t in self._words(entry)):
                    found(entry)
                    return
            yield turned / total

    def _words(self, entry: Entry) -> Iterator[str]:
        yield entry.text
        yield self.reel.run.events[entry.events[0]].action or ""

    def _number(self, t: int) -> int:
        return (t - self._midnight) // self._length

    def _page(self, number: int) -> list[Entry]:
        start, events = self._midnight + number * self._length, self.reel.run.events
        return self._written(
            *(bisect_left(events, t, key=_time) for t in (start, start + self._length))
        )

    def _write(self, first: int, end: int) -> list[Entry]:
        events = self.reel.run.events[first:end]
        if self.who:
            events = [
                e for e in events if e.who in (self.who, None) or self.who in e.roles.values()
            ]
        return sorted(entries(self.reel.world, events), key=place_of)


def place_of(entry: Entry) -> tuple[int, int]:
    """What puts entries in order, and tells one from another."""
    return entry.t, entry.events[0]
