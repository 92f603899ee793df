"""The one place that follows who is where, and aware of whom, as a story runs.

The engine reports each move, and each beginning and end of an action. From here it reaches beliefs
(`sight`), the counts of `saw`, and the record that points of view and whereabouts read.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from agents.engine.knowledge.awareness import audience_of, is_aware
from agents.engine.knowledge.sight import Sight
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Outlook, Person


class Passing(NamedTuple):
    traveller: Person
    place: str
    heading: str | None


class Perception:
    """To be told only where `state.is_watched`. It keeps nothing itself: all is in the state."""

    def __init__(self, sight: Sight | None) -> None:
        self.sight = sight

    def open_eyes(self, state: StateData) -> None:
        """At the start of a story."""
        for person in state.people.values():
            person.outlook = _outlook(person)
        if self.sight:
            self.sight.open_eyes(state)

    def update(
        self, state: StateData, person: Person, heading: str | None = None, passing: bool = False
    ) -> None:
        """Someone may have moved, woken or fallen asleep. A traveller is bound for ``heading``."""
        self._look(state, person, heading)
        if state.record:
            state.record.moved([person], passing)

    def begin(self, state: StateData, option: Option) -> None:
        if state.record:
            state.record.acts(option, is_start=True)
        self._update_party(state, option)
        if option.action in state.world.vocabulary.witnessed:
            self.show_doing(state, option)

    def show_doing(self, state: StateData, option: Option) -> None:
        state.under_way[option.who, option.triplet.channel] = option, frozenset()
        self._count(state, option)

    def end(self, state: StateData, option: Option) -> None:
        state.under_way.pop((option.who, option.triplet.channel), None)
        self._update_party(state, option)

    def _update_party(self, state: StateData, option: Option) -> None:
        person = state.people[option.who]
        if state.record or person.outlook != (person.place, person.onstage, is_aware(person)):
            self.update(state, person)
        if option.triplet.goal.joins:
            for name in option.guests:
                self.update(state, state.people[name])

    def pass_through(self, state: StateData, passings: Sequence[Passing]) -> None:
        """Travellers glimpse a place, and are glimpsed. Those who cross one together meet."""
        travellers = [each.traveller for each in passings]
        last_places = [traveller.last_place for traveller in travellers]
        for traveller, place, _ in passings:
            state.put(traveller, place)
            self._look(state, traveller)
        if state.record:
            state.record.moved(travellers, passing=True)
        for one, other in permutations(passings, 2):
            if self.sight and other.traveller.name in state.present[one.place]:
                self.sight.see_off(state, one.traveller, other.traveller, other.heading)
        for (traveller, _, heading), last_place in zip(passings, last_places, strict=True):
            state.put(traveller, None)
            self._look(state, traveller, heading)
            traveller.last_place = last_place
        if state.record:
            state.record.moved(travellers)

    def _look(self, state: StateData, person: Person, heading: str | None = None) -> None:
        if self.sight is None or person.outlook == (person.place, person.onstage, is_aware(person)):
            return
        was, now = person.outlook, _outlook(person)
        person.outlook = now
        self.sight.update(state, person, was, heading)
        for option, _ in list(state.under_way.values()):
            if state.people[option.who].place == now.place:
                self._count(state, option)

    def _count(self, state: StateData, option: Option) -> None:
        """`saw` counts an action once for each who is aware of it. It is its guests' doing too."""
        assert self.sight
        key = option.who, option.triplet.channel
        seen = state.under_way[key][1]
        doings = [(name, option.action) for name in (option.who, *option.guests)]
        for person in filter(is_aware, audience_of(state, option)):
            if person.name not in seen:
                seen |= {person.name}
                for doing in doings:
                    self.sight.beliefs.count_sighting(state, person, doing)
        state.under_way[key] = option, seen


def _outlook(person: Person) -> Outlook:
    return Outlook(person.place, person.onstage, is_aware(person))
