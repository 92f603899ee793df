"""What `steer` gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from agents.model.world import World
from agents.steering.course import Course, Levers
from agents.steering.failure import SteeringFailure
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
