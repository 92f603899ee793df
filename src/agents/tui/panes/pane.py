"""What every pane has: the desk, a way to ask things of it, and rows built only when needed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import ClassVar, Protocol, TypeVar

from agents.diagnostics import Position
from agents.telling import table
from agents.tui.jobs import Jobs
from agents.tui.model.desk import Desk
from agents.tui.model.findings import SceneMark
from agents.tui.scene_search import SceneSearch
from agents.tui.text import Line
from agents.tui.widgets.canvas import Canvas
from agents.tui.widgets.row_list import ListRow, RowList

W = TypeVar("W", bound=Canvas)

_STYLES = {"heading": "bold", "chosen": "good", "working": "muted", "blocked": "bad"}


class PaneHost(Protocol):
    """The desk's screen, as its panes see it."""

    desk: Desk
    jobs: Jobs
    scene_search: SceneSearch

    def pane(self, kind: type[W]) -> W: ...
    def changed(self) -> None: ...
    def jump(self, t: int | None, who: str | None = None, channel: str | None = None) -> None: ...
    def go_to_scene(self, scene: SceneMark) -> None: ...
    def edit(self, position: Position) -> None: ...


class Pane(RowList):
    #: Key, label and action, for the footer while the pane has the focus.
    KEYS: ClassVar[tuple[tuple[str, str, str], ...]] = (("enter", "go there", "focused.enter"),)

    #: Whether it knows more than any character, and so is hidden while a part is taken.
    IS_OMNISCIENT: ClassVar[bool] = False

    def __init__(self, host: PaneHost, id: str | None = None) -> None:
        super().__init__(id)
        self.host, self.desk = host, host.desk
        self._built_for: object = self
        self._world = self.desk.world

    def subject(self, width: int) -> object:
        """All that its rows depend on."""
        raise NotImplementedError

    def build(self, width: int) -> Iterable[ListRow]:
        raise NotImplementedError

    def wanted_key(self) -> Hashable:
        """Where its cursor should be once the rows are new. None: where it was."""
        return None

    def section_of(self, key: Hashable) -> Hashable:
        """What the rows of one section have in common."""
        return None

    def next_section(self) -> None:
        """After the last comes the first. A pane that is all one section stays as it is."""
        starts: dict[Hashable, int] = {}
        for index, row in enumerate(self.rows):
            if row.key is not None:
                starts.setdefault(self.section_of(row.key), index)
        if len(starts) > 1:
            later = [start for start in starts.values() if start > self.index]
            index = min(later or starts.values())
            self.top = index
            while self.top and self._is_heading(self.rows[self.top - 1]):
                self.top -= 1
            self._pick(index)

    @staticmethod
    def _is_heading(row: ListRow) -> bool:
        return row.key is None and bool(row.text or row.lead)

    def prepare(self, width: int) -> None:
        if self.IS_OMNISCIENT and (notice := self.desk.spoiler_notice):
            self._built_for = notice
            self.show([ListRow(notice, "muted")], None)
        elif (subject := self.subject(width)) != self._built_for:
            self._built_for = subject
            self.show(list(self.build(width)), self.wanted_key(), in_place=self.is_reloaded)
        if self.row and self.is_final:
            self._world = self.desk.world

    @property
    def is_final(self) -> bool:
        """False while its rows may yet be replaced, with no key pressed."""
        return True

    @property
    def is_reloaded(self) -> bool:
        """Whether the world has been edited since it last had final rows to select from."""
        return self._world is not self.desk.world

    def jump_to(self, t: int | None, who: str | None) -> Callable[[], None]:
        return partial(self.host.jump, t, who)


def heading(text: str) -> ListRow:
    return ListRow(text, "bold link")


def report_row(line: table.Line) -> ListRow:
    """A line of a command's report, which wraps under its own indent."""
    text = line.text.lstrip()
    return ListRow(text, _STYLES.get(line.role, ""), [(" " * (len(line.text) - len(text)), "")])


def fixed(line: Line) -> ListRow:
    return ListRow(lead=line)
