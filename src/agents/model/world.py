"""A whole world."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

from agents.clock import Calendar
from agents.diagnostics import Position, Problem, Source, UsageError, did_you_mean, listed, misuse
from agents.language.effects import Block, Direct, HostEffect
from agents.language.names import fold
from agents.language.narrator import Narrator
from agents.language.symbols import Kind, Owner, Scope, TopicKey, Variable, Vocabulary
from agents.language.tree import Constant, Draw, Expr, Node, Recall
from agents.language.verbs import in_tense
from agents.model.action import BODY, Action
from agents.model.additions import Addition
from agents.model.belief import Matter, Topic, matters_of
from agents.model.character import Character, Factor, Written
from agents.model.event import WorldEvent
from agents.model.memory import Memory
from agents.model.place import Grid, Place, Routes
from agents.model.props import Secret, Thing
from agents.model.story import Story

#: How many options one decision may weigh.
MAX_OPTIONS = 1_000_000

T = TypeVar("T")


class Derive(Protocol):
    def __call__(self, make: Callable[[World], T], /) -> T: ...


class _Derivations(dict[Any, Any]):
    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, make: Callable[[World], object]) -> object:
        return self.setdefault(make, make(self._world))


@dataclass(frozen=True, eq=False, repr=False)
class World:
    """What `load` returns. Every mapping is by declared name, in the order of the file."""

    title: str
    source: Source
    warnings: tuple[Problem, ...]
    vocabulary: Vocabulary
    calendar: Calendar
    idle: int  # seconds
    variables: dict[Owner, tuple[Variable, ...]]
    places: dict[str, Place]
    routes: Routes
    characters: dict[str, Character]
    actions: dict[str, Action]

    channels: tuple[str, ...]
    best_first: bool
    things: dict[str, Thing]
    secrets: dict[str, Secret]
    events: dict[str, WorldEvent]
    stories: dict[str, Story]
    language: str | None
    phrases: dict[str, str]  # those of storyday's own that it replaces
    is_past: bool  # the tense that it is told in

    #: The names to show, for those characters, places and things that have a `called`.
    called: dict[str, str] = field(default_factory=dict)
    #: The descriptions of those that have an `about`.
    about: dict[str, str] = field(default_factory=dict)
    grid: Grid | None = None
    beliefs: dict[TopicKey, Topic] = field(default_factory=dict)
    memories: dict[str, Memory] = field(default_factory=dict)
    #: The files and kits that ``source`` includes, directly or not.
    included: tuple[Source, ...] = ()
    #: Every start and drift in its declarations. Characters have their own.
    written: tuple[Written, ...] = ()

    #: What a host has added; and all that was read, in the loader's own form, for adding more.
    additions: tuple[Addition, ...] = ()
    document: Any = None

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """What later layers have worked out from the world, such as its compiled code."""
        return _Derivations(self)

    @cached_property
    def derived(self) -> Derive:
        """``derived(make)`` is ``make(self)``, worked out once and shared by all runs."""
        return self.cache.__getitem__  # a bound built-in, since every turn calls it several times

    @property
    def rules(self) -> World:
        """The first world to have the same actions, events and rates, whatever its cast and things.

        What is derived from those alone is derived from this one, and so is not made again when
        a host adds someone.
        """
        first: World = self.cache.get("rules", self)
        return first

    def share_rules(self, other: World) -> None:
        """With the world that it was made from by additions, unless they bring new rules."""
        if self.actions is other.actions and self._varying_rules == other._varying_rules:
            self.cache["rules"] = other.rules

    @cached_property
    def _varying_rules(self) -> tuple[object, ...]:
        """A type's drifts and personality are rules only once someone is like it."""
        too_many = [self.may_have_too_many(action) for action in self.actions.values()]
        return {*self._roots_of_the_cast()}, self.rates, {*self.beliefs}, too_many

    def may_have_too_many(self, action: Action) -> bool:
        """Ways to fill its roles."""
        most: int = len(self.vocabulary.entities) ** len(action.roles)
        return most > MAX_OPTIONS

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name not in ("cache", "derived")
        }

    def overriding(self, make: Callable[[World], T], value: T) -> World:
        """The same world, but with ``value`` for what `derived` would make."""
        twin = copy(self)
        twin.cache.update(self.cache | {make: value})
        return twin

    def __repr__(self) -> str:
        return f"World({self.title!r})"

    @property
    def sources(self) -> tuple[Source, ...]:
        """Every file that it was read from, its own first."""
        return (self.source, *self.included)

    def character(self, name: str) -> Character:
        """By a name as a user typed it. Raises UsageError."""
        if self.called and fold(name) not in self.vocabulary.entities:  # as a report shows it
            alike = [who for who in self.characters if fold(self.called.get(who, "")) == fold(name)]
            name = alike[0] if len(alike) == 1 and fold(name) else name
        return self.characters[self.named(name, Kind.PERSON)]

    def action(self, name: str) -> Action:
        """By a name as a user typed it. Raises UsageError."""
        return self.actions[self.named(name, Kind.ACTION)]

    @property
    def outlined_until(self) -> int:
        """As far as the dates of its stories go; 0 if they have none."""
        dated = (story.last_moment for story in self.stories.values() if story.latest_date)
        return max(dated, default=0)

    def story(self, name: str) -> Story:
        """By a name as a user typed it. Raises UsageError."""
        for story in self.stories.values():
            if fold(story.name) == fold(name):
                return story
        has = f"It has {listed(f'`{each}`' for each in self.stories)}."
        hint = f"{did_you_mean(name, self.stories) or ''} {has}".lstrip()
        hint = hint if self.stories else "It has no `stories`."
        message = f"there is no story called `{name}`"
        first = next(iter(self.stories.values()), None)
        raise UsageError(Problem(message, first.position if first else Position(self.source), hint))

    def channel(self, name: str) -> str:
        for channel in self.channels:
            if fold(channel) == fold(name):
                return channel
        raise misuse(f"there is no channel `{name}`", f"It has {', '.join(self.channels)}.")

    def named(self, name: str, kind: Kind) -> str:
        """The declared name for one as a user typed it. Raises UsageError."""
        vocabulary, key = self.vocabulary, fold(name)
        if kind is Kind.ACTION and key in vocabulary.actions:
            return vocabulary.actions[key]
        if key in vocabulary.entities and vocabulary.entities[key][1].kind is kind:
            return vocabulary.entities[key][0]
        known = vocabulary.named(kind)
        more = "…" if len(known) > 12 else ""
        hint = did_you_mean(name, known) or f"It has {', '.join(known[:12]) or 'none.'}{more}"
        raise misuse(f"`{name}` is not {kind.value} of this world", hint)

    def scope(self, *, actor: bool, will_count: bool = False) -> Scope:
        """For expressions that come from outside the file.

        With ``will_count``, `saw` may ask about any action, and the run must be of `counting`.
        """
        vocabulary = self.vocabulary
        if will_count:
            vocabulary = copy(vocabulary)
            vocabulary.witnessed, vocabulary.is_closed = set(), False
        return Scope(vocabulary, actor=actor)

    def counting(self, questions: Iterable[Expr]) -> World:
        """The same world and story, keeping count of all that these ask with `saw`."""
        asked: set[str] = set()
        for node in (node for question in questions for node in question.walk()):
            match node:
                case Recall(name="saw", arguments=(_, Constant(value=actions))):
                    asked |= actions
        if asked <= self.vocabulary.witnessed:
            return self
        vocabulary = copy(self.vocabulary)
        vocabulary.witnessed = vocabulary.witnessed | asked
        return replace(self, vocabulary=vocabulary)

    @cached_property
    def cast_order(self) -> Callable[[str], int]:
        """A sort key for characters' names."""
        return {name: character.index for name, character in self.characters.items()}.__getitem__

    @cached_property
    def narrator(self) -> Narrator:
        pronouns = {name: character.pronouns for name, character in self.characters.items()}
        secrets = {name: in_tense(each.text, self.is_past) for name, each in self.secrets.items()}
        return Narrator(
            self.language,
            self.phrases,
            pronouns,
            self.called,
            secrets,
            self.is_past,
            self.occasions,
        )

    @cached_property
    def matters(self) -> dict[str, Matter]:
        """All that can be believed or known, by name."""
        return matters_of(self.beliefs, self.vocabulary)

    @property
    def has_sight(self) -> bool:
        """Whether a run must follow who sees what."""
        return bool(self.beliefs or self.vocabulary.witnessed)

    def declared(self, *owners: Owner) -> list[Variable]:
        """Their variables, but for the stats that stand for traits."""
        return [v for owner in owners for v in self.variables[owner] if not v.trait]

    @cached_property
    def personal(self) -> tuple[Variable, ...]:
        """The motives and then the stats: the order of a character's rates."""
        return self.variables[Owner.MOTIVE] + self.variables[Owner.STAT]

    @cached_property
    def rates(self) -> dict[Variable, set[Expr]]:
        """For each variable that ever drifts, every rate that it may drift at."""
        found: dict[Variable, set[Expr]] = {}
        tables = [character.drifts for character in self.characters.values()]
        for table in tables + [action.goal.during for action in self.actions.values()]:
            for variable, rate in table.items():
                found.setdefault(variable, set()).add(rate)
        return found

    @cached_property
    def reactions(self) -> dict[Topic, Block]:
        """Each `on learning`."""
        return {topic: topic.on_learning for topic in self.beliefs.values() if topic.on_learning}

    def blocks(self) -> Iterator[Block]:
        """Every list of effects."""
        for action in self.actions.values():
            yield from action.blocks()
        for event in self.events.values():
            yield event.effects
        yield from self.reactions.values()

    def roots(self) -> Iterator[Node]:
        """Every expression, list of effects and text that a run works out."""
        for part in (*self.actions.values(), *self.events.values(), *self.beliefs.values()):
            yield from part.roots()
        for memory in self.memories.values():
            yield from memory.roots()
        yield from self._roots_of_the_cast()

    def _roots_of_the_cast(self) -> Iterator[Node]:
        # A crowd shares its personality and its reasons.
        yield from (each.factor for each in self._factors)
        reasons = (text for each in self.characters.values() for text in each.because.values())
        yield from dict.fromkeys(reasons)
        choices = (choice for each in self.characters.values() for choice in each.choices.values())
        yield from dict.fromkeys(c.rethink for c in choices if isinstance(c.rethink, Node))
        for rates in self.rates.values():
            yield from rates

    def factors_on(self, action: str) -> list[Expr]:
        """Those that someone's personality puts on it."""
        return [each.factor for each in self._factors if action in each.actions]

    @cached_property
    def _factors(self) -> tuple[Factor, ...]:
        factors = (factor for each in self.characters.values() for factor in each.personality)
        return tuple(dict.fromkeys(factors))

    @cached_property
    def has_chance(self) -> bool:
        """Whether the seed can change anything but the wording."""
        roots: list[Node] = [*self.blocks(), *(a.goal.takes for a in self.actions.values())]
        roots += [event.when for event in self.events.values() if event.when]
        roots += [root for memory in self.memories.values() for root in memory.roots()]
        choices = {c for character in self.characters.values() for c in character.choices.values()}
        return any(choice.uses_chance for choice in choices) or any(
            isinstance(node, Draw | HostEffect) for root in roots for node in root.walk()
        )

    @cached_property
    def objectives(self) -> tuple[Action, ...]:
        return tuple(action for action in self.actions.values() if action.is_objective)

    @cached_property
    def occasions(self) -> dict[str, WorldEvent]:
        return {name: event for name, event in self.events.items() if event.lasts}

    @cached_property
    def has_triggers(self) -> bool:
        """Whether anything happens at a time, or on a condition, without being chosen."""
        goals = (action.goal for action in self.actions.values())
        return bool(self.events) or any(goal.stop_when or goal.only_while for goal in goals)

    @cached_property
    def is_core(self) -> bool:
        """Whether every action runs its course, with nobody asked, forced or watching for a cue."""
        return not (
            self.channels != (BODY,)
            or self.best_first
            or self.has_triggers
            or any(a.goal.joins for a in self.actions.values())
            or any(c.offstage or c.choices[BODY].rethink for c in self.characters.values())
            or any(isinstance(n, Direct | HostEffect) for b in self.blocks() for n in b.walk())
        )
