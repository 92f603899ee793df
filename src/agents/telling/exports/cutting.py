"""What a chapter leaves out of a point of view."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from agents.telling.diary import Company, DiaryEntry, Movement
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.plot import Plot

#: A line, with where they were. None is the road.
Placed = tuple[str | None, DiaryEntry]

_COMINGS_AND_GOINGS = (*get_args(Movement), *get_args(Company), "journey", "idle")


def leading_somewhere(lines: list[Placed], excerpt: Excerpt, who: str) -> list[Placed]:
    """Without a stay in which nothing happens, or the entrance of someone who does nothing."""
    # Another is seen to leave, but not where for.
    lines = [e for e in lines if e[1].kind not in ("idle", "journey") or who in e[1].who]
    kept: list[Placed] = []
    for _, group in groupby(lines, lambda each: (each[0], excerpt.clock.midnight(each[1].t))):
        stay = list(group)
        doings = [entry for _, entry in stay if entry.kind not in _COMINGS_AND_GOINGS]
        for place, entry in stay if doings else ():
            if entry.kind in get_args(Movement):
                entry = entry._replace(who=tuple(_taking_part(entry, doings, excerpt)))
            if entry.who or entry.kind not in get_args(Movement):
                kept.append((place, entry))
    return kept


def _taking_part(movement: DiaryEntry, doings: list[DiaryEntry], excerpt: Excerpt) -> Iterator[str]:
    """Of those who come or go: each who does something there, or is spoken of."""
    narrator = excerpt.narrator_at(movement.t)
    for who in movement.who:
        if any(who in each.who or narrator.name(who) in each.words for each in doings):
            yield who


def only_in(plot: Plot, lines: list[Placed]) -> Iterator[Placed]:
    """The lines of its scenes, each of which opens with who is there."""
    times = [entry.t for _, entry in lines]
    told = -1  # scenes may overlap
    for scene in plot.scenes:
        first = max(told + 1, bisect_right(times, scene.from_t - 1))
        own = {event.id for event in scene.events}
        stretch = [
            (place, entry)
            for place, entry in lines[first : bisect_right(times, scene.to_t)]
            if not own.isdisjoint(entry.events)
            or (place == scene.place and (entry.t < scene.to_t or entry.kind != "action"))
        ]
        told = max(told, bisect_right(times, scene.to_t) - 1)
        others = tuple(who for who in scene.incidents[0].present if who != plot.who)
        if stretch and others and stretch[0][1].kind not in _COMINGS_AND_GOINGS:
            t = stretch[0][1].t
            yield scene.place, DiaryEntry(t, t, others, "", "", (), scene.place, "company")
        yield from stretch
