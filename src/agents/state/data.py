"""Everything that changes as a story runs."""

from __future__ import annotations

import operator
from bisect import insort
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol, Self

from agents.arguments import public
from agents.clock import to_seconds
from agents.diagnostics import misuse
from agents.language.access import Aspect
from agents.language.narrator import Narrator
from agents.language.symbols import Collection, Kind, Owner, Value, Variable
from agents.language.text import Text
from agents.language.tree import StateCall
from agents.model.action import Action
from agents.model.belief import Matter
from agents.model.event import EventName
from agents.model.world import World
from agents.state import luck
from agents.state.belief import Belief, Change
from agents.state.called import Called
from agents.state.coming import Appointment, Gathering, News
from agents.state.option import Option
from agents.state.person import NEVER, Person, deeds
from agents.state.variants import Variants

#: One piece of the state: what kind, whose, and which of theirs. See `kinds`.
Cell = tuple[Variable | Aspect, Any, Any]
#: Told of each write: the cell, and its value before and after.
Watcher = Callable[[Cell, Value, Value], None]
#: A text, which of its variants, and the values of its `$` parts.
Told = tuple[Text, int, tuple[Value, ...]]
#: A line that an effect has said, and who speaks it if it is speech.
Said = tuple[Told, str | None]
_TOO_LONG_A_SEED = 10**4300  # Python prints no longer number


def whole_seed(seed: int) -> int:
    """Draws hash the seed's digits, so 1.0 and True must not slip through as other seeds than 1."""
    try:
        whole = int(operator.index(seed))
    except TypeError:
        raise misuse(f"a seed is a whole number, not {seed!r}") from None
    if abs(whole) >= _TOO_LONG_A_SEED:
        raise misuse("a seed may have at most 4,300 digits")
    return whole


def _matter_order(world: World) -> dict[str, int]:
    return {name: matter.order for name, matter in world.matters.items()}


class Direction(NamedTuple):
    """Something an effect asks of the scheduler."""

    verb: str
    who: str | None
    argument: str | None
    fillers: tuple[str | None, ...] = ()


class Caller(NamedTuple):
    """The host's callable that is running now, and for whom."""

    call: StateCall
    me: Person | None
    arguments: tuple[Value, ...]
    evaluator: object


class Recorder(Protocol):
    """What the engine tells a record of who perceived what, each just before it takes effect."""

    def acts(self, option: Option, is_start: bool = False) -> None:
        """An action starts, ends or is refused."""

    def befalls(self, where: str | None, roles: tuple[str, ...]) -> None:
        """One of the world's events fires."""

    def says(
        self, me: Person | None, roles: tuple[Value, ...], here: str | None, speaker: Person | None
    ) -> None: ...

    def reacting(self, person: Person) -> AbstractContextManager[None]:
        """Their `on learning` runs in the block."""

    def tells(self, told: Told) -> None:
        """The text of whichever of those came last."""

    def hears(self, hearer: Person, matter: Matter, report: Belief) -> None:
        """A `tell` reaches them, whether or not they take its word."""

    def changes(self, matter: Matter) -> None: ...

    def moved(self, people: Sequence[Person], passing: bool = False) -> None:
        """Just after: they may have moved, woken or fallen asleep."""


#: What holds only values that are never changed, so that a shallow copy of it will do.
_FLAT = (
    *("facts", "onstage", "whereabouts", "draws", "variants", "said", "directions"),
    *("editions", "under_way", "realised", "scheduled", "gatherings"),
)


