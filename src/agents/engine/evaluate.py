"""Works an expression out by walking its tree. Slow, plain, and able to show its working."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import compress
from typing import assert_never

from agents import clock
from agents.engine import faults
from agents.engine.callables import call_host
from agents.engine.knowledge.awareness import is_aware
from agents.engine.occasions import Occasions
from agents.language import dating, effects, tree
from agents.language.access import Aspect
from agents.language.functions import FUNCTIONS, nearly_equal, round_half_up
from agents.language.intervals import EPSILON, OPERATORS
from agents.language.symbols import NUMBER, THING, TIME, Collection, Value, Variable
from agents.language.tree import Expr
from agents.model.belief import matter_name
from agents.model.world import World
from agents.state.appointments import is_scheduled
from agents.state.data import Cell, StateData
from agents.state.luck import EXPECTED
from agents.state.minds import Beliefs
from agents.state.person import Deed, Person
from agents.state.stage import place_of

_NUMBERS: dict[str, Callable[[float, float], bool]] = {
    "<": lambda a, b: a < b - EPSILON,
    "<=": lambda a, b: a <= b + EPSILON,
    ">": lambda a, b: a > b + EPSILON,
    ">=": lambda a, b: a >= b - EPSILON,
    "==": nearly_equal,
    "!=": lambda a, b: not nearly_equal(a, b),
}
_EXACT: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
#: Any other `Recall` reads a belief.
_COUNTED = {"told": Aspect.SPOKEN, "misled": Aspect.MISLED, "saw": Aspect.SAW}


def drawn(name: str, luck: float, *arguments: Value) -> Value:
    """The result of a `Draw`, for a number from 0 up to 1."""
    if luck == EXPECTED:
        if name == "pick":
            return max(arguments, key=arguments.count)
        luck = 0.5 - EPSILON if name == "chance" else 0.5  # so that an even chance comes off
    if name == "chance":
        return luck < arguments[0]
    if name == "random":
        return arguments[0] + luck * (arguments[1] - arguments[0])
    if name == "roll":
        low, high = round_half_up(arguments[0]), round_half_up(arguments[1])
        if low > high:
            low, high = high, low
        return min(low + luck * (high - low + 1) // 1, high)
    return arguments[int(luck * len(arguments))]


def aggregated(function: str, values: Iterable[float]) -> float:
    """Added from left to right, since the built-in `sum` rounds differently from 3.12 on."""
    if function == "sum":
        return reduce(operator.add, values, 0.0)
    return min(values, default=math.inf) if function == "min" else max(values, default=-math.inf)


def best_of(scored: Iterable[tuple[str, float]]) -> str | None:
    """The first of equals."""
    best, to_beat = None, -math.inf
    for member, score in scored:
        if best is None or score > to_beat:
            best, to_beat = member, score + EPSILON
    return best


class Evaluator:
    """Subclasses watch the work by overriding `reads` and `performs`."""

    def __init__(
        self,
        state: StateData,
        me: Person | None,
        roles: tuple[Value, ...] = (),
        here: str | None = None,
        travel: float = 0.0,
    ) -> None:
        self.state, self.me, self.roles, self.here, self.travel = state, me, roles, here, travel
        self.locals = roles

    def reads(self, cell: Cell, expr: Expr, value: Value) -> Value:
        return value

    def performs(self, effect: effects.Effect) -> None:
        """Just before it does."""

    def value(self, expr: Expr) -> Value:
        state, value = self.state, self.value
        match expr:
            case tree.Constant():
                return expr.value
            case tree.Local():
                return self.locals[expr.slot]
            case tree.Context():
                return self._context(expr.name)
            case tree.Read():
                cell = self.cell(expr)
                return self.reads(cell, expr, self.fetch(cell))
            case tree.Property():
                return self._property(expr)
            case tree.Age():
                return self.person(expr.subject).character.age(state.world.calendar, state.now)
            case tree.History():
                return self._history(expr)
            case tree.Knows():
                person, secret = self.person(expr.subject), value(expr.secret)
                knows = secret in person.beliefs
                return self.reads((Aspect.BELIEF, person.name, secret), expr, knows)
            case tree.Remembered():
                return self._remembered(expr)
            case tree.Scheduled():
                name = expr.event, tuple(map(value, expr.fillers))
                return self.reads((Aspect.SCHEDULED, None, name), expr, is_scheduled(state, *name))
            case tree.OfOccasion():
                return self._of_occasion(expr)
            case tree.Tagged():
                return value(expr.subject) in expr.bearers_in(self.state.world.vocabulary)
            case tree.Among():
                return value(expr.subject) in state.members(expr.collection, self.me, self.here)
            case tree.Group():
                return self._group(expr)
            case tree.Aggregate(function="best"):
                return best_of(self._scored(expr))
            case tree.Aggregate():
                return aggregated(expr.function, (score for _, score in self._scored(expr)))
            case tree.Distance():
                return state.world.routes.minutes(value(expr.first), value(expr.second))
            case tree.Nearest():
                return state.world.routes.nearest(value(expr.origin), expr.places)
            case tree.Arithmetic():
                return self._arithmetic(expr)
            case tree.Compare():
                compare = (_NUMBERS if expr.left.type == NUMBER else _EXACT)[expr.operator]
                return compare(value(expr.left), value(expr.right))
            case tree.Within():
                inside = clock.in_time_window if expr.first.type == TIME else clock.in_weekdays
                return inside(value(expr.subject), value(expr.first), value(expr.last))
            case tree.Logic():
                return (all if expr.operator == "and" else any)(map(value, expr.operands))
            case tree.Not():
                return not value(expr.operand)
            case tree.If():
                return value(expr.then if value(expr.condition) else expr.otherwise)
            case tree.Let():
                with self.binding(expr.slot, value(expr.value)):
                    return value(expr.body)
            case tree.Call():
                arguments = map(value, expr.arguments)
                return faults.checked(state, self.me, expr, FUNCTIONS[expr.name].apply, *arguments)
            case tree.Draw():
                return drawn(expr.name, state.draw(self.me), *map(value, expr.arguments))
            case tree.StateCall():
                bound = tuple(map(value, expr.arguments))
                return call_host(state, self.me, expr, bound, evaluator=self)
            case tree.HostCall():
                return faults.ask_host(state, self.me, expr, *map(value, expr.arguments))
            case tree.Believed():
                return self._believed(expr)
            case tree.MatterOf():
                names = (part and self.name(part) for part in (expr.subject, expr.toward))
                return matter_name(expr.variable, next(names), next(names))
            case tree.Recall():
                return self._recall(expr)
            case tree.Row():
                return tuple(map(value, expr.items))
            case _:
                assert_never(expr)

    @contextmanager
    def binding(self, slot: int, value: Value) -> Iterator[None]:
        outer, self.locals = self.locals, (*self.locals[:slot], value)
        try:
            yield
        finally:
            self.locals = outer

    def name(self, subject: Expr) -> str:
        """A character, place or thing that must be there."""
        name: str | None = self.value(subject)
        return faults.absent(self.state, self.me, subject) if name is None else name

    def person(self, subject: Expr) -> Person:
        return self.state.people[self.name(subject)]

    def cell(self, read: tree.Read) -> tuple[Variable, str | None, str | None]:
        whose = self.name(read.subject) if read.subject else None
        if read.toward is None:
            return read.variable, whose, None
        return read.variable, *read.variable.pair(whose, self.name(read.toward))

    def fetch(self, cell: tuple[Variable, Value, Value]) -> Value:
        return self.state.fetch(*cell)

    def matching(self, slot: int, collection: Collection, where: Expr | None) -> Iterator[bool]:
        """For each member in turn, whether ``where`` holds of it."""
        for member in self.state.members(collection, self.me, self.here):
            with self.binding(slot, member):
                holds = where is None or self.value(where)
            yield holds

    def _context(self, name: str) -> Value:
        calendar, now = self.state.world.calendar, self.state.now
        match name:
            case "me":
                return self.me.name if self.me else None
            case "here":
                return self.here
            case "travel":
                return self.travel
            case "time":
                return calendar.time(now)
            case "hour":
                return calendar.time(now) / clock.HOUR
            case "day":
                return float(calendar.day(now))
            case "weekday":
                return calendar.weekday(now)
        return dating.READINGS[name](calendar.date(now))

    def _property(self, expr: tree.Property) -> Value:
        state = self.state
        if expr.name == "open":
            return state.is_open(self.value(expr.subject))
        name = self.name(expr.subject)
        if expr.subject.type == THING:
            found = place_of(state, name) if expr.name == "place" else state.whereabouts[name][1]
            return self.reads((Aspect.WHEREABOUTS, name, None), expr, found)
        person = state.people[name]
        if expr.name == "aware":
            aspect = Aspect.DOING if person.onstage else Aspect.ONSTAGE
            return self.reads((aspect, name, None), expr, is_aware(person))
        if expr.name == "offstage":
            return self.reads((Aspect.ONSTAGE, name, None), expr, not person.onstage)
        return self.reads((Aspect(expr.name), name, None), expr, getattr(person, expr.name))

    def _holder(self, holder: Expr | None) -> Person | None:
        return None if holder is None or tree.is_nobody(holder) else self.person(holder)

    def _of_occasion(self, expr: tree.OfOccasion) -> Value:
        state, person = self.state, expr.subject and self.person(expr.subject)
        ask = getattr(state.world.derived(occasions_of), expr.name)
        found = ask(state, expr.occasion, person, *map(self.value, expr.arguments))
        return self.reads((Aspect.OCCASION, None, None), expr, found)

    def _believed(self, expr: tree.Believed) -> Value:
        if expr.holder is None:
            return self.value(expr.fact)
        state, fact, holder = self.state, expr.fact, self._holder(expr.holder)
        beliefs = state.world.derived(Beliefs)
        if isinstance(fact, tree.Read):
            name = matter_name(*(cell := self.cell(fact)))
            found = beliefs.variable(state, holder, *cell)
        elif isinstance(fact, tree.Property):
            name = self.name(fact.subject)
            found = getattr(beliefs, fact.name)(state, holder, name)
        else:
            name = self.value(fact.subject)
            found = beliefs.among(state, holder, name, fact.collection, self.me, self.here)
        return self.reads((Aspect.BELIEF, holder.name, name), expr, found) if holder else found

    def _recall(self, expr: tree.Recall) -> Value:
        state, holder = self.state, self._holder(expr.holder)
        given = tuple(map(self.value, expr.arguments))
        found = getattr(state.world.derived(Beliefs), expr.name)(state, holder, *given)
        if holder is None:
            return found
        if aspect := _COUNTED.get(expr.name):
            return self.reads((aspect, holder.name, given if given[1:] else given[0]), expr, found)
        return self.reads((Aspect.BELIEF, holder.name, given[-1]), expr, found)

    def _remembered(self, expr: tree.Remembered) -> Value:
        person, other = self.person(expr.subject), expr.other and self.value(expr.other)
        count = 0.0
        if other or not expr.other:
            count = person.memories.count(expr.memory, other, self.state.now)
        which = (expr.memory, other) if expr.other else expr.memory
        found = count if expr.type == NUMBER else count > 0
        return self.reads((Aspect.MEMORY, person.name, which), expr, found)

    def _history(self, expr: tree.History) -> Value:
        person, now = self.person(expr.subject), self.state.now
        deed: Deed = expr.action
        if expr.refused or expr.others:
            deed = (expr.refused, expr.action, *map(self.value, expr.others))
        if expr.measure == "today":
            found = person.today(deed, self.state.world.calendar.day(now))
        else:
            found = person.times(deed) if expr.measure == "times" else person.since(deed, now)
        return self.reads((Aspect.HISTORY, person.name, deed), expr, found)

    def _group(self, group: tree.Group) -> Value:
        results = self.matching(group.slot, group.collection, group.where)
        if group.quantifier == "list":
            return list(compress(self.state.members(group.collection, self.me, self.here), results))
        if group.quantifier == "count":
            return float(sum(results))
        return any(results) if group.quantifier == "any" else all(results)

    def _scored(self, expr: tree.Aggregate) -> Iterator[tuple[str, float]]:
        for member in self.state.members(expr.collection, self.me, self.here):
            with self.binding(expr.slot, member):
                if expr.where is None or self.value(expr.where):
                    yield member, self.value(expr.value)

    def _arithmetic(self, expr: tree.Arithmetic) -> float:
        left, right = self.value(expr.left), self.value(expr.right)
        if expr.operator == "^":
            power: float = faults.checked(self.state, self.me, expr, math.pow, left, right)
            return power
        if expr.operator in "/%" and not right:
            faults.zero(self.state, self.me, expr.right)
        return OPERATORS[expr.operator](left, right)


def occasions_of(world: World) -> Occasions:
    return Occasions(world, lambda expr, *given: Evaluator(*given).value(expr))
