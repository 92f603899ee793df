"""Logs each event, and collects what its effects said and asked for."""

from __future__ import annotations

from collections import deque
from typing import Any

from agents.engine.learning import react
from agents.engine.program import Program
from agents.scheduling.observers import Observers, Row
from agents.scheduling.turns import KeptBids
from agents.state.called import STAMP
from agents.state.data import Direction, StateData, Told
from agents.state.option import Option

Note = dict[str, Any] | None


class Journal:
    def __init__(self, state: StateData, observers: Observers, bids: KeptBids) -> None:
        self._state, self._observers, self._bids = state, observers, bids
        #: What effects have asked for, each with who asked, until it is carried out.
        self.directions: deque[tuple[Direction, str]] = deque()

    def record(
        self,
        kind: str,
        who: str,
        option: Option,
        score: float | None,
        told: Told | None,
        note: Note,
    ) -> None:
        """Log an event of an option."""
        state, action = self._state, option.triplet.name
        row = state.now, who, kind, action, option.fillers, option.here, score, told, note
        self.emit(row)
        if state.said or state.directions or state.realised or state.called:
            self._follow_up(row, f"{option.who} ({action})")

    def announce(
        self,
        told: Told | None,
        note: dict[str, str],
        source: str,
        where: str | None = None,
        fillers: tuple[str, ...] = (),
    ) -> None:
        """Log an event that is nobody's."""
        row: Row = self._state.now, None, "event", None, fillers, where, None, told, note
        self.emit(row)
        self._follow_up(row, source)

    def _follow_up(self, row: Row, source: str) -> None:
        t, who, _, action, fillers, place, score, _, _ = row
        for said, speaker in self._state.said:
            self.emit((t, who, "say", action, fillers, place, score, said, _spoken_by(speaker)))
        self._state.said.clear()
        self._state.called = self._state.called and self._state.called.logged()
        self.collect_directions(source)
        self.log_minds()

    def log_minds(self) -> None:
        """What has changed in people: their beliefs, memories and traits."""
        state = self._state
        while state.realised:
            change, earlier = state.realised.pop(0), len(state.said)
            who, place = change.who, state.people[change.who].place
            if change.is_new:  # first, since an event comes after what it writes
                react(state, change, Program.of(state.world))
            self.emit((state.now, who, change.kind, None, (), place, None, None, change.note))
            if change.is_new:
                for said, speaker in state.said[earlier:]:
                    note = _spoken_by(speaker)
                    self.emit((state.now, who, "say", None, (), place, None, said, note))
                del state.said[earlier:]
                self.collect_directions(f"{who} (on learning)")

    def collect_directions(self, source: str) -> None:
        self.directions += ((direction, source) for direction in self._state.directions)
        self._state.directions.clear()

    def emit(self, row: Row) -> None:
        if called := self._state.called:
            names = called.when_said(row[7]) if row[2] == "say" else called.before_effects()
            row = (*row[:8], {**(row[8] or {}), STAMP: names})
        if self._bids.kept:
            self._bids.invalidate(row)
        for observe in self._observers.events:
            observe(row)


def _spoken_by(speaker: str | None) -> Note:
    return {"speaker": speaker} if speaker else None
