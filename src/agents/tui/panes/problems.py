"""Errors, a fault, and warnings, each leading to its line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from agents.diagnostics import Position, Problem
from agents.tui.panes.pane import Pane, fixed
from agents.tui.widgets.row_list import ListRow


class ProblemsPane(Pane):
    KEYS = (("enter", "edit that line", "focused.enter"),)

    def subject(self, width: int) -> object:
        return self.desk.problems, "check" in self.host.jobs.running

    def build(self, width: int) -> Iterator[ListRow]:
        yield from problem_rows(self.desk.problems, self.desk.world.source.name, self.host.edit)
        if "check" in self.host.jobs.running:
            yield ListRow("Checking the world…", "muted")
        elif not self.desk.problems:
            yield ListRow("No errors or warnings.", "good", [("✓ ", "good")])


def where(problem: Problem, world_file: str | None) -> str:
    if (at := problem.position) is None or world_file is None:
        return ""
    return f"line {at.line}: " if at.file == world_file else f"{Path(at.file).name}:{at.line}: "


def in_brief(problems: Sequence[Problem]) -> str:
    """For the notice bar. A steered take can have dozens at once."""
    if len(problems) > 2:
        return f"{problems[0].message}. There are {len(problems) - 1} more: 7 lists them."
    return " ".join(f"{problem.message}." for problem in problems)


def problem_rows(
    problems: Iterable[Problem],
    world_file: str | None,
    edit: Callable[[Position], object] | None = None,
) -> Iterator[ListRow]:
    for number, problem in enumerate(problems):
        mark, style = ("✗ ", "bad") if problem.severity == "error" else ("! ", "accent")
        at = problem.position
        go = partial(edit, at) if edit and at else None
        lead = [(mark + where(problem, world_file), f"bold {style}")]
        yield ListRow(
            problem.message, "", lead, (number, problem.message) if edit else None, go, at
        )
        for excerpt in str(Problem("", at)).split("\n")[1:]:
            yield fixed([(excerpt, style if excerpt.strip() == "^" else "muted")])
        if problem.hint:
            yield ListRow(problem.hint, "link", [("  ", "")])
        yield ListRow()
