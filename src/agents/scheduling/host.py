"""What a game keeps for itself, and what it tells the story."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from agents.language.symbols import Value

#: Who is said to have asked for something.
HOST = "the host"


class Host(NamedTuple):
    """It holds for the whole of a run."""

    #: Those who never choose, and do only what the host attempts for them.
    roaming: frozenset[str] = frozenset()
    ends_journeys: bool = False


class Values(NamedTuple):
    """``names`` are as in an effect: `gold`, `Ann.x`, `Ann.trust(Ben)`."""

    names: tuple[str, ...]
    values: Sequence[Value]

    def with_later(self, later: Values) -> Values:
        if later.names == self.names:
            return later
        merged = dict(zip(*self, strict=True))
        for name, value in zip(*later, strict=True):
            merged.pop(name, None)  # it comes last, since two names may be of one value
            merged[name] = value
        return Values(tuple(merged), [*merged.values()])


class Attempt(NamedTuple):
    who: str
    action: str
    fillers: tuple[str, ...]


class Arrival(NamedTuple):
    who: str


class Move(NamedTuple):
    who: str
    place: str


#: Unlike a what-if, none of these is an event.
Call = Values | Attempt | Arrival | Move
