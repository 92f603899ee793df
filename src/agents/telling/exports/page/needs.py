"""Plots of each character's motives through a day."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from agents.language.symbols import NUMBER, Owner, show_number
from agents.model.world import World
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.telling.exports.page.axis import Axis, hue, polyline

#: How many characters, in cast order, have their motives plotted.
MAX_PLOTTED = 24
_SAMPLES = 144

#: By character, and then by motive.
Sample = list[list[float]]


class Curve(NamedTuple):
    hue: int
    title: str
    points: str


class NeedsPlot(NamedTuple):
    who: str
    curves: list[Curve]


class Plotter:
    def __init__(self, world: World, cast: list[str], believer: str | None) -> None:
        """With a ``believer``, the values are those that they believe."""
        self._cast, self._believer = cast[:MAX_PLOTTED], believer
        self.unplotted = len(cast) - len(self._cast)
        self._narrator, self._vocabulary = world.narrator, world.vocabulary
        motives, stats = (world.variables[owner] for owner in (Owner.MOTIVE, Owner.STAT))
        # A world that chooses by considerations may have no motives; its stats play that part.
        self._variables = motives or [stat for stat in stats if stat.type == NUMBER]
        self.heading = self._narrator.sentence("motives heading" if motives else "stats heading")
        self.key = [
            (variable.name, self._range(variable.low, variable.high), hue(index))
            for index, variable in enumerate(self._variables)
        ]

    def times(self, axis: Axis) -> list[int]:
        """When to take a sample, once the instant has passed."""
        steps = range(_SAMPLES + 1) if self._variables else ()
        return sorted({axis.start + (axis.length - 1) * step // _SAMPLES for step in steps})

    def sample(self, state: StateData, t: int) -> Sample:
        if self._believer and state.world.beliefs:
            state = state.world.derived(Beliefs).view(state, state.people[self._believer])
        people = (state.people[who] for who in self._cast)
        return [[person.read(v, min(t, state.now)) for v in self._variables] for person in people]

    def plots(self, axis: Axis, samples: dict[int, Sample]) -> list[NeedsPlot]:
        plots = [NeedsPlot(self._narrator.name(who), []) for who in self._cast if samples]
        for place, curve in self._curves(axis, samples):
            plots[place].curves.append(curve)
        return plots

    def _curves(self, axis: Axis, samples: dict[int, Sample]) -> Iterator[tuple[int, Curve]]:
        """Each with its owner's place in the cast."""
        xs, places = [*map(axis.x, samples)], range(len(self._cast))
        for index, variable in enumerate(self._variables if self._cast else ()):
            values = [[sample[place][index] for sample in samples.values()] for place in places]
            # Each motive has one scale for the whole cast: its range, or else the day's extremes.
            low = variable.low if math.isfinite(variable.low) else min(0, *map(min, values))
            high = variable.high if math.isfinite(variable.high) else max(map(max, values))
            for place, own in enumerate(values):
                if variable.applies_to(self._cast[place], self._vocabulary):
                    title = f"{variable.name}: {self._range(min(own), max(own))}"
                    yield place, Curve(hue(index), title, polyline(xs, own, low, high))

    def _range(self, low: float, high: float) -> str:
        if math.isinf(low) or math.isinf(high):
            return ""
        return self._narrator.phrase(
            "from to", first=show_number(low, 2), last=show_number(high, 2)
        )
