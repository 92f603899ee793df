"""The days of a page, each with its timeline, motives, whereabouts and diary."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from agents.diagnostics import RunError
from agents.history.events import Event
from agents.history.whereabouts import Whereabouts
from agents.language.narrator import capitalised
from agents.telling.diary import DiaryEntry, entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.page import extent
from agents.telling.exports.page.axis import Axis
from agents.telling.exports.page.needs import NeedsPlot, Plotter
from agents.telling.exports.page.timeline import TimelineRow, lanes
from agents.telling.exports.plot import timing
from agents.telling.exports.whereabouts import WhereaboutsTable
from agents.telling.exports.witness import diary_of, own_events
from agents.telling.timeline import Timeline


@dataclass
class Day:
    number: int
    heading: str
    axis: Axis
    #: `Three weeks later`, if days are left out before it.
    gap: str = ""
    lanes: list[TimelineRow] = field(default_factory=list)
    plots: list[NeedsPlot] = field(default_factory=list)
    entries: list[DiaryEntry] = field(default_factory=list)
    whereabouts: list[list[list[str]]] = field(default_factory=list)


class DayReader:
    """Lives the story once, as far as the last of the days. A point of view takes twice more."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt, world = excerpt, excerpt.world
        self._cast = [excerpt.who] if excerpt.who else list(world.characters)
        self.plotter = Plotter(world, self._cast, believer=excerpt.who)
        self._twin = excerpt.run.replay(0)
        self._whereabouts = Whereabouts(self._twin) if len(world.places) > 1 else None
        self._timeline = Timeline(world)
        #: The events of each run of days with no gap in it, and how many there are in all.
        self._stretches: list[list[Event]] = []
        self._count = 0

    def read(self, axes: list[Axis]) -> list[Day]:
        days: list[Day] = []
        for axis in axes:
            days.append(self._live_day(axis, days[-1] if days else None))
        if days:
            self._fill_in(days)
        return days

    def _live_day(self, axis: Axis, before: Day | None) -> Day:
        clock, narrator = self._excerpt.clock, self._excerpt.narrator
        day = Day(clock.calendar.day(axis.start), clock.day(axis.start), axis)
        if before and day.number > before.number + 1:
            gap = timing.gap(narrator, day.number - before.number)
            day.gap = capitalised(narrator.phrase("gap later", gap=gap))
        if before is None or day.gap:
            self._stretches.append([])
            for _ in self._live(axis.start):  # the timeline needs what is then under way
                pass
        samples = {}
        for t in self.plotter.times(axis):
            self._keep(t + 1)
            samples[t] = self.plotter.sample(self._twin.state, t)
        self._keep(axis.end)
        day.plots = self.plotter.plots(axis, samples)
        return day

    def _keep(self, end: int) -> None:
        for event in self._live(end):
            self._stretches[-1].append(event)
            self._count += 1
            extent.refuse_past_limit(self._count)

    def _live(self, end: int) -> Iterator[Event]:
        with suppress(RunError):  # the excerpt has it
            for event in self._twin.stream(end):
                self._excerpt.note_names([event])
                self._timeline.add([event])
                yield event

    def _fill_in(self, days: list[Day]) -> None:
        excerpt, world, timeline = self._excerpt, self._excerpt.world, self._timeline
        diary = (entry for events in self._stretches for entry in entries(world, events))
        if excerpt.who:  # their bars and lines have only what they know
            so_far = replace(excerpt, end=days[-1].axis.end)
            timeline = Timeline(world, own_events(replace(so_far, start=0)))
            diary = (entry for entry in diary_of(so_far))
        by_number = {day.number: day for day in days}
        for entry in diary:
            if shown := by_number.get(world.calendar.day(entry.t)):
                shown.entries.append(entry)
        table = self._whereabouts and WhereaboutsTable(excerpt, self._whereabouts)
        for day in days:
            day.lanes = lanes(timeline, self._cast, day.axis)
            if table:
                day.whereabouts = table.grid(day.axis.start, day.axis.end)
