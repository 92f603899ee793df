"""Things and secrets."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from agents.diagnostics import Position
from agents.language.symbols import Value


@dataclass(frozen=True, eq=False)
class Thing:
    name: str
    position: Position
    tags: tuple[str, ...]
    facts: tuple[Value, ...]
    place: str | None
    holder: str | None
    data: dict[str, Any]  # for the host


@dataclass(frozen=True, eq=False)
class Secret:
    name: str
    position: Position
    tags: tuple[str, ...]
    facts: tuple[Value, ...]
    known_by: frozenset[str]
    text: str
