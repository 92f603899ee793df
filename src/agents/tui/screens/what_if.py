"""Asks for a change to make at the cursor, offering what there is to change."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets.input import Selection

from agents.engine.state import State
from agents.language.lexer import LATER_VERBS
from agents.tui.model.desk import Desk
from agents.tui.model.suggestions import Suggestion, as_seed, suggest
from agents.tui.screens.dialogs import Form, SimpleList
from agents.tui.text import clip, spread
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool

_MOST = 60
_VERBS = LATER_VERBS | {"seed"}


class SuggestionList(SimpleList, can_focus=False):
    is_picking = True

    @property
    def shows_cursor(self) -> bool:
        return self.is_picking

    def moved(self) -> None:
        self.is_picking = True

    def on_click(self, event: events.Click) -> None:
        self.call_next(self.action_enter)


class WhatIfForm(Form[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("tab", "complete", priority=True),
    ]

    def __init__(self, desk: Desk, state: State) -> None:
        super().__init__(f"What if, at {desk.world.calendar.show(desk.t)}…", {"": ""}, self._try)
        self._desk, self._state = desk, state
        self.inputs[0].placeholder = "Type an effect, or choose one below and change it"
        self.body = self._list = SuggestionList("", partial(self._suggestions, ""), grows=False)

    def keys(self) -> list[Tool]:
        return [key_tool("enter", "try it", "submit"), key_tool("↑↓ tab", "choose", "complete", 2)]

    def _suggestions(self, typed: str, width: int) -> Iterator[ListRow]:
        found = suggest(self._state, self._desk.lane.who, typed, bool(self._desk.take.player))
        for each in islice(found, _MOST):
            left = [(clip(each.lead, width), ""), (each.value, "link")]
            line = spread(left, [(each.kind, "muted italic")], width - 1)
            yield ListRow(lead=line, key=each, on_enter=partial(self._fill, each))

    def on_input_changed(self) -> None:
        typed = self.inputs[0].value
        # A name alone is a search, so enter completes it. Anything more is meant as it stands.
        is_whole = "=" in typed or set(typed.split()) & _VERBS
        self._list.is_picking = not is_whole
        self._list.fill(partial(self._suggestions, typed.partition("=")[0]))

    def action_move(self, by: int) -> None:
        was_picking, self._list.is_picking = self._list.is_picking, True
        self._list.action_move(by if was_picking else 0)

    def action_complete(self) -> None:
        self._list.action_enter()

    def action_submit(self) -> None:
        row = self._list.row if self._list.is_picking else None
        if row and isinstance(row.key, Suggestion) and row.key.text != self.inputs[0].value:
            self._list.action_enter()
        else:
            super().action_submit()

    def _fill(self, suggestion: Suggestion) -> None:
        field = self.inputs[0]
        field.value = suggestion.text
        field.selection = Selection(len(suggestion.lead), len(suggestion.text))

    def _try(self, text: str) -> bool:
        seed = as_seed(self._desk.world, text)
        self._desk.what_if(text if seed is None else None, seed)
        return True
