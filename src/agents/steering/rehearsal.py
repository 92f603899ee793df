"""Trying an aim's effects on a copy of the state, to see what they do for a clause.

What an action *may* change is a wide guess: an apology changes a grudge, but never makes one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from agents.deciding import scoring
from agents.deciding.candidates import as_asked, destination
from agents.deciding.chooser import guest_score
from agents.diagnostics import RunError
from agents.engine.program import Lazy, Program
from agents.engine.state import State
from agents.model.action import Join
from agents.state.option import Option
from agents.steering.aims import Aim, Clause
from agents.tools.misses.distance import distance, relatively_apart

#: How many people may be copied in all. A large cast has more helpers than there is memory for.
_MOST_COPIED = 60_000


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
    with suppress(RunError):  # most hold, and that is quickly seen
        me = state.people[clause.who] if clause.who else None
        here = option.here if option else None
        function = Program.of(state.world).functions[clause.expr]
        if function(state, me, clause.fillers, here, 0.0) == wanted:
            return 0.0
    if option and clause.who != option.who:
        fillers = (*option.fillers, option.who)
        option = Option(clause.who or "", option.triplet, fillers, option.here, 0)
    return distance(state, clause.expr, option, clause.fillers, relatively_apart, wanted)


class Rehearsal:
    """From one state."""

    def __init__(self, state: State, throws: int) -> None:
        """An action with luck in it is given so many ``throws`` of the dice."""
        self._state, self._throws, self._copied = state, throws, 0
        self.outcomes: dict[Aim, list[State]] = Lazy(lambda aim: [*self._rehearse(aim)])

    def gain(self, helper: Aim, option: Option | None, clause: Clause) -> float:
        """How much nearer it brings a clause, at best. Below 0, if it only ever takes it away."""

        def margin(state: State) -> float:
            return gap_of(state, option, clause) or -gap_of(state, option, clause, wanted=False)

        before = margin(self._state)
        gains = (before - margin(each) for each in self.outcomes[helper])
        return max(filter(None, gains), default=0.0)

    def _rehearse(self, aim: Aim) -> Iterator[State]:
        if aim.calls_host or self._copied > _MOST_COPIED:
            return
        state, option = self._state, option_of(self._state, aim)
        endings = [(False, [aim.event.effects])] if aim.event else []
        if aim.action:
            goal = aim.action.goal
            endings.append((False, [goal.costs, goal.effects]))
            endings += [(True, [goal.refused.effects])] if goal.refused else []
        procedures = Program.of(state.world).procedures
        for is_refused, effects in endings:
            for seed in range(self._throws):
                trial = state.copy()
                trial.seed = seed
                self._copied += len(state.people)
                me, here = (trial.people[option.who], option.here) if option else (None, None)
                with suppress(RunError):
                    for block in effects:
                        procedures[block](trial, me, aim.fillers, here)
                    if me and aim.action:
                        trial.remember(me, aim.action.name, aim.fillers, is_refused)
                    yield trial
                if trial.draws == state.draws:
                    break
