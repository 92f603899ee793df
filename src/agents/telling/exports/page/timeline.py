"""A day's timeline: a row of bars for each character."""

from __future__ import annotations

from typing import NamedTuple

from agents.history.stints import Stint
from agents.language.narrator import Narrator
from agents.model.action import BODY
from agents.telling.exports.page.axis import Axis, hue
from agents.telling.redaction import cover_of
from agents.telling.timeline import Timeline


class TimelineBar(NamedTuple):
    kind: str
    left: float
    width: float
    hue: int
    label: str
    title: str
    event: int


class TimelineRow(NamedTuple):
    name: str
    channel: str
    bars: list[TimelineBar]


def lanes(timeline: Timeline, cast: list[str], axis: Axis) -> list[TimelineRow]:
    found = []
    for who in cast:
        for channel in timeline.world.channels:
            stints = _joined(timeline.between(who, axis.start, axis.end, channel), axis)
            if bars := [_bar(timeline, stint, end, axis) for stint, end in stints]:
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


def _bar(timeline: Timeline, stint: Stint, end: int, axis: Axis) -> TimelineBar:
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
    return TimelineBar(stint.kind, left, width, tint, label, title, stint.event.id)
