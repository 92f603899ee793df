"""The front door: run a world, and ask about what happened.

Each way of asking is imported when it is used, so that a plain run starts quickly.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from agents.analysis.decision import Decision
from agents.arguments import public_methods
from agents.clock import days_to_seconds
from agents.diagnostics import RunError, misuse
from agents.engine.state import State
from agents.history.events import Event
from agents.history.run import Run
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.state.data import whole_seed

if TYPE_CHECKING:
    import datetime
    from os import PathLike

    from networkx import DiGraph

    from agents.analysis.counterfactual import Counterfactual
    from agents.analysis.sift import Highlight, Sifted
    from agents.telling.diary import Entry

__all__ = ["Simulation"]

#: `day 2 11:00`, `Tuesday 11:00`, `11:00`, or seconds since the start.
Time = str | int


@public_methods
class Simulation:
    """One story of a world. The same world, seed and changes always give the same story.

    ``setup`` is effects to run before the first instant, as `--set` does.
    """

    def __init__(self, world: World, seed: int = 0, *, setup: Iterable[str] | str = ()) -> None:
        self._run = Run(world, seed, [setup] if isinstance(setup, str) else setup)

    @classmethod
    def _of(cls, run: Run) -> Simulation:
        simulation = cls.__new__(cls)
        simulation._run = run
        return simulation

    @property
    def world(self) -> World:
        return self._run.world

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def state(self) -> State:
        """The state now, to read. It moves on with the simulation; `State.copy` keeps it."""
        return self._run.state

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened so far, in order."""
        return self._run.events

    @property
    def ended(self) -> bool:
        """Whether an `end story` has run."""
        return self._run.ended

    def step(self) -> list[Event]:
        """Run one instant, and return its events. Raises `RunError`; the story so far is kept."""
        before = len(self._run.log.rows)
        with self._forgiving():
            self._run.step()
        return self._run.events[before:]

    def run(self, days: float = 1, *, until: Time | None = None) -> Sequence[Event]:
        """Run on for some days, or up to but not including a time. Returns `events`."""
        end = self.state.now + days_to_seconds(days) if until is None else self._t(until)
        if end < self.state.now:
            raise misuse(f"{until} has gone by: it is {self.state.time}", "Say which day.")
        with self._forgiving():
            self._run.run_until(end)
        return self.events

    def apply(self, effect: str) -> None:
        """Change the story from here on: `Ann.hunger = 1`, `Ann must sleep`.

        It takes effect in the next instant that is run, before anyone decides. One that would
        fault there raises `RunError`, and changes nothing.
        """
        what_if = Intervention(self._run.reached, str(effect))
        if what_if.may_fault(self.world):
            self._run.rehearse(what_if)
        self._run.intervene(what_if)

    def reseed(self, seed: int) -> None:
        """Change everyone's luck from here on."""
        self._run.intervene(Intervention(self._run.reached, seed=whole_seed(seed)))

    def fork(self, at: Time | None = None) -> Simulation:
        """A separate simulation with the same story before ``at`` (by default, so far)."""
        if at is not None:
            return self._of(self._run.fork(self._t(at), keep_before=self._t(at)))
        twin = self._run.fork(self._run.reached)
        twin.state.now = self.state.now
        return self._of(twin)

    def state_at(self, at: Time) -> State:
        """A copy of the state once that instant has passed."""
        return self._run.state_at(self._t(at))

    def why(self, who: str, at: Time | None = None, *, channel: str = BODY) -> Decision:
        """The motive table of a character's last decision at or before ``at``, or so far."""
        from agents.analysis.why import why_then

        return why_then(self._run, who, self._latest(at), channel)

    def why_not(
        self,
        who: str,
        action: str,
        at: Time | None = None,
        *,
        roles: Mapping[str, str] | None = None,
    ) -> Counterfactual:
        """Why that decision did not go to ``action``, and each single change that would have."""
        from agents.analysis.counterfactual import what_would_it_take

        decision = self.why(who, at, channel=self.world.action(action).channel)
        return what_would_it_take(decision, action, roles)

    def causes(
        self, who: str, at: Time | None = None, *, channel: str = BODY, depth: int = 3
    ) -> DiGraph[Hashable]:
        """The events behind the decision that `why` gives, as a graph of cause → effect."""
        from agents.analysis.causes import causes

        return causes(self._run, self.why(who, at, channel=channel), depth)

    def diary(self) -> list[Entry]:
        """The story so far as prose, with repeats merged."""
        from agents.telling.diary import entries

        return list(entries(self.world, self.events))

    def sift(self) -> Sifted:
        """The world's `stories` that have happened so far, and where the others stall."""
        from agents.analysis.sift import find_stories

        return find_stories(self.world, self.events)

    def highlights(self, per_day: int = 5) -> list[Highlight]:
        """The moments most worth telling so far, each with its reason."""
        from agents.analysis.sift import highlights

        return highlights(self._run, most=per_day)

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        who: str | None = None,
        start: Time = 0,
        end: Time | None = None,
        date: datetime.date | None = None,
        overwrite: bool = False,
    ) -> None:
        """Write the story so far to a file, as `storyday run --output` does."""
        from agents.telling.exports import export

        until = None if end is None else self._t(end)
        export(self._run, path, format, who, self._t(start), until, overwrite, date)

    def __copy__(self) -> Simulation:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Simulation:
        return self.fork()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A what-if that faults though it was rehearsed is reported once, and dropped."""
        try:
            yield
        except RunError:
            self._run.withdraw_faulty()
            raise

    def _t(self, time: Time) -> int:
        return self.world.calendar.resolve(time)

    def _latest(self, time: Time | None) -> int:
        return max(self._run.reached - 1, 0) if time is None else self._t(time)

    def __repr__(self) -> str:
        return f"<Simulation of {self.world.title!r}, seed {self.seed}, at {self.state.time}>"
