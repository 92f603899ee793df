"""Who feels what for whom, and who is what to whom, as the story is left."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agents.clock import DAY
from agents.engine.state import State
from agents.language.symbols import PERSON, YES_NO, Kind, Owner, Variable
from agents.telling.exports.plot.plot import Plot
from agents.tools.scenes import standing


class Tie(NamedTuple):
    who: str
    other: str
    #: A word for a line on a map, such as `grudge` or `spouse`; and a sentence.
    label: str
    text: str
    #: From 0 to 1.
    strength: float
    is_feeling: bool
    #: Whether it is below 0, or is one such as a grudge.
    is_ill: bool = False


def ties(plot: Plot) -> list[Tie]:
    """Each way round, the strongest first. A point of view has only its owner's."""
    people = [who for who in plot.last_state.born("characters") if plot.who in (None, who)]
    found = [tie for who in people for tie in (*_bonds(plot, who), *_feelings(plot, who))]
    return sorted(found, key=lambda tie: -tie.strength)


def _bonds(plot: Plot, who: str) -> Iterator[Tie]:
    state, variables = plot.last_state, plot.world.variables
    words = plot.words(state.narrator)
    for variable in (each for each in variables[Owner.STAT] if each.type == PERSON):
        other = standing.believed(state, who, variable, None, plot.who)
        if other not in (None, who) and not _is_passing(plot, variable, who):
            text = words.sentence(words.value(variable, who, None, other))
            yield Tie(who, other, variable.name, text, 1.0, False)
    for variable in variables[Owner.RELATION]:
        if variable.type == YES_NO and variable.toward is Kind.PERSON:
            targets = state.targets(variable, who)
            others = [n for n in targets if standing.believed(state, who, variable, n, plot.who)]
            for other in others if 2 * len(others) <= len(targets) + 1 else ():  # or it says little
                text = words.sentence(words.value(variable, who, other, True))
                yield Tie(
                    who, other, variable.name, text, 1 - len(others) / (len(targets) + 1), False
                )


def mutual_bonds(plot: Plot, state: State, who: str) -> Iterator[tuple[Variable, list[str]]]:
    """Such as kinship, with those whom it binds them to; unless an earlier one has them all."""
    bound: set[str] = set()
    for variable in plot.world.variables[Owner.RELATION]:
        if variable.type == YES_NO and variable.is_mutual:
            targets = state.targets(variable, who)
            others = [n for n in targets if standing.believed(state, who, variable, n, plot.who)]
            if not bound.issuperset(others):
                yield variable, others
            bound.update(others)


def _is_passing(plot: Plot, variable: Variable, who: str) -> bool:
    """Whether it has named someone before, and only for a while."""
    changes = (change for each in plot.chronicle.incidents for change in each.changes)
    own = (each for each in changes if each.cell == (variable, who, None) and each.after)
    return any(each.until - each.t < DAY for each in own)


def _feelings(plot: Plot, who: str) -> Iterator[Tie]:
    state = plot.last_state
    words = plot.words(state.narrator)
    for _, variable, other, value, _ in standing.feelings(
        state, who, state.born("characters"), plot.who
    ):
        if other and not words.is_amount(variable) and words.degree(variable, value):
            text = words.sentence(words.value(variable, who, other, value))
            label = variable.name if value > 0 else words.say("low", what=variable.name)
            strength = min(1.0, abs(value) / plot.chronicle.scales.of(variable))
            yield Tie(
                who, other, label, text, strength, True, (value < 0) != words.is_ill(variable)
            )
