"""Which way each value in a condition would have to move, to make the condition true."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agents.engine.abstract import NO, YES, Estimate
from agents.language import tree
from agents.language.access import Aspect, own_reads
from agents.language.functions import FUNCTIONS
from agents.language.intervals import EPSILON, Interval, arithmetic
from agents.language.symbols import NUMBER, THING, YES_NO, Collection, Variable
from agents.language.tree import Expr
from agents.model.action import Motives
from agents.model.belief import Matter, Topic
from agents.model.event import WorldEvent
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.estimate import Estimator
from agents.reasoning.matters import (
    REVISED,
    SEEN,
    SPOKEN,
    claimable,
    declared,
    is_own,
    matters_in,
    vantage_points,
    watching,
)


class PlaceOrHolder(NamedTuple):
    """One part of a belief in a thing's whereabouts, and what that may be."""

    name: str
    values: Estimate  # None if any

    def meets(self, other: PlaceOrHolder) -> bool:
        is_open = self.values is None or other.values is None
        return self.name == other.name and (is_open or bool(self.values & other.values))


class Need(NamedTuple):
    """A read, and the change to it that would help."""

    aspect: Variable | Aspect
    whose: Names | None = None  # None: anyone's
    way: int = 0  # for a number, or the knowing of a secret: up, down, or 0 for either
    values: Estimate = None  # those that would do, where that is plain
    key: str | None = None  # an action; or of a thing, `place` or `holder`; or a belief's `Route`
    about: Names | None = None  # of a belief, the matters; None: any
    part: PlaceOrHolder | None = None

    @property
    def is_vague(self) -> bool:
        """Whether nearly any action might meet it, just by taking someone somewhere."""
        is_anywhere = self.aspect is Aspect.BELIEF and self.key == SEEN and self.values is None
        return is_anywhere or self.aspect is Aspect.MEMBERS


def needs(expr: Expr, estimator: Estimator, way: int = 1) -> list[Need]:
    """What could make ``expr`` true or greater; with ``way`` -1, false or less."""
    return list(dict.fromkeys(_Seeker(estimator, {}).seek(expr, way)))


def score_needs(
    motives: Motives, factors: Iterable[Expr], estimator: Estimator, way: int = 1
) -> list[Need]:
    """What could raise a score; with ``way`` -1, lower it."""
    parts = [(part, 1) for part in (motives.base, *factors)]
    for term in motives.terms:
        for part, other in (term.value, term.weight), (term.weight, term.value):
            if (multiplier := estimator.number(other)) != (0, 0):
                parts.append((part, multiplier.sign))
    return [need for part, sign in parts for need in needs(part, estimator, way * sign)]


