"""How a run is watched: lists of callbacks, each called in the order in which it was added."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from agents.deciding.question import Question
from agents.state.data import Told
from agents.state.option import Bid

#: t, who, kind, action, fillers, place, score, what was told, and a note of anything else.
Row = tuple[
    int,
    str | None,
    str,
    str | None,
    tuple[str, ...],
    str | None,
    float | None,
    Told | None,
    dict[str, Any] | None,
]


@dataclass(slots=True)
class Observers:
    """An observer may read the state, and changes nothing."""

    #: Before each instant, with its time.
    instants: list[Callable[[int], None]] = field(default_factory=list)
    #: After each event and its effects. The run's log comes first, so it already has the row.
    events: list[Callable[[Row], None]] = field(default_factory=list)
    #: Once an instant, when all that ends has ended and nobody has yet gone on.
    endings: list[Callable[[], None]] = field(default_factory=list)
    #: When a host's call has changed the state, which is no event.
    calls: list[Callable[[], None]] = field(default_factory=list)
    #: Once a question is answered, and before anything is done about it.
    questions: list[Callable[[Question], None]] = field(default_factory=list)
    #: The same, for the body's alone. With none that hears them all, idle polls can be skipped.
    body_questions: list[Callable[[Question], None]] = field(default_factory=list)
    #: The same, with what is to be done or joined, if anything. Idle polls may be skipped.
    answers: list[Callable[[Question, Bid | None], None]] = field(default_factory=list)
