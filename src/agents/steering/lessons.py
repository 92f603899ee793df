"""What a search has learnt from its failures, and tells its workers."""

from __future__ import annotations

from typing import NamedTuple

from agents.steering.aims import Casting


class Spoiler(NamedTuple):
    """A deed that has been seen to set a beat back."""

    beat: int
    deed: Casting


class Lessons(NamedTuple):
    #: The beats that luck alone has failed.
    hard: frozenset[int] = frozenset()
    #: Those that would do harm by now, and are to be put off.
    spoilers: tuple[Spoiler, ...] = ()
    #: Those that have cost a beat all the same. It is best that nobody comes to want them.
    threats: tuple[Spoiler, ...] = ()
