"""The diary, written a page at a time and only where someone is reading."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import RunError
from agents.history.events import Event
from agents.history.run import Run
from agents.language.names import fold
from agents.telling.diary import DiaryEntry, entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of
from agents.tui.model.open_take import OpenTake
from agents.tui.model.work import Work

_EVENTS_A_PAGE = 400
_LENGTHS = (DAY, 6 * HOUR, HOUR, 10 * MINUTE, MINUTE)
_FURTHEST = 60  # pages turned in search of something to show
_time = attrgetter("t")

SortKey = tuple[int, int, bool]


class DiaryPages:
    """Everyone's diary, or one character's. Repeats are merged within a page."""

    def __init__(self, take: OpenTake, who: str | None = None) -> None:
        self.take, self.who = take, who
        self._midnight = -take.world.calendar.time(0)
        self._written = lru_cache(128)(self._write)
        self._length = DAY

    def around(self, t: int, count: int) -> list[DiaryEntry]:
        """The page of ``t``, and enough others to have ``count`` entries on each side of it."""
        self._choose_length()
        here = self._number(t)
        found = list(self._page(here))
        for number in range(here - 1, max(-1, here - _FURTHEST), -1):
            if bisect_left(found, t, key=_time) >= count:
                break
            found[:0] = self._page(number)
        for number in range(here + 1, min(self._number(self.take.last) + 1, here + _FURTHEST)):
            if len(found) - bisect_left(found, t + 1, key=_time) >= count:
                break
            found += self._page(number)
        return found

    def search(
        self, words: str, after: SortKey, by: int, found: Callable[[DiaryEntry], object]
    ) -> Work:
        """Through all that has been lived, from a `sort_key` either way, and round again."""
        self._choose_length()
        wanted = fold(words)
        total = self._number(self.take.last) + 1
        for turned in range(total + 1):
            page = self._page((self._number(after[0]) + turned * by) % total)
            for hit in sorted(self._hits(page, wanted), key=sort_key, reverse=by < 0):
                is_beyond = sort_key(hit) > after if by > 0 else sort_key(hit) < after
                if turned or is_beyond:
                    found(hit)
                    return
            yield turned / total

    def _hits(self, page: list[DiaryEntry], wanted: str) -> Iterator[DiaryEntry]:
        """A repeat that the diary has merged into an earlier line is still a moment to go to."""
        events = self.take.run.events
        for entry in page:
            first, *merged = (events[id] for id in entry.events)
            action = "" if entry.kind == "sight" else first.action or ""
            if self.take.player:  # the log has the names and words that the page has left out
                action, merged = "", []
            if wanted in fold(f"{entry.words}\n{action}"):
                yield entry
            for each in (event for event in merged if event.event in ("start", "say")):
                words = each.text or ""
                who = (each.who,) if each.who else ()
                if each.t != entry.t and wanted in fold(f"{words}\n{each.action or ''}"):
                    yield DiaryEntry(each.t, None, who, words, "", (each.id,), each.place, "action")

    def _choose_length(self) -> None:
        pace = len(self.take.run.log.rows) / max(self.take.run.reached, HOUR)
        self._length = next((n for n in _LENGTHS if n * pace <= _EVENTS_A_PAGE), MINUTE)

    def _number(self, t: int) -> int:
        return (t - self._midnight) // self._length

    def _page(self, number: int) -> list[DiaryEntry]:
        events = self.take.run.events
        start = self._midnight + number * self._length
        first = bisect_left(events, start, key=_time)
        end = bisect_left(events, start + self._length, key=_time)
        return self._written(first, end)

    def _write(self, first: int, end: int) -> list[DiaryEntry]:
        events = self.take.run.events[first:end]
        if self.take.player and events:
            return sorted(_as_known(self.take.run, self.take.player, events), key=sort_key)
        if self.who:
            events = [e for e in events if e.who in (self.who, None) or self.who in e.row[4]]
        return sorted(entries(self.take.world, events), key=sort_key)


class _Lived(Excerpt):
    """Stops where the run has: a replay would go on past a pending question."""

    def live(self, twin: Run | None = None) -> Iterator[Event]:
        twin = twin or self.run.replay(0)
        end = self.run.log.next_id
        is_held = self.run.agenda.in_instant
        with suppress(RunError):  # the desk reports it
            twin.run_until(self.end, lambda: is_held and twin.log.next_id >= end)
        return takewhile(lambda event: event.id < end, twin.events)


def _as_known(run: Run, who: str, events: list[Event]) -> list[DiaryEntry]:
    """A player's page has only what their character is aware of."""
    recent = run.clone()
    recent.forget_before(events[0].t)
    page: list[DiaryEntry] = []
    for entry in diary_of(_Lived(recent, who, events[0].t, events[-1].t + 1)):
        if not entry.events:
            # A sight or a thought tells no event, so it is filed after the line before it.
            entry = entry._replace(events=page[-1].events[:1] if page else (0,), kind="sight")
            if page and sort_key(page[-1]) == sort_key(entry):
                entry = entry._replace(words=f"{page.pop().text} {entry.words}")
        page.append(entry)
    return page


def sort_key(entry: DiaryEntry) -> SortKey:
    """What puts entries in order, and tells one from another."""
    return entry.t, entry.events[0], entry.kind == "sight"
