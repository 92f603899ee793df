"""What a terminal or a script reads: the diary, JSON lines and the summary. All of them stream."""

from __future__ import annotations

import json
from collections.abc import Iterator

from agents.diagnostics import clean
from agents.history.stints import TimeSpent
from agents.telling.diary import by_day, hanging
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of
from agents.telling.figures import BLANK
from agents.telling.summary import summary_lines
from agents.telling.table import Line


def diary(excerpt: Excerpt, width: int | None = None) -> Iterator[Line]:
    """A line's role is `heading`, or its entry's kind. ``width`` wraps long lines."""
    world, clock, who = excerpt.world, excerpt.clock, excerpt.who
    yield Line(clean(world.title + (f": {world.narrator.name(who)}" if who else "")), "heading")
    margin = " " * (len(clock.time(0)) + 2)
    for heading, day in by_day(clock, diary_of(excerpt, "own")):
        yield from (BLANK, Line(clean(heading), "heading"), BLANK)
        above = None
        for entry in day:
            # What is said reads on from the line that it comes of.
            reads_on = entry.kind in ("say", "reason", "thought") and above == (
                entry.t,
                entry.who[:1],
            )
            lead = margin if reads_on else f"{clock.time(entry.t)}  "
            above = entry.t, entry.who[:1]
            yield from (Line(part, entry.kind) for part in hanging(lead, clean(entry.text), width))
    if excerpt.ended and (end := world.narrator.sentence("the end")):
        yield from (BLANK, Line(clean(end), "heading"))


def jsonl(excerpt: Excerpt) -> Iterator[Line]:
    """In ASCII, which every terminal and locale carries unchanged."""
    own = filter(excerpt.is_own, excerpt.events())
    return (Line(json.dumps(event.to_json()), "action") for event in own)


def summary(excerpt: Excerpt) -> Iterator[Line]:
    hours = TimeSpent(excerpt.world, excerpt.start)
    hours.add(filter(excerpt.is_own, excerpt.live()))
    hours.close(excerpt.cutoff)
    return (Line(clean(line.text), line.role) for line in summary_lines(excerpt.world, hours))
