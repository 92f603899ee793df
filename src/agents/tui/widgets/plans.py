"""What a character means to do: under an objective's row, and ahead of the timeline's cursor."""

from __future__ import annotations

from rich.cells import cell_len

from agents.clock import show_duration, to_seconds
from agents.explaining.decision import Decision, ShownPlan, ShownStep
from agents.language.narrator import Narrator
from agents.tui.model.desk import Desk
from agents.tui.text import Line, clip, fit
from agents.tui.theme import stroke
from agents.tui.widgets.axis import Cells
from agents.tui.widgets.row_list import ListRow


def plan_in_hand(decision: Decision | None) -> ShownPlan | None:
    """That of the objective chosen; or else of the best that is kept, or waiting for its time."""
    rows = (row for row in decision.ranked if row.plan) if decision else ()
    return next(
        (row.plan for row in rows if row.chosen or row.blockers or (row.plan and row.plan.is_kept)),
        None,
    )


def _label(step: ShownStep, narrator: Narrator) -> str:
    doing = narrator.doing(step.action, step.roles.values())
    return f"!{doing}" if step.mistakes else doing


def plan_row(plan: ShownPlan, narrator: Narrator) -> ListRow:
    steps = " → ".join(_label(step, narrator) for step in plan.steps)
    notes = [show_duration(to_seconds(plan.cost))]
    if plan.is_kept:
        notes.append("kept")
    notes += [f"without {step}" for step in plan.without]
    return ListRow(f"{steps}  ({', '.join(notes)})", "muted", [("    ▹ ", "accent")])


def plan_line(desk: Desk, gutter: int) -> Line:
    """Under the lane, which shows what came of it. A plan that has just been made says so."""
    decision, view = desk.decision, desk.view
    plan = plan_in_hand(decision)
    if (state := desk.state) and not state.people[desk.lane.who].onstage:
        plan = None  # their last decision was made before they left
    cells = Cells.blank(view.columns)
    if decision is None or plan is None:
        name = "no plan" if decision else ""
        return [(fit(f"  └ {name}", gutter), "muted"), *cells.line()]
    free = max(0, view.column(desk.t))
    for step in plan.steps:
        sets_out, start = (view.column(t) for t in (step.t - step.option.journey, step.t))
        cells.write(max(sets_out, free), "⇢" * (start - max(sets_out, free)), "muted")
        # Where steps are too short for the scale, their order matters more than their times.
        x = max(start, free)
        text = f"▹{_label(step, desk.narrator)}"
        if x < view.columns:
            cells.write(x, clip(text, view.columns - x), stroke(step.option.triplet.index))
        free = x + cell_len(text) + 1
    is_new = not plan.is_kept and decision.chosen and decision.chosen.plan
    name, style = ("new plan", "accent") if is_new else ("plan", "muted")
    return [(fit(f"  └ {name}", gutter), style), *cells.line()]
