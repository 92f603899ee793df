"""A list to choose from, which narrows as one types."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from agents.diagnostics import misuse
from agents.language.names import fold
from agents.tui.screens.dialogs import Form
from agents.tui.screens.what_if import SuggestionList
from agents.tui.text import clip, spread
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool


class Choice(NamedTuple):
    label: str
    kind: str
    act: Callable[[], object]


class Chooser(Form[Choice]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, title: str, choices: Sequence[Choice]) -> None:
        super().__init__(title, {"": ""}, self._chosen)
        self._choices = choices
        self.inputs[0].placeholder = "Choose one below, or type to narrow the list"
        self.body = SuggestionList("", partial(self._rows, ""), grows=False)

    def keys(self) -> list[Tool]:
        return [key_tool("enter", "choose", "submit"), key_tool("↑↓", "move", need=2)]

    def _rows(self, typed: str, width: int) -> Iterator[ListRow]:
        """Those whose label is it, then begins with it, then has it; and last, by their kind."""
        found = [each for each in self._choices if fold(typed) in fold(each.label)]
        found.sort(key=lambda each: not fold(each.label).startswith(fold(typed)))
        found.sort(key=lambda each: fold(each.label) != fold(typed))
        found += (each for each in self._choices if fold(typed) in each.kind and each not in found)
        for each in found:
            label = clip(each.label, max(12, width - len(each.kind) - 3))
            line = spread([(label, "")], [(each.kind, "muted italic")], width - 1)
            yield ListRow(lead=line, key=each, on_enter=self.action_submit)

    def on_input_changed(self) -> None:
        typed = self.inputs[0].value
        self.body.fill(partial(self._rows, typed), next(self._rows(typed, 0), ListRow()).key)

    def action_move(self, by: int) -> None:
        self.body.action_move(by)

    def _chosen(self, typed: str) -> Choice:
        if not (self.body.row and isinstance(self.body.row.key, Choice)):
            raise misuse(f"there is nothing here with `{typed}` in it")
        return self.body.row.key
