"""Each character's stints, for drawing and for listing."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator

from agents.history.events import Event
from agents.history.stints import Stint, Tracker
from agents.model.action import BODY
from agents.model.world import World


class Timeline:
    """Give it events in order, in as many parts as you like."""

    def __init__(self, world: World, events: Iterable[Event] = ()) -> None:
        self.world = world
        self._tracker = Tracker(world)
        #: By character and channel, in cast order.
        self.lanes: dict[tuple[str, str], list[Stint]] = {
            (who, channel): [] for who in world.characters for channel in world.channels
        }
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            _, begun = self._tracker.take(event)
            if begun:
                self.lanes[event.who or "", event.channel or BODY].append(begun)

    def between(self, who: str, start: int, end: int, channel: str = BODY) -> list[Stint]:
        """The stints that take up any time from ``start`` up to ``end``."""
        lane = self.lanes[who, channel]
        first = max(0, bisect_right(lane, start, key=lambda stint: stint.start) - 1)
        last = bisect_left(lane, end, key=lambda stint: stint.start)
        return [stint for stint in lane[first:last] if stint.until(end) > max(start, stint.start)]


def actions(world: World, events: Iterable[Event]) -> Iterator[Stint]:
    """Each action that is begun, in order, once its end is known or the events run out."""
    waiting: deque[Stint] = deque()
    for _, begun in map(Tracker(world).take, events):
        if begun and begun.kind == "start":
            waiting.append(begun)
        while waiting and waiting[0].end is not None:
            stint = waiting.popleft()
            if not stint.is_false_start:
                yield stint
    yield from (stint for stint in waiting if not stint.is_false_start)
