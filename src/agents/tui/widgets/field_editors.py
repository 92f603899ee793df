"""A widget for each kind of field, made of Textual's own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widgets import Checkbox, Input, Label, RadioButton, RadioSet, SelectionList

from agents.editing.completions import completions
from agents.editing.fields import Field, Flag, Lines, OneOf, Pairs, Ticks, is_one_line
from agents.editing.plain import Plain
from agents.editing.typing_out import Typist
from agents.tui.text import printable

_TICK = "✓"


class _Completer(Suggester):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(case_sensitive=True)  # or Textual would fold what is already typed
        self._names = names

    async def get_suggestion(self, value: str) -> str | None:
        return next((line for _, line in completions(value, self._names)), None)


class NameInput(Input):
    """Completes names. What is more than a line of text is shown, and given back as it came."""

    def __init__(self, value: Plain, names: Sequence[str] = (), placeholder: str = "") -> None:
        self.names = names
        self._fixed = None if value in (None, "") or is_one_line(value) else value
        shown = Typist().inline(value) if self._fixed else str(value or "")
        super().__init__(
            printable(shown),
            printable(placeholder),
            suggester=_Completer(names),
            disabled=bool(self._fixed),
            compact=True,
            select_on_focus=True,
        )

    @property
    def offered(self) -> dict[str, str]:
        """The names that it could complete to, each with the line that it would make."""
        return dict(completions(self.value, self.names)) if self.cursor_at_end else {}

    def on_key(self, event: events.Key) -> None:
        if event.key == "tab" and self.offered and self.selection.is_empty:
            event.stop()
            event.prevent_default()
            self.value = next(iter(self.offered.values()))
            self.cursor_position = len(self.value)

    @property
    def typed(self) -> Plain:
        return self._fixed or self.value.strip()


# Textual tells ticked from unticked by colour alone, which NO_COLOR takes away.


class _Box(Checkbox):
    def on_mount(self) -> None:
        self.watch(self, "value", self._mark)

    def _mark(self) -> None:
        self.BUTTON_INNER = _TICK if self.value else " "


class _Alternative(RadioButton):
    def on_mount(self) -> None:
        self.watch(self, "value", self._mark)

    def _mark(self) -> None:
        self.BUTTON_INNER = "●" if self.value else " "


class _TickList(SelectionList[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def render_line(self, y: int) -> Strip:
        line, index = super().render_line(y), self.scroll_offset.y + y
        if index >= self.option_count:
            return line
        left, box, *rest = line
        mark = _TICK if self.get_option_at_index(index).value in self.selected else " "
        return Strip([left, Segment(mark, box.style), *rest])


class FieldEditor(VerticalGroup):
    """A label, the means of filling the field in, and under them anything that is wrong."""

    def __init__(self, field: Field[Any]) -> None:
        super().__init__()
        self.field = field
        self.label = Label(field.label, classes="label", markup=False)
        self.message = Label("", classes="message", markup=False)

    def compose(self) -> ComposeResult:
        with HorizontalGroup():
            yield self.label
            yield from self.controls()
        yield self.message

    def controls(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def typed(self) -> Any:
        raise NotImplementedError

    def say(self, text: str, *, is_error: bool) -> None:
        self.message.update(text)
        self.message.display = bool(text)
        self.message.set_class(is_error, "mistake")


class _LineEditor(FieldEditor):
    def __init__(self, field: Field[str]) -> None:
        super().__init__(field)
        self._input = NameInput(field.value, field.names, field.placeholder)

    def controls(self) -> ComposeResult:
        yield self._input

    @property
    def typed(self) -> Plain:
        return self._input.typed


class _FlagEditor(FieldEditor):
    def __init__(self, field: Flag) -> None:
        super().__init__(field)
        self._box = _Box("", field.value, compact=True)

    def controls(self) -> ComposeResult:
        yield self._box

    @property
    def typed(self) -> bool:
        return self._box.value


class _RowsEditor(FieldEditor):
    """There is always an empty row to type in, and a row that is emptied is left out."""

    def __init__(self, field: Field[Any], values: Iterable[Any]) -> None:
        super().__init__(field)
        self.rows = [*map(self.row, values), self.row(None)]
        self._column = VerticalGroup(*(HorizontalGroup(*row) for row in self.rows), classes="rows")

    def row(self, value: Any) -> list[NameInput]:
        raise NotImplementedError

    def controls(self) -> ComposeResult:
        yield self._column

    async def on_input_changed(self) -> None:
        *_, before, is_used = [True, *(any(each.value for each in row) for row in self.rows)]
        if is_used:
            self.rows.append(self.row(None))
            await self._column.mount(HorizontalGroup(*self.rows[-1]))
        elif not (before or any(each.has_focus for each in self.rows[-1])):
            self.rows.pop()
            await self._column.children[-1].remove()
        for number, row in enumerate(self.rows):
            row[0].placeholder = "another" if number else self.field.placeholder


class _LinesEditor(_RowsEditor):
    def row(self, value: Plain) -> list[NameInput]:
        placeholder = "another" if self.field.value else self.field.placeholder
        return [NameInput(value, self.field.names, placeholder)]

    @property
    def typed(self) -> list[Plain]:
        return [item.typed for (item,) in self.rows if item.typed]


class _RightHalf(NameInput):
    """It is passed over in an empty row, so that one `enter` leaves the list."""

    def __init__(self, left: NameInput, *given: Any) -> None:
        super().__init__(*given)
        self._left = left

    def allow_focus(self) -> bool:
        return bool(self._left.value or self.value)


class _PairsEditor(_RowsEditor):
    field: Pairs

    def row(self, value: tuple[str, Plain] | None) -> list[NameInput]:
        field, (name, given) = self.field, value or ("", "")
        left = NameInput(name, field.names, field.placeholder)
        return [left, _RightHalf(left, given, field.value_names, field.usual)]

    @property
    def typed(self) -> list[tuple[str, Plain]]:
        pairs = ((name.value.strip(), value.typed or None) for name, value in self.rows)
        return [pair for pair in pairs if any(pair)]


class TicksEditor(FieldEditor):
    """Its label is above it, so that several can stand side by side, with their messages below."""

    def __init__(self, field: Ticks) -> None:
        super().__init__(field)
        self._names = list(field.choices)
        ticks = (
            (Content(printable(shown)), name, name in field.value)
            for name, shown in field.choices.items()
        )
        self._list = _TickList(*ticks, compact=True)

    def compose(self) -> ComposeResult:
        yield from (self.label, self._list)

    @property
    def typed(self) -> list[str]:
        return [name for name in self._names if name in self._list.selected]


class _Alternatives(RadioSet):
    """In a row, so ← and → choose, and ↑ and ↓ go on through the form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "press(-1)"),
        Binding("right", "press(1)"),
        Binding("up", "app.focus_previous"),
        Binding("down,enter", "app.focus_next"),
    ]

    def action_press(self, by: int) -> None:
        (self.action_next_button if by > 0 else self.action_previous_button)()
        self.action_toggle_button()


class _OneOfEditor(FieldEditor):
    def __init__(self, field: OneOf) -> None:
        super().__init__(field)
        self._buttons = {each: _Alternative(each, each == field.value) for each in field.choices}

    def controls(self) -> ComposeResult:
        yield _Alternatives(*self._buttons.values(), compact=True)

    @property
    def typed(self) -> str:
        return next(choice for choice, button in self._buttons.items() if button.value)


def editor_for(field: Field[Any]) -> FieldEditor:
    match field:
        case Flag():
            return _FlagEditor(field)
        case Lines():
            return _LinesEditor(field, field.value)
        case Pairs():
            return _PairsEditor(field, field.value)
        case Ticks():
            return TicksEditor(field)
        case OneOf():
            return _OneOfEditor(field)
    return _LineEditor(field)
