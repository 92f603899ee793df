"""What the search for scenes hands the desk: words and times, with nothing of the run in them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from agents.model.world import World
from agents.takes import Take
from agents.telling.diary import Clock
from agents.tools.sift import SiftedStories

_time = attrgetter("t")


class SceneOrder(NamedTuple):
    world: World
    take: Take
    end: int


class SceneMark(NamedTuple):
    number: int  # from 1
    t: int
    name: str
    #: Whoever opens it, so that the Why pane has the choice; or else whose scene it is.
    who: str | None
    channel: str | None
    #: That of its turning point.
    action: str | None
    events: tuple[int, ...]


class ToldEvent(NamedTuple):
    """An event that may lie beyond what the desk has lived."""

    id: int
    #: When its action began.
    t: int
    words: str
    who: str | None
    channel: str | None
    action: str | None
    place: str | None


class DayHighlight(NamedTuple):
    event: int
    reason: str


class SceneCard(NamedTuple):
    heading: str
    setting: str
    #: As `Card.parts` gives them.
    parts: tuple[tuple[str, str, list[str]], ...]


class Findings(NamedTuple):
    #: How far it has looked, and whether the story stops there.
    until: int
    is_whole: bool
    scenes: tuple[SceneMark, ...]
    #: Whether lighter scenes were left out.
    has_more: bool
    sifted: SiftedStories
    #: By the number of their day.
    highlights: dict[int, list[DayHighlight]]
    #: By id, each event that is a highlight, a story's beat or the opening of a scene's incident.
    told: dict[int, ToldEvent]
    #: One for each scene. They take another pass, and so come later.
    cards: tuple[SceneCard, ...] | None = None

    def extent(self, world: World) -> str:
        """Such as `by Monday, day 8`."""
        if self.is_whole:
            return "in the whole story"
        return f"by the end of {Clock(world).day(self.until - 1)}"

    def covers(self, t: int) -> bool:
        return self.is_whole or t < self.until

    def beside(self, t: int, here: SceneMark | None, by: int) -> SceneMark | None:
        """The next scene or the one before. ``here`` tells apart those that open together."""
        if here:
            index = here.number - 1 + by
        elif by > 0:
            index = bisect_right(self.scenes, t, key=_time)
        else:
            index = bisect_left(self.scenes, t, key=_time) - 1
        return self.scenes[index] if 0 <= index < len(self.scenes) else None
