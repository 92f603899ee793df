"""Copies of a run's past moments, from which a replay can start."""

from __future__ import annotations

from bisect import bisect_right
from copy import copy
from typing import NamedTuple

from agents.engine.state import State
from agents.scheduling.agenda import Agenda

#: Snapshots are thinned so that together they never hold more characters than this.
_MOST_CHARACTERS = 32_000
_SPACING = 600  # events and instants between two, to begin with


class Snapshot(NamedTuple):
    """All that a story needs to go on from one moment."""

    state: State
    agenda: Agenda
    next_id: int

    def copy(self) -> Snapshot:
        state = self.state.copy()
        return Snapshot(state, self.agenda.copy(state), self.next_id)


class Snapshots:
    """Shared by a run and its replays. Nothing before the first can be had again."""

    def __init__(self, first: Snapshot) -> None:
        self.kept = [first]
        self.spacing = _SPACING
        self._most = min(1000, max(8, _MOST_CHARACTERS // max(1, len(first.state.people))))

    def add(self, snapshot: Snapshot) -> None:
        self.kept.append(snapshot)
        if len(self.kept) > self._most:
            self.kept, self.spacing = self.kept[::2], self.spacing * 2

    def before(self, t: int) -> Snapshot:
        """The latest that stands at or before ``t``; failing that, the first."""
        return self.kept[self._count(t) - 1]

    def up_to(self, t: int) -> Snapshots:
        twin = copy(self)
        twin.kept = self.kept[: self._count(t)]
        return twin

    def since(self, t: int) -> Snapshots:
        twin = copy(self)
        twin.kept = self.kept[self._count(t) - 1 :]
        return twin

    def _count(self, t: int) -> int:
        return bisect_right(self.kept, t, key=lambda snapshot: snapshot.agenda.reached) or 1
