"""Who is aware of what. Beliefs, `saw`, points of view and `whereabouts` all go by these rules."""

from __future__ import annotations

from collections.abc import Iterator

from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person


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

    ``bearer`` is whoever it is, or is done or held by: a private place hides that and nothing else.
    """
    if bearer == observer.name:
        return True
    if place is None or place != observer.place:
        return False
    return bearer is None or not state.world.places[place].private


def witnesses(state: StateData, option: Option) -> list[Person]:
    """Those who are aware of an action under way, those who take part included."""
    actor, party = state.people[option.who], (option.who, *option.guests)
    found = [person for name in party if is_aware(person := state.people[name])]
    if not option.triplet.goal.unseen and state.present[actor.place]:
        found += (each for each in aware_at(state, actor.place) if each.name not in party)
    return found
