"""The geometry of the page's timeline and motive plots. Lengths are percentages."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from agents.clock import HOUR, MINUTE
from agents.diagnostics import RunError
from agents.history.run import Run
from agents.history.stints import Stint
from agents.language.narrator import Narrator
from agents.language.symbols import NUMBER, Owner, show_number
from agents.model.action import BODY
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.telling.diary import Clock
from agents.telling.redaction import cover_of
from agents.telling.timeline import Timeline

_TICKS = (1, 5, 15, 30, MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR)
_MOST_TICKS = 9
_SAMPLES = 144
#: Turning by this many degrees each time keeps any number of hues apart.
_GOLDEN_ANGLE = 137.5


class Axis(NamedTuple):
    clock: Clock
    start: int
    end: int

    def x(self, t: int) -> float:
        return round(100 * (min(max(t, self.start), self.end) - self.start) / self.length, 2)

    @property
    def length(self) -> int:
        return self.end - self.start

    def ticks(self) -> Iterator[tuple[float, str]]:
        step = next(step for step in _TICKS if self.length <= step * _MOST_TICKS)
        first = self.start + -self.clock.calendar.time(self.start) % step
        return ((self.x(t), self.clock.time(t)) for t in range(first, self.end, step))


class TimelineBar(NamedTuple):
    kind: str
    left: float
    width: float
    hue: int
    label: str
    title: str
    line: int | None


class TimelineRow(NamedTuple):
    name: str
    channel: str
    bars: list[TimelineBar]


class Curve(NamedTuple):
    hue: int
    title: str
    points: str


class PagePlot(NamedTuple):
    who: str
    curves: list[Curve]


def hue(index: int) -> int:
    return round(30 + index * _GOLDEN_ANGLE) % 360


def lanes(
    timeline: Timeline, cast: list[str], axis: Axis, lines: dict[int, int]
) -> list[TimelineRow]:
    found = []
    for who in cast:
        for channel in timeline.world.channels:
            stints = _joined(timeline.between(who, axis.start, axis.end, channel), axis)
            if bars := [_bar(timeline, stint, end, axis, lines) for stint, end in stints]:
                name = stints[0][0].event.narrator.name(who)
                found.append(TimelineRow(name, "" if channel == BODY else channel, bars))
    return found


def _joined(stints: list[Stint], axis: Axis) -> list[tuple[Stint, int]]:
    """Each stint with its end; repeats make one bar."""
    joined: list[tuple[Stint, int]] = []
    for stint in stints:
        first = stint
        if joined and joined[-1][1] == stint.start and _gist(joined[-1][0]) == _gist(stint):
            first, _ = joined.pop()
        joined.append((first, stint.until(axis.end)))
    return joined


def _gist(stint: Stint) -> object:
    return stint.kind, cover_of(stint.event), stint.event.place


def _what(stint: Stint, narrator: Narrator) -> str:
    event = stint.event
    if stint.kind == "start":
        doing = cover_of(event).label(narrator)
        return narrator.series(filter(None, (doing, narrator.name(event.place or ""))))
    if stint.kind == "travel":
        return narrator.phrase("on the way", place=narrator.place(event.place))
    return narrator.phrase("waiting")


def _bar(
    timeline: Timeline, stint: Stint, end: int, axis: Axis, lines: dict[int, int]
) -> TimelineBar:
    narrator, time = stint.event.narrator, axis.clock.time
    when = narrator.phrase("from to", first=time(max(stint.start, axis.start)), last=time(end))
    title = f"{when}: {_what(stint, narrator)}"
    label, tint = "", 0
    if stint.kind == "start":
        cover = cover_of(stint.event)
        label = cover.name(narrator)
        if cover.action:
            tint = hue(timeline.world.actions[cover.action].index)
    left = axis.x(stint.start)
    width = round(axis.x(end) - left, 2)
    return TimelineBar(stint.kind, left, width, tint, label, title, lines.get(stint.event.id))


class Plotter:
    """Reads motives from a twin of the run. Ask for the days in order."""

    def __init__(self, run: Run, cast: list[str], believer: str | None) -> None:
        """With a ``believer``, the values are those that they believe."""
        self._twin = run.replay(0)
        self._cast, self._believer = cast, believer
        self._narrator = run.world.narrator
        motives, stats = (run.world.variables[owner] for owner in (Owner.MOTIVE, Owner.STAT))
        # A world that chooses by considerations may have no motives; its stats play that part.
        self._variables = motives or [stat for stat in stats if stat.type == NUMBER]
        self.heading = self._narrator.sentence("motives heading" if motives else "stats heading")
        self.motives = [
            (variable.name, self._range(variable.low, variable.high), hue(index))
            for index, variable in enumerate(self._variables)
        ]

    def plots(self, axis: Axis) -> list[PagePlot]:
        if not self._variables:
            return []
        times = sorted(
            {axis.start + (axis.length - 1) * i // _SAMPLES for i in range(_SAMPLES + 1)}
        )
        xs = [axis.x(t) for t in times]
        samples = [self._sample(t) for t in times]
        plots = [PagePlot(self._narrator.name(who), []) for who in self._cast]
        for index, variable in enumerate(self._variables):
            values = [[sample[n][index] for sample in samples] for n in range(len(plots))]
            # Each motive has one scale for the whole cast: its range, or else the day's extremes.
            low = variable.low if math.isfinite(variable.low) else min(0, *map(min, values))
            high = variable.high if math.isfinite(variable.high) else max(map(max, values))
            for who, plot, own in zip(self._cast, plots, values, strict=True):
                if not variable.applies_to(who):
                    continue
                heights = [round(100 - 100 * ((v - low) / (high - low or 1)), 1) for v in own]
                extremes = self._range(min(own), max(own))
                points = _polyline(xs, heights)
                plot.curves.append(Curve(hue(index), f"{variable.name}: {extremes}", points))
        return plots

    def _sample(self, t: int) -> list[list[float]]:
        with suppress(RunError):  # the excerpt meets the same fault, and keeps it
            deque(self._twin.stream(t + 1), maxlen=0)
        state: StateData = self._twin.state
        if self._believer and state.world.beliefs:
            state = state.world.derived(Beliefs).view(state, state.people[self._believer])
        people = (state.people[who] for who in self._cast)
        return [[person.read(v, min(t, state.now)) for v in self._variables] for person in people]

    def _range(self, low: float, high: float) -> str:
        if math.isinf(low) or math.isinf(high):
            return ""
        return self._narrator.phrase(
            "from to", first=show_number(low, 2), last=show_number(high, 2)
        )


def _polyline(xs: list[float], ys: list[float]) -> str:
    """Without the points in the middle of a level stretch."""
    inner = range(1, len(ys) - 1)
    return " ".join(
        f"{x:g},{y:g}"
        for i, (x, y) in enumerate(zip(xs, ys, strict=True))
        if not (i in inner and ys[i - 1] == y == ys[i + 1])
    )
