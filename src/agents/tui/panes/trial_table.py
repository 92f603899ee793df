"""The motive table of an action that is being written: what it would score, and against what."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from agents.deciding.question import Question
from agents.diagnostics import StorydayError
from agents.engine.state import State
from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.explain import explain
from agents.language.names import fold
from agents.model.world import World
from agents.state.saving import transplant
from agents.tui.panes.motive_table import MotiveTable, folded
from agents.tui.panes.pane import fixed
from agents.tui.text import score
from agents.tui.widgets.row_list import ListRow


def trial_table(
    state: State, who: str, world: World, action: str
) -> Callable[[int], Iterator[ListRow]]:
    """``who`` chooses afresh as things stand in ``state``, by the rules of an edited ``world``."""
    name = world.vocabulary.actions[fold(action)]
    try:
        question = Question("choice", who, world.actions[name].channel)
        return partial(_rows, explain(transplant(state, world), question), name)
    except StorydayError as error:
        row = ListRow(f"It would stop the story: {error.problems[0].message}.", "bad")
        return lambda _: iter([row])


def _rows(decision: Decision, action: str, width: int) -> Iterator[ListRow]:
    folds = list(folded(decision, ()))
    own = [fold for fold in folds if fold.row.action == action]
    rivals = [fold for fold in folds if fold.row.possible and fold.row.action != action]
    shown = [*own[:1], *rivals[:1]]
    name = decision.state.world.narrator.name(decision.who)
    verdict = _verdict(own[0].row) if own else "does not have this action"
    yield fixed(
        [(f"{name} {verdict}", "bold"), (f", as things stand at {decision.when}.", "muted")]
    )
    table = MotiveTable(decision, shown, width, own[0].row if own else None)
    yield fixed(table.header())
    for each in shown:
        yield ListRow(each.row.blocked_by or "", "muted", table.lead(each))


def _verdict(row: WeighedOption) -> str:
    if row.possible:
        return "would" if row.chosen else "could, but would rather not"
    if row.motive is None:
        return "cannot"
    return f"cannot (its motives come to {score(row.motive)})"
