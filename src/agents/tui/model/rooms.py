"""Who was where, for the stretch of a take that is in view."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter

from agents.history.perceptions import View
from agents.history.run import Run
from agents.history.whereabouts import Stay, Whereabouts
from agents.tui.model.work import Work, advance, replay

_from = attrgetter("from_t")


class Rooms:
    """Found by replay, and only once: it grows as the story or the view goes on."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.start = self.end = 0
        self._stays: dict[str, list[Stay]] = defaultdict(list)

    def covers(self, start: int, end: int) -> bool:
        end = min(end, self._run.reached)
        return start >= end or self.start <= start < end <= self.end

    def work(self, start: int, end: int) -> Work:
        """If it is dropped half way, nothing has changed."""
        if self.covers(start, end):
            return
        end = min(end, self._run.reached)
        goes_on = self.start <= start <= self.end
        first = self.end if goes_on else start
        twin = yield from replay(self._run, first)
        followed = Whereabouts(twin)
        for progress in advance(twin, end):
            twin.log.forget()
            yield progress
        found = {}
        for who in twin.state.people:
            found[who] = followed.stays(who, first, end, as_known=True)
            yield 1.0
        if not goes_on:
            self.start, self._stays = start, defaultdict(list)
        for who, stays in found.items():
            self._stays[who] += stays
        self.end = end

    def view(self, who: str, t: int) -> View | None:
        """None if it has not been found yet."""
        stays = self._stays[who]
        count = bisect_right(stays, t, key=_from)
        return stays[count - 1].view if count and t < self.end else None

    def sees(self, watcher: str, who: str, t: int) -> bool:
        view = self.view(watcher, t)
        return who == watcher or bool(view and who in view.seen)

    def last_seen(self, watcher: str, who: str, t: int) -> Stay | None:
        """The watcher's latest stay with them, by ``t``. A passing counts."""
        stays = self._stays[watcher]
        earlier = reversed(stays[: bisect_right(stays, t, key=_from)])
        return next((s for s in earlier if who in s.view.seen), None)
