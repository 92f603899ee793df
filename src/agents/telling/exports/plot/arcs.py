"""How one person changes, or how two stand with each other: curves, and the turns in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agents.diagnostics import misuse
from agents.language.symbols import NUMBER, Kind, Owner, Variable
from agents.telling.exports.plot import outcomes, reasons
from agents.telling.exports.plot.plot import Plot
from agents.tools.scenes import standing
from agents.tools.scenes.changes import Change
from agents.tools.scenes.incidents import Incident

SAMPLES = 120
MOST_TURNS = 12
_MOST_CURVES = 6
#: A curve is drawn if it moves by this share of its range.
_LEAST_SWING = 0.15

#: A number, whose it is, and toward whom.
_Cell = tuple[Variable, str, str | None]


class Curve(NamedTuple):
    variable: Variable
    who: str
    toward: str | None
    label: str
    #: What to draw it against.
    low: float
    high: float
    values: list[float]


class Turn(NamedTuple):
    incident: Incident
    #: What happens, why, and what it leaves different.
    text: str
    reason: str
    outcome: str


@dataclass
class Arc:
    plot: Plot
    who: str
    other: str | None
    times: list[int]
    curves: list[Curve]
    turns: list[Turn]

    @property
    def title(self) -> str:
        return self.plot.world.narrator.names(filter(None, (self.who, self.other)))

    def to_json(self) -> dict[str, Any]:
        when = self.plot.world.calendar.to_json
        return {
            "who": self.who,
            "other": self.other,
            "times": self.times,
            "curves": [
                {"what": c.variable.name, "who": c.who, "toward": c.toward, "values": c.values}
                for c in self.curves
            ],
            "turns": [
                {
                    "t": incident.start,
                    **when(incident.start),
                    "events": [event.id for event in incident.events],
                    "text": text,
                    "reason": reason,
                    "outcome": outcome,
                }
                for incident, text, reason, outcome in self.turns
            ],
        }


def arcs(
    plot: Plot, subjects: Sequence[tuple[str, str | None]], most: int = MOST_TURNS
) -> list[Arc]:
    """Each is of one, or of two. This lives the story once more. Raises UsageError."""
    name = plot.world.character
    pairs = [(name(who).name, other and name(other).name) for who, other in subjects]
    if any(who == other for who, other in pairs):
        raise misuse("an arc of two needs two people", "Give one name, for how they change.")
    start = max(plot.excerpt.start, 1)  # once the stage is set
    length = plot.chronicle.end - start
    times = sorted({start + max(length, 0) * step // SAMPLES for step in range(SAMPLES + 1)})
    cells = {pair: [*_cells(plot, *pair)] for pair in pairs}
    series: dict[_Cell, list[float]] = {cell: [] for own in cells.values() for cell in own}
    for state in plot.states(times) if series else ():
        for (variable, who, toward), values in series.items():
            values.append(standing.believed(state, who, variable, toward, plot.who))
    return [
        Arc(plot, *pair, times, _curves(plot, cells[pair], series), turns(plot, *pair, most))
        for pair in pairs
    ]


def _cells(plot: Plot, who: str, other: str | None) -> Iterator[_Cell]:
    """Feelings; and for one person, any other number of theirs that an incident has moved."""
    world = plot.world
    pairs = (
        [(who, other), (other, who)] if other else [(who, n) for n in world.characters if n != who]
    )
    for variable in world.variables[Owner.RELATION]:
        if variable.type == NUMBER and variable.toward is Kind.PERSON:
            for one, toward in pairs[: 1 if other and variable.is_mutual else None]:
                if plot.who in (None, one):
                    yield variable, one, toward
    changes = (c for each in plot.chronicle.incidents if each.weight for c in each.changes)
    own = (c for c in changes if c.kind == "number" and c.who == who and c.weight and not other)
    yield from dict.fromkeys(
        (c.variable, who, None) for c in own if not (c.toward or c.variable in world.rates)
    )


def _curves(plot: Plot, cells: list[_Cell], series: dict[_Cell, list[float]]) -> list[Curve]:
    """Those that move most, in the world's order."""
    narrator, scales = plot.world.narrator, plot.chronicle.scales
    swings = {cell: (max(series[cell]) - min(series[cell])) / scales.of(cell[0]) for cell in cells}
    kept = sorted(cells, key=lambda cell: -swings[cell])[:_MOST_CURVES]
    found = []
    for cell in (each for each in cells if each in kept and swings[each] >= _LEAST_SWING):
        (variable, who, toward), values = cell, series[cell]
        what = variable.name
        if toward:
            what = narrator.phrase("toward", what=what, other=narrator.name(toward))
        label = narrator.phrase("whose", subject=narrator.name(who), what=what)
        size = max(scales.of(variable), *map(abs, values))
        low = max(variable.low, -size) if min(values) < 0 else 0.0
        found.append(Curve(variable, who, toward, label, low, min(variable.high, size), values))
    return found


def turns(plot: Plot, who: str, other: str | None = None, most: int = MOST_TURNS) -> list[Turn]:
    weights = {}
    for incident in plot.chronicle.incidents:
        if incident.weight and incident.end >= plot.excerpt.start:
            own = sum(each.weight for each in incident.changes if _bears_on(each, who, other))
            is_theirs = {who, other or who} <= set(incident.people)
            if own or (is_theirs and (incident.is_refusal or incident.beats or incident.lies)):
                weights[incident] = min(own + incident.is_refusal, 1) + incident.weight / 2
    kept = sorted(weights, key=lambda each: -weights[each])[:most]
    found = (_turn(plot, each, who, other) for each in weights if each in kept)
    return [turn for turn in found if turn.text or turn.outcome]


def _bears_on(change: Change, who: str, other: str | None) -> bool:
    if other is None:
        return bool(change.who == who)
    if change.who not in (who, other):
        return False
    second = other if change.who == who else who
    matter = change.claim and change.claim.matter
    named = (
        change.memory and change.memory.other,
        matter and matter.subject,
        *(change.toward, change.before, change.after),
    )
    return second in named


def _turn(plot: Plot, incident: Incident, who: str, other: str | None) -> Turn:
    words, text = plot.words(plot.narrator(incident)), " ".join(plot.lines(incident))
    changes = outcomes.worth_telling(plot, incident, text, lambda each: _bears_on(each, who, other))
    outcome = [*map(words.sentence, outcomes.clauses(words, changes))]
    if incident.lies:
        outcome.insert(0, outcomes.deceit(plot, incident, text, is_another=False))
    reason = reasons.because(plot, incident)
    return Turn(
        incident,
        text,
        reasons.sentence(plot, incident, reason) if reason else "",
        " ".join(outcome),
    )
