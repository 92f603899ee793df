"""One option in full: its working, its curves, and its triplet as the writer typed it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

from agents.diagnostics import Position, RunError, Source
from agents.engine.evaluate import Evaluator
from agents.engine.state import State
from agents.explaining.naming import naming
from agents.explaining.target import scoring_of
from agents.language.symbols import NUMBER, Value
from agents.language.tree import Believed, Expr, Node, Read
from agents.state.option import Option
from agents.telling.figures import column
from agents.telling.table import cross, number, remarks, working
from agents.tui.panes.pane import Pane, PaneHost, fixed, heading
from agents.tui.panes.why import SelectedOption, WhyPane
from agents.tui.text import Line, fit, rule, short
from agents.tui.widgets.axis import Cells
from agents.tui.widgets.row_list import ListRow

_KEY = re.compile(r"\s*(?:- )?(?:[^:#{\[\"']{1,40}:(?= |$))?")
_CURVE_ROWS = 3
_MINGLING = "A guest at an occasion mingles when nothing scores more. It is not in your file."


class TripletPane(Pane):
    KEYS = ()

    def __init__(self, host: PaneHost, table: WhyPane) -> None:
        super().__init__(host, "triplet")
        self.table = table
        self._option: SelectedOption | None = None

    def subject(self, width: int) -> object:
        self._option = self.table.pick
        return id(self._option and self._option.row), width

    def head(self, width: int) -> list[Line]:
        title = self._option.label if self._option else "The option"
        action = self._option and self.desk.world.actions.get(self._option.row.action)
        note = "" if action and action.supplied == "mingle" else "e edits it"
        return [rule(title, width, note, lit=self.has_focus)]

    def build(self, width: int) -> Iterator[ListRow]:
        return in_full(self._option, width) if self._option else iter(())


def in_full(pick: SelectedOption, width: int) -> Iterator[ListRow]:
    decision, row = pick
    for blocker in row.blockers:
        yield ListRow(blocker.message, "bad", [(f"{cross(blocker)} ", "bad")])
    for step in working(row, naming(decision.state.world)):
        text = step.lstrip()  # so that a line which wraps keeps its indent
        lead = [("  " + step.removesuffix(text), "")]
        yield ListRow(text, "" if row.possible else "muted", lead)
    if row.score is not None:
        notes = "".join(f", {remark}" for remark in remarks(row, decision))
        yield ListRow(
            f"{number(row.score)}{notes}", "bold good" if row.chosen else "bold", [("= ", "")]
        )
    yield from _curves(pick, min(width - 8, 36))
    yield ListRow()
    action = decision.state.world.actions[row.action]
    if action.supplied == "mingle":
        yield ListRow(_MINGLING, "muted italic")
        return
    blamed = {_line(blocker.expr.span.position) for blocker in row.blockers if blocker.expr}
    first = action.position
    if first.source is not decision.state.world.source:
        yield ListRow(f"As first written, in {Path(first.file).name}:", "muted italic")
    own = range(first.line, action.last_line + 1)
    yield from _as_written(first.source, own, blamed)
    factors = (each.factor for each in action.considerations)
    parts = *action.means, *action.motives.roots(), *factors, *action.blocks()
    lines = dict.fromkeys(_line(part.span.position) for part in parts)
    if usual := sorted(n for source, n in lines if source is first.source and n not in own):
        yield ListRow("From elsewhere in the file:", "muted italic")
        yield from _as_written(first.source, usual, blamed)
    for source in dict.fromkeys(source for source, _ in lines if source is not first.source):
        yield ListRow(f"Changed in {Path(source.name).name}:", "muted italic")
        yield from _as_written(source, sorted(n for s, n in lines if s is source), blamed)


def _line(position: Position) -> tuple[Source, int]:
    return position.source, position.line


def _as_written(
    source: Source, numbers: Sequence[int], blamed: set[tuple[Source, int]]
) -> Iterator[ListRow]:
    text = dedent("\n".join(map(source.line, numbers)))
    for line, written in zip(numbers, text.rstrip().split("\n"), strict=False):
        key = match[0] if (match := _KEY.match(written)) else ""
        is_blamed = (source, line) in blamed
        margin = f"{line:>{len(str(numbers[-1]))}}{'✗' if is_blamed else ' '} "
        lead = [(margin, "bad" if is_blamed else "muted"), (key, "link")]
        rest = re.sub(r"^ +(?=#)| +(?=  #)", " ", written[len(key) :])  # it has less room here
        if is_blamed:
            yield ListRow(rest, "bad", lead)
        else:
            yield ListRow(rest, "muted" if rest.lstrip().startswith("#") else "", lead)


class _OverridingEvaluator(Evaluator):
    """Works an expression out as if one value that it reads were ``supposed``."""

    def __init__(self, state: State, option: Option, read: Expr) -> None:
        me = state.people[option.who]
        super().__init__(state, me, option.fillers, option.here, option.travel)
        self.read = read
        self.supposed: float = super().value(read)

    def value(self, expr: Expr) -> Value:
        is_it = type(expr) is type(self.read) and expr.span.text == self.read.span.text
        return self.supposed if is_it else super().value(expr)


def _numbers_read(node: Node) -> Iterator[Expr]:
    if isinstance(node, Read | Believed):
        if node.type == NUMBER:
            yield node
    else:
        for child in node.children():
            yield from _numbers_read(child)


def _curves(pick: SelectedOption, width: int) -> Iterator[ListRow]:
    """Each curved motive, and each consideration that turns on a single number."""
    decision, row = pick
    if row.option is None or width < 8:
        return
    action = row.option.triplet
    motives, _ = scoring_of(decision, row)
    found = [(t.curve.span.text, t.value, t.felt) for t in motives.terms if t.curve]
    if motives is action.motives:  # a guest's terms come with no considerations
        for each in action.considerations:
            reads = {read.span.text: read for read in _numbers_read(each.factor)}
            if len(reads) == 1:
                (read,) = reads.values()
                found.append((each.label, each.factor, read))
    for label, expr, read in found:
        with suppress(RunError):  # a curve need not be defined over the whole range
            evaluator = _OverridingEvaluator(decision.state, row.option, read)
            yield from list(_curve(label, expr, evaluator, width))


def _curve(
    label: str, expr: Expr, evaluator: _OverridingEvaluator, width: int
) -> Iterator[ListRow]:
    read = evaluator.read.fact if isinstance(evaluator.read, Believed) else evaluator.read
    assert isinstance(read, Read)
    variable, now = read.variable, evaluator.supposed
    result = evaluator.value(expr)
    low = variable.low if math.isfinite(variable.low) else min(0.0, 2 * now)
    high = variable.high if math.isfinite(variable.high) else max(low + 1, 2 * now)
    ys = []
    for x in range(width):
        evaluator.supposed = low + (high - low) * x / (width - 1)
        ys.append(float(evaluator.value(expr)))
    bottom, top = min(0.0, *ys), max(ys)
    if not (high > low and top > bottom and math.isfinite(top - bottom)):
        return
    here = round((now - low) / (high - low) * (width - 1))
    yield ListRow()
    yield heading(f"{label}: {evaluator.read.span.text} {short(now)} → {short(result)}")
    for level in reversed(range(_CURVE_ROWS)):
        marks = (column((y - bottom) / (top - bottom), level, _CURVE_ROWS) for y in ys)
        cells = Cells((mark, "accent" if x == here else "fill0") for x, mark in enumerate(marks))
        side = {0: short(bottom), _CURVE_ROWS - 1: short(top)}.get(level, "")
        yield fixed([(fit(side, 5, right=True) + " ", "muted"), *cells.line()])
    axis = Cells.blank(width)
    axis.write(0, short(low), "muted")
    axis.write(width - len(short(high)), short(high), "muted")
    axis.write(here, "▲", "accent")
    yield fixed([(" " * 6, ""), *axis.line()])
