"""Effects that would change a belief, since changing the truth may not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.engine.state import State
from agents.language.access import Aspect
from agents.language.symbols import NUMBER, TEXT, YES_NO, Value
from agents.model.belief import Matter
from agents.state.data import Cell
from agents.state.minds import Beliefs
from agents.state.person import Person
from agents.state.truth import is_same, truth

_MOST_REVISIONS = 16


def revisions(state: State, cells: Iterable[Cell]) -> list[str]:
    """To be tried: none is sure to be taken, or to help."""
    read = dict.fromkeys(cell[1:3] for cell in cells if cell[0] is Aspect.BELIEF)
    found = [
        effect
        for who, name in read
        if (matter := state.world.matters.get(str(name))) and matter.topic
        for effect in _of(state, state.people[str(who)], matter)
    ]
    return found[:_MOST_REVISIONS]


def _of(state: State, person: Person, matter: Matter) -> Iterator[str]:
    beliefs, who, name = state.world.derived(Beliefs), person.name, matter.name
    own = beliefs.value(state, person, matter)
    held = beliefs.held(state, person, name)
    if not (held and is_same(own, truth(state, matter))):
        yield f"{who} finds out {name}"
    if held:
        yield f"{who} forgets {name}"
    others = [state.people[other] for other in state.onstage if other != who]
    reports: dict[Value, str] = {}  # one teller for each value
    for other in others:
        if report := beliefs.held(state, other, name):
            reports.setdefault(report.value, other.name)
    for value, teller in reports.items():
        if value != own:
            yield f"{teller} tells {who} about {name}"
    if not (others and matter.variable) or matter.variable.type in (NUMBER, TEXT):
        return
    type = matter.variable.type
    teller = next((each for each in others if each.place == person.place), others[0]).name
    values: list[Value] = [*type.words, *state.world.vocabulary.named(type.kind)]
    if type == YES_NO:
        values = [True, False]
    for value in values:
        if value != own:
            yield f"{teller} tells {who} that {name} = {type.show(value)}"
