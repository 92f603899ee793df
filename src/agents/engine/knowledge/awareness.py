"""Who is aware of what: the rules that `perception` applies as a story runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person
from agents.state.truth import Spot


def is_aware(person: Person) -> bool:
    """Onstage, and not asleep. A traveller is aware, though of no place."""
    if person.stays_unaware or not person.onstage:
        return False
    return not (person.pursuit and person.pursuit.triplet.goal.unaware)


def aware_at(state: StateData, place: str | None) -> Iterator[Person]:
    """In cast order."""
    if place is None:
        return iter(())
    if state.world.places[place].private:
        return (p for p in state.people.values() if p.place == place and is_aware(p))
    return filter(is_aware, map(state.people.__getitem__, state.present[place]))


def is_in_view(state: StateData, observer: Person, place: str | None, bearer: str | None) -> bool:
    """Whether one who is aware can see something at ``place``.

    A private place hides what has a ``bearer``, and nothing else.
    """
    if bearer == observer.name:
        return True
    return place == observer.place and _is_exposed(state, place, bearer)


def in_view_of(state: StateData, observers: Iterable[Person], *spots: Spot) -> list[Person]:
    """Those for whom one of the spots `is_in_view`."""
    places = {spot[0] for spot in spots if _is_exposed(state, *spot)}
    bearers = {bearer for _, bearer in spots}
    return [each for each in observers if each.place in places or each.name in bearers]


def _is_exposed(state: StateData, place: str | None, bearer: str | None) -> bool:
    return place is not None and (bearer is None or not state.world.places[place].private)


def audience(
    state: StateData, actor: Person, guests: Iterable[str], here: str | None, unseen: bool
) -> list[Person]:
    """Those who perceive what an actor does at this moment: they first, and then their guests.

    It is done where they now stand, or if they have left the stage, ``here``.
    """
    place = actor.place if actor.onstage else here
    party = [actor]
    for guest in map(state.people.__getitem__, guests):
        takes_part = guest.pursuit is not None and guest.pursuit.who == actor.name
        if guest.place == place and (takes_part or is_aware(guest)):
            party.append(guest)
    if unseen:
        return party
    visible = map(state.people.__getitem__, state.present[place])
    return party + [each for each in visible if each not in party and is_aware(each)]


def audience_of(state: StateData, option: Option) -> list[Person]:
    actor, unseen = state.people[option.who], option.triplet.goal.unseen
    return audience(state, actor, option.guests, option.here, unseen)
