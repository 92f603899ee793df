"""Reading and revising what characters believe. It keeps nothing itself: all is in the state."""

from __future__ import annotations

import math
from collections.abc import Iterable, Set
from copy import copy

from agents.language.access import Aspect
from agents.language.symbols import Collection, Value, Variable
from agents.model.belief import Matter, Topic
from agents.model.world import World
from agents.state.belief import Belief, Change
from agents.state.data import StateData
from agents.state.person import Person
from agents.state.truth import exported, imagine, in_words, is_same, truth, unshare

Whereabouts = tuple[str | None, str | None]  # place and holder
Presence = tuple[str | None, bool]  # place, and whether offstage
_NOBODY: frozenset[str] = frozenset()


def mind_flags(world: World) -> dict[Topic | None, int]:
    """A bit for each entry of `beliefs`, and one for one's own values and all else in a mind."""
    return {topic: 1 << i for i, topic in enumerate([None, *world.beliefs.values()])}


def confidants(state: StateData, person: Person, name: str) -> Set[str]:
    """Those in their belief's chain, and those they have spoken of it with since it changed."""
    spoken, belief = person.spoken.get(name, _NOBODY), person.beliefs.get(name)
    if belief and state.now >= belief.until:  # forgetting is a change too
        return _NOBODY
    return spoken.union(belief.chain) if belief and belief.chain else spoken


