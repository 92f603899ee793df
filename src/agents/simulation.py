"""The front door: run a world, and ask about what happened."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING

from agents.analysis.decision import Decision
from agents.analysis.why import why
from agents.clock import days_to_seconds
from agents.engine.state import State
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.scheduling.log import Event
from agents.scheduling.run import Run

if TYPE_CHECKING:
    from networkx import DiGraph

__all__ = ["Simulation"]

#: `day 2 11:00`, `Tuesday 11:00`, `11:00`, or seconds since the start.
Time = str | int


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
        self._run.step()
        return self._run.events[before:]

    def run(self, days: float = 1, *, until: Time | None = None) -> Sequence[Event]:
        """Run on for some days, or up to but not including a time. Returns `events`."""
        end = self.state.now + days_to_seconds(days) if until is None else self._t(until)
        self._run.run_until(end)
        return self.events

    def apply(self, effect: str) -> None:
        """Change the story from here on: `Ann.hunger = 1`, `Ann must sleep`.

        It takes effect in the next instant that is run, before anyone decides.
        """
        self._run.intervene(Intervention(self._run.reached, effect))

    def reseed(self, seed: int) -> None:
        """Change everyone's luck from here on."""
        self._run.intervene(Intervention(self._run.reached, seed=seed))

    def fork(self, at: Time | None = None) -> Simulation:
        """A separate simulation with the same story before ``at`` (by default, so far)."""
        return self._of(self._run.fork(self._run.reached if at is None else self._t(at)))

    def state_at(self, at: Time) -> State:
        """A copy of the state once that instant has passed."""
        return self._run.state_at(self._t(at))

    def why(self, who: str, at: Time | None = None, *, channel: str = BODY) -> Decision:
        """The motive table of a character's last decision at or before ``at``, or so far."""
        return why(self._run, who, self._latest(at), channel)

    def causes(
        self, who: str, at: Time | None = None, *, channel: str = BODY, depth: int = 3
    ) -> DiGraph[Hashable]:
        """The events behind the decision that `why` gives, as a graph of cause → effect."""
        from agents.analysis.causes import causes

        return causes(self._run, self.why(who, at, channel=channel), depth)

    def _t(self, time: Time) -> int:
        return self.world.calendar.resolve(time)

    def _latest(self, time: Time | None) -> int:
        return max(self._run.reached - 1, 0) if time is None else self._t(time)

    def __repr__(self) -> str:
        return f"<Simulation of {self.world.title!r}, seed {self.seed}, at {self.state.time}>"
