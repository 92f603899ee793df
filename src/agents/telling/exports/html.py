"""One page, with the timeline, the motives and the diary. It has no scripts and loads nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import files

import jinja2

from agents.clock import DAY
from agents.diagnostics import clean, misuse
from agents.history.events import Event
from agents.telling.about import descriptions
from agents.telling.diary import DiaryEntry
from agents.telling.exports import charts
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.whereabouts import WhereaboutsTable
from agents.telling.exports.witness import diary_of, own_events
from agents.telling.sift import beats_told, casting, one_for_each_cast
from agents.telling.timeline import Timeline
from agents.tools.sift import find_stories

#: Past these a browser labours, and nobody would read the page.
MAX_EVENTS = 100_000
MAX_DAYS = 366
#: How many characters, in cast order, have their motives plotted.
MAX_PLOTTED = 24
_CASTS_SHOWN = 2


@dataclass
class Day:
    number: int
    heading: str
    axis: charts.Axis
    lanes: list[charts.TimelineRow] = field(default_factory=list)
    plots: list[charts.PagePlot] = field(default_factory=list)
    entries: list[DiaryEntry] = field(default_factory=list)
    whereabouts: list[list[list[str]]] = field(default_factory=list)


def render(excerpt: Excerpt) -> Iterator[str]:
    world, clock, narrator = excerpt.world, excerpt.clock, excerpt.narrator
    timeline = Timeline(world)
    events = _events(excerpt, timeline)
    if excerpt.who:  # their bars name only what they know
        timeline = Timeline(world, own_events(replace(excerpt, start=0)))
    cast = [excerpt.who] if excerpt.who else list(world.characters)
    diary = list(diary_of(excerpt))
    # A line of the diary is known by its first event. Bars and beats link to their lines.
    lines = {id: entry.events[0] for entry in diary for id in entry.events}
    plotter = charts.Plotter(excerpt.run, cast[:MAX_PLOTTED], believer=excerpt.who)
    days = {day.number: day for day in _days(excerpt)}
    whereabouts = WhereaboutsTable(excerpt) if len(world.places) > 1 else None
    for day in days.values():
        if whereabouts:
            day.whereabouts = whereabouts.grid(day.axis.start, day.axis.end)
        day.lanes = charts.lanes(timeline, cast, day.axis, lines)
        day.plots = plotter.plots(day.axis)
    for entry in diary:
        days[world.calendar.day(entry.t)].entries.append(entry)
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: clean(value) if type(value) is str else value,
    )
    here = files(__package__)
    yield from environment.from_string((here / "page.html.jinja").read_text("utf-8")).generate(
        excerpt=excerpt,
        clock=clock,
        style=(here / "page.css").read_text("utf-8"),
        narrator=narrator,
        cast=excerpt.point_of_view or narrator.sentence("cast", name=narrator.names(cast, most=12)),
        descriptions=descriptions(world, excerpt.who),
        days=list(days.values()),
        motives=plotter.motives,
        plotted=plotter.heading,
        unplotted=len(cast[MAX_PLOTTED:]),
        stories=list(_stories(excerpt, events, lines)),
    )


def _events(excerpt: Excerpt, timeline: Timeline) -> list[Event]:
    """Those in the range. The timeline also gets earlier ones, for what was then under way."""
    hint = "Narrow it with --from and --to, or choose another format."
    if excerpt.end - excerpt.start > MAX_DAYS * DAY:
        raise misuse(f"a page holds at most {MAX_DAYS} days", hint)
    kept = []
    for event in excerpt.live():
        timeline.add([event])
        if event.t >= excerpt.start:
            kept.append(event)
        if len(kept) > MAX_EVENTS:
            raise misuse(f"a page holds at most {MAX_EVENTS:,} events", hint)
    return kept


def _days(excerpt: Excerpt) -> Iterator[Day]:
    clock, t = excerpt.clock, excerpt.start
    while t < excerpt.end:
        end = min(excerpt.end, clock.midnight(t))
        yield Day(clock.calendar.day(t), clock.day(t), charts.Axis(clock, t, end))
        t = end


def _stories(
    excerpt: Excerpt, events: list[Event], lines: dict[int, int]
) -> Iterator[tuple[str, str, list[tuple[int, str, int | None]]]]:
    """The name, cast and beats of each. One point of view may not know them, so it gets none."""
    if excerpt.who:
        return
    found = find_stories(excerpt.run, excerpt.start, excerpt.end).stories
    for name in excerpt.world.stories:
        for each in one_for_each_cast(f for f in found if f.name == name)[:_CASTS_SHOWN]:
            told = beats_told(events, each, excerpt.world)
            beats = [(t, words, None if id is None else lines.get(id)) for t, words, id in told]
            yield name, casting(each.cast, excerpt.narrator), beats
