"""Follows two takes, a little at a time, until they part."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import count

from agents.clock import WEEK
from agents.history.events import Event
from agents.telling.divergence import likeness, sides
from agents.tools.comparing.alignment import Alignment, counts
from agents.tui.model.open_take import OpenTake
from agents.tui.model.work import Work

#: How far past what has been lived two stories are followed, to see whether they part.
LOOK_AHEAD = WEEK
_EVENTS_AHEAD = 50_000


class TakeComparison(Alignment):
    def __init__(self, ours: OpenTake, theirs: OpenTake) -> None:
        super().__init__(ours.loaded, theirs.loaded)
        self.ours, self.theirs = ours, theirs
        self.is_done = False
        #: What was done to make ours, to be said before the summary.
        self.preface = ""

    def work(self) -> Work:
        lived = max(self.ours.run.reached, self.theirs.run.reached)
        known = max(len(self.ours.run.log.rows), len(self.theirs.run.log.rows))
        end = lived + LOOK_AHEAD
        our_events = _events(self.ours, end)
        their_events = _events(self.theirs, end - self.shift)
        for number in count():
            ours = yield from _next(our_events, self.alike_until / end)
            theirs = yield from _next(their_events, self.alike_until / end)
            if not self.agree(ours, theirs) or number > known + _EVENTS_AHEAD:
                break
            yield self.alike_until / end
        self.is_done = True

    def summary(self) -> str:
        if not self.is_done:
            return "Not compared yet."
        if self.t is None:
            return self.preface + likeness(self, self.alike_until)
        ours, theirs = sides(self)
        when = self.calendar.show(self.t)
        return f"{self.preface}They part at {when}: {ours}; in {self.theirs.name}, {theirs}."


def _events(take: OpenTake, end: int) -> Iterator[Event | None]:
    """Its events before ``end``, but for notices of what-ifs. None while it lives on."""
    living = take.live(end - 1)
    for index in count():
        while index >= len(take.run.log.rows):
            if next(living, None) is None and index >= len(take.run.log.rows):
                return
            yield None
        event = take.run.events[index]
        if event.t >= end:
            return
        if counts(event):
            yield event


def _next(events: Iterator[Event | None], progress: float) -> Generator[float, None, Event | None]:
    for event in events:
        if event:
            return event
        yield progress
    return None