class StateData:
    """Ω, and each character's D and A. Characters, places and the like are held by name."""

    __slots__ = (
        *("world", "seed", "now", "facts", "people", "facts_of", "onstage", "present"),
        *("whereabouts", "draws", "variants", "said", "directions", "author", "locked"),
        *("editions", "under_way", "realised", "imaginer", "dormant", "caller"),
        *("record", "is_watched", "on_write", "called", "scheduled", "gatherings", "carried"),
        "foresight",
    )

    def __init__(self, world: World, seed: int = 0) -> None:
        if not isinstance(world, World):
            raise misuse(f"expected a world, not {world!r}", "Get one from `load` or `loads`.")
        self.world, self.seed = world, whole_seed(seed)
        self.now = 0
        self.facts: list[Value] = [variable.start for variable in world.variables[Owner.WORLD]]
        self.people = {
            name: Person(character, world) for name, character in world.characters.items()
        }
        #: The facts of each place, thing and secret.
        self.facts_of: dict[str, list[Value]] = {
            name: list(entity.facts)
            for section in (world.places, world.things, world.secrets)
            for name, entity in section.items()
        }
        #: Who is in the story, and who can be seen at each place, in cast order.
        self.onstage = [name for name, person in self.people.items() if person.onstage]
        self.present: dict[str | None, list[str]] = {place: [] for place in (*world.places, None)}
        for person in self.people.values():
            self._show(person)
        #: Where each thing lies, or who holds it; never both.
        self.whereabouts = {
            name: (thing.place, thing.holder) for name, thing in world.things.items()
        }
        for secret in world.secrets.values():
            for name in world.vocabulary.bearers(secret.known_by, Kind.PERSON):
                self.people[name].beliefs[secret.name] = Belief(True, 0)
        #: By matter: its true value when last looked at, and how many times that has changed.
        self.editions: dict[str, tuple[Value, int]] = {}
        #: By actor and channel, each action that `saw` counts, with who has been aware of it.
        self.under_way: dict[tuple[str, str], tuple[Option, frozenset[str]]] = {}
        #: What is pending, in the order in which it was scheduled.
        self.scheduled: dict[EventName, Appointment] = {}
        #: The occasions that have opened. Some may be over.
        self.gatherings: dict[EventName, Gathering] = {}
        #: While a scheduled event happens, the news that it carries.
        self.carried: News = {}
        #: In a mind's eye, whose it is: what they believe there is so.
        self.imaginer: str | None = None
        #: How many draws each character or event has made.
        self.draws: dict[str, int] = {}
        self.variants = Variants()
        #: What effects have said and asked for, until the scheduler takes it.
        self.said: list[Said] = []
        self.directions: list[Direction] = []
        self.realised: list[Change] = []
        #: Whose luck is drawn on by effects that have no actor.
        self.author = ""
        #: A simulation's own state changes only through it, or its story could not be replayed.
        self.locked = False
        #: By section and name: what a host has yet to add, and the things that it has removed.
        self.dormant: frozenset[tuple[str, str]] = frozenset()
        self.caller: Caller | None = None
        self.record: Recorder | None = None
        #: Whether who sees what is followed: for the world's own sake, or for a record.
        self.is_watched = world.has_sight
        #: Every write tells it, but for compiled assignments, which a traced replay does without.
        self.on_write: Watcher | None = None
        #: None until an effect renames something.
        self.called: Called | None = None
        #: Of a simulation's own state: gives it with the changes that wait for the next instant.
        self.foresight: Callable[[], Self] | None = None

    def copy(self) -> Self:
        """An independent state, to keep or to change."""
        twin = object.__new__(type(self))
        twin.become(self)
        twin.locked, twin.caller = False, None
        twin.record = twin.on_write = twin.foresight = None
        twin.is_watched = self.world.has_sight
        twin.people = {name: person.copy() for name, person in self.people.items()}
        twin.facts_of = {name: facts.copy() for name, facts in self.facts_of.items()}
        twin.present = {place: names.copy() for place, names in self.present.items()}
        for flat in _FLAT:
            setattr(twin, flat, getattr(self, flat).copy())
        return twin

    def become(self, other: StateData) -> None:
        """Take over all that another holds. Nothing is copied, so the two then share it."""
        for slot in StateData.__slots__:
            setattr(self, slot, getattr(other, slot))

    @property
    def time(self) -> str:
        """The moment as `day 1 08:00`."""
        return self.world.calendar.by_day(self.now)

    @property
    def date(self) -> str | None:
        """As `1811-09-29`; None in a world with no dates."""
        return self.world.calendar.iso(self.now)

    @property
    def when(self) -> str:
        """For a reader: `29 September 1811 08:00`, or with no dates the same as `time`."""
        return self.world.calendar.show(self.now)

    @property
    def narrator(self) -> Narrator:
        """With the names that things have now."""
        return self.world.narrator.renamed(self.called and self.called.names)

    def rename(self, key: str, name: str) -> None:
        said = [told for told, _ in self.said]
        self.called = (self.called or Called({})).with_name(key, name, said)

    @public
    def motives(self, who: str) -> dict[str, float]:
        """D."""
        return self._values(self.person(who), Owner.MOTIVE)

    @public
    def stats(self, who: str) -> dict[str, Any]:
        return self._values(self.person(who), Owner.STAT)

    @public
    def traits(self, who: str) -> list[str]:
        return self.person(who).traits

    @public
    def actions(self, who: str) -> list[str]:
        """A, in the order of the world's file."""
        held = self.person(who).repertoire.held(self.now)
        return [name for name, has in zip(self.world.actions, held, strict=True) if has]

    @public
    def knows(self, who: str) -> dict[str, tuple[str | None, int]]:
        """For each secret a character knows, from whom (if anyone) and since what ``t``."""
        beliefs = self.person(who).beliefs.items()
        return {name: (b.teller, b.t) for name, b in beliefs if name in self.world.secrets}

    @public
    def memories(self, who: str) -> list[dict[str, Any]]:
        """Strongest first, each with what it adds now."""
        return [
            {
                "name": each.name,
                "other": each.other,
                "t": each.t,
                "text": each.text,
                "feelings": {v.name: amount for (v, _), amount in each.feelings(self.now).items()},
            }
            for each in self.person(who).memories.strongest_first(self.now)
        ]

    def fetch(self, variable: Variable, whose: Value, toward: Value) -> Value:
        if variable.memories:
            return self.people[whose].read(variable, self.now, toward)
        return self.own_part(variable, whose, toward)

    def own_part(self, variable: Variable, whose: Value, toward: Value) -> Value:
        """What `store` sets: a value, without what memories add to it."""
        match variable.owner:
            case Owner.WORLD:
                return self.facts[variable.slot]
            case Owner.MOTIVE | Owner.STAT | Owner.RELATION:
                return self.people[whose].own_part(variable, self.now, toward)
        return self.facts_of[whose][variable.slot]

    def store(self, variable: Variable, whose: Value, toward: Value, value: Value) -> None:
        before = self.own_part(variable, whose, toward) if self.on_write else None
        match variable.owner:
            case Owner.WORLD:
                self.facts[variable.slot] = value
            case Owner.MOTIVE | Owner.STAT:
                (person := self.people[whose]).settle(self.world.personal, self.now)
                values = person.motives if variable.owner is Owner.MOTIVE else person.stats
                if variable.trait and values[variable.slot] != value:
                    note = {"name": variable.trait, "gained": value}
                    self.realised.append(Change(person.name, "trait", note))
                values[variable.slot] = value
            case Owner.RELATION:
                self.people[whose].relations[variable.slot][toward] = value
                if variable.is_mutual:  # each keeps a copy, so that reading is as for any other
                    self.people[toward].relations[variable.slot][whose] = value
                    whose, toward = variable.pair(whose, toward)
            case _:
                self.facts_of[whose][variable.slot] = value
        if self.on_write:
            self.on_write((variable, whose, toward), before, value)

    def _values(self, person: Person, owner: Owner) -> dict[str, Any]:
        return {v.name: v.type.export(person.read(v, self.now)) for v in self.world.declared(owner)}

    def person(self, who: str) -> Person:
        return self.people.get(who) or self.people[self.world.character(who).name]

    def put(self, person: Person, place: str | None) -> None:
        """Move a character at once. A traveller is at None."""
        if place != person.place:
            if self.on_write:
                self.on_write((Aspect.PLACE, person.name, None), person.place, place)
            if person.place is not None and not self.world.places[person.place].private:
                self.present[person.place].remove(person.name)
                if not self.present[person.place]:
                    self.variants.forget(person.place)
            person.place = place
            self._show(person)

    def _show(self, person: Person) -> None:
        if person.place is not None:
            person.last_place = person.place
            if not self.world.places[person.place].private:
                insort(self.present[person.place], person.name, key=self.world.cast_order)

    def members(self, collection: Collection, me: Person | None, here: str | None) -> Sequence[str]:
        match collection:
            case Collection.PEOPLE | Collection.PEOPLE_HERE:
                names = self.present[here] if collection is Collection.PEOPLE_HERE else self.onstage
                return [name for name in names if me is None or name != me.name]
            case Collection.CAST:
                return [name for name in self.born("characters") if me is None or name != me.name]
            case Collection.EVERYONE:
                return self.born("characters")
            case Collection.NEWS:
                news = [name for name, b in me.beliefs.items() if self.now < b.until] if me else []
                return sorted(news, key=self.world.derived(_matter_order).__getitem__)
            case Collection.PLACES:
                return [name for name in self.world.places if name]
            case Collection.THINGS_HERE:
                return self._things_here(me, here)
        return self.born("things") if collection is Collection.THINGS else list(self.world.secrets)

    def born(self, section: str) -> list[str]:
        """The names in a section of the world, but for the dormant."""
        names, dormant = getattr(self.world, section), self.dormant
        return [name for name in names if (section, name) not in dormant] if dormant else [*names]

    def targets(self, relation: Variable, whose: str) -> list[str]:
        """Those toward whom, or which, someone has a relation."""
        if relation.toward is Kind.PLACE:
            return [name for name in self.world.places if name]
        section = "things" if relation.toward is Kind.THING else "characters"
        return [name for name in self.born(section) if name != whose]

    def _things_here(self, me: Person | None, here: str | None) -> list[str]:
        """What lies here, and what those who can be seen here hold."""
        seen = set(self.present[here])
        if me and me.place == here:
            seen.add(me.name)
        return [
            thing
            for thing, (place, holder) in self.whereabouts.items()
            if (holder in seen if holder else here is not None and place == here)
        ]

    def is_open(self, place: str | None, after: int = 0) -> bool:
        if place is None:
            return False
        hours = self.world.places[place].open
        return hours is None or hours.include(self.world.calendar.start + self.now + after)

    def grant(self, person: Person, action: Action, has: bool, minutes: float | None) -> None:
        until = None if minutes is None else self.now + to_seconds(min(max(minutes, 0), 1e15))
        before = person.repertoire
        person.repertoire = before.changed(action.index, has, self.now, until)
        if self.on_write:
            had = before.held(self.now)[action.index]
            self.on_write((Aspect.REPERTOIRE, person.name, action.name), had, has)

    def remember(
        self, me: Person, action: str, others: tuple[str, ...], refused: bool = False
    ) -> None:
        """Count an action in a character's history."""
        now, history = self.now, me.history
        day = self.world.calendar.day(now)
        for deed in deeds(action, others, refused) if others or refused else (action,):
            times, _, last_day, today = history.get(deed, NEVER)
            history[deed] = times + 1, now, day, today + 1 if day == last_day else 1
            if self.on_write:
                self.on_write((Aspect.HISTORY, me.name, deed), times, times + 1)

    def draw(self, me: Person | None) -> float:
        """The next number of a character's own luck."""
        whose = me.name if me else f"\0{self.author}"
        self.draws[whose] = count = self.draws.get(whose, 0) + 1
        return luck.hashed(f"{self.seed}\0{whose}\0{count}")

    def say(
        self,
        text: Text,
        me: Person | None,
        roles: tuple[Value, ...],
        here: str | None,
        values: tuple[Value, ...],
        speaker: Person | None = None,
    ) -> None:
        if self.record:
            self.record.says(me, roles, here, speaker)
        self.said.append(
            (self.tell(text, speaker or me, values), speaker.name if speaker else None)
        )

    def tell(self, text: Text, me: Person | None, values: tuple[Value, ...]) -> Told:
        variant = 0
        if len(text.variants) > 1:
            who, where = (me.name, me.place) if me else (None, None)
            meets_nobody = where is None or self.world.places[where].private
            variant = self.variants.next(text, who, who if meets_nobody else where, self.seed)
        told = text, variant, values
        if self.record:
            self.record.tells(told)
        return told
