"""Turns expressions into claims and polynomials.

A kind of node that is not named here is an unknown of which only the estimate is known. That can
lose a proof, and never makes one.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

from agents.clock import DAY, HOUR, in_weekdays
from agents.engine.abstract import Estimate
from agents.language import tree
from agents.language.functions import FUNCTIONS
from agents.language.intervals import EPSILON, UNIT, WILD, Interval
from agents.language.symbols import NUMBER, TEXT, TIME, WEEKDAY, YES_NO
from agents.language.tree import Expr
from agents.reasoning import symbolic_time
from agents.reasoning.abstract_state import Names
from agents.reasoning.algebra import Algebra, Number
from agents.reasoning.claims import Claim, both, either
from agents.reasoning.estimate import Estimator

_MOST_VALUES = 16  # for which two unknowns' being equal is spelt out
#: Two of these with the same parts have the same value.
_STRUCTURAL = (
    *(tree.Constant, tree.Read, tree.Property, tree.History, tree.Knows, tree.Tagged, tree.Call),
    tree.Remembered,
    *(tree.Arithmetic, tree.Compare, tree.Within, tree.Logic, tree.Not, tree.If, tree.Age),
    *(tree.Distance, tree.Nearest),
)


@dataclass
class Translator:
    """For the expressions of one option. ``here`` and ``locals`` are unknowns."""

    algebra: Algebra
    estimator: Estimator
    here: int
    locals: dict[int, int] = field(default_factory=dict)
    #: What `Let` has bound, and who reads it.
    meanings: dict[int, tuple[Translator, Expr]] = field(default_factory=dict)
    depth: int = 0
    _unknowns: dict[Expr, int] = field(default_factory=dict, init=False)
    _numbers: dict[Expr, Number] = field(default_factory=dict, init=False)

    def holds(self, expr: Expr, wanted: bool = True) -> Claim:
        """A claim that is true at every moment when ``expr`` is as ``wanted``."""
        answers = self.estimator.value(expr)
        self.algebra.budget.spend(3)
        if len(answers) == 1:
            return wanted in answers
        match expr:
            case tree.Not():
                return self.holds(expr.operand, not wanted)
            case tree.Logic():
                join = both if (expr.operator == "and") == wanted else either
                return join(*(self.holds(operand, wanted) for operand in expr.operands))
            case tree.If():
                ways = (True, expr.then), (False, expr.otherwise)
                return either(
                    *(both(self.holds(expr.condition, w), self.holds(e, wanted)) for w, e in ways)
                )
            case tree.Let():
                return self._let(expr).holds(expr.body, wanted)
            case tree.Compare() if expr.left.type != TEXT:
                return self._compare(expr, wanted)
            case tree.Tagged():
                bearers = expr.bearers_in(self.estimator.state.world.vocabulary)
                return self.among(expr.subject, bearers, wanted)
            case tree.Within() if (claim := self._within(expr, wanted)) is not None:
                return claim
            case tree.Property(name="open"):
                places, unknown = self.estimator.value(expr.subject), self.unknown(expr.subject)
                world, now = self.estimator.state.world, symbolic_time.now(self.algebra)
                return now.is_open(world, unknown, places, wanted)
            case tree.Group(where=where) if where and wanted == (expr.quantifier == "any"):
                # Someone bears it out: give them a name.
                witness = self._member(expr, self.algebra.unknowns.fresh())
                return both(self.among(expr, {wanted}), witness.holds(where, wanted))
        return self.among(expr, {wanted})

    def among(self, expr: Expr, values: Names | set[bool], wanted: bool = True) -> Claim:
        domain = self.estimator.value(expr)
        allowed = values if wanted else domain - values
        return self.algebra.unknowns.one_of(self.unknown(expr), domain, allowed)

    def number(self, expr: Expr) -> Number:
        if expr not in self._numbers:
            self._numbers[expr] = self._number(expr, self.estimator.number(expr))
        return self._numbers[expr]

    def unknown(self, expr: Expr) -> int:
        """The same for any two expressions that must have the same value."""
        if expr not in self._unknowns:
            self.algebra.budget.spend(2)
            self._unknowns[expr] = self._identify(expr, self.estimator.value(expr))
        return self._unknowns[expr]

    def _identify(self, expr: Expr, estimate: Estimate) -> int:
        called = self.algebra.unknowns.called
        if isinstance(estimate, frozenset) and len(estimate) == 1 and expr.type != TEXT:
            return called("value", expr.type.kind, estimate)
        match expr:
            case tree.Local():
                return self.locals[expr.slot]
            case tree.Context(name="here"):
                return self.here
            case tree.Context():
                return called(expr.name, self.here) if expr.name == "travel" else called(expr.name)
            case tree.Let():
                return self._let(expr).unknown(expr.body)
            case tree.Group():
                member = self._member(expr, called("member", self.depth, expr.collection))
                where = expr.where and member.unknown(expr.where)
                here = expr.collection.is_local and self.here
                return called(expr.quantifier, expr.collection, here, where)
            case tree.Among():
                return called("in", expr.collection, self.here, self.unknown(expr.subject))
            case _ if isinstance(expr, _STRUCTURAL):
                fields = (value for name, value in vars(expr).items() if name != "span")
                return called(type(expr).__name__, *map(self._described, fields))
        return self.algebra.unknowns.fresh()  # equal to nothing else, which is always sound

    def _described(self, part: object) -> Hashable:
        if isinstance(part, tuple):
            return tuple(map(self._described, part))
        return self.unknown(part) if isinstance(part, Expr) else part

    def _binding(self, slot: int, unknown: int, estimate: Estimate) -> Translator:
        return replace(
            self,
            estimator=self.estimator.binding(slot, estimate),
            locals=self.locals | {slot: unknown},
            meanings={other: meaning for other, meaning in self.meanings.items() if other != slot},
            depth=self.depth + 1,
        )

    def _let(self, let: tree.Let) -> Translator:
        inner = self._binding(let.slot, self.unknown(let.value), self.estimator.value(let.value))
        inner.meanings[let.slot] = self, let.value
        return inner

    def _member(self, group: tree.Group, unknown: int) -> Translator:
        return self._binding(group.slot, unknown, self.estimator.members(group.collection)[0])

    def _number(self, expr: Expr, within: Interval) -> Number:
        algebra, number = self.algebra, self.number
        if within.is_exact or within.is_wild:
            return algebra.opaque(self.unknown(expr), within)
        if expr.type == YES_NO:
            ways = ((self.holds(expr, way), algebra.constant(float(way))) for way in (True, False))
            return algebra.choice(self.unknown(expr), UNIT, *ways)
        match expr:
            case tree.Local() if expr.slot in self.meanings:
                reader, meaning = self.meanings[expr.slot]
                return reader.number(meaning)
            case tree.Let():
                return self._let(expr).number(expr.body)
            case tree.Context(name="time"):
                return symbolic_time.now(algebra).time
            case tree.Context(name="hour"):
                return algebra.arithmetic(
                    "/", symbolic_time.now(algebra).time, algebra.constant(HOUR)
                )
            case tree.Arithmetic():
                return algebra.arithmetic(expr.operator, number(expr.left), number(expr.right))
            case tree.If():
                then = self.holds(expr.condition), number(expr.then)
                otherwise = self.holds(expr.condition, False), number(expr.otherwise)
                return algebra.choice(self.unknown(expr), within, then, otherwise)
            case tree.Call() if found := self._expanded((expr.name, *map(number, expr.arguments))):
                return found
        return algebra.opaque(self.unknown(expr), within, whole=_is_whole(expr))

    def _expanded(self, formula: Number | float | tuple[Any, ...]) -> Number | None:
        """Those functions that are polynomials piece by piece; see `Function.expansion`."""
        algebra = self.algebra
        if isinstance(formula, Number):
            return formula
        if not isinstance(formula, tuple):
            return algebra.constant(formula)
        name, operands = formula[0], list(filter(None, map(self._expanded, formula[1:])))
        if len(operands) < len(formula) - 1:
            return None
        if name in ("min", "max"):
            return reduce(partial(algebra.extreme, name), operands)
        if name == "clamp" and operands[1].within.high <= operands[2].within.low:
            return self._expanded(("min", ("max", *operands[:2]), operands[2]))
        if name not in FUNCTIONS:
            return algebra.arithmetic(name, *operands)
        expansion = FUNCTIONS[name].expansion
        return self._expanded(expansion(*operands)) if expansion else None

    def _compare(self, expr: tree.Compare, wanted: bool) -> Claim:
        if self.estimator.value(expr.left) is WILD or self.estimator.value(expr.right) is WILD:
            return self.among(expr, {wanted})  # of no number at all, `>` and `<=` are both false
        wanted = wanted != (expr.operator in ("<=", ">=", "!="))
        if expr.left.type not in (NUMBER, TIME):
            return self._compare_names(expr, wanted)
        gap = EPSILON if expr.left.type == NUMBER else 0
        sides = self.number(expr.left), self.number(expr.right)
        above = partial(self.algebra.exceeds, *sides, gap)
        below = partial(self.algebra.falls_short, *sides, gap)
        if expr.operator not in ("==", "!="):
            return above(wanted) if expr.operator in (">", "<=") else below(wanted)
        if wanted:
            return both(above(False), below(False))
        return either(above(True), below(True))

    def _compare_names(self, expr: tree.Compare, wanted: bool) -> Claim:
        """``wanted`` is of the plain question: is it equal, is it more, or is it less?"""
        left, right = self.estimator.value(expr.left), self.estimator.value(expr.right)

        def answer(a: int, b: int) -> bool:
            return {">": a > b, "<=": a > b, "<": a < b, ">=": a < b}[expr.operator]

        is_equality = expr.operator in ("==", "!=")
        if is_equality and self.unknown(expr.left) == self.unknown(expr.right):
            return wanted
        few, many, swapped = (expr.right, expr.left, True)
        if len(left) < len(right):
            few, many, swapped, left, right = many, few, False, right, left
        if len(right) > _MOST_VALUES:
            pair = frozenset({self.unknown(few), self.unknown(many)})
            return self.algebra.flag(self.algebra.unknowns.called("==", pair), wanted)
        self.algebra.budget.spend(len(right) * (1 + len(left) // 10))
        ways = []
        for value in sorted(right, key=str):
            matches = frozenset({value})
            if not is_equality:
                matches = frozenset(
                    v for v in left if (answer(v, value) if swapped else answer(value, v))
                )
            ways.append(
                both(self.among(few, frozenset({value})), self.among(many, matches, wanted))
            )
        return either(*ways)

    def _within(self, expr: tree.Within, wanted: bool) -> Claim | None:
        subject, first, last = map(self.estimator.value, (expr.subject, expr.first, expr.last))
        if expr.subject.type == WEEKDAY:
            if len(first) > 1 or len(last) > 1:
                return None
            days = frozenset(day for day in range(7) if in_weekdays(day, *first, *last))
            return self.among(expr.subject, days, wanted)
        if not (first.is_exact and last.is_exact and subject.high < DAY):
            return None
        start, end = first.low % DAY, last.low % DAY
        stretches = [(start, end)] if start < end else [(0, end), (start, DAY)]
        return symbolic_time.within(self.algebra, self.number(expr.subject), stretches, wanted)


def _is_whole(expr: Expr) -> bool:
    match expr:
        case tree.Group(quantifier="count") | tree.Context(name="day" | "year") | tree.Age():
            return True
        case tree.Call():
            return FUNCTIONS[expr.name].whole
    return isinstance(expr, tree.History) and expr.measure != "since"
