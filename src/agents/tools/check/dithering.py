"""Finds characters who flip between two options, and what each option undoes of its own case."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from agents.clock import MINUTE
from agents.diagnostics import Problem, times
from agents.explaining.decision import WeighedOption
from agents.explaining.naming import naming
from agents.explaining.why import decisions_at
from agents.history.events import Event
from agents.history.run import Run
from agents.history.sentences import named
from agents.language.symbols import show_number
from agents.language.tree import Expr
from agents.model.action import Action
from agents.reasoning.enabling import Enabling, Origin
from agents.reasoning.needs import needs
from agents.scheduling.reasons import is_rethought
from agents.tools.check.warning import warning

_BRIEF = 10 * MINUTE
_FALSE_STARTS = 3  # of one option, with hardly anything between
_TURNS = 8  # of two options that do get finished
_MOST_EXPLAINED = 12  # each takes a replay


@dataclass
class Attempt:
    """An unbroken stretch of one option, from the choice of it to the choice of another."""

    action: str
    roles: dict[str, str]
    began: int
    ended: int = 0
    starts: int = 0
    finishes: int = 0
    dropped: bool = False
    thwarted: bool = False

    @property
    def label(self) -> str:
        return named(self.action, self.roles)


class Oscillation(NamedTuple):
    who: str
    first: Attempt
    second: Attempt
    given_up: bool


class Dithering:
    def __init__(self, run: Run) -> None:
        self.run, self.world = run, run.world
        self._recent: dict[tuple[str, str], deque[Attempt]] = {}
        #: The first oscillation for each pair of actions, and how often it has gone round.
        self._oscillations: dict[frozenset[str], Oscillation] = {}
        self._rounds: dict[frozenset[str], int] = {}

    def see(self, event: Event) -> None:
        who, kind, action, details = event.who, event.event, event.action, event.details
        assert who and action and event.channel
        attempts = self._recent.setdefault((who, event.channel), deque(maxlen=_TURNS + 1))
        if "forced_by" in details or "asker" in details or "for" in details:
            attempts.clear()
            return
        is_same = bool(attempts) and (attempts[-1].action, attempts[-1].roles) == (
            action,
            event.roles,
        )
        if kind in ("travel", "start") and not is_same:
            if attempts:
                attempts[-1].ended = event.t
            attempts.append(Attempt(action, event.roles, event.t))
            self._look(who, event.channel, list(attempts))
        elif not is_same:
            return
        attempts[-1].starts += kind == "start"
        attempts[-1].finishes += kind == "finish"
        if kind in ("thwarted", "interrupted"):
            own_doing = is_rethought(details.get("reason", ""), who)
            attempts[-1].thwarted = kind == "thwarted"
            attempts[-1].dropped = attempts[-1].thwarted or own_doing

    def warnings(self) -> Iterator[Problem]:
        blamed: set[Expr] = set()
        for number, (pair, oscillation) in enumerate(self._oscillations.items()):
            who, first, second, given_up = oscillation
            message = f"flip-flops between `{first.label}` and `{second.label}`"
            message += f" from {self.world.calendar.show(first.began)}"
            count = times(self._rounds[pair])
            message += f" (giving up {count})" if given_up else f" ({count} in all)"
            hint = "Some `inertia` or `commitment`, or a longer `takes`, would steady it."
            position = self.world.actions[first.action].position
            suspects = (first, second) if number < _MOST_EXPLAINED else ()
            blames = [blame for attempt in suspects for blame in self._undone(who, attempt)]
            if given_up and first.thwarted and not blames:
                continue  # no change of mind, so nothing to steady: see `often-thwarted`
            if blames:
                _, _, words, expr = min(blames, key=lambda blame: blame[:2])
                if expr in blamed:
                    continue
                blamed.add(expr)
                message, position = f"{message}: {words}", expr.span.position
                if words.startswith("the consideration"):
                    hint = "Have it ask about something that the action does not itself change."
            message = f"{naming(self.world)(who)} {message}"
            yield warning("flip-flop", message, position, hint)

    def _look(self, who: str, channel: str, attempts: list[Attempt]) -> None:
        """The last of ``attempts`` has only just begun."""
        *over, new = attempts
        if not over:
            return
        last = over[-1]
        rethink = self.world.characters[who].choices[channel].fixed_rethink

        def is_false_start(attempt: Attempt) -> bool:
            is_brief = (
                attempt.ended - attempt.began <= max(_BRIEF, 2 * rethink) or not attempt.starts
            )
            return attempt.dropped and not attempt.finishes and is_brief

        tries = [i for i, attempt in enumerate(over) if attempt.label == last.label][
            -_FALSE_STARTS:
        ]
        in_a_row = len(tries) == _FALSE_STARTS and tries[-1] - tries[0] <= 2 * _FALSE_STARTS
        if in_a_row and all(is_false_start(over[i]) for i in tries):
            self._note(Oscillation(who, over[tries[0]], over[tries[0] + 1], True), _FALSE_STARTS)
        elif len(over) == _TURNS and all(
            attempt.label == (last, new)[back % 2].label
            and attempt.ended - attempt.began <= _BRIEF
            and attempt.finishes <= 2
            for back, attempt in enumerate(reversed(over))
        ):
            self._note(Oscillation(who, over[0], over[1], False), _TURNS)

    def _note(self, oscillation: Oscillation, so_far: int) -> None:
        pair = frozenset({oscillation.first.action, oscillation.second.action})
        if self._oscillations.setdefault(pair, oscillation).given_up == oscillation.given_up:
            self._rounds[pair] = self._rounds.get(pair, so_far - 1) + 1

    def _undone(self, who: str, attempt: Attempt) -> Iterator[tuple[int, float, str, Expr]]:
        """What fell between choosing an option and leaving it, and is its own doing.

        Considerations sort before motives, and then the steepest fall first.
        """
        action = self.world.actions[attempt.action]
        before, after = (self._row(who, attempt, t) for t in (attempt.began, attempt.ended))
        if before is None or after is None:
            return
        for each, old, new in zip(
            action.considerations, before.factors, after.factors, strict=False
        ):
            if new.value < old.value and self._lowers(action, each.factor, -1):
                fall = f"falls from {show_number(old.value)} to {show_number(new.value)}"
                words = f"the consideration `{each.label}` {fall}, undone by `{action.name}` itself"
                yield 0, new.value / old.value, words, each.factor
        motives = {term.motive.span.text: term.motive for term in action.motives.terms}
        later = {term.motive: term for term in after.terms}
        for was in before.terms:  # which leave out a motive that this character has not got
            motive, now = motives[was.motive], later.get(was.motive, was)
            if now.product < was.product and self._lowers(action, motive, 0):
                fall = f"from {show_number(was.value)} to {show_number(now.value)}"
                words = f"`{action.name}` takes `{was.motive}` {fall}, and so loses its lead"
                yield 1, now.product - was.product, words, motive

    def _lowers(self, action: Action, expr: Expr, way: int) -> bool:
        enabling = self.world.derived(Enabling)
        wanted = needs(expr, enabling.estimator(action), way)
        return Origin("action", action.name) in {w.origin for w in enabling.meeting(wanted)}

    def _row(self, who: str, attempt: Attempt, t: int) -> WeighedOption | None:
        channel = self.world.actions[attempt.action].channel
        rows = (row for each in decisions_at(self.run, who, t, channel) for row in each.options)
        return next((row for row in rows if row.label == attempt.label), None)
