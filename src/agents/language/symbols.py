"""What names mean: types, variables, and the vocabulary of a world."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sized
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from agents.clock import WEEKDAYS, Calendar, show_time
from agents.dates import Date
from agents.diagnostics import Phrase, Position, Source, Span, WorldError, mistake
from agents.language.bearers import Bearers
from agents.language.names import NameIndex, fold

#: A float, a bool, seconds since midnight, a weekday's number, a declared name, or None.
#: Which of these is settled by the type check, so the code that runs need not ask.
Value = Any


class Kind(Enum):
    """Each value is how a message names the kind."""

    NUMBER = "a number"
    YES_NO = "yes or no"
    TIME = "a time of day"
    WEEKDAY = "a weekday"
    DATE = "a date"
    WORD = "a word"
    TEXT = "text"
    PLACE = "a place"
    PERSON = "a character"
    THING = "a thing"
    SECRET = "a secret"
    ACTION = "an action"
    MATTER = "a matter"

    @property
    def noun(self) -> str:
        return self.value.removeprefix("a ").removeprefix("an ")


@dataclass(frozen=True)
class Type:
    kind: Kind
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"one of {', '.join(self.words)}" if self.words else self.kind.value

    def export(self, value: Value) -> Value:
        """A value as JSON and the Python API give it."""
        if self.kind is Kind.TIME:
            return show_time(value)
        if self.kind is Kind.WEEKDAY:
            return WEEKDAYS[value]
        if self.kind is Kind.DATE:
            return value.iso if isinstance(value, Date) else str(value)
        return None if value == "" and self.kind is Kind.PLACE else value

    def show(self, value: Value) -> str:
        """A value as a writer would type it."""
        if self.kind is Kind.NUMBER:
            return show_number(value)
        if self.kind is Kind.YES_NO:
            return "yes" if value else "no"
        if self.kind is Kind.DATE:
            return str(value)
        if value is None:
            return EMPTY_WORDS.get(self.kind, "nothing")
        return "here" if value == "" and self.kind is Kind.PLACE else str(self.export(value))


NUMBER = Type(Kind.NUMBER)
YES_NO = Type(Kind.YES_NO)
TIME = Type(Kind.TIME)
WEEKDAY = Type(Kind.WEEKDAY)
DATE = Type(Kind.DATE)
TEXT = Type(Kind.TEXT)
PLACE = Type(Kind.PLACE)
PERSON = Type(Kind.PERSON)
THING = Type(Kind.THING)
SECRET = Type(Kind.SECRET)
ACTION = Type(Kind.ACTION)
MATTER = Type(Kind.MATTER)
EMPTY_WORDS = {Kind.PLACE: "nowhere", Kind.PERSON: "nobody", Kind.THING: "nothing"}


def show_number(number: float, digits: int = 3) -> str:
    if math.isinf(number):
        return "endless" if number > 0 else "-endless"
    text = f"{number:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


class Owner(Enum):
    """Whose a variable is. Each value is how a message names such a variable."""

    WORLD = "fact"
    STAT = "stat"
    MOTIVE = "motive"
    RELATION = "relation"
    PLACE = "fact of a place"
    THING = "fact of a thing"
    SECRET = "fact of a secret"


OWNER_OF_FACTS = {Kind.PLACE: Owner.PLACE, Kind.THING: Owner.THING, Kind.SECRET: Owner.SECRET}


@dataclass(frozen=True, eq=False)
class Variable:
    """A fact, stat, motive or relation. ``slot`` is its index among those of its owner."""

    name: str
    owner: Owner
    slot: int
    type: Type
    start: Value
    position: Position = field(repr=False)
    low: float = -math.inf
    high: float = math.inf
    #: The characters who have this motive; None for all. For the rest it stays 0.
    who: frozenset[str] | None = None
    #: The trait that it stands for. It is then a stat that no writer has declared, or can name.
    trait: str | None = None
    #: Those whose `feelings` add to it.
    memories: tuple[str, ...] = ()
    #: Of a relation: what it is toward, and whether it is the same both ways.
    toward: Kind = Kind.PERSON
    is_mutual: bool = False

    def pair(self, whose: Value, toward: Value) -> tuple[Value, Value]:
        """The one order in which a mutual relation's two are named, in a cell or a matter."""
        return (toward, whose) if self.is_mutual and toward < whose else (whose, toward)

    def applies_to(self, name: str, vocabulary: Vocabulary) -> bool:
        return self.who is None or name in vocabulary.bearers(self.who, Kind.PERSON)

    def clamp(self, number: float) -> float:
        return self.low if number < self.low else self.high if number > self.high else number


