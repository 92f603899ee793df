"""What is so of a matter, where it is to be seen, and how it is put into words."""

from __future__ import annotations

from collections.abc import Container

from agents.language.functions import nearly_equal
from agents.language.narrator import Narrator
from agents.language.predicates import stated
from agents.language.symbols import Owner, Value
from agents.model.belief import Matter
from agents.state.data import StateData
from agents.state.variants import Variants

#: A place, and whoever a thing there is, or is done or held by.
Spot = tuple[str | None, str | None]


def truth(state: StateData, matter: Matter) -> Value:
    if matter.variable:
        return state.fetch(matter.variable, matter.subject, matter.toward)
    if matter.kind == "thing":
        return state.whereabouts[matter.name]
    if matter.kind == "person":
        person = state.people[matter.name]
        return person.place, not person.onstage
    return True


def unshare(view: StateData, names: Container[str | None]) -> None:
    """Give a shallow copy its own of all that `imagine` would change for these subjects."""
    view.people = {n: each.copy() if n in names else each for n, each in view.people.items()}
    view.facts_of = {n: each.copy() if n in names else each for n, each in view.facts_of.items()}
    view.present = {place: present.copy() for place, present in view.present.items()}
    view.facts, view.whereabouts, view.variants = (
        view.facts.copy(),
        view.whereabouts.copy(),
        Variants(),
    )


def imagine(state: StateData, matter: Matter, value: Value) -> None:
    """Make it so, in a mind's eye."""
    if matter.variable and matter.variable.memories:  # so that it reads as ``value``
        memories = state.people[matter.subject or ""].memories
        value -= memories.added((matter.variable, matter.toward), state.now)
    if matter.variable:
        state.store(matter.variable, matter.subject, matter.toward, value)
    elif matter.kind == "thing":
        state.whereabouts[matter.name] = value
    elif matter.kind == "person":
        person = state.people[matter.name]
        state.put(person, value[0])
        if person.onstage == value[1]:
            person.onstage = not value[1]
            state.onstage = [name for name, each in state.people.items() if each.onstage]


def is_same(one: Value, other: Value) -> bool:
    return one == other or (type(one) is type(other) is float and nearly_equal(one, other))


def is_everywhere(matter: Matter) -> bool:
    """The world's own facts, and a secret's, are of no one place."""
    return matter.variable is not None and matter.variable.owner in (Owner.WORLD, Owner.SECRET)


def spot(state: StateData, matter: Matter) -> Spot:
    """The place of its subject, and the person whom that is or who holds it."""
    name = matter.subject or ""
    if name in state.whereabouts:
        place, holder = state.whereabouts[name]
        return (state.people[holder].place, holder) if holder else (place, None)
    if name in state.people:
        return state.people[name].place, name
    return (name if name in state.world.places else None), None


def partner_spots(state: StateData, matter: Matter) -> tuple[Spot, ...]:
    """A mutual relation is to be seen in the other of the two as well."""
    partner = matter.partner
    return ((state.people[partner].place, partner),) if partner else ()


def exported(matter: Matter, value: Value) -> Value:
    """As JSON gives it: whereabouts are the name of a holder or of a place."""
    if matter.variable:
        return matter.variable.type.export(value)
    if matter.kind == "thing":
        return value[1] or value[0] or None
    return (value[0] or None) if matter.kind == "person" else value


def in_words(narrator: Narrator, matter: Matter, value: Value) -> str:
    """That a matter has a value, as a clause."""
    variable, subject = matter.variable, narrator.name(matter.subject or "")
    if matter.kind == "secret":
        return narrator.secrets[matter.name].removesuffix(".")
    if variable is None:
        place, other = value
        if other and matter.kind == "thing":
            return narrator.phrase("is held", subject=subject, holder=narrator.name(other))
        if other:
            return narrator.phrase("is gone", subject=subject)
        key = "is missing" if place is None else "is at"
        return narrator.phrase(key, subject=subject, place=narrator.place(place))
    is_own_english = narrator.speaks("en") and "is so" not in narrator.phrases
    if isinstance(value, bool) and is_own_english:
        return stated(narrator, variable.name, value, subject, narrator.name(matter.toward or ""))
    what = variable.name
    if matter.toward:
        what = narrator.phrase("toward", what=what, other=narrator.name(matter.toward))
    if matter.subject:
        what = narrator.phrase("whose", subject=subject, what=what)
    if isinstance(value, bool):
        return narrator.phrase("is so" if value else "is not so", what=what)
    return narrator.phrase("has value", what=what, value=narrator.value(variable.type, value))