class _Seeker:
    def __init__(self, estimator: Estimator, bound: dict[int, tuple[_Seeker, Expr]]) -> None:
        self.estimator, self.bound = estimator, bound
        self.is_on_sight = False  # since an `on sight` may itself ask what someone thinks

    def seek(self, expr: Expr, way: int, values: Estimate = None) -> Iterator[Need]:
        value, seek = self.estimator.value, self.seek
        self.estimator.budget.spend()
        if expr.type == YES_NO and way:
            values = YES if way > 0 else NO
        match expr:
            case tree.Read():
                whose = value(expr.subject) if expr.subject else None
                yield Need(expr.variable, whose, way, values)
                yield from self._each(expr, 0)
            case tree.Property(name="open") | tree.Context(name="time" | "hour" | "weekday"):
                yield Need(Aspect.TIME)
            case tree.Context(name="month" | "date in its year"):
                yield Need(Aspect.TIME)
            case tree.Context(name="day" | "year" | "date as a number") | tree.Age() if way >= 0:
                yield Need(Aspect.TIME)
            case tree.Property() if expr.subject.type == THING:
                yield Need(Aspect.WHEREABOUTS, value(expr.subject), 0, values, expr.name)
            case tree.Property(name="offstage"):
                yield Need(Aspect.ONSTAGE, value(expr.subject), 0, {1: NO, -1: YES}.get(way))
            case tree.Property(name="aware"):
                yield Need(Aspect.DOING, value(expr.subject))
                yield Need(Aspect.ONSTAGE, value(expr.subject), 0, {1: YES, -1: NO}.get(way))
            case tree.Property():
                yield Need(Aspect(expr.name), value(expr.subject), 0, values)
            case tree.History():
                yield from self._history(expr, way, values)
            case tree.Knows():
                yield Need(
                    Aspect.BELIEF, value(expr.subject), way, None, REVISED, value(expr.secret)
                )
            case tree.Believed(holder=None):
                yield from seek(expr.fact, way, values)
            case tree.Believed(holder=holder) if holder:
                yield from self._belief(expr.fact, value(holder), way, values)
                yield from seek(holder, 0)
            case tree.Recall(holder=holder) if holder:
                yield from self._recall(expr, value(holder), way)
                yield from self._each(expr, 0)
            case tree.Local() if expr.slot in self.bound:
                seeker, meaning = self.bound[expr.slot]
                yield from seeker.seek(meaning, way, values)
            case tree.Let():
                inner = self.estimator.binding(expr.slot, value(expr.value))
                bound = self.bound | {expr.slot: (self, expr.value)}
                yield from _Seeker(inner, bound).seek(expr.body, way, values)
            case tree.Remembered():
                yield Need(Aspect.MEMORY, value(expr.subject), way, key=expr.memory)
                yield from self._each(expr, 0)
            case tree.Scheduled():
                yield Need(Aspect.SCHEDULED, way=way, key=expr.event)
            case tree.OfOccasion():
                yield Need(Aspect.TIME)
                if expr.occasion:
                    yield Need(Aspect.SCHEDULED, way=way, key=expr.occasion)
                if expr.name == "during" and expr.subject and way >= 0:  # by going to it
                    yield Need(Aspect.HISTORY, value(expr.subject), 1, key=expr.occasion)
            case tree.Tagged():
                bearers = expr.bearers_in(self.estimator.state.world.vocabulary)
                others = self.estimator.state.limits(expr.subject.type) - bearers
                yield from seek(expr.subject, 0, {1: bearers, -1: others}.get(way))
            case tree.Among():
                yield from self.company(expr.collection, way, value(expr.subject))
            case tree.Group():
                yield from self.company(expr.collection, -way if expr.quantifier == "all" else way)
                yield from self._each(expr, way)
            case tree.Compare():
                yield from self._compare(expr, way)
            case tree.Not():
                yield from seek(expr.operand, -way)
            case tree.If():
                gain = 0
                if expr.type == NUMBER:
                    gain = arithmetic("-", value(expr.then), value(expr.otherwise)).sign
                yield from seek(expr.condition, way * gain)
                yield from seek(expr.then, way, values)
                yield from seek(expr.otherwise, way, values)
            case tree.Arithmetic(operator="+") | tree.Logic():
                yield from self._each(expr, way)
            case tree.Arithmetic(operator="-" | "*" | "/"):
                left, right = value(expr.left).sign, value(expr.right).sign
                signs = {"-": (1, -1), "*": (right, left), "/": (right, -left)}[expr.operator]
                yield from seek(expr.left, way * signs[0])
                yield from seek(expr.right, way * signs[1])
            case tree.Call():
                slopes = FUNCTIONS[expr.name].slopes(*map(self.estimator.number, expr.arguments))
                for argument, slope in zip(expr.arguments, slopes, strict=True):
                    yield from seek(argument, way * slope)
            case (
                tree.Context() | tree.Age()
            ):  # no day comes again, and no change makes `me` another
                pass
            case _:  # of any other kind, a change either way to whatever it reads may help
                yield from (Need(read.aspect) for read in own_reads(expr))
                yield from self._each(expr, 0)

    def company(self, collection: Collection, way: int, who: Names | None = None) -> Iterator[Need]:
        """What could add to a collection, or take from it."""
        here = self.estimator.here - NONE
        elsewhere = self.estimator.state.world.places.keys() - here if len(here) == 1 else None
        places = here if way > 0 else frozenset(elsewhere) if way and elsewhere else None
        if collection is Collection.THINGS_HERE:
            yield Need(Aspect.WHEREABOUTS, who)
        elif collection is Collection.NEWS:
            yield Need(Aspect.BELIEF, self.estimator.me, way, key=REVISED, about=who)
        elif collection.everywhere is Collection.PEOPLE:
            who = who or self.estimator.members(Collection.PEOPLE)[0]
            yield Need(Aspect.ONSTAGE, who, 0, {1: YES, -1: NO}.get(way))
            if collection.is_local:
                yield Need(Aspect.MEMBERS, who, 0, places)

    def _belief(
        self,
        fact: tree.Read | tree.Property | tree.Among,
        holders: Names,
        way: int,
        values: Estimate,
    ) -> Iterator[Need]:
        matters, is_value = matters_in(fact, self.estimator), isinstance(fact, tree.Read)
        # Whereabouts are told as a place or as a holder, so any word of them may help.
        found = self._learning(matters, holders, *((way, values) if is_value else (0, None)))
        if isinstance(fact, tree.Property) and fact.subject.type == THING:
            about, part = frozenset(m.name for m in matters), PlaceOrHolder(fact.name, values)
            found = (n._replace(part=part) if n.about and n.about <= about else n for n in found)
        yield from found
        if not matters or any(
            is_own(m, holders) or (m.topic and m.topic.is_visible) for m in matters
        ):
            yield from self.seek(fact, way, values)
        else:  # a change of the truth is no help by itself
            yield from self._each(fact, 0)

    def _learning(
        self, matters: list[Matter], holders: Names, way: int = 0, values: Estimate = None
    ) -> Iterator[Need]:
        """By word, seeing it done, going to look, its being uncovered, or forgetting."""
        by_topic: dict[Topic, list[Matter]] = {}
        for matter in matters:
            if matter.topic:
                by_topic.setdefault(matter.topic, []).append(matter)
            else:
                yield Need(Aspect.BELIEF, holders, way, None, REVISED, frozenset({matter.name}))
        for topic, own in by_topic.items():
            yield Need(Aspect.BELIEF, holders, way, values, REVISED, frozenset(m.name for m in own))
            if topic.forgotten_after:
                yield Need(Aspect.TIME)
            seen = [m for m in own if m.subject is None or holders != {m.subject}]
            if topic.is_visible and seen and not self.is_on_sight:
                places = vantage_points(topic, seen, self.estimator)
                yield Need(Aspect.BELIEF, holders, 0, places, SEEN, frozenset(m.name for m in seen))
                subjects = frozenset(m.subject for m in seen)
                subjects |= {m.partner for m in seen if m.partner}
                watcher = _Seeker(watching(subjects, self.estimator), {})
                watcher.is_on_sight = True
                yield from watcher.seek(topic.on_sight, 1)

    def _recall(self, expr: tree.Recall, holders: Names, way: int) -> Iterator[Need]:
        world, last = self.estimator.state.world, expr.arguments[-1]
        if expr.name == "saw" and way >= 0 and isinstance(last, tree.Constant):
            doers = self.estimator.value(expr.arguments[0])
            yield from (Need(Aspect.HISTORY, doers, 1, key=action) for action in sorted(last.value))
        elif expr.name == "misled" and way >= 0:
            yield from self._learning(declared(world, world.derived(claimable)), holders)
        elif expr.name == "told" and way > 0:
            yield Need(Aspect.BELIEF, holders, key=SPOKEN, about=self.estimator.value(last))
        elif expr.name == "obvious":
            minds = holders | (self.estimator.value(expr.arguments[0]) - NONE)
            yield from self._learning(declared(world, self.estimator.value(last)), minds)
        elif expr.name in ("source", "told"):
            yield from self._learning(declared(world, self.estimator.value(last)), holders)

    def _each(self, expr: Expr, way: int) -> Iterator[Need]:
        for child in expr.children():
            assert isinstance(child, Expr)
            yield from self.seek(child, way)

    def _history(self, expr: tree.History, way: int, values: Estimate) -> Iterator[Need]:
        by_doing, counts = (-way, None) if expr.measure == "since" else (way, values)
        yield Need(
            Aspect.HISTORY, self.estimator.value(expr.subject), by_doing, counts, expr.action
        )
        if by_doing <= 0 and expr.measure != "times":
            yield Need(Aspect.TIME)

    def _compare(self, expr: tree.Compare, way: int) -> Iterator[Need]:
        sides = (expr.left, expr.right, 1), (expr.right, expr.left, -1)
        for side, other, sign in sides:
            against = self.estimator.value(other)
            if expr.operator in ("==", "!="):
                equal = way if expr.operator == "==" else -way
                values = against if equal > 0 else None
                if equal < 0 and isinstance(against, frozenset) and len(against) == 1:
                    values = self.estimator.state.limits(side.type) - against
                yield from self.seek(side, 0, values)
                continue
            towards, values = way * sign * (1 if ">" in expr.operator else -1), None
            if side.type == NUMBER and towards:
                strict = ("=" not in expr.operator) == (way > 0)
                gap = 2 * EPSILON if strict else -EPSILON
                above, below = against.low + gap, against.high - gap
                values = Interval(above, math.inf) if towards > 0 else Interval(-math.inf, below)
            yield from self.seek(side, towards, values)


def to_have(action: str, who: Names | None = None) -> list[Need]:
    """What could give someone an action, or make them do it all the same."""
    return [Need(aspect, who, 1, key=action) for aspect in (Aspect.REPERTOIRE, Aspect.ORDER)]


def to_fire(event: WorldEvent, estimator: Estimator) -> list[Need]:
    """What could schedule an event, or make its `when` hold."""
    found = [Need(Aspect.SCHEDULED, way=1, key=event.name)] if event.locked else []
    return found + (needs(event.when, estimator) if event.when else [])


def to_fill(collection: Collection, estimator: Estimator) -> list[Need]:
    """What could bring someone or something to fill a role."""
    return list(_Seeker(estimator, {}).company(collection, 1))
