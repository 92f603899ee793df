"""Trying an aim's effects on a copy of the state, to see what they do for a clause.

What an action *may* change is a wide guess: an apology changes a grudge, but never makes one.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress

from agents.clock import DAY
from agents.deciding import scoring
from agents.deciding.candidates import as_asked, destination
from agents.deciding.chooser import guest_score
from agents.diagnostics import RunError
from agents.engine.knowledge.awareness import is_aware
from agents.engine.program import Program
from agents.engine.state import State
from agents.model.action import Join
from agents.state.option import Option
from agents.steering.aims import Aim, Casting, Clause, casting_of
from agents.steering.foresight import at
from agents.tools.misses.distance import distance, relatively_apart

#: How many people may be copied in all. A large cast has more helpers than there is memory for.
_MOST_COPIED = 60_000
_LONGEST_LEAD = 128  # days


def option_of(state: State, aim: Aim) -> Option | None:
    if aim.who is None or aim.action is None:
        return None
    me, here = state.people[aim.who], None
    with suppress(RunError):
        here, _ = destination(state, me, aim.action, aim.fillers)
    return Option(aim.who, aim.action, aim.fillers, here or me.last_place, 0)


def score_of(state: State, option: Option, join: Join | None = None) -> float:
    """To its actor; or with a ``join``, to that guest."""
    with suppress(RunError):
        if join and join.motives:
            return guest_score(state, as_asked(option, join), join.motives) or 0.0
        return scoring.score(state, option)
    return 0.0


def appeal_of(state: State, option: Option, join: Join | None = None) -> float:
    """As its score, but linear in its motives: a score divides a negative sum by its factor."""
    score = score_of(state, option, join)
    if score < 0 and not join:
        return score * (scoring.factor(state, option) or 0.0) ** 2
    return score


def gap_of(state: State, option: Option | None, clause: Clause, wanted: bool = True) -> float:
    """How far a clause of that option is from being as wanted: 0 if it is, and at most 1."""
    if will := clause.will:
        assert option
        score = appeal_of(state, option, will.join)
        holds = score < will.bound if will.is_most else score >= will.bound
        return 0.0 if holds == wanted else relatively_apart(score, will.bound)
    if clause.expr is None:
        assert option
        return float(not state.people[option.who].repertoire.held(state.now)[option.triplet.index])
    me, here = state.people[clause.who] if clause.who else None, option.here if option else None
    function = state.world.derived(Program).functions[clause.expr]
    try:  # most hold, and that is quickly seen
        if function(state, me, clause.fillers, here, 0.0) == wanted:
            return 0.0
    except RunError:
        return 1.0
    holder = _as_held(option, clause)
    return distance(state, clause.expr, holder, clause.fillers, relatively_apart, wanted)


def _margin(state: State, option: Option | None, clause: Clause) -> float:
    """As its gap; and below 0, how safely it holds."""
    return gap_of(state, option, clause) or -gap_of(state, option, clause, wanted=False)


def shortfall_of(state: State, option: Option | None, clause: Clause) -> float:
    """As its gap, but in the clause's own units, so that each deed makes up as much as the last."""
    assert clause.expr
    holder = _as_held(option, clause)
    return distance(state, clause.expr, holder, clause.fillers, _apart)


def _apart(left: float, right: float) -> float:
    return abs(left - right) if left != right else 0  # both may be infinite


def _as_held(option: Option | None, clause: Clause) -> Option | None:
    """As it is to the one whose clause that is."""
    if option is None or clause.who == option.who:
        return option
    fillers = (*option.fillers, option.who)
    return Option(clause.who or "", option.triplet, fillers, option.here, 0)


def enact(state: State, aim: Aim, is_refused: bool) -> bool:
    """Run its effects, whether or not its means hold. Returns whether they ran with no fault."""
    blocks = [aim.event.effects] if aim.event else []
    if aim.action and not is_refused:
        blocks = [aim.action.goal.costs, aim.action.goal.effects]
    elif aim.action and aim.action.goal.refused:
        blocks = [aim.action.goal.refused.effects]
    option, procedures = option_of(state, aim), Program.of(state.world).procedures
    me, here = (state.people[option.who], option.here) if option else (None, None)
    for person in (state.people[name] for name in aim.fillers if name in state.people):
        if not is_aware(person):  # it will be done when they can hear of it
            person.pursuit, person.stays_unaware = None, False
    try:
        for block in blocks:
            procedures[block](state, me, aim.fillers, here)
    except RunError:
        return False
    if option and is_refused:
        state.remember(state.people[option.who], option.action, option.fillers, refused=True)
    elif option:
        for name in option.who, *option.guests:
            state.remember(state.people[name], option.action, option.as_done_by(name))
    return True


