"""Finds a save's names in a world that may have been edited, and notes those that are gone."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from agents.clock import DAY
from agents.language.names import fold
from agents.language.symbols import TRAIT_PREFIX, Kind, Owner, Value, Variable
from agents.model.action import Role
from agents.model.belief import matter_name
from agents.model.event import EventName
from agents.model.world import World
from agents.state.data import StateData
from agents.state.option import Option, OptionName
from agents.state.person import Person

T = TypeVar("T")

#: What reading ill-formed data raises.
DAMAGE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)
_LARGEST = 10**18


class Gone(Exception):
    """Something is no longer in the world, and what rests on it is to be left out."""


class SaveSection(NamedTuple):
    """One part of a state under one key of a save."""

    key: str
    write: Callable[[StateData], Any]
    read: Callable[[Any, StateData, Names], None]
    #: Whether there are saves from before it.
    is_optional: bool = False


class StartSection(NamedTuple):
    """How an edit of a start reaches a save: whatever still had its old start takes the new one.

    Each function's second state is the one in which the story would begin.
    """

    key: str
    #: What has not changed.
    write: Callable[[StateData, StateData], Any]
    #: Gives the state, as it was read, the new starts. Returns whether that may show to the eye.
    follow: Callable[[Any, StateData, StateData, Names], bool]


def of_each(
    key: str,
    write: Callable[[StateData, Person], Any],
    read: Callable[[Any, StateData, Person, Names], None],
) -> SaveSection:
    """A section with an entry for each character."""

    def read_all(data: Any, state: StateData, names: Names) -> None:
        for name, entry in names.each("character", data):
            read(entry, state, state.people[name], names)

    def write_all(state: StateData) -> Any:
        return {name: write(state, person) for name, person in state.people.items()}

    return SaveSection(key, write_all, read_all)


def exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {value!r:.40}")
    return value


def one_of(choices: Sequence[T], value: object) -> T:
    for choice in choices:
        if choice == value:
            return choice
    raise ValueError(f"{value!r:.40} is not known")


def whole(value: object, least: int = 0) -> int:
    if not least <= (found := exactly(int, value)) <= _LARGEST:
        raise ValueError(f"{found} is out of range")
    return found


def number(value: Any) -> float:
    if type(value) not in (int, float) or math.isnan(value):
        raise TypeError(f"expected a number, not {value!r:.40}")
    return float(value)


class Names:
    def __init__(self, world: World, renamed: Mapping[str, str] | None = None) -> None:
        self.world = world
        self._renamed = {fold(old): new for old, new in (renamed or {}).items()}
        #: What has been left out, in words.
        self.gone: dict[str, None] = {}
        #: By character, where an edit of their start has put them; None for offstage.
        self.moved: dict[str, str | None] = {}
        self._known: dict[str, Collection[str]] = {
            "character": world.characters,
            "place": world.places,
            "thing": world.things,
            "secret": world.secrets,
            "action": world.actions,
            "event": world.events,
            "memory": world.memories,
            "matter": world.matters,
            "channel": world.channels,
            "word": dict.fromkeys(world.vocabulary.words.values()),
        }
        self.variables = {o: {v.name: v for v in found} for o, found in world.variables.items()}
        self._known |= {owner.value: found for owner, found in self.variables.items()}
        self._known["name"] = {*world.characters, *world.places, *world.things, *world.secrets}
        self._found: dict[tuple[str, str], str | None] = {}

    def renamed(self, name: str) -> str:
        return self._renamed.get(fold(name), name) if self._renamed else name

    def _mutual_matter(self, name: str) -> str:
        parts = re.fullmatch(r"([^.()]+)\.([^.()]+)\(([^.()]+)\)", name)
        relation = parts and self.variables[Owner.RELATION].get(parts[2])
        return matter_name(relation, parts[1], parts[3]) if parts and relation else name

    def find(self, what: str, name: object) -> str | None:
        """As the world now declares it, in whatever case."""
        if (key := (what, exactly(str, name))) not in self._found:
            known, new = self._known[what], self.renamed(key[1])
            if what == "matter" and new not in known:  # `Ann.trust(Ben)` has three names in it
                new = re.sub(r"[^.()]+", lambda part: self.renamed(part[0]), new)
                if new not in known:  # a mutual relation's two may now come in the other order
                    new = self._mutual_matter(new)
            is_trait = what == "stat" and key[1].startswith(TRAIT_PREFIX)
            if is_trait:
                new = TRAIT_PREFIX + self.renamed(key[1].removeprefix(TRAIT_PREFIX))
            alike = (
                each for wanted in (new, key[1]) for each in known if fold(each) == fold(wanted)
            )
            self._found[key] = new if new in known else next(alike, None)
            if self._found[key] is None and is_trait:
                self.drop(f"the trait `{key[1].removeprefix(TRAIT_PREFIX)}`")
            elif self._found[key] is None and what != "name" and name:
                self.drop(f"the {what} `{name}`")
        return self._found[key]

    def need(self, what: str, name: object) -> str:
        if (found := self.find(what, name)) is None:
            raise Gone
        return found

    def maybe(self, what: str, name: object) -> str | None:
        return None if name is None else self.need(what, name)

    def drop(self, what: str) -> None:
        self.gone[what] = None

    def each(self, what: str, data: object) -> Iterator[tuple[str, Any]]:
        """The entries of a mapping whose keys are still there."""
        for name, value in exactly(dict, data).items():
            if (found := self.find(what, name)) is not None:
                yield found, value

    def all(self, what: str, data: object) -> list[str]:
        found = (self.find(what, name) for name in exactly(list, data))
        return [name for name in found if name is not None]

    def fill(self, values: list[Value], owner: Owner, data: object) -> None:
        for name, saved in self.each(owner.value, data):
            variable = self.variables[owner][name]
            values[variable.slot] = self.value(variable, saved, values[variable.slot])

    def value(self, variable: Variable, saved: Any, start: Value) -> Value:
        """``start`` if the variable can no longer hold what was saved."""
        kind = variable.type.kind
        if kind is Kind.NUMBER:
            if type(saved) in (int, float):
                return variable.clamp(number(saved))
        elif kind is Kind.YES_NO:
            if type(saved) is bool:
                return saved
        elif kind in (Kind.TIME, Kind.WEEKDAY):
            if type(saved) is int and 0 <= saved <= (DAY if kind is Kind.TIME else 6):
                return saved
        elif saved is None or (kind is Kind.TEXT and type(saved) is str):
            if saved is not None or kind not in (Kind.WORD, Kind.TEXT):
                return saved
        elif type(saved) is str:
            found = self.find(kind.value.split()[-1], saved)
            if found is not None and found in (variable.type.words or [found]):
                return found
        self.drop(f"the value {saved!r:.40} of `{variable.name}`")
        return start

    def option_name(self, data: Any) -> OptionName:
        """Raises Gone, also if the action's roles are no longer of those kinds."""
        action = self.world.actions[self.need("action", data[0])]
        return action.name, self._fillers(action.roles, data[1])

    def event_name(self, data: Any) -> EventName:
        """As `option_name`."""
        event = self.world.events[self.need("event", data[0])]
        try:
            return event.name, self._fillers(event.roles, data[1])
        except Gone:
            self.drop(f"a `{event.name}` with other roles")
            raise

    def _fillers(self, roles: tuple[Role, ...], data: Any) -> tuple[str, ...]:
        if len(exactly(list, data)) != len(roles):
            raise Gone
        kinds = (role.collection.member.kind.value.split()[-1] for role in roles)
        return tuple(map(self._filler, kinds, data))

    def _filler(self, what: str, name: str) -> str:
        if what == "matter":
            return self.need(what, name)
        if (found := self.need("name", name)) not in self._known[what]:
            raise Gone
        return found

    def option(self, data: Any) -> Option:
        """Raises Gone."""
        action, fillers = self.option_name(data["action"])
        who, here = self.need("character", data["who"]), self.maybe("place", data["place"])
        objective = data["for"] and self.option(data["for"])
        triplet, journey = self.world.actions[action], whole(data["journey"], -1)
        if who in self.moved:  # they go on only with what needs neither a place nor company
            here = self.moved[who]
            if here is None or triplet.goal.at or (triplet.roles and not triplet.is_objective):
                raise Gone
        option = Option(who, triplet, fillers, here, journey, objective)
        if not self.moved.keys().isdisjoint(option.guests):
            raise Gone
        had = (
            self.all("character", data["guests"]),
            self.find("channel", data["channel"]),
            data["aim"],
        )
        if had != (option.guests, triplet.channel, triplet.is_objective):
            raise Gone
        return option


def write_option(option: Option) -> dict[str, Any]:
    return {
        "who": option.who,
        "action": write_option_name(option.name),
        "place": option.here,
        "journey": option.journey,
        "for": option.objective and write_option(option.objective),
        "guests": option.guests,
        "channel": option.triplet.channel,
        "aim": option.triplet.is_objective,
    }


def write_option_name(name: OptionName) -> list[Any]:
    return [name[0], list(name[1])]


def write_values(world: World, owner: Owner, values: list[Value]) -> dict[str, Value]:
    return {variable.name: values[variable.slot] for variable in world.variables[owner]}
