"""A branch as a search keeps it, with the line that it came of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agents.deciding.nudging import Nudge
from agents.scheduling.players import Cue
from agents.steering.stretch import Branch, Variation

#: Setbacks: the least that counts; one that nothing after it is likely to mend; and one that a
#: search does not go on from, at first.
SLIGHT, GRAVE, _SPOILT = 0.04, 0.15, 0.6


@dataclass(eq=False)
class Kept:
    branch: Branch
    #: What it came of, and how.
    parent: Kept | None = None
    variation: Variation | None = None
    #: How many times it has been gone on from, each of which came to nothing but for the last.
    tries: int = 0
    #: How many times the stretch that led to it has been lived again, with new dice.
    rethrown: int = 0
    #: By beat, since when it could have been helped, and has come no nearer.
    waiting: dict[int, int] = field(default_factory=dict)
    #: The furthest beat at which what came of it has stuck, and how often it has stuck since.
    stuck_at: int = 0
    failures: int = 0

    def note_failure(self, beat: int) -> None:
        if beat > self.stuck_at:
            self.stuck_at, self.failures = beat, 0
        self.failures += 1

    @property
    def new_nudges(self) -> tuple[tuple[Cue, Nudge], ...]:
        assert self.parent
        return self.branch.levers.nudges[len(self.parent.branch.levers.nudges) :]

    def setback(self, beat: int) -> float:
        """How much further off its stretch has left a beat."""
        assert self.parent
        return self.branch.distances[beat] - self.parent.branch.distances[beat]

    def is_blamed_for(self, beat: int) -> bool:
        """Whether something that was done in its stretch was seen to set a beat back."""
        return any(each.beat == beat for each in self.branch.spoilers)

    def has_spoilt(self, beat: int) -> bool:
        return self.is_blamed_for(beat) and self.setback(beat) >= _SPOILT

    def line(self) -> Iterator[Kept]:
        """Back to the start."""
        kept: Kept | None = self
        while kept:
            yield kept
            kept = kept.parent


class Stuck(NamedTuple):
    beat: int
    #: From when it could have come; or, if it has been thrown away, when it was last in reach.
    t: int
    how: Literal["ready", "unready", "thrown away"]
    #: The last that was kept, of the line that got furthest.
    last: Kept
