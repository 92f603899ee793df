"""Who is aware of what. Beliefs, `saw`, points of view and `whereabouts` all go by these rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person

#: A place, and whoever a thing there is, or is done or held by.
Spot = tuple[str | None, str | None]


def is_aware(person: Person) -> bool:
    """Onstage, and not asleep. A traveller is aware, though of no place."""
    return person.onstage and not (person.pursuit and person.pursuit.triplet.goal.unaware)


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


def witnesses(state: StateData, option: Option) -> list[Person]:
    """Those who are aware of an action under way, those who take part included."""
    actor = state.people[option.who]
    party = [actor, *map(state.people.__getitem__, option.guests)]
    seen_by = [] if option.triplet.goal.unseen else onlookers(state, party)
    return [*filter(is_aware, party), *seen_by]


def onlookers(state: StateData, party: list[Person]) -> list[Person]:
    """The others who are aware of an actor, who comes first, and their guests."""
    visible = map(state.people.__getitem__, state.present[party[0].place])
    return [each for each in visible if each not in party and is_aware(each)]
