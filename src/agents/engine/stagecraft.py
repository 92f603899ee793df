"""What effects do to things, secrets and the stage."""

from __future__ import annotations

from bisect import insort
from typing import TYPE_CHECKING, NamedTuple

from agents.engine.person import Person
from agents.language.symbols import Value

if TYPE_CHECKING:
    from agents.engine.state import State


class Direction(NamedTuple):
    """Something an effect asks of the scheduler."""

    verb: str
    who: str | None
    argument: str | None


def place_of(state: State, thing: str) -> str | None:
    place, holder = state.whereabouts[thing]
    return state.people[holder].place if holder else place


def things_here(state: State, me: Person | None, here: str | None) -> list[str]:
    """What lies here, and what those who can be seen here hold."""
    seen = set(state.present[here])
    if me and me.place == here:
        seen.add(me.name)
    return [
        thing
        for thing, (place, holder) in state.whereabouts.items()
        if (holder in seen if holder else here is not None and place == here)
    ]


def relocate(state: State, thing: str, field: str, value: str | None) -> None:
    """Assign a thing's `place` or `holder`. What a traveller drops stays where they last were."""
    _, holder = state.whereabouts[thing]
    if field == "place":
        state.whereabouts[thing] = value, None
    elif value:
        state.whereabouts[thing] = None, value
    elif holder:
        state.whereabouts[thing] = state.people[holder].last_place, None


def learn(
    state: State, me: Person | None, roles: tuple[Value, ...], learner: Person, secret: str
) -> None:
    """It comes from the actor if they know it, or else from the first in a role who does."""
    if secret not in learner.knows:
        sources = [me, *map(state.people.get, roles)]
        teller = next(
            (source.name for source in sources if source and secret in source.knows), None
        )
        learner.knows[secret] = teller, state.now


def direct(
    state: State, me: Person | None, verb: str, person: Person | None, argument: Value
) -> None:
    """Change Ω at once, so that later effects see it; leave the rest to the scheduler."""
    # Moving oneself interrupts nothing, unless it spoils a journey or strands a partner.
    alone = me is not None and me.place is not None and not (me.pursuit and me.pursuit.guests)
    if person and not _stage(state, verb, person, argument):
        return
    if verb == "move" and person is me and alone:
        return
    state.directions.append(Direction(verb, person.name if person else None, argument))


def _stage(state: State, verb: str, person: Person, argument: Value) -> bool:
    """Whether the scheduler has anything to do about it."""
    if verb == "move":
        if not person.onstage:
            person.last_place = argument  # where they will enter
        if not person.onstage or person.place == argument:
            return False
        state.put(person, argument)
    elif verb in ("enters", "leaves"):
        if person.onstage == (verb == "enters"):
            return False
        person.onstage = not person.onstage
        state.put(person, person.last_place if person.onstage else None)
        if person.onstage:
            insort(state.onstage, person.name, key=state.program.cast_order)
        else:
            state.onstage.remove(person.name)
    return True
