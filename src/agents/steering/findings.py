"""What `steer` gives."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from agents.arguments import public_methods
from agents.diagnostics import RunError, misuse
from agents.hosting.simulation import Simulation
from agents.model.world import World
from agents.steering.course import Course, Levers
from agents.steering.failure import SteeringFailure
from agents.takes import Take
from agents.tools.sweep.workers import Stop


@dataclass(frozen=True)
class ReachedBeat:
    name: str
    t: int
    event: int | None  # its id, as in `FoundStory.events`


@dataclass(frozen=True)
class MadeNudge:
    """``score`` is that of what they took, and ``best`` that of what they ``passed_over``."""

    t: int
    who: str
    action: str
    roles: dict[str, str]
    score: float
    best: float
    passed_over: str
    #: For a guest, their answer to the invitation that ``action`` names.
    accept: bool | None = None
    asker: str | None = None


@public_methods
@dataclass(frozen=True, repr=False)
class Steering:
    """The telling that was found; or if none was, the one that got furthest."""

    story: str
    reached: bool
    beats: tuple[ReachedBeat, ...]
    cast: dict[str, str]
    nudges: tuple[MadeNudge, ...]
    days_lived: float
    stopped: Stop | None
    course: Course = field(compare=False)
    levers: Levers
    #: Why not, unless it is ``reached``.
    failure: SteeringFailure | None = None

    @property
    def world(self) -> World:
        return self.course.trial.world

    def take(self) -> Take:
        """All that is needed to live it again, including whatever was kept."""
        return Take.of(self.course.run(self.levers))

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write it as a take, such as `novel.take.json`, which every command opens."""
        take = self.take()
        if not os.path.isfile(take.world):  # noqa: PTH113 (Path.is_file may raise)
            message = "a take names its world’s file, and this world has none"
            raise misuse(message, "Write the world to a file, and `load` that.")
        take.save(Path(path), overwrite=overwrite)

    def simulation(self) -> Simulation:
        """One that has lived it to the end of its days, or up to a fault, to ask `why` of."""
        simulation = Simulation._of(self.course.run(self.levers), (), None)
        with suppress(RunError):
            simulation.run(until=self.course.trial.end)
        return simulation

    def to_json(self) -> dict[str, Any]:
        """What `storyday steer --format json` prints."""
        when = self.world.calendar.to_json
        return {
            "story": self.story,
            "reached": self.reached,
            "beats": [vars(beat) | when(beat.t) for beat in self.beats],
            "cast": self.cast,
            "nudges": [vars(nudge) | when(nudge.t) for nudge in self.nudges],
            "days_lived": self.days_lived,
            "stopped": self.stopped,
            "failure": self.failure and self.failure.to_json() | when(self.failure.t),
        }

    def __repr__(self) -> str:
        beats = len(self.course.story.beats)
        return f"<Steering: {self.story}, {len(self.beats)} of {beats} beats>"
