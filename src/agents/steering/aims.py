"""The ways to bring a beat about, and what each of them waits on."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from agents.clock import DAY, MINUTE
from agents.engine.state import State
from agents.language import tree
from agents.language.access import CLOCK, Aspect, aspects, writes
from agents.language.effects import HostEffect
from agents.language.symbols import NUMBER, PERSON, Value, Variable
from agents.language.tree import Expr
from agents.model.action import Action, Join
from agents.model.event import WorldEvent
from agents.model.story import Story
from agents.model.world import World
from agents.state.option import Option
from agents.tools.misses.prerequisites import parts_of
from agents.tools.sift.matching import Cast

#: Less often than once in this long.
SELDOM = 5 * DAY
#: These change from one hour to the next.
_FLEETING = {Aspect.DOING, Aspect.PLACE, Aspect.OCCASION}

#: Who does it (None, for an event), its name, and its roles' fillers.
Casting = tuple[str | None, str, tuple[str, ...]]
#: Someone's stats that are drawn afresh, by slot.
Mood = dict[int, Value]


class Usual(NamedTuple):
    """What someone's choices score: the lower quartile, and the median."""

    low: float
    middling: float


class Will(NamedTuple):
    """A bound on a score: the actor's own, or with a ``join``, its guest's."""

    join: Join | None
    bound: float
    is_most: bool = False


@dataclass(eq=False)
class Clause:
    """One thing that must be so. With no ``expr`` or ``will``, it is to have the action at all."""

    expr: Expr | None
    #: Whose it is to hold, and with what in its slots. It may be a guest's.
    who: str | None
    fillers: tuple[str | None, ...]
    #: Each with how much it was seen to gain, in rehearsal; or 0 if that showed nothing.
    helpers: dict[Aim, float] = field(default_factory=dict)
    #: The others that may change it, and were not seen to do it harm.
    long_shots: tuple[Casting, ...] = ()
    #: Whether nothing at all could make it hold again.
    is_barren: bool = False
    #: Whether only waiting could, as for a cooldown.
    is_a_wait: bool = False
    #: Whether anyone may change it, even if it is too far back for its helpers to be listed.
    has_writers: bool = False
    will: Will | None = None
    #: Whether it takes several deeds, and so a long time and many hands.
    is_gradual: bool = False
    #: If so, the most of its shortfall that one deed makes up. 0 for a will.
    step: float = 0
    #: Whether, once it holds, the deed will be done as often as its cooldown allows.
    starts_a_habit: bool = False
    #: How long ahead a helper must be done, if at first it bars the way, as a fresh wound does.
    leads: dict[Aim, int] = field(default_factory=dict)
    #: The helpers that undo another of the deed's clauses.
    two_edged: set[Aim] = field(default_factory=set)
    #: For each helper that is only a new day's mood, the mood that does most for it.
    best_moods: dict[Aim, Mood] = field(default_factory=dict)

    @cached_property
    def aspects(self) -> frozenset[Variable | Aspect]:
        return aspects(self.expr) if self.expr else frozenset()

    @cached_property
    def might_help(self) -> set[Casting]:
        return {*self.long_shots, *(each.casting for each in self.helpers)}

    @cached_property
    def is_of_the_past(self) -> bool:
        """Whether it asks only what has been done or is remembered, and how lately."""
        past = {Aspect.HISTORY, Aspect.MEMORY}
        return not past.isdisjoint(self.aspects) and self.aspects <= {*past, *CLOCK}

    @cached_property
    def can_wear_away(self) -> bool:
        """Whether it sets a bound on a number that people's deeds move."""
        numbers = (e for e in self.aspects if isinstance(e, Variable) and e.type == NUMBER)
        return self.has_writers and any(numbers)

    @property
    def shows_in_rehearsal(self) -> bool:
        """Whether a rehearsal shows all help for it: a refusal with no effects is not tried."""
        return bool(self.expr or self.will) and Aspect.HISTORY not in self.aspects


@dataclass(eq=False)
class Aim:
    """An action or an event with its people; or with neither, a condition."""

    who: str | None = None
    action: Action | None = None
    fillers: tuple[str, ...] = ()
    #: Its own, and its guests'.
    clauses: list[Clause] = field(default_factory=list)
    is_refused: bool = False
    #: How many steps back its helpers are followed.
    depth: int = 0
    #: Whether it lacks something at the outset, and so presumably will each time that it is done.
    is_laborious: bool = False
    #: If two must happen to be in one place for it: for each, what would take them from home.
    outings: dict[str, list[Aim]] = field(default_factory=dict)
    #: The other of those two, if it must find them in the middle of an outing.
    occupied: str | None = None
    event: WorldEvent | None = None
    #: For when its people are far apart: the dated events that might bring them together; or if
    #: they begin together, the conditions that would keep such an event from parting them.
    awaits: list[Aim] = field(default_factory=list)
    #: If it has a cooldown, how long that is; and the same with other people, which would spend it.
    cooldown: float = 0
    alternatives: list[Aim] = field(default_factory=list)
    #: If the same two must wait longer than that, how long.
    pair_cooldown: float = 0
    #: Whether its people begin far apart, and no dated event might bring them together.
    is_stranded: bool = False

    @cached_property
    def casting(self) -> Casting:
        owner = self.action or self.event
        return self.who, owner.name if owner else "", self.fillers

    @cached_property
    def spends(self) -> object:
        """Its longest cooldown, which is the same for all aims that share it."""
        if not self.pair_cooldown:
            return self.casting[:2]
        assert self.action
        pair = self.who, *self.fillers
        return self.action.name, frozenset(pair) if self.action.goal.joins else pair

    @cached_property
    def calls_host(self) -> bool:
        if self.event:
            return any(isinstance(node, HostEffect) for node in self.event.effects.walk())
        return bool(self.action and self.action.calls_host)

    @property
    def own_clauses(self) -> list[Clause]:
        """Without its guests'."""
        return [each for each in self.clauses if each.who == self.who]

    @cached_property
    def without_wills(self) -> Aim:
        return replace(self, clauses=[each for each in self.clauses if not each.will])

    @cached_property
    def party(self) -> set[str | None]:
        """Those in it, and in whatever would help it directly."""
        helpers = (each for clause in self.clauses for each in clause.helpers)
        return {name for aim in (self, *helpers) for name in (aim.who, *aim.fillers)}


