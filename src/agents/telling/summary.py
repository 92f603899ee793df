"""Hours per action."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import combining, east_asian_width

from agents.clock import HOUR
from agents.history.events import Event
from agents.model.action import BODY
from agents.model.world import World
from agents.telling.table import Line
from agents.telling.timeline import Span, Tracker

_BETWEEN_ACTIONS = {"travel": "(travelling)", "idle": "(waiting)"}
_BAR = 24


class Summary:
    """Adds up everyone's time from ``start`` on, keeping no events."""

    def __init__(self, world: World, start: int = 0) -> None:
        self.world, self.start = world, start
        #: By character and then action.
        self.seconds: dict[str, Counter[str]] = defaultdict(Counter)
        self._tracker = Tracker(world)
        self._latest: dict[tuple[str | None, str | None], Span] = {}

    def add(self, events: Iterable[Event]) -> None:
        """Events from before ``start`` are wanted too: they say what was then under way."""
        for event in events:
            if span := self._tracker.take(event):
                lane = event.who, event.channel
                if lane in self._latest:
                    self._count(self._latest[lane], event.t)
                self._latest[lane] = span

    def close(self, end: int) -> None:
        """Count what is still going on, as far as ``end``."""
        while self._latest:
            self._count(self._latest.popitem()[1], end)

    def _count(self, span: Span, now: int) -> None:
        if (seconds := span.until(now) - max(span.start, self.start)) > 0:
            label = _BETWEEN_ACTIONS.get(span.kind) or span.event.action or ""
            self.seconds[span.event.who or ""][label] += seconds

    def lines(self) -> Iterator[Line]:
        totals: Counter[str] = Counter()
        for own in self.seconds.values():
            totals.update(own)
        if not totals:
            return
        # Hours would all be 0.00 in a story that lasts a few minutes.
        digits = 2 if totals.total() >= HOUR else 4
        rows = [(self._label(name), seconds) for name, seconds in totals.most_common()]
        longest = rows[0][1]
        left = max(_width(label) for label, _ in [("action", 0), *rows])
        right = max(len("hours"), len(f"{longest / HOUR:.{digits}f}"))
        yield Line(f"{'action':<{left}}  {'hours':>{right}}", "heading")
        for label, seconds in rows:
            gap, bar = " " * (left - _width(label)), "█" * round(_BAR * seconds / longest)
            yield Line(
                f"{label}{gap}  {seconds / HOUR:>{right}.{digits}f}  {bar}".rstrip(), "option"
            )

    def _label(self, name: str) -> str:
        action = self.world.actions.get(name)
        return f"{name} ({action.channel})" if action and action.channel != BODY else name


def _width(text: str) -> int:
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)
