"""A simulation's state as a host reads it: with the changes that wait for the next instant."""

from __future__ import annotations

from contextlib import suppress

from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.scheduling.author import change_state
from agents.scheduling.interventions import Intervention


class Foresight:
    def __init__(self, run: Run) -> None:
        self._run = run
        #: The last answer, and what it was for.
        self._state: State | None = None
        self._moment: tuple[object, ...] = ()
        self._changes: list[Intervention] = []

    def __call__(self) -> State:
        """While a player is being asked, the state that they are asked about."""
        return self._run.state if self._run.agenda.question else self.ahead()

    def ahead(self) -> State:
        """The state itself if nothing waits; otherwise a copy."""
        run = self._run
        if not (waiting := run.waiting):
            return run.state
        moment = run.world, run.state.now, run.log.next_id
        if self._state is None or (moment, waiting) != (self._moment, self._changes):
            self._state, self._moment, self._changes = run.state.copy(), moment, waiting
            for each in waiting:
                with suppress(RunError):  # the run will report it
                    change_state(self._state, each)
        return self._state

    def __reduce__(self) -> tuple[object, ...]:
        """A state that is pickled by itself leaves its simulation behind."""
        return type(None), ()
