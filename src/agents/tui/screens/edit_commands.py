"""Editing the world: opening an editor at a line, and telling the story again on each save."""

from __future__ import annotations

import asyncio
import signal
import subprocess
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from agents.diagnostics import Problem, StorydayError
from agents.files import writing
from agents.loading import load
from agents.model.world import World
from agents.tui.check_process import warnings_of
from agents.tui.editor import editor_command
from agents.tui.jobs import Job
from agents.tui.panes.pane import Pane
from agents.tui.screens.dialogs import Confirm
from agents.tui.screens.layout import DeskLayout
from agents.tui.signals import interrupts_ignored

_POLL = 0.15  # seconds between looks at the file
_BEFORE_CHECKING = 0.5  # the story comes first

_DONE = (0, -signal.SIGINT, 128 + signal.SIGINT)  # an editor's exit status

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


def _load(path: Path) -> World | tuple[Problem, ...]:
    try:
        return load(path)
    except StorydayError as error:
        return error.problems


class EditCommands(DeskLayout):
    _loaded: Stamp = None
    _seen: Stamp = None

    def on_mount(self) -> None:
        self._loaded = self._seen = _stamp(self.desk.path)
        self.set_interval(_POLL, self._poll)
        self._check_soon()

    def action_edit(self) -> None:
        """The focused row's line; else the first error's; else the table's."""
        pane, file = self.focused, self.desk.world.source.name
        lines = [pane.row.line] if isinstance(pane, Pane) and pane.row else []
        errors = [p.position for p in self.desk.problems if p.severity == "error" and p.position]
        lines += [at.line for at in errors if at.file == file]
        lines += [self.why.row.line] if self.why.pick and self.why.row else []
        self.edit(next(filter(None, lines), 1))

    def edit(self, line: int) -> None:
        if self.desk.is_shipped:
            text = f"It comes with storyday. Copy it here as {self.desk.path.name}, and edit that?"
            question = Confirm("This is a shipped world", text, {"y": "copy and edit"})
            self.app.push_screen(question, lambda yes: self._edit_a_copy(line) if yes else None)
            return
        try:
            command = editor_command(self.desk.path, line)
            with interrupts_ignored(), self.app.suspend():
                failure = _run(command)
        except StorydayError as error:
            self.fail(error)
            return
        except SuspendNotSupported:
            failure = "no editor can be opened from here"
        if failure:
            self.say(f"Open {self.desk.path} at line {line} yourself: {failure}.", "bad")

    def _edit_a_copy(self, line: int) -> None:
        copy = Path(self.desk.path.name)
        try:
            with writing(copy) as file:
                file.write(self.desk.world.source.text)
            self.desk.move_to(load(copy), copy)
        except StorydayError as error:
            self.fail(error)
            return
        self._loaded = self._seen = _stamp(copy)
        self._check_soon()
        self.changed()
        self.call_later(self.edit, line)

    def _poll(self) -> None:
        """An editor may save in several steps, so the file is read once it has been still."""
        before, self._seen = self._seen, _stamp(self.desk.path)
        if before == self._seen != self._loaded and self.is_active:
            self._loaded = self._seen
            self.jobs.in_thread("load", "", partial(_load, self.desk.path), self._reload)

    def _reload(self, world: World | tuple[Problem, ...]) -> None:
        desk = self.desk
        self.changed()
        if not isinstance(world, World):
            desk.errors = world
            self.say("")
        elif world.source.text == desk.world.source.text:
            desk.errors = ()
            self._check_soon()
        elif desk.reload(world):
            self.jobs.cancel("move")
            self.say("Reloaded.", "good")
            self._check_soon()
            assert desk.takes.last_edit
            self.jobs.start(
                "edit", "Comparing", desk.takes.last_edit.work(), self._tell_what_changed, wait=0.1
            )

    def _tell_what_changed(self) -> None:
        desk = self.desk
        if edit := desk.takes.last_edit:
            keys = " p goes there; v shows both." * bool(edit.divergence or edit.reworded)
            stale = "".join(f" {problem.message}." for problem in desk.take.stale)
            self.say(f"Reloaded. {edit.summary()}{keys}{stale}", "accent" if stale else "good")

    def _check_soon(self) -> None:
        world = self.desk.world

        async def check() -> list[Problem]:
            await asyncio.sleep(_BEFORE_CHECKING)
            return await warnings_of(self.desk.path, world.source)

        def checked(problems: list[Problem]) -> None:
            if not self.desk.errors:  # else it has read a later, broken, file
                self.desk.warnings = tuple(problems)
            self.changed()

        self.jobs.launch("check", Job(""), check, checked)


def _run(command: list[str]) -> str | None:
    """Gives what went wrong rather than raising it, for the terminal has to be taken back."""
    try:
        status = subprocess.Popen(command).wait()  # `call` would kill it if the desk were stopped
    except OSError as error:
        return f"{command[0]} would not start ({error.strerror})"
    return f"{command[0]} failed" if status not in _DONE else None
