"""How an action fared over a whole run: when it came closest, and what blocked it how often."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from agents.clock import HOUR
from agents.deciding.chooser import Deliberation, deliberate
from agents.deciding.question import Played, Question
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining.decision import Decision
from agents.explaining.explain import explain
from agents.explaining.target import Target, shortfall
from agents.explaining.why_not import blocked_by
from agents.history.events import Event
from agents.history.run import Run


class NearMiss(NamedTuple):
    """The lower its ``distance``, the closer the action came."""

    distance: tuple[int, float]
    state: State
    question: Question
    next_event: int


@dataclass
class Record:
    """Each of ``decisions`` is counted as chosen, lost or blocked."""

    target: Target
    who: frozenset[str]
    decisions: int = 0
    chosen: int = 0
    first_chosen: int | None = None
    #: The events in which it was chosen, and then turned down by a guest.
    refusals: list[Event] = field(default_factory=list)
    #: By the action that won instead.
    lost: Counter[str] = field(default_factory=Counter)
    blocked: int = 0
    #: By label. A decision may count under several.
    blockers: Counter[str] = field(default_factory=Counter)
    #: How far the story was followed.
    end: int = 0
    #: What stopped the story before its end, if anything did.
    fault: RunError | None = None
    _closest: NearMiss | None = None
    _run: Run | None = None

    @property
    def refused_by(self) -> Counter[str]:
        return Counter(name for event in self.refusals for name in event.details["refused_by"])

    def closest(self) -> Decision | None:
        """Where it lost by least; if it was never possible, where least stood in its way."""
        if self._closest is None:
            return None
        _, state, question, next_event = self._closest
        outset = self._run and self._run.replay(state.now)
        return replace(explain(state.copy(), question), next_event=next_event, outset=outset)

    def to_json(self) -> dict[str, Any]:
        """The `run` field of `storyday why --not ACTION --format json`."""
        return {
            "action": self.target.action.name,
            "end": self.end,
            "decisions": self.decisions,
            "chosen": self.chosen,
            "first_chosen": self.first_chosen,
            "refused": len(self.refusals),
            "refused_by": dict(self.refused_by.most_common()),
            "lost": self.lost.total(),
            "lost_to": dict(self.lost.most_common()),
            "blocked": self.blocked,
            "blocked_by": dict(self.blockers.most_common()),
        }

    def see(self, event: Event) -> None:
        action, roles = self.target
        is_theirs = event.who in self.who and event.action == action.name
        if event.event == "refused" and is_theirs and roles.items() <= event.roles.items():
            self.refusals.append(event)

    def note(self, state: State, question: Question, result: Deliberation, next_event: int) -> None:
        bids, winner = result.bids, result.winner
        own = [i for i, bid in enumerate(bids) if self.target.is_in(state, question.who, bid)]
        is_forced = question.kind == "forced" or question.is_taken_along
        is_narrow = is_forced or (question.invitation and question.activity)
        if is_narrow and not own:
            return
        self.decisions += 1
        player = question.player if isinstance(question.player, Played) else None
        best = None if winner is None else bids[winner]
        taken = player.bid if player else best
        if taken and self.target.is_in(state, question.who, taken):
            self.chosen += 1
            if self.first_chosen is None:
                self.first_chosen = state.now
            return
        distance: tuple[int, float]
        if own and winner is not None:
            self.lost[taken[1].name if taken else "nothing"] += 1
            distance = shortfall(result, own)
        else:
            hopelessness, labels = blocked_by(state, question, result, self.target)
            self.blocked += 1
            self.blockers.update(labels)
            distance = 2 + hopelessness, len(labels)  # further than any loss, even by rank
        # No change to the world would have turned a player's answer.
        if not player and (self._closest is None or distance < self._closest.distance):
            self._closest = NearMiss(distance, state.copy(), question, next_event)


def records(
    run: Run, asked: Sequence[tuple[Target, frozenset[str]]], end: int, most: float = math.inf
) -> list[Record]:
    """Live a run again up to ``end``, following each action in those characters' decisions.

    A record stops at ``most`` decisions. One of a run that faults stops there.
    """
    found = [Record(target, who, _run=run) for target, who in asked]
    twin = run.replay(0)

    def note(question: Question) -> None:
        result = None
        for record in found:
            is_theirs = question.who in record.who and record.decisions < most
            if is_theirs and record.target.action.channel == question.channel:
                result = result or deliberate(twin.state, question)
                record.note(twin.state, question, result, twin.log.next_id)
                record.end = twin.state.now + 1

    twin.observers.questions.append(note)
    with suppress(RunError):
        while twin.reached < end and not twin.ended and any(r.decisions < most for r in found):
            twin.run_until(min(end, twin.reached + HOUR))
            for record in (each for each in found if each.target.action.goal.joins):
                for event in twin.events:
                    record.see(event)
            twin.log.forget()
    for record in found:
        record.fault = twin.fault
        if record.decisions < most:
            record.end = min(end, twin.state.now)
    return found
