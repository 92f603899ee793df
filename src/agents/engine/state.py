"""The state as callers see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from agents.arguments import public
from agents.diagnostics import Phrase, Span, misuse
from agents.engine.asking import Speaker
from agents.engine.evaluate import Evaluator
from agents.engine.learning import react_to_all
from agents.engine.perform import perform
from agents.engine.program import Program
from agents.language.effects import Block
from agents.language.symbols import PERSON, Owner, Value
from agents.language.tree import Constant, Expr, Read
from agents.loading.additions import adding_action, removing_action
from agents.state.amending import amend
from agents.state.data import StateData
from agents.state.kinds import describe
from agents.state.person import Person


class State(StateData):
    """Ω, and each character's D and A, at one moment.

    Public: `apply`, `value`, `motives`, `stats`, `actions`, `knows`, `copy`, `to_json`, `t`,
    `time`, `add_action` and `remove_action`. It adds no data: only the ways of asking and changing
    that go through the language.
    """

    __slots__ = ()

    @property
    def t(self) -> int:
        """Seconds since the story's start."""
        return self.now

    @public
    def apply(self, effect: Iterable[str] | str, who: str | None = None) -> None:
        """Run an effect, such as ``Morvath.hunger = 0.9``, or a list; with ``who`` as the actor."""
        self.check_unlocked()
        speaker = Speaker(self, who)
        blocks = [
            speaker.effect(text) for text in ([effect] if isinstance(effect, str) else effect)
        ]
        if not self.caller:
            self.author = ""
        for block in blocks:
            perform(block, speaker.evaluator)
        if not self.caller:
            self.react()

    @public
    def value(self, expression: str, who: str | None = None) -> Any:
        """Work out an expression, such as ``kitchen.bread``; with ``who`` as `me`, if given."""
        speaker = Speaker(self._as_read(), who)
        expr = speaker.expression(expression)
        return expr.type.export(speaker.evaluator.value(expr))

    @public
    def add_action(
        self, name: str, triplet: Mapping[str, object], to: Iterable[str] | str | None = None
    ) -> None:
        """Step 5: a triplet that the world never had, for ``to`` or for whoever it is open to."""
        from agents.state.saving import transplant

        if self.caller:
            hint = "Add it beforehand with `to=[]`, and apply `gain` here."
            raise misuse("a triplet's function cannot add an action", hint)
        self.check_unlocked()
        world, amendment = adding_action(self.world, name, triplet, to)
        self.become(transplant(self, world))
        amend(self, amendment)

    @public
    def remove_action(self, name: str, who: Iterable[str] | str | None = None) -> None:
        """Step 5: take a triplet from ``who``, or from everyone."""
        self.check_unlocked()
        amend(self, removing_action(self.world, name, who))

    def to_json(self) -> dict[str, Any]:
        """What `storyday state --format json` prints."""
        return describe(self._as_read())

    def __eq__(self, other: object) -> bool:
        """The same moment, with the same values, beliefs, history and luck."""
        from agents.state.saving import substance

        if not isinstance(other, State):
            return NotImplemented
        return self is other or (self.now == other.now and substance(self) == substance(other))

    def _as_read(self) -> State:
        return self.foresight() if self.foresight and not self.caller else self

    def _values(self, person: Person, owner: Owner) -> dict[str, Any]:
        """Inside a callable they are read as `value` reads, so that beliefs and causes hold."""
        if not self.caller:
            state = self._as_read()
            return StateData._values(state, state.people[person.name], owner)
        speaker, span = Speaker(self, None), self.caller.call.span
        whose, found = Constant(span, PERSON, person.name), {}
        for variable in self.world.declared(owner):
            named = Span.of(Phrase(f"{person.name}.{variable.name}", span.position))
            read = speaker.as_believed(Read(named, variable.type, variable, whose))
            found[variable.name] = variable.type.export(speaker.evaluator.value(read))
        return found

    def open_eyes(self) -> None:
        """Once all is set up: everyone takes in what they know of themselves, and can see."""
        if self.is_watched:
            Program.of(self.world).perception.open_eyes(self)

    def check_unlocked(self) -> None:
        if self.locked and self.caller:
            raise misuse("a function that is only read cannot change the state", "An effect can.")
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
        self.react()

    def react(self) -> None:
        """Run each `on learning` that is due. In a simulation, the scheduler does."""
        react_to_all(self, Program.of(self.world))

    def _evaluator(self, who: str | None) -> Evaluator:
        me = None if who is None else self.person(who)
        return Evaluator(self, me, (), me.place if me else None)
