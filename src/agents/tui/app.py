"""The terminal UI: a picker, then a desk, and a question before any take is lost."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from agents.diagnostics import StorydayError, listed
from agents.tui.input_queue import InputQueue
from agents.tui.model.desk import Desk
from agents.tui.model.open_take import describe
from agents.tui.screens.desk import DeskScreen
from agents.tui.screens.dialogs import Confirm
from agents.tui.screens.keys import all_keys
from agents.tui.screens.picker import WorldPicker
from agents.tui.theme import DARK, LIGHT

_PRESSES = (events.Key, events.Paste, events.MouseDown, events.MouseUp)


class StorydayApp(App[None]):
    TITLE = "storyday"
    CSS_PATH = "desk.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, desk: Desk | None = None, seed: int | None = None) -> None:
        super().__init__()
        self._first, self._seed = desk, seed
        self.desk_screen: DeskScreen | None = None
        self.input = InputQueue()
        #: To be printed once the terminal is given back.
        self.exit_message = ""
        self._is_asking = self._has_left = False
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name if self.current_theme.dark else LIGHT.name

    def on_mount(self) -> None:
        self.run_worker(self.input.feed(self, self._press))
        if self._first:
            self._open(self._first)
        else:
            self.action_pick()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _PRESSES) and not event.is_forwarded:
            self.input.put_nowait(event)
        else:
            await super().on_event(event)

    async def _press(self, event: events.Event) -> None:
        if screen := self.desk_screen:
            screen.jobs.give_way()
            if isinstance(event, events.Key) and screen.notice.message and screen.is_active:
                screen.say("")
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for key in all_keys():
            if screen is self.desk_screen or key.action in ("app.quit", "app.toggle_dark"):
                run = partial(self.run_action, key.action, screen)
                yield SystemCommand(key.title, f"Key: {key.shown}", run)

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_pick(self) -> None:
        picker = WorldPicker(self._seed, can_go_back=self.desk_screen is not None)
        self.push_screen(picker, self._picked)

    def _picked(self, desk: Desk | None) -> None:
        screen = self.desk_screen
        if desk is None:
            if screen is None:
                self.exit()
        elif screen is None:
            self._open(desk)
        elif desk.path.resolve() != screen.desk.path.resolve():
            self._leave("open it", lambda _: self._open(desk))
        elif desk.take.saved_as:
            screen.desk.takes.open(desk.take.inputs, desk.take.saved_as)
            screen.changed()

    def _open(self, desk: Desk) -> None:
        self._drop_autosave()
        show = self.switch_screen if self.desk_screen else self.push_screen
        self.desk_screen, self._first = DeskScreen(desk), None
        show(self.desk_screen)

    def _drop_autosave(self) -> None:
        """On leaving a desk whose takes the writer has saved or discarded."""
        if self.desk_screen:
            self.desk_screen.autosave.end()

    def keep_unsaved(self) -> None:
        """For the next start, unless the writer has been asked about them."""
        has_left, self._has_left = self._has_left, True
        screen = self.desk_screen
        if has_left or screen is None:
            return
        unsaved = screen.desk.takes.unsaved
        try:
            screen.autosave.keep(take.inputs for take in unsaved)
            if unsaved:
                self.exit_message = f"Unsaved takes were kept. Open {screen.desk.path} to get them."
        except StorydayError as error:
            lost = "".join(f"\n{take.name}: {describe(take.inputs)}" for take in unsaved)
            self.exit_message = f"{error}\nThese takes could not be kept:{lost}"
        screen.autosave.release()

    async def action_quit(self) -> None:
        self._leave("quit", self._quit)

    def _quit(self, exit_message: str) -> None:
        self.exit_message, self._has_left = exit_message, True
        self._drop_autosave()
        self.exit()

    def _leave(self, verb: str, leave: Callable[[str], object]) -> None:
        screen = self.desk_screen
        if screen is None or not screen.desk.takes.unsaved:
            leave("")
            return

        def answered(answer: str | None) -> None:
            self._is_asking = False
            try:
                if answer == "s":
                    leave("\n".join(f"Saved {path}" for path in screen.save_all()))
                elif answer:
                    leave("")
            except StorydayError as error:
                screen.fail(error)

        if not self._is_asking:
            self._is_asking = True
            text = f"Not saved: {listed(take.name for take in screen.desk.takes.unsaved)}."
            answers = {"s": f"save and {verb}", "d": "discard"}
            self.push_screen(Confirm(f"Save before you {verb}?", text, answers), answered)
