"""Counts, shares, hours, seeds and columns, as reports show them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.diagnostics import listed, text_width
from agents.telling.table import Line

BLANK = Line("", "option")
_PASTIMES = {"travel": "(travelling)", "idle": "(waiting)"}


def columns(rows: Sequence[Sequence[str]], alignments: str) -> Iterator[Line]:
    """A row of one cell is a subheading, and has no say in the widths."""
    full = [row for row in rows if len(row) > 1]
    widths = [max(map(text_width, column)) for column in zip(*full, strict=True)]
    for row in rows:
        cells = []
        for cell, width, alignment in zip(row, widths, alignments, strict=False):
            padding = " " * (width - text_width(cell))
            if width or cell:
                cells.append(cell + padding if alignment == "<" else padding + cell)
        yield Line(f"  {'  '.join(cells)}".rstrip(), "option")


def blocks(widths: Sequence[int], room: int) -> list[list[int]]:
    """A table's columns, in groups that each fit the room and begin with the first column again."""
    groups = [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[c] for c in (*groups[-1], column)) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups


def why_stopped(stopped: str) -> str:
    return "Interrupted" if stopped == "interrupted" else "A worker process was lost"


def pastime(kind: str, action: str | None) -> str:
    return action or _PASTIMES[kind]


def hours(hours: float) -> str:
    return "<0.1" if 0 < hours < 0.05 else f"{hours:.1f}"


def percent(share: float) -> str:
    """Never rounded to all or none."""
    for digits in range(5):
        text = f"{share:.{digits}%}"
        if share in (0, 1) or float(text[:-1]) not in (0, 100):
            break
    return text


def interval(ends: tuple[float, float]) -> str:
    return " to ".join(map(percent, ends))


def some_seeds(seeds: Sequence[int], most: int = 6) -> str:
    """`seed 3`, `seeds 3 and 8`, `seeds 1, 2, 3, 4, 5, 6 and 40 more`."""
    names = [str(seed) for seed in seeds[:most]]
    if len(seeds) > most:
        names.append(f"{len(seeds) - most:,} more")
    return f"{'seeds' if len(seeds) > 1 else 'seed'} {listed(names)}"


def column(share: float, row: int = 0, rows: int = 1) -> str:
    """One cell of an upright bar, ``row`` cells above its foot. Even the lowest leaves a mark."""
    within = min(1.0, share) if share > 0 else 0.0
    eighths = 1 + round(within * (rows * 8 - 1)) - row * 8
    return " ▁▂▃▄▅▆▇█"[min(8, max(0, eighths))]
