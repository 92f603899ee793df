"""The part of a run that an export is about."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from agents.clock import HOUR
from agents.diagnostics import RunError
from agents.history.events import Event
from agents.history.holdings import Holdings
from agents.history.run import Run
from agents.language.narrator import Narrator
from agents.model.world import World
from agents.state.called import STAMP
from agents.telling.diary import Clock

_TIMES_OF_DAY = ((21, "night"), (18, "evening"), (12, "afternoon"), (5, "morning"), (0, "night"))


@dataclass
class Excerpt:
    """Each reading lives the story again on a twin, so the run never moves and nothing is kept.

    A fault ends a reading early, as `end story` does, and is left in ``fault``.
    """

    run: Run
    who: str | None
    start: int
    end: int
    date: datetime.date | None = None
    #: How many scenes, for a format that tells them.
    most: int | None = None
    fault: RunError | None = field(default=None, init=False)
    ended: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        #: When whatever is still going on is cut off: the end, or the last instant of the story.
        self.cutoff = self.end
        self.world: World = self.run.world
        self.clock = Clock(self.world)
        self.narrator = self.world.narrator
        #: From each time on, the names that effects have given. A reading fills it in.
        self._renamings: dict[int, Mapping[str, str]] = {}
        self._names: Mapping[str, str] | None = None
        #: A reading fills this in too.
        self.holdings = Holdings(self.world)
        if self.who is not None:
            self.who = self.world.character(self.who).name

    @property
    def scope(self) -> str:
        """Which times and which luck, for a subtitle."""
        first, last = map(self.clock.moment, (self.start, max(self.start, self.cutoff)))
        return self.narrator.sentence("period", first=first, last=last, seed=self.run.seed)

    @property
    def point_of_view(self) -> str:
        """Whose, for a subtitle."""
        return self.narrator.sentence("point of view", [self.who]) if self.who else ""

    @property
    def subtitle(self) -> str:
        return ". ".join(filter(None, (self.point_of_view, self.scope)))

    def time_of_day(self, t: int) -> str:
        """The key of its phrase."""
        hour = self.world.calendar.time(t) // HOUR
        return next(name for first, name in _TIMES_OF_DAY if hour >= first)

    def live(self, twin: Run | None = None) -> Iterator[Event]:
        """Every event up to the end, those before ``start`` too."""
        twin = twin or self.run.replay(0)
        with suppress(RunError):  # the twin keeps it
            for event in twin.stream(self.end):
                if (note := event.row[8]) and STAMP in note:
                    self.note_names([event])
                self.holdings.take(event)
                yield event
        self.stop_at(twin)

    def note_names(self, events: Iterable[Event]) -> None:
        """Give it them in order."""
        for event in events:
            names = (event.row[8] or {}).get(STAMP)
            if names is not None and names is not self._names:
                self._names = self._renamings[event.t] = names

    def stop_at(self, twin: Run) -> None:
        """Once a reading is over, which may be sooner than was asked."""
        self.fault = twin.fault or self.fault
        if twin.fault or twin.ended:
            self.cutoff, self.ended = twin.state.now, twin.ended
            self.end = self.cutoff + 1

    def narrator_at(self, t: int) -> Narrator:
        """With the names that things had by the end of an instant that has been read."""
        since = max((each for each in self._renamings if each <= t), default=None)
        return self.narrator if since is None else self.narrator.renamed(self._renamings[since])

    def narrators(self) -> list[Narrator]:
        """One for each set of names that has been read."""
        return [self.narrator, *map(self.narrator.renamed, self._renamings.values())]

    def events(self) -> Iterator[Event]:
        """Those in the range, whoever's they are."""
        return (event for event in self.live() if event.t >= self.start)

    def is_own(self, event: Event) -> bool:
        """Whether ``who`` did it, or spoke it."""
        return self.who is None or self.who in (event.who, event.speaker)
