"""Works an expression out over an abstract state: not its value, but every value it may have."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import assert_never

from agents.budget import Budget
from agents.clock import MINUTE, WEEK
from agents.engine.abstract import EITHER, NO, YES, AbstractEvaluator, Estimate, joined
from agents.engine.bounds import CONTEXT, MANY, is_safe
from agents.engine.evaluate import aggregated
from agents.language import dating, intervals, tree
from agents.language.access import Aspect
from agents.language.functions import FUNCTIONS
from agents.language.intervals import WILD, ZERO, Interval
from agents.language.symbols import NUMBER, PLACE, TEXT, THING, WEEKDAY, Collection
from agents.language.tree import Expr
from agents.model.action import BODY, Action, Motives
from agents.model.belief import matter_name
from agents.reasoning.abstract_state import (
    CLAIMED,
    LEARNT,
    NONE,
    AbstractCell,
    AbstractState,
    Names,
)

_MOST_ORIGINS = 50


@dataclass
class Estimator(AbstractEvaluator):
    """``me`` is all who may be the actor, and is empty where there is none."""

    state: AbstractState
    budget: Budget
    me: Names = frozenset()
    here: Names = NONE
    travel: Interval = ZERO
    _known: dict[Expr, Estimate] = field(default_factory=dict, init=False)

    def afresh(self) -> Estimator:
        """Forgetting what it has worked out, for an abstract state that may have widened since."""
        return replace(self)

    def doing(self, action: Action, given: dict[int, Names] | None = None) -> Estimator:
        """With `here`, `travel` and the roles of any option of ``action``. They may be empty.

        ``given`` has, by slot, the only ones who are to fill some of the roles.
        """

        def narrowed(slot: int, names: Names) -> Names:
            return names & given[slot] if given and slot in given else names

        origins, inner = self.places(self.me), self
        for slot, role in enumerate(action.roles):
            inner = inner.binding(slot, narrowed(slot, self.members(role.collection.everywhere)[0]))
        if action.goal.at is None:
            inner = replace(inner, here=origins if action.channel == BODY else origins | NONE)
        else:
            here = inner.value(action.goal.at) & self.state.around(origins)
            inner = replace(inner, here=here, travel=Interval(0, self._longest(origins, here)))
        for slot, role in enumerate(action.roles):
            inner = inner.binding(slot, narrowed(slot, inner.members(role.collection)[0]))
        return inner

    def value(self, expr: Expr) -> Estimate:
        if expr not in self._known:
            self.budget.spend()
            self._known[expr] = super().value(expr)
        return self._known[expr]

    def total(self, motives: Motives) -> Interval:
        """base + Σ dₘ·dₚ"""
        total = self.number(motives.base)
        for term in motives.terms:
            product = intervals.arithmetic("*", self.number(term.value), self.number(term.weight))
            total = intervals.arithmetic("+", total, product)
        return total

    def cells(self, read: tree.Read | tree.MatterOf) -> list[AbstractCell]:
        assert read.variable
        whose, toward = (self.value(part) if part else NONE for part in (read.subject, read.toward))
        cells = self.state.cells_of(read.variable, whose, toward)
        self.budget.spend(len(cells) // 2)
        return cells

    def matters(self, expr: tree.Read | tree.MatterOf) -> Names:
        """The names that it may have as a matter."""
        whose, toward = (self.value(part) if part else NONE for part in (expr.subject, expr.toward))
        self.budget.spend(len(whose) * len(toward) // 8)
        return frozenset(matter_name(expr.variable, a, b) for a in whose for b in toward)

    def places(self, people: Names) -> Names:
        return self._of_people(Aspect.PLACE, people)

    def members(self, collection: Collection) -> tuple[Names, int, int]:
        """All who may be in a collection, and the fewest and the most there can be at once."""
        state, world = self.state, self.state.world
        self.budget.spend(len(state.cohorts) + len(world.vocabulary.entities) // 20)
        if collection in (Collection.CAST, Collection.EVERYONE, Collection.NEWS):
            names = frozenset(world.vocabulary.named(collection.member.kind))
            return names, 0, len(names)
        if collection.everywhere is not Collection.PEOPLE:
            names = frozenset(world.vocabulary.named(collection.member.kind))
            if collection.is_local:
                names = frozenset(t for t in names if self.here & self._whereabouts(t))
            return names, 0 if collection.is_local else len(names), len(names)
        cohorts = [
            cohort for cohort in state.cohorts if True in state[Aspect.ONSTAGE, cohort, None]
        ]
        sure = sum(len(cohort) for cohort in cohorts if state[Aspect.ONSTAGE, cohort, None] == YES)
        if collection.is_local:
            public = {place for place in self.here - NONE if not world.places[place].private}
            cohorts, sure = [t for t in cohorts if public & state[Aspect.PLACE, t, None]], 0
        names = frozenset().union(*cohorts)
        most = len(names) - bool(self.me and self.me <= names)
        others = names - self.me if len(self.me) == 1 else names
        return others, max(sure - bool(self.me), 0), most

    def may_be_nowhere(self, at: Expr) -> bool:
        return None in self.value(at) or not is_safe(at)

    def leaf(self, expr: Expr) -> Estimate:
        value, state = self.value, self.state
        match expr:
            case tree.Believed(holder=None):
                return value(expr.fact)
            case tree.Believed(fact=tree.Read() as read):
                return self._believed(read)
            case tree.MatterOf():
                return self.matters(expr) or state.limits(expr.type)
            case tree.Recall(name="saw" | "misled"):
                return Interval(0, MANY)
            case tree.Believed() | tree.Recall():
                return state.limits(expr.type)
            case tree.Local() | tree.Context(name="weekday" | "month" | "date"):
                return state.limits(expr.type)
            case tree.Context(name="year" | "date as a number"):
                return Interval(dating.READINGS[expr.name](state.world.calendar.date(0)), MANY)
            case tree.Age():
                return self._age(value(expr.subject) - NONE)
            case tree.Context():
                mine = {"me": self.me, "here": self.here, "travel": self.travel}
                return (CONTEXT | mine)[expr.name] or state.limits(expr.type)
            case tree.Read():
                found = [state[cell] for cell in self.cells(expr)]
                # Reading through nobody stops the story, so then any answer will do.
                return reduce(joined, found) if found else state.allowed(expr.variable)
            case tree.Property():
                return self._property(expr) or state.limits(expr.type)
            case tree.History():
                counts = self._each(Aspect.HISTORY, value(expr.subject), expr.action)
                if any(count.high > 0 for count in counts):
                    return Interval(0, math.inf if expr.measure == "since" else MANY)
                return Interval(math.inf, math.inf) if expr.measure == "since" else ZERO
            case tree.Knows():
                answers = [
                    self._of_people(Aspect.BELIEF, value(expr.subject), secret) if secret else NO
                    for secret in value(expr.secret)
                ]
                return frozenset().union(*answers) or EITHER
            case tree.Remembered():
                counts = self._each(Aspect.MEMORY, value(expr.subject), expr.memory)
                if any(count.high > 0 for count in counts):
                    return Interval(0, MANY) if expr.type == NUMBER else EITHER
                return ZERO if expr.type == NUMBER else NO
            case tree.Tagged():
                bearers = expr.bearers_in(self.state.world.vocabulary)
                return frozenset(name in bearers for name in value(expr.subject))
            case tree.Among():
                return EITHER if value(expr.subject) & self.members(expr.collection)[0] else NO
            case tree.Group():
                return self._group(expr)
            case tree.Aggregate(function="best"):
                return self._best(expr)
            case tree.Aggregate():
                return self._aggregate(expr)
            case tree.Distance():
                return Interval(0.0, math.inf)
            case tree.Nearest():
                return value(expr.origin) | frozenset(expr.places)
            case tree.Compare():
                return self._compare_names(expr)
            case tree.Draw():
                return self._draw(expr)
            case tree.Scheduled():
                return state[Aspect.SCHEDULED, None, expr.event] | NO
            case tree.OfOccasion():
                return Interval(0, MANY) if expr.type == NUMBER else state.limits(expr.type)
            case tree.Within() | tree.HostCall() | tree.Row():  # anything of its type
                return WILD if expr.type == NUMBER else state.limits(expr.type)
            case (
                tree.Constant()
                | tree.Let()
                | tree.Arithmetic()
                | tree.Call()
                | tree.Logic()
                | tree.Not()
                | tree.If()
            ):
                return super().value(expr)
            case _:
                assert_never(expr)

    def _age(self, names: Names) -> Interval:
        world = self.state.world
        self.budget.spend(len(names) // 8)
        people = [world.characters[name] for name in names if name] or world.characters.values()
        ages = [character.age(world.calendar, 0) for character in people]
        return Interval(min(ages), MANY if any(each.born for each in people) else max(ages))

    def _believed(self, read: tree.Read) -> Estimate:
        """What is assumed, what is claimed, and what is ever true if anyone can learn it."""
        state, cells = self.state, self.cells(read)
        found = [state[CLAIMED, *cell] for cell in cells]
        if True in state[LEARNT, read.variable]:
            found += [state[cell] for cell in cells]
        return reduce(joined, found) if found else state.allowed(read.variable)

    def _each(self, aspect: Aspect, people: Names, key: str | None) -> list[Estimate]:
        cohorts = self.state.among(people)
        self.budget.spend(len(cohorts) // 2)
        return [self.state[aspect, cohort, key] for cohort in cohorts]

    def _of_people(self, aspect: Aspect, people: Names, key: str | None = None) -> Names:
        return frozenset().union(*self._each(aspect, people, key))

    def _whereabouts(self, thing: str) -> Names:
        lies: Names = self.state[Aspect.WHEREABOUTS, thing, "place"]
        holders = self.state[Aspect.WHEREABOUTS, thing, "holder"] - NONE
        return lies | self.places(holders) | NONE if holders else lies

    def _property(self, expr: tree.Property) -> Estimate:
        subjects, state = self.value(expr.subject), self.state
        self.budget.spend(len(subjects) // 8)
        if expr.name == "open":
            return frozenset().union(*map(self._is_open, subjects))
        if expr.subject.type == THING:
            found = (
                self._whereabouts(thing)
                if expr.type == PLACE
                else state[Aspect.WHEREABOUTS, thing, "holder"]
                for thing in subjects - NONE
            )
            return frozenset().union(*found)
        if expr.name == "aware":
            return EITHER
        if expr.name == "offstage":
            return frozenset(not on for on in self._of_people(Aspect.ONSTAGE, subjects))
        return NONE | self._of_people(Aspect(expr.name), subjects)

    def _is_open(self, place: str | None) -> Names:
        if place is None:
            return NO
        hours = self.state.world.places[place].open
        return YES if hours is None or hours.sure_edges == [0, WEEK] else EITHER

    def _group(self, group: tree.Group) -> Estimate:
        names, fewest, most = self.members(group.collection)
        answers = self.binding(group.slot, names).value(group.where) if group.where else YES
        if group.quantifier == "count":
            return Interval(0 if False in answers else fewest, most if True in answers else 0)
        decisive = group.quantifier == "any"
        found = set()
        if most and decisive in answers:
            found.add(decisive)
        if not fewest or (not decisive) in answers:
            found.add(not decisive)
        return frozenset(found)

    def _best(self, expr: tree.Aggregate) -> Names:
        names, fewest, _ = self.members(expr.collection)
        answers = self.binding(expr.slot, names).value(expr.where) if expr.where else YES
        found = names if True in answers else frozenset()
        return found if found and fewest and False not in answers else found | NONE

    def _aggregate(self, expr: tree.Aggregate) -> Interval:
        names, fewest, most = self.members(expr.collection)
        inner, of_none = self.binding(expr.slot, names), aggregated(expr.function, ())
        answers = inner.value(expr.where) if expr.where else YES
        if not most or True not in answers:
            return Interval(of_none, of_none)
        each, fewest = inner.number(expr.value), 0 if False in answers else fewest
        if expr.function != "sum":
            return each if fewest else Interval.of((*each, of_none))
        if each.is_wild or each.is_endless:
            return Interval(0.0, math.inf) if each.low >= 0 else WILD
        total = intervals.arithmetic("*", Interval(fewest, most), each)
        slip = most * most * 1e-15  # each addition may round
        # Terms that all have one sign cannot round across zero.
        low = 0.0 if each.sign == 1 else slip * each.size
        high = 0.0 if each.sign == -1 else slip * each.size
        near = total.low - abs(total.low) * slip - low, total.high + abs(total.high) * slip + high
        return Interval.of(near)

    def _compare_names(self, expr: tree.Compare) -> Names:
        left, right = self.value(expr.left), self.value(expr.right)
        if expr.left.type == TEXT:
            return EITHER
        if expr.left.type == WEEKDAY and expr.operator not in ("==", "!="):
            return intervals.compare(expr.operator, Interval.of(left), Interval.of(right), 0)
        same = NO if left.isdisjoint(right) else YES if len(left | right) == 1 else EITHER
        return frozenset(answer == (expr.operator == "==") for answer in same)

    def _draw(self, draw: tree.Draw) -> Estimate:
        arguments = [self.value(argument) for argument in draw.arguments]
        if draw.name == "chance":
            return NO if arguments[0].high <= 0 else YES if arguments[0].low >= 1 else EITHER
        found = reduce(joined, arguments)
        if draw.name == "pick":
            return found
        if not found.size < 1e300:
            return WILD
        if draw.name == "roll":
            return FUNCTIONS["round"].over(found)
        low, high = arguments  # low + luck × (high − low) may round a hair past high
        slip = found.size * 1e-15
        may_be_reversed = high.low < low.high
        return Interval(found.low - slip if may_be_reversed else found.low, found.high + slip)

    def _longest(self, origins: Names, destinations: Names) -> float:
        routes = self.state.world.routes
        if not routes.paths or len(origins) > _MOST_ORIGINS:
            return sum(routes.paths.values()) / MINUTE
        self.budget.spend(len(origins) * (1 + len(destinations) // 8))
        seconds = (routes[origin].get(place, 0) for origin in origins for place in destinations)
        return max(seconds, default=0) / MINUTE
