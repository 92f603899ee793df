"""Tries changes as real what-ifs. Those come before anyone decides, so others may react first."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

from agents.deciding.chooser import choose
from agents.deciding.question import Question
from agents.diagnostics import Problem, RunError
from agents.engine.state import State
from agents.explaining.counterfactual.answer import Adjustment
from agents.explaining.counterfactual.levers import ValueLever
from agents.explaining.counterfactual.lost import change_to_win
from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.naming import naming
from agents.explaining.target import Target
from agents.explaining.why import decides_once
from agents.language.symbols import Value
from agents.scheduling.interventions import Intervention

#: Characters × options. Past this an instant is too dear to live a hundred times over in a search.
_MOST_SEARCHED = 20_000
_MOST_SEARCHES = 3


def tried(decision: Decision, target: Target, change: Adjustment) -> Adjustment:
    """A change is said to win only if it does as a what-if. If not, it says what happens."""
    if not (change.wins and change.effect and decision.outset):
        return change
    try:
        state, question = _last_question(decision, change.effect)
        if target.would_win(state, question):
            return change
        instead = _outcome(state, question)
    except RunError as error:
        instead = error.problems[0].message
    message = f"{change.message}; but as a what-if, {instead}"
    return replace(change, wins=False, message=message)


def further(
    decision: Decision, target: Target, row: WeighedOption, levers: Iterable[ValueLever]
) -> list[Adjustment]:
    """How far each lever must go to win as a what-if: two loaves, if Ann eats the first."""
    if _is_crowded(decision):
        return []
    exact = [_WhatIfLever(decision, lever.read, lever.cell) for lever in levers][:_MOST_SEARCHES]
    return [change for lever in exact if (change := change_to_win(decision, target, row, lever))]


class _WhatIfLever(ValueLever):
    def trial(self, value: Value) -> tuple[State, Question]:
        return _last_question(self.decision, self.effect(value))

    def moved(self, value: Value) -> tuple[State, Question, str | None]:
        return *self.trial(value), self.effect(value)


def _last_question(decision: Decision, effect: str) -> tuple[State, Question]:
    """What `why` would explain after that what-if. Raises RunError if there is no such decision."""
    assert decision.outset
    run = decision.outset.twin()
    found: list[tuple[State, Question]] = []

    def note(question: Question) -> None:
        if (question.who, question.channel) == (decision.who, decision.channel):
            found.append((run.state.copy(), question))

    run.script = run.script.between(0, math.inf)  # what fits here may not fit the story itself
    run.intervene(Intervention(decision.t, effect))
    run.observers.questions.append(note)
    is_enough = decides_once(decision.outset) and _is_crowded(decision)
    run.run_until(decision.t + 1, pause=(lambda: bool(found)) if is_enough else None)
    if not found:
        who = naming(run.world)(decision.who)
        raise RunError(Problem(f"{who} does not decide at this moment"))
    return found[-1]


def _outcome(state: State, question: Question) -> str:
    names = naming(state.world)
    who = names(question.who)
    if bid := choose(state, question):
        verb = "joining" if question.invitation else "choosing"
        return f"{who} ends up {verb} {names.doing(bid[1].name, bid[1].cast(bid[2]))}"
    if question.invitation:
        return f"{who} ends up refusing {names(question.invitation[0].who)}"
    return f"{who} ends up {'carrying on' if question.activity else 'waiting'}"


def _is_crowded(decision: Decision) -> bool:
    return len(decision.state.people) * len(decision.options) > _MOST_SEARCHED
