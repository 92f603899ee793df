"""What passes between the desk and the process that steers for it."""

from __future__ import annotations

from typing import NamedTuple

from agents.model.world import World
from agents.takes import Take
from agents.telling.table import Line
from agents.tools.sweep.workers import Stop


class Order(NamedTuple):
    world: World
    take: Take
    story: str
    keep_until: int
    seed: int  # the search's own


class Progress(NamedTuple):
    beats: int
    effort: float  # the share of it that is spent


class Outcome(NamedTuple):
    """The telling that was found; or if none was, the one that got furthest."""

    take: Take
    times: tuple[int, ...]  # of its beats
    stopped: Stop | None
    #: Why it got no further.
    reasons: tuple[Line, ...]
