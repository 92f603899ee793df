"""An objective's plan, under its row of the motive table."""

from __future__ import annotations

from agents.analysis.decision import ShownPlan
from agents.clock import show_duration, to_seconds
from agents.language.narrator import Narrator
from agents.tui.widgets.row_list import ListRow


def plan_row(plan: ShownPlan, narrator: Narrator) -> ListRow:
    steps = " → ".join(narrator.doing(step.action, step.roles.values()) for step in plan.steps)
    cost = show_duration(to_seconds(plan.cost))
    return ListRow(f"{steps}  ({cost}{', kept' * plan.is_kept})", "muted", [("    ▹ ", "accent")])
