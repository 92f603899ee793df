"""For an option that was possible: the smallest change to each one thing that makes it win."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from agents.diagnostics import RunError
from agents.explaining.counterfactual.answer import Adjustment
from agents.explaining.counterfactual.levers import Lever, WeightLever, cells_read, value_levers
from agents.explaining.counterfactual.revisions import revisions
from agents.explaining.counterfactual.roots import Formulas, roots
from agents.explaining.counterfactual.search import Aim, by_effect, smallest_change
from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.memories import changes_of_memory
from agents.explaining.target import Target, scoring_of
from agents.language.tree import Expr
from agents.state.data import Cell

MOST_LEVERS = 16
_MOST_RIVALS = 4


def _cells(decision: Decision, row: WeighedOption) -> dict[Cell, Expr]:
    """What the scores of a row and its rivals rest on."""
    cells: dict[Cell, Expr] = {}
    for each in _contenders(decision, row):
        assert each.option
        motives, factors = scoring_of(decision, each)
        exprs = [part for term in motives.terms for part in (term.value, term.weight)]
        exprs += [motives.base, *factors]
        if each is not row:  # a rival can also be beaten by becoming impossible
            exprs += _means(each)
        cells |= cells_read(decision.state, each.option, exprs)
    return cells


def levers_of(decision: Decision, row: WeighedOption) -> list[Lever]:
    cells = _cells(decision, row)
    weights = list(_weights(decision, row))
    if decision.chosen and decision.chosen.action != row.action:
        weights += _weights(decision, decision.chosen)
    return [*value_levers(decision, cells)[:MOST_LEVERS], *weights[:MOST_LEVERS]]


def revisions_to_win(
    decision: Decision, target: Target, row: WeighedOption
) -> Iterator[Adjustment]:
    state, cells = decision.state, _cells(decision, row)
    effects = [("belief", each) for each in revisions(state, cells)]
    effects += [("memory", each) for each in changes_of_memory(state, cells)]
    return filter(None, (by_effect(decision, _to_win(target), *each) for each in effects))


def change_to_win(
    decision: Decision, target: Target, row: WeighedOption, lever: Lever
) -> Adjustment | None:
    return smallest_change(lever, _to_win(target), crossings(decision, row, lever))


def _to_win(target: Target) -> Aim:
    return Aim(target.would_win, target.would_win, target.would_win)


def crossings(decision: Decision, row: WeighedOption, lever: Lever) -> list[float]:
    """Where the row's score meets a rival's, and where a means of either turns."""
    if not isinstance(lever.current, float):
        return []
    differences: list[Any] = []
    own: list[Any] = []
    rivals: list[Any] = []
    for each in _contenders(decision, row):
        assert each.option
        formulas = Formulas(decision.state, each.option, lever)
        for means in _means(each):
            differences += formulas.comparisons(means)
        with suppress(RunError):
            score = formulas.score(*scoring_of(decision, each)) + each.inertia + each.commitment
            if each.action == row.action:  # any way to fill its roles may be the one to win
                own.append(score)
            if each is not row:
                rivals.append(score)
    differences += dict.fromkeys(ours - theirs for ours in own for theirs in rivals)
    if nudge := decision.question.nudge:  # it holds until it is further behind than its slack
        kept = (1 - nudge.slack, 1 + nudge.slack)  # of a best score above 0, and below
        differences += dict.fromkeys(k * a - b for k in kept for a in own for b in rivals)
    return roots(differences)


def _contenders(decision: Decision, row: WeighedOption) -> list[WeighedOption]:
    rivals = [other for other in decision.ranked if other.possible and other is not row]
    return [row, *rivals[:_MOST_RIVALS]]


def _means(row: WeighedOption) -> tuple[Expr, ...]:
    return row.option.triplet.means if row.option and row.standing == "option" else ()


def _weights(decision: Decision, row: WeighedOption) -> Iterator[WeightLever]:
    assert row.option
    action, motives = row.option.triplet, scoring_of(decision, row)[0]
    weights = {term.motive.span.text: term.weight for term in motives.terms}
    for weighed in row.terms:  # which leave out a motive that this character has not got
        yield WeightLever(decision, action, weights[weighed.motive], weighed.motive, weighed.weight)
    if row.base is not None:
        yield WeightLever(decision, action, motives.base, None, row.base)
