"""What each decision rested on, worked out as it is made, by the rules of `why --causes`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from agents.clock import DAY
from agents.deciding.candidates import as_asked
from agents.deciding.question import Question
from agents.explaining.causes.ledger import Ledger, LiveStretch
from agents.explaining.causes.reasons import (
    Reason,
    reasons_for,
    reasons_of_step,
    reasons_to_obey,
    reasons_to_refuse,
)
from agents.explaining.causes.tracing import Write
from agents.history.run import Run
from agents.language.access import Aspect
from agents.language.symbols import Value, Variable
from agents.state.data import Cell
from agents.state.option import Bid, Option
from agents.tools.scenes.incidents import Cause, Incident
from agents.tools.scenes.standing import believed

#: What someone has done more often than this, and more than once a fortnight, is not worth tracing.
_FEW_TIMES, _OFTEN = 6, 14 * DAY


class _Decided(NamedTuple):
    action: str
    t: int
    next_event: int
    causes: list[Cause]


class CauseFinder:
    def __init__(self, twin: Run, end: int, who: str | None, always: set[str]) -> None:
        """``who`` knows only their own reasons. Some actions are ``always`` traced."""
        self._twin, self._who, self._always, self._start = twin, who, always, twin.reached
        self._stretch = LiveStretch(twin.reached, end)
        self._ledger = Ledger(twin.world, [self._stretch])
        #: By event id, those that may be a cause.
        self.incidents: dict[int, Incident] = {}
        self._times: Counter[tuple[str, str]] = Counter()
        #: By doer and channel, since a journey may lie between the decision and the deed.
        self._decided: dict[tuple[str, str], _Decided] = {}
        #: The writes of the event that is being logged, if they had conditions of their own.
        self._explained: list[Write] = []
        twin.observers.answers.append(self._answered)

    def wrote(self, write: Write) -> None:
        self._stretch.add(write)
        if write.because:
            self._explained.append(write)

    def of_deed(self, who: str, channel: str, action: str | None, may_go_on: bool) -> list[Cause]:
        """``may_go_on`` if the same decision has more to come of it: the step, after the plan."""
        decided = self._decided.get((who, channel))
        if not may_go_on:
            self._decided.pop((who, channel), None)
        return decided.causes if decided and decided.action == action else []

    def add_step(self, step: Option) -> None:
        """As it starts."""
        decided = self._decided.get((step.who, step.triplet.channel))
        if decided and self._who in (None, step.who):
            reasons = reasons_of_step(self._twin.state, step)
            found = self._behind(reasons, step.who, decided.t, decided.next_event)
            self._decided[step.who, step.triplet.channel] = decided._replace(
                causes=decided.causes + found
            )

    def of_effects(self) -> list[Cause]:
        """Those of the writes since it was last asked."""
        if not self._explained:
            return []
        writes, self._explained = self._explained, []
        reasons = {reason.cell: reason for write in writes for reason in write.because}
        if self._who:  # that it had been arranged is all that can be seen of why
            reasons = {cell: each for cell, each in reasons.items() if cell[0] is Aspect.SCHEDULED}
        return self._behind(reasons.values(), None, writes[0].t, writes[0].event)

    def _answered(self, question: Question, bid: Bid | None) -> None:
        if question.invitation:
            self._invited(question, question.invitation[0], bid is not None)
        elif bid:
            state, option = self._twin.state, Option(question.who, *bid[1:])
            key, action = (option.who, question.channel), option.triplet
            if not self._is_worth_tracing(option.who, action.name):
                self._decided.pop(key, None)
                return
            reasons: list[Reason] = []
            if question.kind == "forced":
                reasons = reasons_to_obey(state, option) if self._who is None else []
            elif self._who in (None, option.who):
                reasons = reasons_for(state, option, action.means, action.motives)
            now, next_event = state.now, self._twin.log.next_id
            causes = self._behind(reasons, option.who, now, next_event)
            self._decided[key] = _Decided(action.name, now, next_event, causes)

    def _invited(self, question: Question, option: Option, accepts: bool) -> None:
        assert question.invitation
        state, join = self._twin.state, question.invitation[1]
        key = option.who, option.triplet.channel
        if not (key in self._decided and join.motives and self._who in (None, question.who)):
            return
        if accepts:
            reasons = reasons_for(state, as_asked(option, join), join.means, join.motives)
        else:
            reasons = reasons_to_refuse(state, question)
        found = self._behind(reasons, question.who, state.now, self._twin.log.next_id)
        self._decided[key] = self._decided[key]._replace(causes=self._decided[key].causes + found)

    def _is_worth_tracing(self, who: str, action: str) -> bool:
        key = who, action
        self._times[key] += 1
        usual = _FEW_TIMES + (self._twin.state.now - self._start) / _OFTEN
        return self._times[key] <= usual or action in self._always

    def _behind(self, reasons: Iterable[Reason], who: str | None, t: int, id: int) -> list[Cause]:
        found = []
        for reason in reasons:
            for write in self._ledger.causes(reason, t, id):
                if incident := self.incidents.get(write.event):
                    cell, made_it = write.cell, reason.made_it
                    found.append(Cause(incident, write.event, cell, who, made_it, self._now(cell)))
        return found

    def _now(self, cell: Cell) -> Value:
        variable, whose, toward = cell
        if not isinstance(variable, Variable):
            return None
        return believed(self._twin.state, whose, variable, toward, self._who)
