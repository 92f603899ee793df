"""Why not this action? Finds its blockers, or what beat it, for every tool that asks."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from agents.deciding.candidates import candidates, fillings
from agents.deciding.chooser import Deliberation
from agents.deciding.question import Question
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining import blockers, plans
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.naming import naming
from agents.explaining.target import Target
from agents.language.symbols import show_number
from agents.state.option import Option


def row_for(decision: Decision, target: Target) -> WeighedOption:
    """The row that came nearest to being chosen. One is made for what the table leaves out."""
    row = target.best_row(decision)
    if row is None or (row.option is None and row.blockers[0].kind == "unfilled"):
        return _narrowed_out(decision, target) or row or _absent(decision, target)
    return row


def beaten_by(decision: Decision, row: WeighedOption) -> str | None:
    """`“sit”, by 1 to 0.2`. None unless both the row and a winner have scores."""
    winner = decision.chosen
    if row.score is None or winner is None or winner.score is None:
        return None
    rival = f"“{winner.words(naming(decision.state.world))}”"
    if row.outranked:
        return f"{rival}, which is of another rank"
    scores = f"{show_number(winner.score)} to {show_number(row.score)}"
    if decision.nudged:
        return f"{rival}, by a nudge, at {scores}"
    if not row.odds:
        return f"{rival}, by {scores}"
    if row.score >= winner.score:
        return f"{rival}, by the luck of the draw, at {scores}"
    return f"{rival}, by {scores} and the luck of the draw"


def blocked_by(
    state: State, question: Question, result: Deliberation, target: Target
) -> tuple[int, list[str]]:
    """For what made no bid: how hopeless it was, from 0 to 2, and the labels of its blockers.

    It works out no table, and so is quick enough to ask at every decision of a run.
    """
    me, action = state.people[question.who], target.action
    if question.invitation and target.is_for(question.invitation[0]):
        return 0, _labels(blockers.objections(state, question))
    if not me.repertoire.held(state.now)[action.index]:
        return 2, _labels([blockers.not_held(state, me, action)])
    options: list[Option] = []
    with suppress(RunError):
        options.extend(filter(target.is_for, candidates(state, me, action)))
    if not options:
        return 1, _labels([blockers.miscast(state.world, action, target.roles, None)])
    if found := blockers.fewest_blockers(state, options):
        return 0, _labels(found)
    if action.step == "only":
        return 0, [plans.NOT_PLANNED]
    stalls = [plan for objective, plan in result.stalled if target.is_for(objective)]
    return 0, [plans.stall_label(plan) for plan in stalls[:1]]


def _labels(found: Sequence[Blocker]) -> list[str]:
    return list(dict.fromkeys(blocker.label for blocker in found))


def _narrowed_out(decision: Decision, target: Target) -> WeighedOption | None:
    """A row for the option asked about, if it is a role's `where` that keeps it off the table."""
    state, action = decision.state, target.action
    if not (action.narrowing and target.roles and decision.kind in ("choice", "rethink")):
        return None
    with suppress(RunError):
        options = fillings(state, state.people[decision.who], action)
        option = next(filter(target.is_for, options), None)
        if option and (found := blockers.blockers_of(state, option)):
            return WeighedOption(action.name, option.roles, option.place, found, option=option)
    return None


def _absent(decision: Decision, target: Target) -> WeighedOption:
    state, action = decision.state, target.action
    me = state.people[decision.who]
    blocker = blockers.not_weighed(decision, action)
    if blocker is None and not me.repertoire.held(state.now)[action.index]:
        blocker = blockers.not_held(state, me, action)
    if blocker is None:
        if action.step == "only" and (rows := plans.step_rows(decision, action, target.roles)):
            return min(rows, key=lambda row: len(row.blockers))
        example = next((row.option for row in decision.options if row.action == action.name), None)
        blocker = blockers.miscast(state.world, action, target.roles, example)
    return WeighedOption(action.name, target.roles, None, (blocker,))
