"""Holds a replay to the log. Only a host's own code can make the two differ."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass

from agents.diagnostics import Problem, StorydayError
from agents.engine.answers import Answers
from agents.history.events import Event
from agents.history.log import Log
from agents.language.access import Aspect, aspects
from agents.language.symbols import YES_NO, Value
from agents.language.tree import HostCall
from agents.model.world import World
from agents.scheduling.observers import Row

_HINT = (
    "A function of the host's has given another answer than it did then. "
    "Keep what it depends on in the world's facts or stats, and feed those in with `set`."
)


class ReplayError(StorydayError):
    """The past cannot be looked at, because living it again gave another story."""


def calls_host(world: World) -> bool:
    return Aspect.ANYTHING in aspects(*world.roots())


@dataclass(frozen=True)
class Fidelity:
    """What a replay must repeat: ``log`` and ``answers``, which are complete before ``until``."""

    log: Log
    answers: Answers
    until: int
    world: World

    def check(self, id: int, row: Row) -> None:
        if (then := self.log.row(id)) is None:
            if row[0] < self.until and id >= self.log.first_id:
                raise self._parting(id, then, row)
        elif _gist(then) != _gist(row):
            raise self._parting(id, then, row)

    def check_nothing_is_left(self, id: int, t: int) -> None:
        """For a replay that has come to ``t``, and whose next event would be ``id``."""
        if (then := self.log.row(id)) and then[0] < t:
            raise self._parting(id, then, None)

    def check_fault(self, t: int) -> None:
        if t < self.until:
            raise _error(self.world, t, "it went on then, and now it stops with a fault")

    def _parting(self, id: int, then: Row | None, now: Row | None) -> ReplayError:
        was, is_now = (self._words(id, row) for row in (then, now))
        t = min(row[0] for row in (then, now) if row)
        return _error(self.world, t, f"the log has {was}, and the replay has {is_now}")

    def _words(self, id: int, row: Row | None) -> str:
        if row is None:
            return "nothing more"
        event = Event(id, row, self.world)
        score = "" if event.score is None else f", score {event.score:g}"
        what = " ".join(filter(None, (event.who, event.event, event.action)))
        return f"`{what}` ({event.when}{score})"


class AnswerCheck:
    """Holds one replay to what the functions answered. The log has only the winners' scores.

    Whatever explains a decision asks after the engine has, and so finds nothing left to match.
    """

    def __init__(self, fidelity: Fidelity) -> None:
        self._fidelity = fidelity
        self._t = -1
        self._left: dict[int, deque[float]] = {}

    def check(self, t: int, key: int, call: HostCall, answer: Value) -> None:
        if t != self._t:
            self._t, self._left = t, self._fidelity.answers.at(t)
        left = self._left.get(key)
        if not left:
            return
        then = left.popleft()
        if then != answer and not (math.isnan(then) and math.isnan(answer)):
            was, is_now = (_answer_words(call, each) for each in (then, answer))
            how = f"`{call.span.text}` gave {was} then, and gives {is_now} now"
            raise _error(self._fidelity.world, t, how)


def _answer_words(call: HostCall, answer: float) -> str:
    return YES_NO.show(bool(answer)) if call.type == YES_NO else repr(answer).removesuffix(".0")


def _gist(row: Row) -> tuple[object, ...]:
    """A text is left out for its variant and values, which outlast a new reading of the world."""
    return *row[:7], row[7] and row[7][1:], row[8]


def _error(world: World, t: int, how: str) -> ReplayError:
    message = f"the replay parts from the log at {world.calendar.show(t)}: {how}"
    return ReplayError(Problem(message, hint=_HINT, code="replay"))