#: How the name of a trait's stat begins.
TRAIT_PREFIX = "is "


@dataclass(frozen=True, eq=False)
class Trait:
    name: str
    variable: Variable
    opposites: list[Trait] = field(default_factory=list, repr=False)


@dataclass(frozen=True, eq=False)
class MemoryName:
    """What an effect or a question needs to know of a memory."""

    name: str
    feelings: tuple[Variable, ...]
    #: What its `other` may be, and whether nothing more can be added to that.
    about: list[Type]
    is_settled: bool


@dataclass(frozen=True, eq=False)
class EventSignature:
    """What an effect or a question needs to know of an event."""

    name: str
    roles: dict[str, Type]
    is_locked: bool
    is_occasion: bool


class Collection(Enum):
    PEOPLE = "people"
    PEOPLE_HERE = "people here"
    PLACES = "places"
    THINGS = "things"
    THINGS_HERE = "things here"
    SECRETS = "secrets"
    NEWS = "news"
    #: `people` and those offstage, any of whom may be thought to be about. Writers cannot type it.
    CAST = "people anywhere"
    #: Those, and the actor too. Nor can they type this.
    EVERYONE = "people anywhere, and me"

    @property
    def member(self) -> Type:
        types = {"people": PERSON, "places": PLACE, "things": THING, "secrets": SECRET}
        return types.get(self.value.split()[0], MATTER)

    @property
    def is_local(self) -> bool:
        return self.value.endswith(" here")

    @property
    def everywhere(self) -> Collection:
        return Collection(self.value.removesuffix(" here"))


#: Those that a writer can name.
COLLECTIONS = tuple(each.value for each in Collection if "anywhere" not in each.value)
#: They can name these too, which `groups` makes of the others.
NARROWED = ("witnesses", "people offstage")

#: What an entry of `beliefs` is about: a variable, a thing by name, or `Collection.PEOPLE`.
TopicKey = Variable | str | Collection


def subject_kind(key: TopicKey) -> Kind | None:
    """Whom or what its matters are of; None for a fact of the world."""
    if not isinstance(key, Variable):
        return Kind.THING if isinstance(key, str) else Kind.PERSON
    kinds = {owner: kind for kind, owner in OWNER_OF_FACTS.items()}
    return None if key.owner is Owner.WORLD else kinds.get(key.owner, Kind.PERSON)


GRAMMAR_WORDS = frozenset({"if", "then", "else", "or", "and", "not", "is", "in", "where"})
CLOCK_WORDS = {"time": TIME, "hour": NUMBER, "day": NUMBER, "weekday": WEEKDAY}
#: Only a world with a dated `start` has these.
DATE_WORDS = ("date", "month", "year", "age")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
#: No value or entity can have one of these names. The list is closed: every other built-in word
#: gives way to a world's own, by `Scope.own_name_wins`.
KEYWORDS = GRAMMAR_WORDS | {
    *("time", "hour", "day", "weekday", "until", "nobody", "nowhere", "nothing"),
    *("me", "place", "doing", "here", "travel"),
    *("people", "people here", "places", "things", "things here", "secrets"),
}
#: A character may be called No, or Friday: what is expected there tells them apart.
_LITERAL_WORDS = frozenset({*TRUTHS, *map(str.lower, WEEKDAYS)})
MAX_NAME_LENGTH = 200
#: How many members groups and `for each`, one inside another, may go through.
MAX_VISITS = 1_000_000


class KitSource(Source):
    """The file of a shipped kit."""


def in_kit(position: Position) -> bool:
    return isinstance(position.source, KitSource)


def line_of(position: Position, seen_from: Source) -> str:
    """`line 3`, or `line 3 of cast.yaml`."""
    if position.source is seen_from:
        return f"line {position.line}"
    return f"line {position.line} of {position.file}"


