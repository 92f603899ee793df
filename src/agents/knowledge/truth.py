"""What is so of a matter, and where it is to be seen."""

from __future__ import annotations

from agents.language.functions import nearly_equal
from agents.language.symbols import NUMBER, Owner, Value
from agents.model.belief import Matter
from agents.state.data import StateData


def truth(state: StateData, matter: Matter) -> Value:
    if matter.variable:
        return state.fetch(matter.variable, matter.subject, matter.toward)
    if matter.kind == "thing":
        return state.whereabouts[matter.name]
    if matter.kind == "person":
        person = state.people[matter.name]
        return person.place, not person.onstage
    return True


def is_same(matter: Matter, one: Value, other: Value) -> bool:
    is_number = matter.variable and matter.variable.type == NUMBER
    return nearly_equal(one, other) if is_number else bool(one == other)


def is_everywhere(matter: Matter) -> bool:
    """The world's own facts, and a secret's, are of no one place."""
    return matter.variable is not None and matter.variable.owner in (Owner.WORLD, Owner.SECRET)


def spot(state: StateData, matter: Matter) -> tuple[str | None, str | None]:
    """The place of its subject, and the person whom that is or who holds it."""
    name = matter.subject or ""
    if name in state.whereabouts:
        place, holder = state.whereabouts[name]
        return (state.people[holder].place, holder) if holder else (place, None)
    if name in state.people:
        return state.people[name].place, name
    return (name if name in state.world.places else None), None


def exported(matter: Matter, value: Value) -> Value:
    """As JSON gives it: whereabouts are the name of a holder or of a place."""
    if matter.variable:
        return matter.variable.type.export(value)
    if matter.kind == "thing":
        return value[1] or value[0] or None
    return (value[0] or None) if matter.kind == "person" else value
