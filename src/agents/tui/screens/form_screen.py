"""Shows a form, and as it is filled in, what is wrong with it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import Any, ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Collapsible, Input, Label, RadioSet, SelectionList

from agents.diagnostics import Problem, StorydayError, one_line
from agents.editing.fields import Field
from agents.editing.forms import Filled, Form
from agents.editing.manuscript import Manuscript, Objection, Rejected
from agents.tui.jobs import Jobs
from agents.tui.screens.dialogs import Build, Confirm, Dialog, SimpleList
from agents.tui.text import printable
from agents.tui.widgets.field_editors import FieldEditor, NameInput, TicksEditor, editor_for
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool

_PAUSE = 0.3  # seconds without a key, before what is typed is tried
_LONG_PAUSE = 2
_MOST_OFFERED = 12
_NO_SCORE = "Its score is shown here once it has a name, and no mistake."


class Extra(NamedTuple):
    """A button beside the one that saves. ``act`` closes the form, unless it raises."""

    label: str
    act: Callable[[], object]


class _Trial(NamedTuple):
    filled: Filled
    objections: Sequence[Objection]
    preview: Build | None = None


class _Fields(VerticalScroll, can_focus=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]


class FormScreen(Dialog[bool]):
    """Stays open, with what was typed, until ``accept`` raises no StorydayError.

    ``preview`` is given the manuscript that the form would make, in another thread.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save", priority=True)]

    def __init__(
        self,
        form: Form,
        accept: Callable[[Filled], object],
        *,
        verb: str = "Save",
        leaving: str = "cancel",
        extras: Sequence[Extra] = (),
        preview: Callable[[Manuscript, Filled], Build] | None = None,
    ) -> None:
        super().__init__()
        self.form, self._accept, self._preview = form, accept, preview
        self._verb = verb
        self.jobs = Jobs(self, self.show_error)
        self.editors = {field: editor_for(field) for field in form.fields}
        self._opened_with = self._tried = self.filled
        self._timer: Timer | None = None
        self._scores: Build = lambda _: []
        self._save = Button(verb, compact=True)
        self._extras = {Button(each.label, compact=True): each for each in extras}
        self.problem = Label("", classes="message mistake", markup=False)
        self.help = Label("", id="help", markup=False)
        self.table = SimpleList("", lambda _: [], grows=False)
        self.table.can_focus, self.table.display = False, preview is not None
        self._key_bar = self.key_bar(leaving)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide sheet"):
            yield Label(printable(self.form.title), id="title", markup=False)
            with _Fields():
                for heading, fields in self.form.groups:
                    if heading:
                        yield Label(heading, classes="heading", markup=False)
                    yield from self._laid_out(fields)
                yield HorizontalGroup(self._save, *self._extras, id="buttons")
                if self.form.more:
                    yield Collapsible(*self._laid_out(self.form.more), title="More keys")
            yield from (self.problem, self.table, self.help, self._key_bar)

    def _laid_out(self, fields: Iterable[Field[Any]]) -> Iterator[Widget]:
        editors = (self.editors[field] for field in fields)
        for are_ticks, run in groupby(editors, lambda each: isinstance(each, TicksEditor)):
            alike = list(run)
            if are_ticks:
                yield from (HorizontalGroup(*alike, classes="ticks"), *(e.message for e in alike))
            else:
                yield from alike

    def keys(self) -> list[Tool]:
        keys = [
            key_tool("ctrl+s", self._verb.lower(), "save"),
            key_tool("tab", "complete" if self._offered else "next field", "app.focus_next", 1),
        ]
        if isinstance(self.focused, SelectionList):
            keys += key_tool("↑↓", "choose", need=2), key_tool("space", "tick", need=1)
        elif isinstance(self.focused, RadioSet):
            keys.append(key_tool("←→", "choose", need=1))
        elif self._offered:
            keys.append(key_tool("enter", "leave it as typed", need=2))
        return keys

    @property
    def filled(self) -> Filled:
        return {field: editor.typed for field, editor in self.editors.items()}

    @property
    def is_settled(self) -> bool:
        """Whether what it says is of what is typed."""
        return self._tried == self.filled and not self.jobs.running

    # Filling it in

    def on_mount(self) -> None:
        self._try()

    def on_resize(self) -> None:
        self.set_class(self.size.height < 20, "low")

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # a click that misses the form does not close it

    def on_descendant_focus(self) -> None:
        for editor in self.editors.values():
            editor.label.set_class(editor is self._editor_in_hand, "current")
        self._changed()

    def on_input_submitted(self) -> None:
        self.focus_next()

    @on(Input.Changed)
    @on(Checkbox.Changed)
    @on(RadioSet.Changed)
    @on(SelectionList.SelectedChanged)
    def _changed(self) -> None:
        self._explain()
        self._key_bar.redraw()
        if self._timer:
            self._timer.stop()
        if self.filled != self._tried:
            self.table.fill(partial(_out_of_date, self._scores))
            # A name that is half typed is no mistake yet.
            self._timer = self.set_timer(_LONG_PAUSE if self._offered else _PAUSE, self._try)
        elif not self.jobs.running:
            self.table.fill(self._scores)

    @property
    def _editor_in_hand(self) -> FieldEditor | None:
        owners = self.focused.ancestors if self.focused else []
        return next((each for each in owners if isinstance(each, FieldEditor)), None)

    @property
    def _offered(self) -> list[str]:
        return list(self.focused.offered) if isinstance(self.focused, NameInput) else []

    def _explain(self) -> None:
        """The names that the field in hand could take; or else, what it is for."""
        focused, editor = self.focused, self._editor_in_hand
        text = editor.field.help if editor else ""
        if self._offered:
            text = " · ".join(self._offered[:_MOST_OFFERED])
        elif isinstance(focused, NameInput) and 0 < len(focused.names) <= _MOST_OFFERED:
            text += f" Such as {', '.join(focused.names)}."
        self.help.update(printable(text))

    # Trying it

    def _try(self) -> None:
        """One at a time, since a thread cannot be stopped, and two would slow each other."""
        if not self.jobs.running:
            self._tried = self.filled
            self.jobs.in_thread("trial", "", partial(self._trial, self._tried), self._was_tried)

    def _was_tried(self, trial: _Trial) -> None:
        self._show(trial)
        self._changed()

    def _trial(self, filled: Filled) -> _Trial:
        try:
            result = self.form.result(filled)
        except StorydayError as error:
            # A field that has yet to be reached is not a mistake.
            mistakes = [each for each in _objections(error) if each.problem.code != "missing"]
            return _Trial(filled, mistakes)
        own = [each for each in result.warnings if self.form.field_at(each.path, filled)]
        return _Trial(filled, own, self._preview and self._preview(result, filled))

    def _show(self, trial: _Trial) -> FieldEditor | None:
        """Gives the first field that is at fault."""
        found: dict[Field[Any] | None, Problem] = {}
        for each in trial.objections:
            found.setdefault(self.form.field_at(each.path, trial.filled), each.problem)
        for field, editor in self.editors.items():
            problem = found.get(field)
            text = _worded(problem) if problem else self.form.note(field, trial.filled)
            editor.say(printable(text), is_error=bool(problem and problem.severity == "error"))
            if problem and field in self.form.more:
                self.query_one(Collapsible).collapsed = False
        self.problem.update(printable(_worded(found[None])) if None in found else "")
        self.problem.display = None in found
        self._scores = trial.preview or (lambda _: [ListRow(_NO_SCORE, "muted")])
        if self.focused:  # a message may have pushed it out of sight
            self.call_after_refresh(self.focused.scroll_visible, animate=False)
        self.table.fill(self._scores)
        return next((editor for field, editor in self.editors.items() if field in found), None)

    def show_error(self, error: StorydayError) -> None:
        if editor := self._show(_Trial(self.filled, _objections(error))):
            for control in islice((each for each in editor.query("*") if each.focusable), 1):
                control.focus()

    # Leaving it

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button is self._save:
            self.action_save()
        else:
            self._finish(self._extras[event.button].act)

    def action_save(self) -> None:
        self._finish(partial(self._accept, self.filled))

    def _finish(self, act: Callable[[], object]) -> None:
        self.jobs.cancel("trial")
        if self._timer:
            self._timer.stop()
        self._tried = self.filled
        try:
            act()
        except StorydayError as error:
            self.show_error(error)
        else:
            self.dismiss(True)

    def action_close(self) -> None:
        def answered(key: str | None) -> None:
            if key == "s":
                self.action_save()
            elif key:
                self.dismiss(False)

        if self.filled == self._opened_with:
            self.dismiss(False)
        else:
            answers = {"s": self._verb.lower(), "d": "discard it"}
            self.app.push_screen(Confirm("Keep what you have typed?", "", answers), answered)


def _out_of_date(scores: Build, width: int) -> Iterator[ListRow]:
    yield ListRow("Working out the score…", "muted")
    yield from islice(scores(width), 1, None)


def _objections(error: StorydayError) -> Sequence[Objection]:
    if isinstance(error, Rejected):
        return error.objections
    return [Objection((), problem) for problem in error.problems]


def _worded(problem: Problem) -> str:
    mark = "✗" if problem.severity == "error" else "!"
    return one_line(f"{mark} {problem.message}. {problem.hint or ''}")
