"""Checks one turn of the algorithm, step by step."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from agents import steps
from agents.deciding.question import Question
from agents.diagnostics import Position, UsageError
from agents.engine.state import State
from agents.explaining.decision import Decision
from agents.explaining.explain import explain
from agents.explaining.target import Target
from agents.explaining.why import why
from agents.explaining.why_not import row_for
from agents.history.run import Run
from agents.history.sentences import named
from agents.language.intervals import EPSILON
from agents.state.option import Option
from agents.storytests import wording
from agents.storytests.model import Named, StoryTest, StoryTestFailure, Turn

_NOBODY_IS_ASKED = (
    "In a test of one turn nobody is asked, so nobody refuses: try `eventually`, or `decision at` "
    "for the one who is asked."
)


def check_turn(test: StoryTest, turn: Turn) -> Iterator[StoryTestFailure]:
    """Raises RunError."""
    if not turn.lived:
        yield from _Check(test, turn, _arranged(test, turn)).failures()
        return
    try:
        decision = _lived_decision(test, turn)
    except UsageError as error:
        yield StoryTestFailure(wording.unmet(error.problems[0].message, test.position))
    else:
        yield from _Check(test, turn, decision.state.copy(), decision).failures()


def _arranged(test: StoryTest, turn: Turn) -> State:
    state = steps.initialise(test.world, test.seed, at=turn.t)
    state.perform(test.given, None if test.runs else turn.who)
    return state


def _lived_decision(test: StoryTest, turn: Turn) -> Decision:
    run = Run(test.world, test.seed, test.setup, test.what_if)
    run.run_until(turn.t + 1)
    last = why(run, turn.who, turn.t, turn.channel)
    made = [*last.earlier, last]
    if turn.which and turn.which > len(made):
        message = (
            f"{turn.who} made no decision number {turn.which} at {last.when}, only {len(made)}"
        )
        raise UsageError(wording.unmet(message, test.position))
    return made[turn.which - 1] if turn.which else last


class _Check:
    def __init__(
        self, test: StoryTest, turn: Turn, state: State, decision: Decision | None = None
    ) -> None:
        self.test, self.turn, self.state, self.who = test, turn, state, turn.who
        self._before = state.copy()
        self._tables = {turn.channel: decision} if decision else {}
        if decision:
            rows = [row for row in decision.options if row.possible]
            self.scored = [(row.option, row.score or 0.0) for row in rows if row.option]
            self.choice = decision.chosen.option if decision.chosen else None
        else:
            options = {c: steps.preselect(state, turn.who, c) for c in test.world.channels}
            self.scored = [(o, steps.score(state, o)) for each in options.values() for o in each]
            self.choice = steps.select(state, options[turn.channel])

    def failures(self) -> Iterator[StoryTestFailure]:
        turn, who = self.turn, self.who
        for wanted in turn.can:
            if not self._options(wanted):
                yield self._impossible(wanted, f"{who} should be able to: {wanted}")
        for unwanted in turn.cannot:
            if found := self._options(unwanted):
                message = f"{who} should not be able to, but can: {_label(found[0][0])}"
                yield self._failure(message, unwanted.position, about=unwanted)
        for wanted, expected in turn.scores:
            yield from self._score(wanted, expected)
        if turn.plans:
            yield from self._plan(turn.plans)
        if turn.chooses and not turn.chooses.matches(self.choice):
            message = f"{who} should choose {turn.chooses}, but chose {_label(self.choice)}"
            yield self._failure(message, turn.chooses.position, self._blocked(turn.chooses))
        elif turn.then or turn.has or turn.lacks:
            yield from self._afterwards()

    def _score(self, wanted: Named, expected: Decimal) -> Iterator[StoryTestFailure]:
        if not (found := self._options(wanted)):
            yield self._impossible(wanted, f"{wanted} should score {expected}, but is impossible")
            return
        score = max(score for _, score in found)
        digits = -int(expected.as_tuple().exponent)
        if abs(score - float(expected)) > 0.5 * 10.0**-digits + EPSILON:
            message = f"{wanted} should score {expected}, but scores {score:.{max(digits + 1, 2)}f}"
            yield self._failure(message, wanted.position, about=wanted)

    def _plan(self, wanted: tuple[Named, ...]) -> Iterator[StoryTestFailure]:
        """That of the objective chosen; or else of the best that has one, even if it must wait."""
        rows = self._table(wanted[0]).ranked
        row = next((row for row in rows if row.plan), None)
        found = [step.option for step in row.plan.steps] if row and row.plan else [None]
        if len(found) == len(wanted) and all(map(Named.matches, wanted, found)):
            return
        expected = ", ".join(map(str, wanted))
        made = ", ".join(map(_label, found))
        stalled = (r for r in rows if self.test.world.actions[r.action].is_objective)
        hint = next((f"{r.label} is blocked: {r.blocked_by}." for r in stalled if r.blockers), None)
        message = f"{self.who} should plan {expected}; but plans {made}"
        yield self._failure(message, wanted[0].position, None if row else hint, wanted[0])

    def _afterwards(self) -> Iterator[StoryTestFailure]:
        state, turn, who = self.state, self.turn, self.who
        if turn.lived and (kind := self._tables[turn.channel].kind) in ("rethink", "invitation"):
            message = f"`then`, `has` and `lacks` need a free choice, not {who}’s {kind}"
            yield self._failure(message, self.test.position)
            return
        if self.choice:
            outcome = steps.inact(state, self.choice)
            steps.update_motives(state, outcome)
            steps.update_actions(state, outcome)
        after = f"after {_label(self.choice)}" if self.choice else f"with nothing for {who} to do"
        for condition in turn.then:
            if not state.evaluate(condition, who):
                saw = wording.values(state, condition, who)
                message = f"{after}, `{condition.span.text}` does not hold"
                hint = f"At {state.when}, {saw}." if saw else None
                if self.choice and self.choice.guests:
                    hint = f"{hint or ''} {_NOBODY_IS_ASKED}".strip()
                yield self._failure(message, condition.span.position, hint)
        held = state.actions(who)
        for wanted in turn.has:
            if str(wanted) not in held:
                yield self._failure(f"{after}, {who} does not have: {wanted}", wanted.position)
        for unwanted in turn.lacks:
            if str(unwanted) in held:
                yield self._failure(f"{after}, {who} has: {unwanted}", unwanted.position)

    def _options(self, wanted: Named) -> list[tuple[Option, float]]:
        return [(option, score) for option, score in self.scored if wanted.matches(option)]

    def _table(self, about: Named | None) -> Decision:
        channel = about.action.channel if about and about.action else self.turn.channel
        if channel not in self._tables:
            question = Question("choice", self.who, channel)
            self._tables[channel] = explain(self._before.copy(), question)
        return self._tables[channel]

    def _blocked(self, wanted: Named) -> str | None:
        """Why it is not among the options, if it is not."""
        if not wanted.action or self._options(wanted):
            return None
        if wanted.action.step == "only":
            return "It is only ever a step, and never an option of its own: try `plans`."
        target = Target(wanted.action, wanted.action.cast(wanted.fillers))
        reason = row_for(self._table(wanted), target).blocked_by
        return f"It is blocked: {reason}." if reason else None

    def _impossible(self, wanted: Named, message: str) -> StoryTestFailure:
        return self._failure(message, wanted.position, self._blocked(wanted), wanted)

    def _failure(
        self, message: str, position: Position, hint: str | None = None, about: Named | None = None
    ) -> StoryTestFailure:
        test, t = self.test, self._before.now
        lived = self.turn.lived
        command = wording.command(test, test.seed, t, self.who) if lived else wording.alone(test)
        problem = wording.unmet(message, position, hint)
        return StoryTestFailure(problem, self._table(about), test.seed, t, command)


def _label(option: Option | None) -> str:
    return named(option.action, option.roles) if option else "nothing"
