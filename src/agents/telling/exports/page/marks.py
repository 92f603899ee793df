"""The scenes over a day's timeline, in as few rows as keep their labels apart."""

from __future__ import annotations

from typing import NamedTuple

from agents.diagnostics import text_width
from agents.telling.exports.page.axis import Axis
from agents.telling.exports.plot.cards import Card

#: As percentages of a timeline at its narrowest.
_LETTER, _NUMBER, _WIDEST = 0.85, 4.5, 45


class Mark(NamedTuple):
    card: Card
    #: Where the scene lies, and its turning point.
    left: float
    width: float
    x: float
    #: Whether the label ends at the turning point, having no room after it.
    is_flipped: bool


def marks(cards: list[Card], axis: Axis) -> list[list[Mark]]:
    rows: list[list[Mark]] = []
    ends: list[float] = []
    for card in cards:
        scene = card.scene
        today = [e for e in scene.incidents if e.start < axis.end and e.end >= axis.start]
        if not today:
            continue
        x = axis.x(max(today, key=lambda each: each.weight).start)
        left, right = axis.x(scene.from_t), axis.x(scene.to_t)
        label = min(_WIDEST, _NUMBER + _LETTER * text_width(card.title))
        is_flipped = x + label > 100
        first, last = (x - label, x) if is_flipped else (x, x + label)
        row = next((n for n, end in enumerate(ends) if end < min(first, left)), len(rows))
        if row == len(rows):
            rows.append([])
            ends.append(0)
        rows[row].append(Mark(card, left, round(right - left, 2), x, is_flipped))
        ends[row] = max(last, right)
    return rows
