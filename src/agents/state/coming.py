"""An event that is pending, and an occasion that people come to."""

from __future__ import annotations

from typing import NamedTuple

from agents.model.event import EventName
from agents.state.belief import Belief

#: By matter, what the scheduler believed; None for what they merely assumed.
News = dict[str, Belief | None]


class Appointment(NamedTuple):
    t: int  # when it was scheduled
    #: The next moment that fits its `at`. With only a `when`, the first at which that is asked.
    due: int
    news: News


class Gathering(NamedTuple):
    """One holding of an occasion."""

    name: EventName
    place: str | None
    opens: int
    ends: int
    #: Who were its guests as it opened. None until then.
    guests: frozenset[str] | None = None