class Rehearsal:
    """From one state."""

    def __init__(self, state: State, throws: int) -> None:
        """An action with luck in it is given so many ``throws`` of the dice."""
        self._state, self._throws, self._copied = state, throws, 0
        self._outcomes: dict[Casting, list[State]] = {}
        self._margins: dict[object, list[float]] = {}

    def outcomes(self, aim: Aim) -> list[State]:
        if aim.casting not in self._outcomes:  # a `Lazy` would make a cycle, and these are large
            self._outcomes[aim.casting] = [*self._rehearse(aim)]
        return self._outcomes[aim.casting]

    def gain(self, helper: Aim, option: Option | None, clause: Clause) -> float:
        """How much nearer it brings a clause, at best. Below 0, if it only ever takes it away."""
        return max(filter(None, self._gains(helper, option, clause)), default=0.0)

    def best(self, helper: Aim, option: Option | None, clause: Clause) -> State:
        """What comes of it, when it does most for a clause."""
        margins = self._margins_after(helper, option, clause)
        return self.outcomes(helper)[margins.index(min(margins))] if margins else self._state

    def answers_that_help(self, helper: Aim, option: Option | None, clause: Clause) -> set[bool]:
        """Yes, no or both. Neither, if it asks nobody or nothing is seen to come of it."""

        def was_refused(state: State) -> bool:
            assert helper.who and helper.action
            history, deed = state.people[helper.who].history, (True, helper.action.name)
            return history.get(deed) != self._state.people[helper.who].history.get(deed)

        if not (helper.action and helper.action.goal.refused and (clause.expr or clause.will)):
            return set()
        gains = zip(self.outcomes(helper), self._gains(helper, option, clause), strict=True)
        return {not was_refused(each) for each, gain in gains if gain > 0}

    def undoes(
        self, helper: Aim, option: Option | None, clause: Clause, others: Iterable[Clause]
    ) -> bool:
        """Whether in helping a clause it stops one of the ``others`` from holding."""
        before, after = self._state, self.best(helper, option, clause)
        return any(gap_of(after, option, e) and not gap_of(before, option, e) for e in others)

    def step(self, helpers: Iterable[Aim], option: Option | None, clause: Clause) -> float:
        """The most of a clause's shortfall that one deed makes up; 0 if it has no measure."""
        before = shortfall_of(self._state, option, clause)
        outcomes = (each for helper in helpers for each in self.outcomes(helper))
        step = before - min((shortfall_of(e, option, clause) for e in outcomes), default=before)
        return step if 0 < step < math.inf else 0

    def lead(self, helper: Aim, option: Option | None, clause: Clause, waits: list[Clause]) -> int:
        """For how long after it has helped a clause it keeps some of the ``waits`` from holding."""
        if not (waits := [each for each in waits if not gap_of(self._state, option, each)]):
            return 0
        helped = self.best(helper, option, clause)

        def is_clear(days: int) -> bool:
            with at(helped, helped.now + days * DAY + 1):
                return not any(gap_of(helped, option, each) for each in waits)

        return 0 if is_clear(0) else bisect_left(range(_LONGEST_LEAD), True, key=is_clear) * DAY

    def _gains(self, helper: Aim, option: Option | None, clause: Clause) -> list[float]:
        (before,) = self._margins_after(None, option, clause)
        return [before - each for each in self._margins_after(helper, option, clause)]

    def _margins_after(
        self, helper: Aim | None, option: Option | None, clause: Clause
    ) -> list[float]:
        """In each of its outcomes; or with no helper, as things stand."""
        whose = option and casting_of(option), clause.who, clause.fillers
        key = helper and helper.casting, clause.expr, clause.will, whose
        if key not in self._margins:
            states = self.outcomes(helper) if helper else [self._state]
            self._margins[key] = [_margin(each, option, clause) for each in states]
        return self._margins[key]

    def _rehearse(self, aim: Aim) -> Iterator[State]:
        if aim.calls_host or self._copied > _MOST_COPIED:
            return
        state = self._state
        for is_refused in (False, True) if aim.action and aim.action.goal.refused else (False,):
            for seed in range(self._throws):
                trial = state.copy()
                trial.seed = seed
                self._copied += len(state.people)
                if enact(trial, aim, is_refused):
                    yield trial
                if trial.draws == state.draws:
                    break
