"""The motive table of the decision at the cursor."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

from agents.clock import show_time
from agents.diagnostics import Position
from agents.explaining.decision import Decision, WeighedOption
from agents.telling.table import headline, memory_working, verdict
from agents.tui.panes.memories import MEMORY_MARK
from agents.tui.panes.motive_table import FoldedRow, MotiveTable, as_shown, folded
from agents.tui.panes.pane import Pane, PaneHost, fixed, heading
from agents.tui.text import Line, clip, length, spread
from agents.tui.widgets.plans import plan_row
from agents.tui.widgets.row_list import ListRow

_REFUSE = "refuse"
_MOST_UNFOLDED = 12


class SelectedOption(NamedTuple):
    """A row, and the table it is in: the decision's own, an earlier one, or a guest's answer."""

    decision: Decision
    row: WeighedOption

    @property
    def label(self) -> str:
        return as_shown(self.row, self.decision.state.world.narrator.name).label


class WhyPane(Pane):
    KEYS = (
        ("y", "what would it take?", "what_would_it_take"),
        ("enter", "in full", "show_option"),
        ("u", "unfold", "unfold"),
    )

    def __init__(self, host: PaneHost) -> None:
        super().__init__(host, "why")
        self._unfolded: frozenset[str] = frozenset()
        self._picks: dict[Hashable, SelectedOption] = {}
        self._header: Line = []
        self._decision: Decision | None = None
        self._all_fits = True
        #: The action whose motives were given room first.
        self._in_front: str | None = None

    @property
    def pick(self) -> SelectedOption | None:
        self.prepare(max(self.size.width - 2, 20))
        return self._picks.get(self.row.key) if self.row else None

    @property
    def shows_cursor(self) -> bool:
        return True

    @property
    def is_final(self) -> bool:
        return self.desk.is_lived  # one may decide twice in an instant

    def subject(self, width: int) -> object:
        return id(self.desk.decision), self.desk.lane, self._placeholder(), width, self._unfolded

    def wanted_key(self) -> Hashable:
        """In the table, the cursor keeps to its action through time; else it is on the winner."""
        before = self._decision
        self._decision = self.desk.decision or before
        if self._decision is before:
            return None
        if self.desk.is_asking:
            if self._decision and self._decision.accepted is False:
                return _REFUSE
        elif self.has_focus or self.is_reloaded:
            return None
        return next(iter(self._picks), None)

    def build(self, width: int) -> Iterator[ListRow]:
        decision = self.desk.decision
        before = self._picks.get(self.row.key) if self.row else None
        self._picks = {}
        self._header = []
        self._all_fits = True
        self._in_front = before.row.action if before else None
        if decision is None:
            yield ListRow(self._placeholder(), "muted")
            return
        tables = [("", decision), *(("Asked: ", answer) for answer in decision.answers)]
        for earlier in decision.earlier:
            tables += [("Just before: ", earlier), *(("Asked: ", a) for a in earlier.answers)]
        for number, (preface, table) in enumerate(tables):
            if table.pending:
                folds = _menu(table, self._unfolded)
            else:
                folds = list(folded(table, self._unfolded))
            grid = MotiveTable(table, folds, width, before.row if before else None)
            self._all_fits &= grid.is_whole
            if number:
                yield ListRow()
                yield heading(preface + headline(table))
                yield fixed(grid.header())
            else:
                self._header = grid.header()
            for fold in folds:
                row = fold.row
                key = (
                    number,
                    row.action,
                    row.standing,
                    fold.is_filling and tuple(row.roles.values()),
                )
                self._picks[key] = SelectedOption(table, row)
                cause = row.blockers[0].expr if row.blockers else None
                at = cause.span.position if cause else self._where(row)
                yield ListRow(
                    row.blocked_by or "",
                    "muted",
                    partial(grid.lead, fold),
                    key,
                    self._open,
                    at,
                )
                if row.plan:
                    yield plan_row(row.plan, self.desk.narrator)
                if row.possible and row.action in self._unfolded:
                    yield from (ListRow(text, "muted", [MEMORY_MARK]) for text in _memories(row))
                elif row.chosen and (memories := _memories(row)):
                    yield _first_of(memories, width)
        if decision.pending and decision.kind == "invitation":
            mark = ("  ", "") if decision.accepted else ("▸ ", "bold good")
            yield ListRow("refuse", "", [mark], _REFUSE, self._open)

    def _where(self, row: WeighedOption) -> Position:
        world = self.desk.world
        is_closed = row.blockers and row.blockers[0].kind == "closed"
        return (
            world.places[row.place] if is_closed and row.place else world.actions[row.action]
        ).position

    def _placeholder(self) -> str:
        desk = self.desk
        if not desk.is_lived:
            return "The story has not been lived up to here yet."
        if desk.decision_times and desk.decision_times[0] <= desk.t:
            return "This decision has not been replayed yet."
        return f"{desk.shown_name} has decided nothing yet."

    def head(self, width: int) -> list[Line]:
        if (decision := self.desk.decision) is None:
            return []
        clock = show_time(self.desk.world.calendar.time(decision.t))
        title = [
            (f" {clock} ", "muted"),
            (clip(headline(decision), width - len(clock) - 2), "bold"),
        ]
        closeness = verdict(decision) or ""
        header = [(" ", ""), *self._header]
        if length(title) + length([(closeness, "")]) + 3 <= width:
            return [spread(title, [(f"{closeness} ", "good")], width), header]
        if not closeness or self.size.height <= 6:
            return [title, header]
        return [title, [(clip(" " * (len(clock) + 2) + closeness, width), "good")], header]

    def moved(self) -> None:
        if not self._all_fits and (pick := self.pick) and pick.row.action != self._in_front:
            self._built_for = None  # its own motives come to the front
        self.host.changed()

    def unfold(self) -> None:
        if pick := self.pick:
            self._unfolded ^= {pick.row.action}
            self.host.changed()

    def _open(self) -> None:
        action = "screen.answer" if self.desk.is_asking else "screen.show_option"
        self.call_later(self.run_action, action)


def _memories(row: WeighedOption) -> list[str]:
    """Those behind its terms. What counts for most in its score comes first."""
    parts = [(term, memory) for term in row.terms for memory in term.memories]
    parts.sort(key=lambda part: -abs(part[0].weight * part[1].amount))
    return [f"{term.motive} {memory_working(memory)}" for term, memory in parts]


def _first_of(memories: list[str], width: int) -> ListRow:
    """In one line, so that a small screen still has room for the rival options."""
    more = (f" +{len(memories) - 1}" if memories[1:] else ""), "link"
    return fixed(
        [MEMORY_MARK, (clip(memories[0], width - length([MEMORY_MARK, more])), "muted"), more]
    )


def _menu(decision: Decision, toggled: frozenset[str]) -> list[FoldedRow]:
    """A short menu shows every way of filling the roles. An invitation has only its own row."""
    possible = [row for row in decision.options if row.possible]
    if decision.kind == "invitation":
        return [FoldedRow(row) for row in decision.options if row.standing == "invitation"]
    opened = {row.action for row in possible if len(possible) <= _MOST_UNFOLDED}
    folds = folded(decision, opened ^ toggled)
    return [fold for fold in folds if fold.row.possible or not fold.is_filling]
