"""The three kinds of dialog: something to read, something to answer, and something to type."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from agents.diagnostics import StorydayError
from agents.tui.lettering import Line, clip, harmless
from agents.tui.panes.problems import problem_rows
from agents.tui.widgets.bars import Bar, Item, key_item
from agents.tui.widgets.rows import Row, Rows

T = TypeVar("T")
Build = Callable[[int], Iterable[Row]]


class Sheet(Rows):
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


class Field(Input):
    """Textual inserts letters at once but runs bindings later, which garbles a burst of keys."""

    _ACTIONS: ClassVar = {each.key: each.action for each in Binding.make_bindings(Input.BINDINGS)}

    async def on_key(self, event: events.Key) -> None:
        if (action := self._ACTIONS.get(event.key)) and await self.app.run_action(action, self):
            event.stop()


class Dialog(ModalScreen[T | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def keys(self) -> list[Item]:
        return []

    def key_bar(self, closing: str = "close") -> Bar:
        return Bar(lambda _: (self.keys(), [key_item("esc", closing, "close", 1)]))

    def action_close(self) -> None:
        self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Reading(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,question_mark", "close")]

    def __init__(self, title: str, build: Build) -> None:
        super().__init__()
        self.sheet = Sheet(title, build)

    def compose(self) -> ComposeResult:
        yield Vertical(self.sheet, self.key_bar(), classes="dialog wide")

    def keys(self) -> list[Item]:
        return [key_item("↑↓", "scroll", need=2)]


class Question(Dialog[str]):
    """Gives the key of the answer that was chosen, or None."""

    def __init__(self, title: str, text: str, answers: dict[str, str]) -> None:
        super().__init__()
        self._answers = answers
        self.sheet = Sheet(title, lambda _: [Row(text)])

    def compose(self) -> ComposeResult:
        yield Vertical(self.sheet, self.key_bar("go back"), classes="dialog")

    def keys(self) -> list[Item]:
        return [key_item(key, label, f"answer('{key}')") for key, label in self._answers.items()]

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
        self._title, self._accept = title, accept
        self.inputs = [Field(harmless(value), compact=True) for value in fields.values()]
        self._labels = list(fields)
        self.sheet = Sheet("", lambda _: [Row(hint, "muted")])
        self.sheet.can_focus = False

    def compose(self) -> ComposeResult:
        size = max(map(len, self._labels))
        with Vertical(classes="dialog"):
            yield Bar(partial(_words, f" {self._title}", "bold accent"), "title", "")
            for label, field in zip(self._labels, self.inputs, strict=True):
                name = Bar(partial(_words, f" {label}", "muted"), ground="")
                name.styles.width = size + 2 if size else 1
                yield Vertical(name, field, classes="field")
            yield self.sheet
            yield self.key_bar("cancel")

    def keys(self) -> list[Item]:
        more = [key_item("tab", "next", "app.focus_next", 2)] * (len(self.inputs) > 1)
        return [key_item("enter", "OK", "submit"), *more]

    def on_resize(self) -> None:
        self.set_class(self.size.height < 18, "low")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        try:
            result = self._accept(*(field.value.strip() for field in self.inputs))
        except StorydayError as error:
            rows = list(problem_rows(error.problems, None))
            self.sheet.fill(lambda _: rows[:-1])
        else:
            self.dismiss(result)


def _words(text: str, style: str, width: int) -> tuple[Sequence[Item], Sequence[Item]]:
    return [Item([(clip(text, width), style)])], []