@dataclass(eq=False)
class Definition:
    """An entry of `definitions`. The loader fills in the fields with defaults as it checks it."""

    name: str
    position: Position
    parameters: tuple[str, ...]
    body: Span
    syntax: Any = None  # the parser's
    names_used: frozenset[str] = frozenset()  # of its parameters
    is_collection: bool = False
    is_checked: bool = False
    #: A kit's, whose name the world has for something else. Then only kits can use it.
    is_hidden: bool = False

    @property
    def heading(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})" if self.parameters else self.name

    def answers(self, values: Sized) -> bool:
        """One with no parameters is no function, so it hides none that is given values."""
        return bool(self.parameters) or not values


@dataclass
class Expansion:
    """How many characters one use of a definition has come to so far."""

    size: int = 0


class Vocabulary:
    """Every name a world declares. All keys are folded."""

    def __init__(self, broken: set[str] | None = None) -> None:
        self.entities: dict[str, tuple[str, Type]] = {}
        self.variables: dict[str, dict[Owner, Variable]] = {}
        self.actions: dict[str, str] = {}
        #: By an action's declared name: the name and type of each of its roles.
        self.roles: dict[str, dict[str, Type]] = {}
        self.words: dict[str, str] = {}
        self.tags: dict[str, dict[Kind, set[str]]] = {}
        self.traits: dict[str, Trait] = {}
        self.memories: dict[str, MemoryName] = {}
        self.events: dict[str, EventSignature] = {}
        #: Apart from the rest, so that an event called `Ann leaves` does not hide that effect.
        self.event_index = NameIndex()
        self.functions: dict[str, Callable[..., object]] = {}
        #: Those that have a `$`, by declared name. Each is read anew wherever it is quoted.
        self.secret_texts: dict[str, Span] = {}
        #: What is under `beliefs`, each with whether it is ever forgotten; and the texts of those.
        self.believed: dict[TopicKey, bool] = {}
        self.matter_texts: dict[TopicKey, Span] = {}
        #: The actions that `saw` asks about. Once the world is read, it is closed to more.
        self.witnessed: set[str] = set()
        self.is_closed = False
        self.private: frozenset[str] = frozenset()  # places
        self.definitions: dict[str, Definition] = {}
        #: Those that the world uses, and how many characters they come to, written out.
        self.mentioned: set[Definition] = set()
        self.expanded = 0
        #: Their numerals that have gone into some fixed value; and what now stands for others.
        self.folded: set[Span] = set()
        self.numerals: dict[Span, Any] = {}
        #: Names whose declarations had errors. Using one is not reported again.
        self.broken = set() if broken is None else broken
        self.index = NameIndex(KEYWORDS - GRAMMAR_WORDS)
        self.calendar = Calendar()
        self._claimed: dict[str, tuple[str, Position]] = {}
        self._named: dict[Kind, list[str]] = {}
        self._matches: dict[tuple[str, Kind], Bearers] = {}
        self._bearers: dict[object, frozenset[str]] = {}
        #: The characters and things that a host has added, by folded name.
        self.newcomers: set[str] = set()

    def for_newcomers(self) -> Vocabulary:
        """A copy to which characters and things can be added."""
        twin = copy(self)
        twin.index, twin.broken, twin._matches, twin._bearers = self.index.copy(), set(), {}, {}
        for flat in "entities", "_claimed", "newcomers", "believed", "matter_texts":
            setattr(twin, flat, getattr(self, flat).copy())
        twin._named = {kind: names.copy() for kind, names in self._named.items()}
        twin.tags = {
            tag: {kind: names.copy() for kind, names in by_kind.items()}
            for tag, by_kind in self.tags.items()
        }
        return twin

    def set_calendar(self, calendar: Calendar) -> None:
        self.calendar = calendar
        for word in (*DATE_WORDS, *calendar.months.names) if calendar.months else ():
            self.index.add(word)

    def claim(self, name: Phrase, what: str, *, literal_ok: bool = False) -> None:
        """Take a name from the one set that variables, places, characters and things share."""
        check_name(name, what, KEYWORDS if literal_ok else KEYWORDS | _LITERAL_WORDS)
        self._check_unclaimed(name, what)
        self._claimed[fold(name.text)] = what, name.position
        self.index.add(name.text)

    def check_free(self, name: Phrase, what: str) -> None:
        """For a role or a member. A kit cannot know a world's names, so its own hide them."""
        check_name(name, what, KEYWORDS | _LITERAL_WORDS)
        key = fold(name.text)
        if not (in_kit(name.position) or (key in self.definitions and self.is_from_kit(key))):
            self._check_unclaimed(name, what)

    def _check_unclaimed(self, name: Phrase, what: str) -> None:
        if earlier := self._claimed.get(fold(name.text)):
            message = f"`{name.text}` is already the name of a {earlier[0]}"
            line = line_of(earlier[1], name.position.source)
            hint = f"That is on {line}. Give this {what} another name."
            raise mistake(message, name.position, hint)

    def is_claimed(self, key: str) -> bool:
        return key in self._claimed

    def is_from_kit(self, key: str) -> bool:
        return key in self._claimed and in_kit(self._claimed[key][1])

    def add_entity(self, name: Phrase, type: Type) -> None:
        self.claim(name, type.kind.noun, literal_ok=True)
        self.entities[fold(name.text)] = name.text, type
        self._named.setdefault(type.kind, []).append(name.text)

    def add_variable(self, variable: Variable) -> None:
        self.variables.setdefault(fold(variable.name), {})[variable.owner] = variable

    def add_action(self, name: Phrase) -> None:
        check_name(name, "action", GRAMMAR_WORDS | {"nothing"})
        self.actions[fold(name.text)] = name.text
        self.index.add(name.text)

    def add_word(self, word: Phrase) -> str:
        """Returns the word as it was first spelt."""
        check_name(word, "word", GRAMMAR_WORDS)
        self.index.add(word.text)
        return self.words.setdefault(fold(word.text), word.text)

    def add_tag(self, tag: Phrase, kind: Kind, *bearers: str) -> None:
        check_name(tag, "tag", GRAMMAR_WORDS)
        if fold(tag.text) not in self.tags:
            self.index.add(tag.text)
        self.tags.setdefault(fold(tag.text), {}).setdefault(kind, set()).update(bearers)

    def add_memory(self, memory: MemoryName) -> None:
        self.memories[fold(memory.name)] = memory
        self.index.add(memory.name)

    def add_event(self, event: EventSignature) -> None:
        self.events[fold(event.name)] = event
        self.event_index.add(event.name)
        if event.is_occasion:
            for word in "during", "at":
                self.index.add(f"{word} {event.name}")

    def add_function(self, name: str, function: Callable[..., object]) -> None:
        self.index.add(name)
        self.functions[fold(name)] = function

    def add_matters(self, names: list[str]) -> None:
        self._named[Kind.MATTER] = names

    def relation(self, key: str) -> Variable | None:
        return self.variables.get(key, {}).get(Owner.RELATION)

    def named(self, kind: Kind) -> list[str]:
        if kind is Kind.ACTION:
            return list(self.actions.values())
        return self._named.get(kind, [])

    def size(self, collection: Collection) -> int:
        """The most members that it can have."""
        return len(self.named(collection.member.kind))

    def matching(self, name: str, kind: Kind) -> Bearers:
        """Those that have this name or this tag. Ask only once all are declared."""
        key = fold(name)
        if (key, kind) not in self._matches:
            tags = [key] if kind in self.tags.get(key, ()) else []
            self._matches[key, kind] = Bearers(self._find(key, kind), tags)
        return self._matches[key, kind]

    def _find(self, key: str, kind: Kind) -> set[str]:
        found = set(self.tags.get(key, {}).get(kind, ()))
        if key in self.newcomers and kind in self.tags.get(key, ()):
            return found  # a child named Farmer is no farmer
        if kind is Kind.ACTION and key in self.actions:
            found.add(self.actions[key])
        elif key in self.entities and self.entities[key][1].kind is kind:
            found.add(self.entities[key][0])
        return found

    def bearers(self, names: frozenset[str], kind: Kind) -> frozenset[str]:
        """With any newcomers who have one of the tags that ``names`` were found by."""
        if not (self.newcomers and isinstance(names, Bearers)):
            return names
        key = names, names.tags, kind
        if key not in self._bearers:
            self._bearers[key] = names.union(*(self.matching(tag, kind) for tag in names.tags))
        return self._bearers[key]

    def tags_of(self, kind: Kind) -> list[str]:
        return [tag for tag, bearers in self.tags.items() if kind in bearers]

    def all_variables(self) -> Iterator[Variable]:
        for by_owner in self.variables.values():
            yield from by_owner.values()


