"""An incident is one deed or event, with all that was said and changed in it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from agents.explaining.claims import Claim
from agents.history.events import Event
from agents.language.symbols import Value
from agents.model.story import Beat
from agents.state.coming import Gathering
from agents.state.data import Cell
from agents.tools.scenes.changes import Change


@dataclass(slots=True)
class Stay:
    """Someone's time at one place, awake."""

    place: str | None
    until: float = math.inf


class Lie(NamedTuple):
    t: int
    teller: str
    hearer: str
    claim: Claim


class Cause(NamedTuple):
    """An edge of the graph of causes: ``event`` wrote ``cell``, and that bore on a decision."""

    incident: Incident
    event: int
    cell: Cell
    #: Whose decision. None for the `when` of one of the world's events, or its scheduling.
    who: str | None
    made_it: str
    #: What it read as by then, if it is a value.
    value: Value = None

    @property
    def change(self) -> Change | None:
        """None where it is only that the thing was done, or that it did not last."""
        own = (each for each in self.incident.changes if each.event == self.event)
        return next((each for each in own if each.cell == self.cell), None)


@dataclass(slots=True, eq=False)
class Incident:
    #: The first is the one that tells it. A `when` beat that time brings about has none.
    events: list[Event]
    start: int
    end: int
    place: str | None
    #: Those whom it is about, the doer first.
    people: list[str]
    #: Those who were there, awake, at any time from its start to its end.
    present: dict[str, Stay] = field(default_factory=dict)
    gathering: Gathering | None = None
    changes: list[Change] = field(default_factory=list)
    lies: list[Lie] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    #: Each beat that it is, with the name of its story.
    beats: list[tuple[str, Beat]] = field(default_factory=list)
    #: Whether it is a beat of a story's first happening, which always counts.
    is_pinned: bool = False
    #: Whether it is an event of the first moment that is a set-up, and changes nobody.
    sets_the_stage: bool = False
    ends_the_story: bool = False
    #: For what it is, and with what came of it.
    own_weight: float = 0.0
    weight: float = 0.0
    #: Its causes, the strongest first, each with its share of them all.
    shares: list[tuple[Cause, float]] = field(default_factory=list)

    @property
    def opening(self) -> Event | None:
        return self.events[0] if self.events else None

    @property
    def kind(self) -> str:
        return self.events[0].event if self.events else "when"

    @property
    def name(self) -> str:
        """Of its action or event."""
        first = self.opening
        return (first.action or first.details.get("name", "")) if first else ""

    @property
    def is_refusal(self) -> bool:
        return self.kind == "refused"

    @property
    def opens_an_occasion(self) -> bool:
        return self.kind == "event" and bool(self.gathering and self.gathering.name[0] == self.name)

    @property
    def is_quiet(self) -> bool:
        """Whether the writer has it go untold."""
        first = self.opening
        if first is None or not first.is_written or first.text:
            return False
        return not any(each.text for each in self.events if each.event == "say")

    @property
    def order(self) -> tuple[int, float]:
        """By its end, when most is changed."""
        return self.end, self.events[-1].id if self.events else math.inf
