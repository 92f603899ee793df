"""Lays a decision out as the motive table: options down, motives across."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from rich.cells import cell_len

from agents.explaining.decision import Decision, WeighedOption
from agents.tui.text import Line, bar, clip, fit, score, short
from agents.tui.theme import stroke

#: Columns that are not motives. No motive's name starts with a space.
BASE, OTHERS, FACTORS, BONUS = " base", " others", " factors", " bonus"


def as_shown(row: WeighedOption, name: Callable[[str], str]) -> WeighedOption:
    """With the names that its people and places are `called`. Only for its labels."""
    if not (row.option and (row.option.fillers or row.plan)):
        return row
    if not row.plan and all(name(who) == who for who in (*row.option.fillers, *row.roles.values())):
        return row

    def called(roles: dict[str, str]) -> dict[str, str]:
        return {role: name(who) for role, who in roles.items()}

    option = replace(row.option, fillers=tuple(map(name, row.option.fillers)))
    plan = row.plan and replace(
        row.plan, steps=tuple(replace(step, roles=called(step.roles)) for step in row.plan.steps)
    )
    return replace(row, roles=called(row.roles), option=option, plan=plan)


@dataclass(frozen=True)
class FoldedRow:
    """A row of the table, standing for itself and for ``more`` lesser fillings of its action."""

    row: WeighedOption
    more: int = 0
    is_filling: bool = False

    def label(self, name: Callable[[str], str]) -> str:
        if self.is_filling:
            return f"  └ {', '.join(map(name, self.row.roles.values()))}"
        standing = {"unfinished": "go on: ", "invitation": "accept: "}.get(self.row.standing, "")
        return standing + as_shown(self.row, name).label


def folded(decision: Decision, unfolded: Collection[str]) -> Iterator[FoldedRow]:
    groups: dict[tuple[str, str], list[WeighedOption]] = {}
    for row in decision.ranked:
        groups.setdefault((row.action, row.standing), []).append(row)
    for (action, _), rows in groups.items():
        best, *others = sorted(rows, key=lambda row: len(row.blockers))  # the least impossible
        yield FoldedRow(best, 0 if action in unfolded else len(others))
        if action in unfolded:
            yield from (FoldedRow(row, is_filling=True) for row in others)


def cells(row: WeighedOption, products: bool = False) -> dict[str, tuple[str, float]]:
    """By column: what to show, and what it adds to the sum."""
    found = {BASE: (short(row.base), row.base)} if row.base else {}
    for term in row.terms:
        value = short(term.value) if term.curved is None else f"~{short(term.curved)}"
        product = f"={short(term.product)}" if products else ""
        if term.memories:
            value = f"*{value}"
        if term.mistakes:
            value = f"!{value}"
        found[term.motive] = f"{value}×{short(term.weight)}{product}", term.product
    if row.factors:
        factor = math.prod(each.value for each in row.factors)
        found[FACTORS] = f"{'×' if (row.motive or 0) >= 0 else '÷'}{short(factor)}", 0.0
    if bonus := row.inertia + row.commitment:
        found[BONUS] = f"+{short(bonus)}", 0.0
    return found


def _bar_width(width: int) -> int:
    if width < 50:
        return 0
    return 6 if width < 100 else 10


class MotiveTable:
    """Motives that do not fit are added up under `others`, so that each row still comes out."""

    def __init__(
        self, decision: Decision, folds: list[FoldedRow], width: int, first: WeighedOption | None
    ) -> None:
        self._world = decision.state.world
        possible = [fold.row for fold in folds if fold.row.possible]
        name = self._world.narrator.name
        self._labels = {id(fold): fold.label(name) for fold in folds}
        labels = [cell_len(self._labels[id(fold)]) + (4 if fold.more else 0) for fold in folds]
        self._label = min(max([6, *labels]), max(12, width * 3 // 10)) + 2
        self._score = max([5, *(len(score(row.score or 0)) for row in possible)])
        self._bar = _bar_width(width)
        self._top = max((abs(row.score or 0) for row in possible), default=0) or 1.0
        room = width - 2 - self._label - self._score - self._bar - 1
        for products in True, False:
            self._cells = {id(row): cells(row, products) for row in possible}
            self._widths = self._measure()
            if sum(self._widths.values()) <= room:
                break
        self.is_whole = sum(self._widths.values()) <= room
        if not self.is_whole:
            self._leave_some_out(
                room, [row for row in (first, *possible) if id(row) in self._cells]
            )

    def _measure(self) -> dict[str, int]:
        texts = {
            (name, len(text)) for row in self._cells.values() for name, (text, _) in row.items()
        }
        widths = {
            name: max(min(cell_len(name.strip()), 16), size) + 2 for name, size in sorted(texts)
        }
        # In the order of the file, so that a motive keeps its place from one decision to the next.
        order = {variable.name: n for n, variable in enumerate(self._world.personal)}
        order |= {BASE: -1, FACTORS: len(order) + 2, BONUS: len(order) + 3}
        after = len(self._world.personal)
        return dict(sorted(widths.items(), key=lambda item: (order.get(item[0], after), item[0])))

    def _leave_some_out(self, room: int, rows: list[WeighedOption | None]) -> None:
        others = len(OTHERS) + 1
        room -= others
        kept = set()
        for name in (FACTORS, BONUS, *(name for row in rows for name in self._cells[id(row)])):
            if name not in kept and self._widths.get(name, room + 1) <= room:
                kept.add(name)
                room -= self._widths[name]
        for row in self._cells.values():
            left = [row[name][1] for name in row if name not in (*kept, FACTORS, BONUS)]
            if left:
                sign = "+" if sum(left) >= 0 else ""
                row[OTHERS] = sign + short(sum(left)), 0.0
        widths = {name: size for name, size in self._widths.items() if name in kept}
        last = {name: widths.pop(name) for name in (FACTORS, BONUS) if name in widths}
        if room >= 0:
            widths[OTHERS] = others
        self._widths = widths | last

    def header(self) -> Line:
        if not self._cells:
            return [("  Nothing was possible.", "muted italic")]
        names = "".join(
            fit(clip(name.strip(), size - 1), size) for name, size in self._widths.items()
        )
        return [(f"  {fit('option', self._label)}{names}{'score':>{self._score}}", "muted italic")]

    def lead(self, fold: FoldedRow) -> Line:
        """The whole of a possible row; of an impossible one, what comes before its reason."""
        row = fold.row
        more = f" +{fold.more}" if fold.more else ""
        if row.chosen:
            mark, style = ("▸ ", "bold good"), "bold"
        elif row.possible:
            mark, style = ("  ", ""), "muted" if row.outranked else ""
        else:
            mark, style = ("✗ ", "bad"), "muted"
        if row.mistakes or any(blocker.mistakes for blocker in row.blockers):
            mark = f"{mark[0][0]}!", mark[1] or "bad"
        label = clip(self._labels[id(fold)], self._label - 2 - len(more))
        line = [mark, (label, style), (fit(more, self._label - cell_len(label)), "link")]
        if not row.possible:
            return line
        for name, size in self._widths.items():
            if name in self._cells[id(row)]:
                text, adds = self._cells[id(row)][name]
                line.append((fit(text, size), "bad" if adds < 0 else style))
            else:
                line.append((fit("·", size), "rule"))
        total = row.score or 0.0
        line.append((f"{score(total):>{self._score}} ", style))
        if row.outranked:
            return [*line, ("outranked" if self._bar > 8 else "↓rank", "muted italic")]
        if total < 0:
            return [*line, ("╍" * round(-total / self._top * self._bar), "bad")]
        colour = stroke(self._world.actions[row.action].index)
        return line + bar(total / self._top, self._bar, colour)