def check_name(name: Phrase, what: str, reserved: frozenset[str]) -> None:
    if len(name.text) > MAX_NAME_LENGTH:
        raise mistake(f"a name may have at most {MAX_NAME_LENGTH} characters", name.position)
    if not (key := fold(name.text)):
        raise mistake(f"this {what} has no name", name.position)
    if key in reserved:
        message = f"`{name.text}` is a keyword, so no {what} can be called that"
        raise mistake(message, name.position, "A longer name that contains it will do.")


def already_reported() -> WorldError:
    """Gives up on something whose cause has its own error, so that one slip gives one message."""
    return WorldError()


@dataclass(frozen=True)
class Scope:
    """What an expression may speak of, where it stands."""

    vocabulary: Vocabulary
    #: Roles, then the members of enclosing groups. A local's slot is its index here.
    locals: tuple[tuple[str, Type], ...] = ()
    actor: bool = True
    here: bool = True
    chance: bool = False
    #: How many members a group may still go through, given those it stands inside.
    visits: int = MAX_VISITS
    #: Whether there is a `here` even with no actor, as in an event with `where`.
    placed: bool = False
    unseen: bool = False
    #: Inside the `text` of a belief, where `$matter` gives plain words.
    in_matter: bool = False
    #: The slots of the roles that are asked to join.
    guests: tuple[int, ...] = ()
    #: Inside a definition; and there, the expression for whoever is `me` in the actor's place.
    expansion: Expansion | None = None
    subject: Any = None
    #: The slots of the locals that may be nobody, nowhere or nothing.
    optional: frozenset[int] = frozenset()

    @property
    def has_here(self) -> bool:
        return self.here and (self.actor or self.placed)

    def binding(self, name: str, type: Type, *, may_be_none: bool = False) -> Scope:
        optional = self.optional | {len(self.locals)} if may_be_none else self.optional
        return replace(self, locals=(*self.locals, (name, type)), optional=optional)

    def without_names(self) -> Scope:
        """For what is written elsewhere. It cannot name them, but its groups need later slots."""
        return replace(self, locals=tuple(("", type) for _, type in self.locals))

    def with_chance(self, allowed: bool = True) -> Scope:
        return replace(self, chance=allowed)

    def slot_of(self, key: str) -> int | None:
        slots = [slot for slot, (name, _) in enumerate(self.locals) if key and fold(name) == key]
        return slots[-1] if slots else None

    def declares(self, key: str) -> bool:
        """Whether it names a value, an entity, a role or a member."""
        return self.vocabulary.is_claimed(key) or self.slot_of(key) is not None

    def calls_own(self, key: str, span: Span, values: Sized) -> bool:
        """Whether, before a bracket, a built-in word is a relation, a definition or a host's."""
        own = self.vocabulary
        is_defined = key in own.definitions and own.definitions[key].answers(values)
        is_callable = key in own.functions or is_defined or bool(own.relation(key))
        return is_callable and self.own_name_wins(key, span)

    def own_name_wins(self, key: str, span: Span) -> bool:
        """The one rule of scope, for a word that is built in and also declared or passed in.

        Among meanings of the kind expected, the world's or the host's wins. A kit cannot know
        their names, so there only a kit's own do.
        """
        if not in_kit(span.phrase.position):
            return True
        return self.slot_of(key) is not None or self.vocabulary.is_from_kit(key)


def topic_scope(scope: Scope, key: TopicKey) -> Scope:
    """With `matter`, and `subject` if there is one."""
    scope, kind = scope.binding("matter", MATTER), subject_kind(key)
    # With no subject its slot is still taken, so that those after it are the same for all topics.
    return scope.binding("subject", Type(kind)) if kind else scope.binding("", TEXT)