#: For each beat, the ways to bring it about, each with the parts that it casts.
Aims = list[list[tuple[Cast, Aim]]]


def casting_of(option: Option) -> Casting:
    return option.who, *option.name


def fitting(aims: list[tuple[Cast, Aim]], cast: Cast) -> Iterator[Aim]:
    """The ways to a beat that keep to those who have played the parts so far."""
    for own, aim in aims:
        if len({*(own | cast).values()}) == len(own | cast) and own.items() <= (own | cast).items():
            yield aim


def lasting_parts(conditions: Iterable[Expr]) -> Iterator[Expr]:
    """Those that say something of the days to come."""
    for part in (part for condition in conditions for part in parts_of(condition)):
        read = aspects(part)
        is_by_the_day = read == {Aspect.DATE} and _compares_numbers(part)  # unlike a weekday
        comes_round = bool(read) and read <= CLOCK and not is_by_the_day
        if read.isdisjoint(_FLEETING) and not comes_round:
            yield part


def is_once(action: Action) -> bool:
    """Whether each can do it only once."""
    for part in lasting_parts(action.means):
        match part:
            case tree.Compare(
                operator="==",
                left=tree.History(measure="times", action=action.name, refused=False),
                right=tree.Constant(value=0.0),
            ):
                return True
    return False


def cooldown_of(action: Action) -> float:
    """In seconds, whoever it is with."""
    return max((wait for others, wait in _waits(action) if not others), default=0.0)


def pair_cooldown_of(action: Action) -> float:
    """In seconds, for an action with one role: how long before it can have the same filler."""
    waits = _waits(action) if len(action.roles) == 1 else ()
    return max((wait for others, wait in waits if [*map(type, others)] == [tree.Local]), default=0)


def _waits(action: Action) -> Iterator[tuple[tuple[Expr, ...], float]]:
    """For each of its means that wants time since it was done: with whom, and how long."""
    for part in lasting_parts(action.means):
        match part:
            case tree.Compare(
                operator=">" | ">=",
                left=tree.History(measure="since", action=action.name) as since,
                right=tree.Constant(value=float(minutes)),
            ) if not (since.refused and since.others):
                yield since.others, minutes * MINUTE


def _compares_numbers(expr: Expr) -> bool:
    return isinstance(expr, tree.Compare) and expr.left.type == NUMBER


def bare(world: World, casting: Casting) -> Aim:
    """A deed with its own means, and no thought of what would help them."""
    who, name, fillers = casting
    means = world.derived(_lasting_means)[name]
    return Aim(who, world.actions[name], fillers, [Clause(each, who, fillers) for each in means])


def _lasting_means(world: World) -> dict[str, list[Expr]]:
    return {name: [*lasting_parts(written_means(each))] for name, each in world.actions.items()}


def written_means(action: Action) -> list[Expr]:
    return [each for each in action.means if each not in action.implied]


def is_seldom(state: State, who: str, action: str) -> bool:
    """What someone does often is of no account, since the next time will undo it."""
    return state.people[who].times(action) <= 1 + state.now / SELDOM


def named_in(story: Story, world: World) -> set[str]:
    """The characters whom it names."""
    beats = (*story.beats, *story.unless)
    parts = (part for beat in beats for part in (beat.who, *beat.roles.values()))
    names = {part.name for part in parts if part and part.declared}
    nodes = (node for condition in story.conditions for node in condition.walk())
    names |= {
        node.value for node in nodes if isinstance(node, tree.Constant) and node.type == PERSON
    }
    return names & world.characters.keys()


def timed_events(world: World, aims: Iterable[Aim]) -> set[WorldEvent]:
    """Those with an `at` that would help these aims, or that change their people by name."""
    aims = [*aims]
    helpers = (each for a in aims for clause in a.clauses for each in clause.helpers)
    found = {aim.event for aim in (*aims, *helpers) if aim.event}
    found.update(events_naming(world, {name for a in aims for name in (a.who, *a.fillers)}))
    return {event for event in found if event.at and not event.locked}


def events_naming(world: World, people: Container[str | None]) -> Iterator[WorldEvent]:
    for event in world.events.values():
        subjects = (write.subject for write in writes(event.effects))
        if any(isinstance(each, tree.Constant) and each.value in people for each in subjects):
            yield event