class Beliefs:
    def __init__(self, world: World) -> None:
        self.world, self.matters = world, world.matters
        self._by_cell = {(m.variable, m.subject, m.toward): m for m in self.matters.values()}
        self._by_cell |= {
            (m.variable, m.partner, m.subject): m for m in self.matters.values() if m.partner
        }
        self.flags = mind_flags(world)
        start = StateData(world)
        self._starts = {name: truth(start, matter) for name, matter in self.matters.items()}
        self._assumed = self._starts | {
            name: matter.topic.assumed[0]
            for name, matter in self.matters.items()
            if matter.topic and matter.topic.assumed
        }

    def find(
        self, variable: Variable | None, whose: str | None, toward: str | None
    ) -> Matter | None:
        """None for what is common knowledge."""
        return self._by_cell.get((variable, whose, toward))

    # Reading, which changes nothing

    def assumed(self, name: str) -> Value:
        """What is taken for granted of a matter. None of a secret."""
        return self._assumed[name] if self.matters[name].topic else None

    def held(self, state: StateData, person: Person, name: str) -> Belief | None:
        """None for what they merely assume."""
        belief = person.beliefs.get(name)
        return belief if belief and state.now < belief.until else None

    def value(self, state: StateData, person: Person | None, matter: Matter) -> Value:
        """With no ``person``, what the event that is happening carries, or else the truth."""
        if person is None and matter.name in state.carried:
            carried = state.carried[matter.name]
            return carried.value if carried else self._assumed[matter.name]
        if person is None or person.name == state.imaginer:
            return truth(state, matter)
        if matter.name in person.in_sight and matter.variable in self.world.rates:
            return truth(state, matter)
        if matter.is_felt_by(person.name):
            return truth(state, matter)  # only they can tell that a memory has faded
        belief = person.beliefs.get(matter.name)
        return belief.value if belief and state.now < belief.until else self._assumed[matter.name]

    def variable(
        self,
        state: StateData,
        person: Person | None,
        variable: Variable,
        whose: str | None,
        toward: str | None,
    ) -> Value:
        matter = self._by_cell.get((variable, whose, toward))
        return self.value(state, person, matter) if matter else state.fetch(variable, whose, toward)

    def place(self, state: StateData, person: Person | None, name: str) -> str | None:
        """Of a character or a thing. Even a sleeper knows their own."""
        if name in state.people:
            return self._of_person(state, person, name)[0]
        place, holder = self._of_thing(state, person, name)
        return self.place(state, person, holder) if holder else place

    def holder(self, state: StateData, person: Person | None, thing: str) -> str | None:
        return self._of_thing(state, person, thing)[1]

    def offstage(self, state: StateData, person: Person | None, name: str) -> bool:
        return self._of_person(state, person, name)[1]

    def _of_thing(self, state: StateData, person: Person | None, name: str) -> Whereabouts:
        matter = self.matters.get(name)
        found: Whereabouts
        found = self.value(state, person, matter) if matter else state.whereabouts[name]
        return found

    def _of_person(self, state: StateData, person: Person | None, name: str) -> Presence:
        matter, subject = self.matters.get(name), state.people[name]
        if matter is None or subject is person:
            return subject.place, not subject.onstage
        found: Presence = self.value(state, person, matter)
        return found

    def among(
        self,
        state: StateData,
        person: Person | None,
        name: str | None,
        collection: Collection,
        me: Person | None,
        here: str | None,
    ) -> bool:
        """`StateData.members`, as ``person`` believes."""
        if name is None or (me and name == me.name):
            return False
        if collection is Collection.PEOPLE:
            return not self.offstage(state, person, name)
        if here is None or self.place(state, person, name) != here:
            return False
        bearer = name if name in state.people else self.holder(state, person, name)
        return bearer is None or bearer == (me and me.name) or not self.world.places[here].private

    def view(self, state: StateData, person: Person) -> StateData:
        """The world as they believe it, to read only: it shares all that they have right."""
        view, wrong = copy(state), []
        for matter in self.matters.values():
            if matter.topic and (matter.kind != "person" or matter.name != person.name):
                value = self.value(state, person, matter)
                if value != truth(state, matter):
                    wrong.append((matter, value))
        view.imaginer, view.on_write = person.name, None
        if wrong:
            unshare(view, {name for m, _ in wrong for name in (m.subject, m.partner)})
            for matter, value in wrong:
                imagine(view, matter, value)
        return view

    # What `Recall` asks, by name

    def source(self, state: StateData, person: Person, name: str) -> str | None:
        belief = self.held(state, person, name)
        return (belief.teller or person.name) if belief else None

    def told(self, state: StateData, person: Person, other: str | None, name: str) -> bool:
        return other in confidants(state, person, name)

    def obvious(self, state: StateData, person: Person, other: str | None, name: str) -> bool:
        """Whether ``other`` has seen for themselves just what ``person`` believes."""
        matter = self.matters.get(name)
        if other is None or matter is None or not (matter.topic and matter.topic.is_visible):
            return False
        witness = state.people[other]
        seen = self.held(state, witness, name)
        if seen is None or seen.chain:
            return False
        return is_same(self.value(state, witness, matter), self.value(state, person, matter))

    def misled(self, state: StateData, person: Person, other: str | None) -> float:
        return float(person.misled.get(other or "", 0))

    def saw(
        self, state: StateData, person: Person, other: str | None, actions: frozenset[str]
    ) -> float:
        return float(sum(person.saw.get((other or "", action), 0) for action in actions))

    def is_about(self, state: StateData, person: None, name: str, key: object) -> bool:
        """A secret has no entry under `beliefs`, and so its ``key`` is None."""
        topic = self.matters[name].topic if name else None  # `best` of no news is nothing
        return (topic.key if topic else None) == key

    def subject(self, state: StateData, person: None, name: str) -> str | None:
        return self.matters[name].subject

    def words(self, state: StateData, person: Person | None, name: str) -> tuple[object, ...]:
        """What `$matter` gives by default, deferred until it is read."""
        matter = self.matters[name]
        return in_words, matter, matter.topic and self.value(state, person, matter)

    # Revising

    def edition(self, state: StateData, matter: Matter) -> int:
        """Counts a change of the truth, if there has been one since it was last looked at."""
        if state.imaginer:  # a plan does not age the news, or no two of its states would be alike
            return 0
        value = truth(state, matter)
        last, edition = state.editions.get(matter.name) or (self._starts[matter.name], 0)
        if not is_same(value, last):
            state.editions[matter.name] = value, (edition := edition + 1)
        return edition

    def show(
        self, state: StateData, people: Iterable[Person], matter: Matter, sighting: Belief
    ) -> None:
        """`adopt`, for a crowd: in most of them, nothing hangs on the belief that it replaces."""
        name, flag = matter.name, self.flags[matter.topic]
        owners = state.people.get(matter.subject or ""), state.people.get(matter.partner or "")
        has_reaction = matter.topic in self.world.reactions
        for person in people:
            old = person.beliefs.get(name)
            is_plain = not ((old and old.chain) or name in person.spoken or person in owners)
            if state.on_write or not is_plain or has_reaction:
                self.adopt(state, person, matter, sighting)
            else:
                person.beliefs[name] = sighting
                person.revised |= flag

    def adopt(
        self, state: StateData, person: Person, matter: Matter, belief: Belief, is_lie: bool = False
    ) -> None:
        name, old = matter.name, self.held(state, person, matter.name)
        was = self.value(state, person, matter) if old or matter.topic else None
        has_changed = not is_same(was, belief.value)
        is_told = belief.chain or (old and old.chain)
        is_new = has_changed and matter.topic in self.world.reactions and not state.imaginer
        if matter.subject == person.name and not belief.chain:  # one is no news to oneself
            is_new = False
        is_true = bool(is_told or is_new) and is_same(belief.value, truth(state, matter))
        told_before = confidants(state, person, name) if belief.chain and not has_changed else ()
        if has_changed or (old is None and name in person.beliefs):
            self._unspeak(person, name)
        is_exposed = has_changed and (is_true or belief.basis == "absence")
        if is_exposed and old and old.is_false_word and (liar := old.teller):
            times = person.misled.get(liar, 0)
            person.misled = person.misled | {liar: times + 1}
            if state.on_write:
                state.on_write((Aspect.MISLED, person.name, liar), times, times + 1)
        if is_new or (is_told and (belief.chain or has_changed)):
            note = {
                "matter": name,
                "value": exported(matter, belief.value),
                "true": is_true,
                "from": belief.teller or person.name,
                "lie": is_lie,
            }
            state.realised.append(Change(person.name, "belief", note, is_new))
        if person.name == state.imaginer and belief.chain:
            imagine(state, matter, belief.value)
        self.put(state, person, matter, belief)
        if state.on_write:
            for other in belief.chain:
                cell = Aspect.SPOKEN, person.name, (other, name)
                state.on_write(cell, other in told_before, True)

    def put(self, state: StateData, person: Person, matter: Matter, belief: Belief) -> None:
        before = person.beliefs.get(matter.name)
        person.beliefs[matter.name] = belief
        self._mark(person, matter)
        if state.on_write:
            state.on_write((Aspect.BELIEF, person.name, matter.name), before, belief)

    def _mark(self, person: Person, matter: Matter) -> None:
        person.revised |= self.flags[matter.topic]
        if matter.is_of(person.name):
            person.revised |= self.flags[None]

    def expiry(self, state: StateData, matter: Matter) -> float:
        lasts = matter.topic and matter.topic.forgotten_after
        return state.now + lasts if lasts and not state.imaginer else math.inf

    def drop(self, state: StateData, person: Person, name: str) -> None:
        if before := person.beliefs.pop(name, None):
            if state.on_write:
                state.on_write((Aspect.BELIEF, person.name, name), before, None)
            person.in_sight -= {name}
            self._mark(person, self.matters[name])
            self._unspeak(person, name)

    def speak(self, state: StateData, person: Person, other: Person, name: str) -> None:
        """Note that ``person`` has spoken of a matter with ``other``."""
        if not self.held(state, person, name):
            self.drop(state, person, name)
        if state.on_write:
            had = other.name in confidants(state, person, name)
            state.on_write((Aspect.SPOKEN, person.name, (other.name, name)), had, True)
        person.spoken = person.spoken | {name: person.spoken.get(name, frozenset()) | {other.name}}
        person.revised |= self.flags[None]

    def count_sighting(self, state: StateData, person: Person, doing: tuple[str, str]) -> None:
        """``doing`` is the doer and the action."""
        times = person.saw.get(doing, 0)
        person.saw = person.saw | {doing: times + 1}
        person.revised |= self.flags[None]
        if state.on_write:
            state.on_write((Aspect.SAW, person.name, doing), times, times + 1)

    def _unspeak(self, person: Person, name: str) -> None:
        if name in person.spoken:
            person.spoken = {each: with_ for each, with_ in person.spoken.items() if each != name}
