"""The three kinds of dialog: something to read, something to answer, and something to type."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from agents.diagnostics import StorydayError
from agents.tui.panes.problems import problem_rows
from agents.tui.text import Line, clip, printable
from agents.tui.widgets.row_list import ListRow, RowList
from agents.tui.widgets.toolbar import Tool, Toolbar, key_tool

T = TypeVar("T")
Build = Callable[[int], Iterable[ListRow]]


class SimpleList(RowList):
    """Rows that are built for whatever width they are given. It grows to hold them."""

    def __init__(self, title: str, build: Build, *, grows: bool = True) -> None:
        super().__init__()
        self.heading, self._build, self._grows = title, build, grows
        self._width = 0
        self._wanted: Hashable = None
        self.after_move: Callable[[], object] = lambda: None

    def fill(self, build: Build, key: Hashable = None) -> None:
        self._build, self._width, self._wanted = build, 0, key
        self.redraw()

    def moved(self) -> None:
        self.after_move()

    def head(self, width: int) -> list[Line]:
        return [[(clip(f" {self.heading}", width), "bold accent")], []] if self.heading else []

    def prepare(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self.show(list(self._build(width)), self._wanted)
        if self._grows:
            needed = sum(len(row.lines(width)) for row in self.rows[:200]) + len(self.head(width))
            self.styles.height = max(1, min(needed + 1, self.screen.size.height - 5))


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def keys(self) -> list[Tool]:
        return []

    def key_bar(self, closing: str = "close") -> Toolbar:
        return Toolbar(lambda _: (self.keys(), [key_tool("esc", closing, "close", 1)]))

    def action_close(self) -> None:
        self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Viewer(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark", "close")]

    def __init__(self, title: str, build: Build) -> None:
        super().__init__()
        self.body = SimpleList(title, build)

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, self.key_bar(), classes="dialog wide")

    def keys(self) -> list[Tool]:
        return [key_tool("↑↓", "scroll", need=2)]


class Confirm(Dialog[str]):
    """Gives the key of the answer that was chosen, or None."""

    def __init__(self, title: str, text: str | list[ListRow], answers: dict[str, str]) -> None:
        super().__init__()
        self._answers = answers
        rows = [ListRow(text)] if isinstance(text, str) else text
        self.body = SimpleList(title, lambda _: rows)

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, self.key_bar("not now"), classes="dialog")

    def keys(self) -> list[Tool]:
        return [key_tool(key, label, f"answer('{key}')") for key, label in self._answers.items()]

    def on_key(self, event: events.Key) -> None:
        if event.key in self._answers:
            event.stop()
            self.action_answer(event.key)

    def action_answer(self, key: str) -> None:
        self.dismiss(key)


class Form(Dialog[T]):
    """Stays open, with what was typed, until ``accept`` raises no StorydayError."""

    def __init__(
        self, title: str, fields: dict[str, str], accept: Callable[..., T], hint: str = ""
    ) -> None:
        super().__init__()
        self._title, self._accept = printable(title), accept
        self.inputs = [Input(printable(value), compact=True) for value in fields.values()]
        self._labels = list(fields)
        self.body = SimpleList("", lambda _: [ListRow(hint, "muted")])
        self.body.can_focus = False

    def compose(self) -> ComposeResult:
        size = max(map(len, self._labels))
        with Vertical(classes="dialog"):
            yield Label(self._title, id="title", markup=False)
            for label, field in zip(self._labels, self.inputs, strict=True):
                yield Horizontal(
                    Label(label.ljust(size + 1 if size else 0)), field, classes="field"
                )
            yield self.body
            yield self.key_bar("cancel")

    def keys(self) -> list[Tool]:
        keys = [key_tool("enter", "OK", "submit")]
        if len(self.inputs) > 1:
            keys.append(key_tool("tab", "next", "app.focus_next", 2))
        return keys

    def on_resize(self) -> None:
        self.set_class(self.size.height < 18, "low")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            result = self._accept(*(field.value.strip() for field in self.inputs))
        except StorydayError as error:
            rows = list(problem_rows(error.problems, None))
            self.body.fill(lambda _: rows[:-1])
        else:
            self.dismiss(result)
