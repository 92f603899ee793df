"""The state as callers see it."""

from __future__ import annotations

from typing import Any

from agents.arguments import public
from agents.diagnostics import Phrase, Span, misuse
from agents.engine.evaluate import Evaluator
from agents.engine.perform import perform
from agents.engine.program import Program
from agents.knowledge.describe import describe_beliefs
from agents.language.checker import read_expression
from agents.language.effects import Block, read_effect
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.state.data import StateData
from agents.state.describe import describe


class State(StateData):
    """Ω, and each character's D and A, at one moment.

    Public: `apply`, `value`, `motives`, `stats`, `actions`, `knows`, `copy`, `to_json`, `t` and
    `time`. It adds no data: only the ways of asking and changing that go through the language.
    """

    __slots__ = ()

    @property
    def t(self) -> int:
        """Seconds since the story's start."""
        return self.now

    @public
    def apply(self, effect: str, who: str | None = None) -> None:
        """Run one effect, such as ``Morvath.hunger = 0.9``; with ``who`` as its actor, if given."""
        self.check_unlocked()
        phrase = Phrase.typed(effect, "<effect>")
        parsed = read_effect(phrase, self.world.scope(actor=who is not None))
        self.perform(Block(Span.of(phrase), (parsed,)), who)

    @public
    def value(self, expression: str, who: str | None = None) -> Any:
        """Work out an expression, such as ``kitchen.bread``; with ``who`` as `me`, if given."""
        span = Span.of(Phrase.typed(expression, "<expression>"))
        expr = read_expression(span, self.world.scope(actor=who is not None))
        return expr.type.export(self.evaluate(expr, who))

    def to_json(self) -> dict[str, Any]:
        """What `storyday state --format json` prints."""
        found = describe(self)
        for name, person in self.people.items():
            found["characters"][name]["beliefs"] = describe_beliefs(self, person)
        return found

    def open_eyes(self) -> None:
        """Once all is set up: everyone takes in what they know of themselves, and can see."""
        if sight := Program.of(self.world).sight:
            sight.open_eyes(self)

    def check_unlocked(self) -> None:
        if self.locked:
            hint = "Use the simulation's `apply`, or work on `state.copy()`."
            raise misuse("a simulation's own state cannot be changed directly", hint)

    def evaluate(self, expr: Expr, who: str | None = None) -> Value:
        """For an expression that is not part of an option."""
        return self._evaluator(who).value(expr)

    def perform(self, block: Block, who: str | None = None) -> None:
        """For effects that are not part of an option."""
        self.author = ""
        perform(block, self._evaluator(who))

    def _evaluator(self, who: str | None) -> Evaluator:
        me = None if who is None else self.person(who)
        return Evaluator(self, me, (), me.place if me else None)
