"""Finds a fraction from `random` being tested for equality, as if it were the roll of a die."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product

from agents.diagnostics import Problem
from agents.language import tree
from agents.language.access import writes
from agents.language.effects import Assign
from agents.language.intervals import EPSILON, Interval, arithmetic
from agents.language.symbols import NUMBER, Variable, line_of
from agents.language.tree import Draw, Expr
from agents.reasoning.estimate import Estimator
from agents.tools.check.warning import warning


def never_equal(estimator: Estimator) -> Iterator[Problem]:
    world, fractions = estimator.state.world, _Fractions(estimator)
    blamed: set[Draw] = set()
    for root in world.roots():
        for node in root.walk():
            if isinstance(node, tree.Let):
                fractions.bound[node.slot] = node.value
            if not (isinstance(node, tree.Compare) and node.operator in ("==", "!=")):
                continue
            for side, other in (node.left, node.right), (node.right, node.left):
                draw = fractions.source(side)
                if draw and draw not in blamed and not fractions.may_match(side, other):
                    blamed.add(draw)
                    yield _never_equal(draw, side, other)


def _never_equal(draw: Draw, side: Expr, other: Expr) -> Problem:
    line = line_of(draw.span.position, side.span.position.source)
    message = (
        f"`{side.span.text}` is almost never exactly `{other.span.text}`, "
        f"since `{draw.span.text}` on {line} gives fractions"
    )
    ends = ", ".join(argument.span.text for argument in draw.arguments)
    hint = f"For a whole number, write `roll({ends})`. Or compare with `>=`."
    return warning("never-equal", message, side.span.position, hint)


class _Fractions:
    """Which numbers hold nothing but what `random` gave them, or else a numeral."""

    def __init__(self, estimator: Estimator) -> None:
        self.estimator, self.world = estimator, estimator.state.world
        self.bound: dict[int, Expr] = {}
        self.held: dict[Variable, Draw] = {}
        self.given: defaultdict[Variable, list[Expr]] = defaultdict(list)
        for node, aspect, *_ in chain.from_iterable(map(writes, self.world.blocks())):
            if isinstance(node, Assign) and isinstance(aspect, Variable) and aspect.type == NUMBER:
                self.given[aspect].append(node.value)
        self.computed = set(self.world.rates) | {
            variable
            for variable, values in self.given.items()
            if not all(isinstance(value, tree.Constant) for value in values)
        }
        while self._find_more():
            pass

    def _find_more(self) -> bool:
        """A number that is given another's fraction holds one too."""
        before = len(self.held)
        for variable, values in self.given.items():
            draws = [self.source(v) for v in values if not isinstance(v, tree.Constant)]
            if draws and draws[0] and all(draws) and variable not in self.world.rates:
                self.held.setdefault(variable, draws[0])
        return len(self.held) > before

    def source(self, expr: Expr) -> Draw | None:
        """The draw that makes this a fraction, if there is one."""
        if self.held:
            self.estimator.budget.spend()
        match expr:
            case Draw(name="random", arguments=(low, high)) if low.span.text != high.span.text:
                return expr
            case tree.Read():
                return self.held.get(expr.variable)
            case tree.Local(is_member=False) if expr.slot in self.bound:
                return self.source(self.bound[expr.slot])
            case tree.Arithmetic():
                for side, other in (expr.left, expr.right), (expr.right, expr.left):
                    if (draw := self.source(side)) and not self._may_cancel(expr, side, other):
                        return draw
        return None

    def may_match(self, fraction: Expr, other: Expr) -> bool:
        """By being a copy, a starting value, a numeral it is given, or an end it is clamped to."""
        if self._may_copy(other):
            return True
        low, high = self.estimator.number(other)
        near = Interval(low - EPSILON, high + EPSILON)
        return any(each.is_wild or each.meets(near) for each in self._undrawn(fraction))

    def _may_cancel(self, whole: tree.Arithmetic, fraction: Expr, other: Expr) -> bool:
        """As in `x - min(x, y)`, or `x * 0`."""
        if whole.operator not in "+-" and self.estimator.number(other).meets(Interval(0, 0)):
            return True
        return not isinstance(fraction, Draw) and self._may_copy(other)

    def _may_copy(self, expr: Expr) -> bool:
        """Whether a fraction that was drawn earlier could find its way into this."""
        return any(
            isinstance(node, tree.HostCall | tree.Believed)
            or (isinstance(node, tree.Local) and node.type == NUMBER)
            or (isinstance(node, tree.Read) and node.variable in self.computed)
            for node in expr.walk()
        )

    def _undrawn(self, expr: Expr) -> set[Interval]:
        """What it may come to while no draw has a part in it."""
        self.estimator.budget.spend()
        match expr:
            case _ if not self.source(expr):
                return {self.estimator.number(expr)}
            case tree.Read():
                return {Interval(value, value) for value in self._undrawn_values(expr.variable)}
            case tree.Local():
                return self._undrawn(self.bound[expr.slot])
            case tree.Arithmetic():
                pairs = list(product(self._undrawn(expr.left), self._undrawn(expr.right)))
                self.estimator.budget.spend(len(pairs))
                return {arithmetic(expr.operator, *pair) for pair in pairs}
        return set()

    def _undrawn_values(self, variable: Variable) -> Iterator[float]:
        yield from self.estimator.state.starts(variable)
        for value in self.given[variable]:
            low, high = within = self.estimator.number(value)
            if within.is_exact:
                yield variable.clamp(low)
            if not low > variable.low - EPSILON:
                yield variable.low
            if not high < variable.high + EPSILON:
                yield variable.high
            if isinstance(value, tree.Read):
                yield from self.estimator.state.starts(value.variable)
