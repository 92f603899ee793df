"""Each character's stints, for drawing and for listing."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator

from agents.history.events import Event
from agents.history.holdings import Holdings, hours_of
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
        self.holdings = Holdings(world)
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.holdings.take(event)
            _, begun = self._tracker.take(event)
            if begun:
                self.lanes[event.who or "", event.channel or BODY].append(begun)

    def between(self, who: str, start: int, end: int, channel: str = BODY) -> list[Stint]:
        """The stints that take up any time from ``start`` up to ``end``."""
        lane = self.lanes[who, channel]
        first = max(0, bisect_right(lane, start, key=lambda stint: stint.start) - 1)
        last = bisect_left(lane, end, key=lambda stint: stint.start)
        return [stint for stint in lane[first:last] if stint.until(end) > max(start, stint.start)]


class _Stays:
    """Follows each guest from coming to an occasion until it ends, or they leave it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._open: dict[str | None, tuple[Stint, int]] = {}  # with the occasion's end

    def begin(self, coming: Event) -> Stint:
        stay = Stint("start", coming, coming.t)
        self._open[coming.who] = stay, hours_of(coming, self._world).stop
        return stay

    def take(self, event: Event) -> None:
        for who, (stay, ends) in [*self._open.items()]:
            if event.t >= ends:
                stay.end, stay.outcome = ends, "finished"
            elif who == event.who and self._is_leaving(event, stay.event.place):
                stay.end, stay.outcome = event.t, "interrupted"
            else:
                continue
            del self._open[who]

    def close(self) -> None:
        """With no more events, a stay may be cut off sooner, but lasts no longer."""
        for stay, ends in self._open.values():
            stay.end = ends

    def _is_leaving(self, event: Event, venue: str | None) -> bool:
        if event.channel != BODY:
            return False
        if event.event in ("start", "idle"):
            return event.place != venue or event.action in self._world.occasions
        return event.event == "travel" or "is_gone" in (event.row[8] or {})


def actions(world: World, events: Iterable[Event]) -> Iterator[Stint]:
    """Each action that is begun, in order, once its end is known or the events run out.

    To attend an occasion is one action, as long as the guest's stay, with no mingling beside it.
    """
    waiting: deque[Stint] = deque()
    tracker, stays = Tracker(world), _Stays(world)
    for event in events:
        _, begun = tracker.take(event)
        stays.take(event)
        if begun and begun.kind == "start" and not begun.is_mingling:
            waiting.append(stays.begin(event) if event.action in world.occasions else begun)
        while waiting and waiting[0].end is not None:
            stint = waiting.popleft()
            if not stint.is_false_start:
                yield stint
    stays.close()
    yield from (stint for stint in waiting if not stint.is_false_start)
