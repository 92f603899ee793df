"""The first moment at which two tellings of a story differ."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count

from agents.clock import WEEK, Calendar
from agents.history.events import Event
from agents.language.narrator import Narrator
from agents.tui.model.open_take import OpenTake
from agents.tui.model.work import Work

#: How far past what has been lived two stories are followed, to see whether they part.
LOOK_AHEAD = WEEK
_EVENTS_AHEAD = 50_000


@dataclass(eq=False)
class TakeComparison:
    ours: OpenTake
    theirs: OpenTake
    is_done: bool = False
    #: The first events that differ, by who does what. None where a story has no more.
    divergence: tuple[Event | None, Event | None] | None = None
    #: Our first event that is only worded differently.
    reworded: Event | None = None
    alike_until: int = 0

    @property
    def t(self) -> int | None:
        """When they part, by our calendar."""
        if self.divergence is None:
            return None
        ours, theirs = self.divergence
        return max(
            0, min([*([ours.t] if ours else ()), *([theirs.t + self._shift] if theirs else ())])
        )

    @property
    def who(self) -> str | None:
        first = min(filter(None, self.divergence or ()), key=lambda event: event.t, default=None)
        return first.who if first else None

    @property
    def _shift(self) -> int:
        return shift(self.theirs.world.calendar, self.ours.world.calendar)

    def work(self) -> Work:
        lived = max(self.ours.run.reached, self.theirs.run.reached)
        known = max(len(self.ours.run.log.rows), len(self.theirs.run.log.rows))
        end, late = lived + LOOK_AHEAD, self._shift
        our_events, their_events = _events(self.ours, end), _events(self.theirs, end - late)
        for number in count():
            ours = yield from _next(our_events, self.alike_until / end)
            theirs = yield from _next(their_events, self.alike_until / end)
            if not (ours or theirs):
                break
            if not (ours and theirs) or _signature(ours, 0) != _signature(theirs, late):
                self.divergence = ours, theirs
                break
            self.alike_until = ours.t
            if self._is_reworded(ours, theirs):
                self.reworded = ours
            if number > known + _EVENTS_AHEAD:
                break
            yield ours.t / end
        self.is_done = True

    def _is_reworded(self, ours: Event, theirs: Event) -> bool:
        edited = self.ours.world is not self.theirs.world and self.reworded is None
        return edited and (ours.is_written or theirs.is_written) and ours.text != theirs.text

    @property
    def sides(self) -> list[str]:
        """What happens next in each story, and when, if that is later than where they part."""
        clock, sides = self.ours.world.calendar, []
        for event, late in zip(self.divergence or (), (0, self._shift), strict=False):
            is_later = event and event.t + late != self.t
            sides.append(
                _tell(event, self.ours.world.narrator)
                + (f" at {clock.show(event.t + late)}" if event and is_later else "")
            )
        return sides

    def summary(self) -> str:
        show = self.ours.world.calendar.show
        if not self.is_done:
            return "Not compared yet."
        if self.divergence and self.t is not None:
            ours, theirs = self.sides
            return f"They part at {show(self.t)}: {ours}; in {self.theirs.name}, {theirs}."
        same = f"Everyone does the same, as far as {show(self.alike_until)}."
        return (
            f"{same} The wording first differs at {self.reworded.time}." if self.reworded else same
        )


def shift(old: Calendar, new: Calendar) -> int:
    """What to add to a ``t`` of one calendar, to have the same day and time in another."""
    return old.time(0) - new.time(0)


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
        if event.event != "event" or "intervention" not in event.details:
            yield event


def _next(events: Iterator[Event | None], progress: float) -> Generator[float, None, Event | None]:
    for event in events:
        if event:
            return event
        yield progress
    return None


def _signature(event: Event, late: int) -> tuple[object, ...]:
    name = event.details.get("name") if event.event == "event" else None
    fillers = tuple(event.roles.values())
    return event.t + late, event.who, event.event, event.action, fillers, event.place, name


def _tell(event: Event | None, narrator: Narrator) -> str:
    if event is None:
        return "nothing more happens"
    verbs = {"start": "starts", "travel": "sets out to", "finish": "finishes"}
    if event.event in verbs:
        doing = narrator.doing(event.action or "", event.roles.values())
        return f"{narrator.name(event.who or '')} {verbs[event.event]} “{doing}”"
    return f"“{event.text}”"
