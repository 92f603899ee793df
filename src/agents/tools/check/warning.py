"""What every kind of warning is made with."""

from __future__ import annotations

from agents.diagnostics import Position, Problem


def warning(code: str, message: str, position: Position, hint: str | None = None) -> Problem:
    return Problem(message, position, hint, code, "warning")
