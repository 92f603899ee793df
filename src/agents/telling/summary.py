"""Hours per action."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from agents.clock import HOUR
from agents.diagnostics import text_width
from agents.history.stints import TimeSpent
from agents.model.action import BODY
from agents.model.world import World
from agents.telling.table import Line

_BAR = 24


def summary_lines(world: World, spent: TimeSpent) -> Iterator[Line]:
    totals: Counter[str] = Counter()
    for (_, kind, action), seconds in spent.seconds.items():
        totals[_label(world, kind, action)] += seconds
    if not totals:
        return
    # Hours would all be 0.00 in a story that lasts a few minutes.
    digits, longest = 2 if totals.total() >= HOUR else 4, max(1, *totals.values())
    rows = [(world.narrator.phrase("action column"), world.narrator.phrase("hours column"), "")]
    rows += [
        (label, f"{seconds / HOUR:.{digits}f}", "█" * round(_BAR * seconds / longest))
        for label, seconds in totals.most_common()
    ]
    width = max(text_width(row[0]) for row in rows) + max(text_width(row[1]) for row in rows) + 2
    for index, (label, hours, bar) in enumerate(rows):
        gap = " " * (width - text_width(label + hours))
        yield Line(f"{label}{gap}{hours}  {bar}".rstrip(), "option" if index else "heading")


def _label(world: World, kind: str, action: str | None) -> str:
    if action is None:
        return f"({world.narrator.phrase('travelling' if kind == 'travel' else 'waiting')})"
    channel = world.actions[action].channel
    return action if channel == BODY else f"{action} ({channel})"
