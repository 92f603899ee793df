"""The arcs of those who change most, as small plots. Lengths are percentages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from agents.clock import DAY
from agents.language.narrator import capitalised
from agents.language.symbols import show_number
from agents.telling.exports.page.axis import Axis, polyline
from agents.telling.exports.plot.arcs import Arc, Curve, Turn, arcs
from agents.telling.exports.plot.plot import Plot
from agents.tools.scenes.changes import Change

_MOST_ARCS, _MOST_TURNS = 4, 6
#: Of pairs, and of people, so many are tried. Some turn out to have no number that moves far.
_TRIED = 5
#: How far apart the numbers of two turns must be.
_APART = 8.0

_Subject = tuple[str, str | None]


class Strip(NamedTuple):
    label: str
    #: The first value and the last.
    change: str
    points: str
    #: How far down 0 is.
    zero: float
    is_ill: bool


class Pin(NamedTuple):
    turn: Turn
    x: float
    #: Where its number is, which is aside if others crowd it.
    number_x: float


class ArcPlot(NamedTuple):
    title: str
    first: str
    last: str
    strips: list[Strip]
    pins: list[Pin]


def arc_plots(plot: Plot) -> list[ArcPlot]:
    """This lives the story once more, if anyone changes."""
    kept: list[Arc] = []
    drawn: set[str] = set()
    for arc in arcs(plot, _subjects(plot)):
        arc.curves = [curve for curve in arc.curves if not _is_only_set_up(arc, curve)]
        labels = {curve.label for curve in arc.curves}
        if arc.turns and not labels <= drawn:
            kept.append(arc)
            drawn |= labels
    return [_drawn(arc) for arc in kept[:_MOST_ARCS]]


def _changes(plot: Plot) -> Iterator[Change]:
    for incident in plot.chronicle.incidents:
        if incident.end >= plot.excerpt.start and not incident.sets_the_stage:
            yield from (change for change in incident.changes if change.weight)


def _is_only_set_up(arc: Arc, curve: Curve) -> bool:
    """A value that the first moment deals out, and that then stands still, is no change."""
    if len(set(curve.values[1:])) > 1:
        return False
    cell = curve.variable, curve.who, curve.toward
    return all(change.cell != cell for change in _changes(arc.plot))


def _subjects(plot: Plot) -> list[_Subject]:
    """A pair and a person by turns, by the weight of their changes."""
    world = plot.world
    pairs: defaultdict[_Subject, float] = defaultdict(float)
    people: defaultdict[_Subject, float] = defaultdict(float)
    for change in _changes(plot):
        who, other = change.who, change.toward
        if change.kind == "number" and who in world.characters and plot.who in (None, who):
            people[who, None] += change.weight
            if other and other != who and other in world.characters:
                first, second = sorted((who, other), key=world.cast_order)
                pairs[first, second] += change.weight
    ranked = (sorted(each, key=each.__getitem__, reverse=True)[:_TRIED] for each in (pairs, people))
    return [each for each in chain(*zip_longest(*ranked)) if each]


def _drawn(arc: Arc) -> ArcPlot:
    clock = arc.plot.excerpt.clock
    axis = Axis(clock, arc.times[0], arc.times[-1])
    when = clock.day if axis.length > 3 * DAY else clock.moment
    strips = [_strip(arc, curve, axis) for curve in arc.curves]
    turns = _turns(arc)
    xs = [axis.x(turn.incident.end) for turn in turns]
    pins = [*map(Pin, turns, xs, spread(xs))]
    return ArcPlot(capitalised(arc.title), when(axis.start), when(axis.end - 1), strips, pins)


def _turns(arc: Arc) -> list[Turn]:
    """In order. Those in the page's scenes have first claim, since they have cards to lead to."""
    shown = arc.plot.scene_of
    ranked = sorted(arc.turns, key=lambda turn: (turn.incident not in shown, -turn.incident.weight))
    return [turn for turn in arc.turns if turn in ranked[:_MOST_TURNS]]


def _strip(arc: Arc, curve: Curve, axis: Axis) -> Strip:
    narrator, values = arc.plot.world.narrator, curve.values
    first, last = (show_number(round(value, 2), 2) for value in (values[0], values[-1]))
    return Strip(
        capitalised(curve.label),
        narrator.phrase("from to", first=first, last=last),
        polyline([*map(axis.x, arc.times)], values, curve.low, curve.high),
        round(min(100, max(0, 100 * curve.high / (curve.high - curve.low or 1))), 1),
        arc.plot.words(narrator).is_ill(curve.variable),
    )


def spread(xs: list[float]) -> list[float]:
    """Pushed right to make room, and then back from the edge."""
    placed: list[float] = []
    for x in xs:
        placed.append(max(x, placed[-1] + _APART) if placed else x)
    return [round(min(x, 100 - _APART * (len(xs) - n)), 2) for n, x in enumerate(placed, 1)]
