"""The alibi table: people down, time across, rooms in the cells."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import one_line
from agents.history.whereabouts import Stay, Whereabouts
from agents.telling.exports.csv import csv_row
from agents.telling.exports.excerpt import Excerpt

COLUMNS = ("who", "place", "from", "to", "from_t", "to_t", "passing", "with")
_STEPS = (*(n * MINUTE for n in (1, 2, 5, 10, 15, 30)), *(n * HOUR for n in (1, 2, 3, 6, 12)))
_MOST_COLUMNS = 12
_MOST_IN_A_CELL = 6


class WhereaboutsTable:
    """An excerpt's whereabouts, in each form. A fault ends them early, and is the excerpt's.

    One character's have only the company that they were aware of.
    """

    def __init__(self, excerpt: Excerpt, followed: Whereabouts | None = None) -> None:
        """This lives the story, unless it has been ``followed`` already."""
        if followed is None:
            twin = excerpt.run.replay(0)
            followed = Whereabouts(twin)
            deque(excerpt.live(twin), maxlen=0)
        self._excerpt, self._followed = excerpt, followed
        cast = [excerpt.who] if excerpt.who else excerpt.world.characters
        self.stays = {who: self._stays(who) for who in cast}

    def to_json(self) -> dict[str, Any]:
        return {"characters": {who: [s.to_json() for s in own] for who, own in self.stays.items()}}

    def csv(self) -> Iterator[str]:
        show = self._excerpt.world.calendar.show
        yield "\ufeff" + csv_row(COLUMNS)
        for who, stays in self.stays.items():
            for stay in stays:
                name = self._excerpt.narrator_at(stay.from_t).name
                times = show(stay.from_t), show(stay.to_t), stay.from_t, stay.to_t
                rest = "yes" if stay.is_passing else "no", "; ".join(map(name, stay.company))
                yield csv_row((name(who), name(stay.view.place or ""), *times, *rest))

    def grid(self, start: int, end: int) -> list[list[list[str]]]:
        """Rows of cells of lines: the times, and then each character's places from each on."""
        clock = self._excerpt.clock
        span = end - start
        days = math.ceil(span / (_MOST_COLUMNS * DAY)) * DAY
        step = next((each for each in _STEPS if span <= each * _MOST_COLUMNS), days)
        times = [start, *range(start - clock.calendar.time(start) % step + step, end, step)]
        label = clock.moment if span > DAY else clock.time
        rows = [[[""], *([label(t)] for t in times)]]
        for who, stays in self.stays.items():
            cells = (self._cell(stays, *column) for column in pairwise([*times, end]))
            rows.append([[one_line(self._excerpt.narrator_at(start).name(who))], *cells])
        return rows

    def account(self, who: str) -> Iterator[tuple[str, str, str, str]]:
        """The day, the times, the place and whom they saw, for each of one character's stays."""
        clock = self._excerpt.clock

        def seen(stay: Stay) -> tuple[str, str]:
            narrator = self._excerpt.narrator_at(stay.from_t)
            others = narrator.listed(map(narrator.name, stay.company))
            return self._place(stay), others if stay.view.is_aware else narrator.phrase("unaware")

        for (place, others), group in groupby(self.stays[who], seen):
            same = list(group)
            first, last = same[0].from_t, same[-1].to_t
            until = f"–{clock.time(last)}" if last > first else ""
            yield clock.day(first), f"{clock.time(first)}{until}", place, others

    def _stays(self, who: str) -> list[Stay]:
        start, end = self._excerpt.start, self._excerpt.end
        if start >= end:
            return []
        return self._followed.stays(who, start, end, as_known=bool(self._excerpt.who))

    def _cell(self, stays: list[Stay], start: int, end: int) -> list[str]:
        """The road is named only if they were nowhere else."""
        first, last = (bisect_left(stays, t, key=attrgetter("from_t")) for t in (start, end))
        within = [s for s in stays[max(0, first - 1) : last] if s.to_t > start or s.from_t >= start]
        placed = [s for s in within if s.view.place is not None or not s.view.is_onstage]
        places = [place for place, _ in groupby(map(self._place, placed or within))]
        if len(places) > _MOST_IN_A_CELL:
            places[_MOST_IN_A_CELL - 2 : -1] = ["…"]
        return places or [""]

    def _place(self, stay: Stay) -> str:
        narrator, view = self._excerpt.narrator_at(stay.from_t), stay.view
        if view.place is None:
            return narrator.phrase("travelling" if view.is_onstage else "offstage")
        name = one_line(narrator.name(view.place)) or narrator.phrase("here")
        return f"({name})" if stay.is_passing else name
