"""What a character means to do, drawn ahead of the cursor in the timeline's columns."""

from __future__ import annotations

from rich.cells import cell_len

from agents.analysis.decision import Decision, ShownPlan
from agents.tui.model.desk import Desk
from agents.tui.text import Line, clip, fit
from agents.tui.theme import stroke
from agents.tui.widgets.axis import Cells


def plan_in_hand(decision: Decision | None) -> ShownPlan | None:
    """That of the objective chosen; or else of the best that is kept, or waiting for its time."""
    rows = (row for row in decision.ranked if row.plan) if decision else ()
    return next(
        (row.plan for row in rows if row.chosen or row.blockers or (row.plan and row.plan.is_kept)),
        None,
    )


def plan_line(desk: Desk, gutter: int) -> Line:
    """Under the lane, which shows what came of it. A plan that has just been made says so."""
    decision, view = desk.decision, desk.view
    cells, plan = Cells.blank(view.columns), plan_in_hand(decision)
    free = max(0, view.column(desk.t))
    for step in plan.steps if plan else ():
        sets_out, start = (view.column(t) for t in (step.t - step.option.journey, step.t))
        cells.write(max(sets_out, free), "⇢" * (start - max(sets_out, free)), "muted")
        # Where steps are too short for the scale, their order matters more than their times.
        x, label = max(start, free), desk.narrator.doing(step.action, step.roles.values())
        text = f"▹{label}"
        if x < view.columns:
            cells.write(x, clip(text, view.columns - x), stroke(step.option.triplet.index))
        free = x + cell_len(text) + 1
    is_new = plan and not plan.is_kept and decision and decision.chosen and decision.chosen.plan
    name = "new plan" if is_new else "plan" if plan else "no plan" if decision else ""
    return [(fit(f"  └ {name}", gutter), "accent" if is_new else "muted"), *cells.line()]
