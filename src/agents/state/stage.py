"""What effects do to things, secrets and the stage."""

from __future__ import annotations

from bisect import insort

from agents.language.access import Aspect
from agents.language.symbols import Value
from agents.state.belief import Belief
from agents.state.data import Direction, StateData
from agents.state.minds import Beliefs
from agents.state.person import Person


def place_of(state: StateData, thing: str) -> str | None:
    place, holder = state.whereabouts[thing]
    return state.people[holder].place if holder else place


def relocate(state: StateData, thing: str, field: str, value: str | None) -> None:
    """Assign a thing's `place` or `holder`. What a traveller drops stays where they last were."""
    _, holder = before = state.whereabouts[thing]
    if field == "place":
        state.whereabouts[thing] = value, None
    elif value:
        state.whereabouts[thing] = None, value
    elif holder:
        state.whereabouts[thing] = state.people[holder].last_place, None
    if state.on_write:
        state.on_write((Aspect.WHEREABOUTS, thing, None), before, state.whereabouts[thing])


def learn(
    state: StateData, me: Person | None, roles: tuple[Value, ...], learner: Person, secret: str
) -> None:
    """It comes from the actor if they know it, or else from the first in a role who does."""
    if secret not in learner.beliefs:
        sources = [me, *map(state.people.get, roles)]
        teller = next((source for source in sources if source and secret in source.beliefs), None)
        chain = (teller.name, *teller.beliefs[secret].chain) if teller else ()
        matter, belief = state.world.matters[secret], Belief(True, state.now, chain)
        state.world.derived(Beliefs).put(state, learner, matter, belief)


def direct(
    state: StateData,
    me: Person | None,
    verb: str,
    person: Person | None,
    argument: Value,
    fillers: tuple[str | None, ...] = (),
) -> None:
    """Change Ω at once, so that later effects see it; leave the rest to the scheduler."""
    # Moving oneself interrupts nothing, unless it spoils a journey or strands a partner.
    alone = me is not None and me.place is not None and not (me.pursuit and me.pursuit.guests)
    if person and not _stage(state, verb, person, argument):
        return
    if verb == "move" and person is me and alone:
        return
    if verb == "must" and person and state.on_write:
        state.on_write((Aspect.ORDER, person.name, argument), False, True)
    state.directions.append(Direction(verb, person.name if person else None, argument, fillers))


def _stage(state: StateData, verb: str, person: Person, argument: Value) -> bool:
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
        set_onstage(state, person, verb == "enters")
    return True


def set_onstage(state: StateData, person: Person, onstage: bool) -> None:
    if person.onstage != onstage:
        person.onstage = onstage
        if state.on_write:
            state.on_write((Aspect.ONSTAGE, person.name, None), not onstage, onstage)
        state.put(person, person.last_place if onstage else None)
        if onstage:
            insort(state.onstage, person.name, key=state.world.cast_order)
        else:
            state.onstage.remove(person.name)
