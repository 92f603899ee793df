"""What a terminal or a script reads: the diary, JSON lines and the summary. All of them stream."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator

from agents.clock import HOUR
from agents.diagnostics import clean, text_width
from agents.history.stints import TimeSpent
from agents.model.action import BODY
from agents.model.world import World
from agents.telling.diary import by_day, hanging
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of
from agents.telling.figures import BLANK
from agents.telling.table import Line

_BAR = 24  # columns, for the action with the most hours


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
            origin = entry.t, entry.who[:1]
            reads_on = entry.kind in ("say", "speech", "reason", "thought") and origin == above
            lead = margin if reads_on else f"{clock.time(entry.t)}  "
            above = origin
            yield from (Line(part, entry.kind) for part in hanging(lead, clean(entry.text), width))
    if excerpt.ended and (end := world.narrator.sentence("the end")):
        yield from (BLANK, Line(clean(end), "heading"))


def jsonl(excerpt: Excerpt) -> Iterator[Line]:
    """In ASCII, which every terminal and locale carries unchanged."""
    own = filter(excerpt.is_own, excerpt.events())
    return (Line(json.dumps(event.to_json()), "action") for event in own)


def summary(excerpt: Excerpt) -> Iterator[Line]:
    """Hours per action."""
    world = excerpt.world
    spent = TimeSpent(world, excerpt.start)
    spent.add(filter(excerpt.is_own, excerpt.live()))
    spent.close(excerpt.cutoff)
    totals: Counter[str] = Counter()
    for (_, kind, action), seconds in spent.seconds.items():
        totals[_label(world, kind, action)] += seconds
    if not totals:
        return
    # Hours would all be 0.00 in a story that lasts a few minutes.
    digits = 2 if totals.total() >= HOUR else 4
    longest = max(1, *totals.values())
    rows = [(world.narrator.phrase("action column"), world.narrator.phrase("hours column"), "")]
    rows += [
        (label, f"{seconds / HOUR:.{digits}f}", "█" * round(_BAR * seconds / longest))
        for label, seconds in totals.most_common()
    ]
    width = max(text_width(row[0]) for row in rows) + max(text_width(row[1]) for row in rows) + 2
    for index, (label, hours, bar) in enumerate(rows):
        gap = " " * (width - text_width(label + hours))
        yield Line(clean(f"{label}{gap}{hours}  {bar}".rstrip()), "option" if index else "heading")


def _label(world: World, kind: str, action: str | None) -> str:
    if action is None:
        return f"({world.narrator.phrase('travelling' if kind == 'travel' else 'waiting')})"
    channel = world.actions[action].channel
    return action if channel == BODY else f"{action} ({channel})"
