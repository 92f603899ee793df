"""One replay that gathers all that highlights need to know of decisions."""

from __future__ import annotations

from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from agents.deciding.chooser import Deliberation, deliberate
from agents.deciding.question import Question
from agents.diagnostics import RunError
from agents.explaining.causes.influence import Influence
from agents.explaining.causes.tracing import Tracing
from agents.explaining.naming import naming
from agents.history.run import Run
from agents.language.intervals import EPSILON
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.state.option import Option

#: A call is close if the runner-up has within this share of the winner's score.
_CLOSE = 0.05


class CloseCall(NamedTuple):
    action: str
    reason: str
    weight: float


class Survey:
    """``run`` is a twin that has lived from ``start`` up to ``end``, or to a fault."""

    def __init__(self, run: Run, start: int, end: int) -> None:
        self.start, self.influence = start, Influence()
        #: By the id of the `start` that came of it.
        self.close_calls: dict[int, CloseCall] = {}
        #: By character and channel, since a journey may lie between the decision and the deed.
        self._pending: dict[tuple[str | None, str], CloseCall | None] = {}
        self.run = Tracing(run.world, lambda block: False).replay(run, start, self.influence.wrote)
        #: Who gave up a false word for the truth, and when. The log cannot tell that from news.
        self.undeceived: set[tuple[str, int]] = set()
        self._misled = {name: person.misled for name, person in self.run.state.people.items()}
        self.run.observers.questions.append(self._weigh)
        self.run.observers.events.append(self._see)
        with suppress(RunError):
            self.run.run_until(end)

    def _weigh(self, question: Question) -> None:
        if question.kind not in ("choice", "rethink"):
            return
        if question.player:  # no score decided it
            self._pending[question.who, question.channel] = None
            return
        state = self.run.state
        result = deliberate(state, question)
        if result.winner is not None and result.winner != result.unfinished:
            self._pending[question.who, question.channel] = _closeness(state.world, result)
            self.influence.chose(state, Option(question.who, *result.bids[result.winner][1:]))

    def _see(self, row: Row) -> None:
        t, who, kind, action, *_ = row
        if kind == "start" and action:
            call = self._pending.pop((who, self.run.world.actions[action].channel), None)
            if call and call.action == action:
                self.close_calls[self.run.log.next_id - 1] = call
        elif kind == "belief" and who:
            misled = self.run.state.people[who].misled
            if misled != self._misled.get(who, {}):
                self._misled[who] = misled
                self.undeceived.add((who, t))


def _closeness(world: World, result: Deliberation) -> CloseCall | None:
    """Against the best other action. To edge out what one was doing is only how rethinking goes."""
    if not result.contest or result.winner is None:
        return None
    score, action, *_ = result.bids[result.winner]
    others = (result.bids[i] for i in sorted(result.contest.competing) if i != result.unfinished)
    rival = max((bid for bid in others if bid[1] is not action), key=itemgetter(0), default=None)
    if rival is None:
        return None
    margin = score - rival[0]
    if abs(margin) > _CLOSE * abs(score):
        return None
    own, roles = f"“{action.name}”", rival[1].cast(rival[2])
    other = f"“{naming(world).doing(rival[1].name, roles)}”"
    if abs(margin) <= EPSILON:  # a tie says more of the file's order than of the moment
        return CloseCall(action.name, f"{own} tied with {other}", 0.3)
    means = "luck" if result.nudged is None else "a nudge"
    verb = "beat" if margin > 0 else f"was picked by {means}, though behind"
    weight = 0.6 - 0.35 * abs(margin) / (_CLOSE * abs(score))
    return CloseCall(action.name, f"{own} {verb} {other} by {abs(margin):.2g}", weight)
