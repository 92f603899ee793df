"""What every kind of warning is made with."""

from __future__ import annotations

from collections.abc import Sequence

from agents.diagnostics import Position, Problem, listed

_MOST_NAMED = 4


def warning(code: str, message: str, position: Position, hint: str | None = None) -> Problem:
    return Problem(message, position, hint, code, "warning")


def some(names: Sequence[str], joiner: str = "and") -> str:
    """`Ann, Bo, Cy and 17 more`."""
    if len(names) <= _MOST_NAMED:
        return listed(names, joiner)
    return listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"], joiner)
