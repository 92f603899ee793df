"""Who saw each event of a simulation. Nothing is recorded until someone first asks."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from agents.diagnostics import RunError, misuse
from agents.history.perceptions import Happening, Perceptions
from agents.history.run import Run
from agents.scheduling.observers import Row


class Onlookers:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._seen_by: dict[int, tuple[str, ...]] = {}
        self._record: Perceptions | None = None

    def __call__(self, id: int) -> tuple[str, ...]:
        if self._record is None:
            self._catch_up()
            self._record = self._follow(self._run)
        if id not in self._seen_by:
            raise misuse("who saw this event is forgotten", "Ask sooner, or `keep` more.")
        return self._seen_by[id]

    def keep_up(self) -> None:
        """Before the run goes on, since an addition or a fault may have made a new state."""
        run = self._run
        if self._record and run.state.record is not self._record:
            self._record.stop(run)
            self._record = self._follow(run)

    def forget(self) -> None:
        """What the run has."""
        first = self._run.log.first_id
        if self._seen_by and next(iter(self._seen_by)) < first:
            self._seen_by = {id: names for id, names in self._seen_by.items() if id >= first}

    def _catch_up(self) -> None:
        run = self._run
        twin = run.replay(run.earliest)
        self._follow(twin)
        end = run.reached + 1 if run.fault else run.agenda.unbegun
        with suppress(RunError):  # the events before a fault were still seen
            twin.run_until(end, pause=lambda: twin.log.next_id >= run.log.next_id)

    def _follow(self, run: Run) -> Perceptions:
        record = Perceptions(run)
        record.on_event.append(partial(self._note, run))
        return record

    def _note(self, run: Run, row: Row, happening: Happening) -> None:
        names = sorted(happening.seen_by, key=run.world.cast_order)
        self._seen_by[run.log.next_id - 1] = tuple(names)

    def __reduce__(self) -> tuple[object, ...]:
        return Onlookers, (self._run,)
