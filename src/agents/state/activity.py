"""What a character is in the middle of, or has been told to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from agents.model.action import Action
from agents.state.option import Option

#: The `until` of what lasts until the host says otherwise: a journey, or a roamer's idling.
OPEN_ENDED = 10**15


@dataclass(slots=True)
class Activity:
    """A journey, an action or an idle spell. Snapshots share these, so they are never changed."""

    phase: Literal["travel", "act", "idle"]
    option: Option | None
    score: float | None
    began: int
    until: int
    #: What its events say besides, such as who forced it.
    note: dict[str, Any] | None = None
    origin: str | None = None  # of a journey
    halt: tuple[str, str] | None = None  # where an interrupted journey will end, and why
    at_hand: tuple[str, ...] = ()  # the things that an action will take, and that were there

    def journey_left(self, now: int) -> int:
        """In seconds; as the paths have it, if it is the host who will end it."""
        if self.phase != "travel" or self.option is None:
            return 0
        if self.until == OPEN_ENDED:
            return max(0, self.began + self.option.journey - now)
        return self.until - now

    @property
    def forced_by(self) -> str | None:
        return self.note.get("forced_by") if self.note else None


class Order(NamedTuple):
    """A `must`, or a host's attempt, that is waiting to be carried out."""

    action: Action
    by: str
    fillers: tuple[str | None, ...] = ()  # for its first roles
