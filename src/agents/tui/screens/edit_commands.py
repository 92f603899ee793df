"""Editing the world: opening an editor at a line, and telling the story again on each save."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from agents.diagnostics import Position, Problem, StorydayError
from agents.files import writing
from agents.language.symbols import in_kit
from agents.loading import load
from agents.model.world import World
from agents.tui.jobs import Job
from agents.tui.model.open_take import OpenTake
from agents.tui.panes.pane import Pane
from agents.tui.panes.problems import in_brief
from agents.tui.screens.layout import DeskLayout
from agents.tui.subprocesses import editor_command, run_editor, warnings_of

_POLL = 0.15  # seconds between looks at the file
_BEFORE_CHECKING = 0.5  # the story comes first


Stamps = dict[Path, tuple[int, int, int] | None]


def _stamps(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps


def _texts(world: World) -> list[str]:
    return [source.text for source in world.sources]


def _load(path: Path) -> World | tuple[Problem, ...]:
    try:
        return load(path)
    except StorydayError as error:
        return error.problems


def _lost_nudges(take: OpenTake) -> str:
    total = len(take.inputs.nudges)
    if not (lost := total - len(take.nudge_times)):
        return ""
    which = "The nudge" if total == 1 else f"{lost} of the {total} nudges"
    return f"{which} no longer {'fits' if lost == 1 else 'fit'}: 7 says why, and S steers again."


class EditCommands(DeskLayout):
    def on_mount(self) -> None:
        self._loaded = self._seen = self._look()
        self.set_interval(_POLL, self._poll)
        self._check_soon()

    def action_edit(self) -> None:
        """The focused row's line; else the first error's; else the table's."""
        pane = self.focused
        wanted = [pane.row.position] if isinstance(pane, Pane) and pane.row else []
        wanted += [each.position for each in self.desk.problems if each.severity == "error"]
        if self.why.pick and self.why.row:
            wanted.append(self.why.row.position)
        in_files = (at for at in wanted if at and Path(at.file).is_file())
        self.edit(next(in_files, Position(self.desk.world.source)))

    def edit(self, position: Position) -> None:
        if in_kit(position):
            text = f"To change {Path(position.file).name}, give the same key in your own world, "
            text += "which wins. E does that for you."
            own = "edit your world", partial(self.edit, Position(self.desk.world.source))
            self.confirm("This is in a shipped kit", text, y=own)
            return
        is_copied = self.desk.is_shipped

        def open_editor() -> None:
            path = self.desk.path if is_copied else Path(position.file)
            if failure := run_editor(self.app, editor_command(path, position.line)):
                self.say(f"Open {path} at line {position.line} yourself: {failure}.", "bad")

        with self.changing():
            self.in_own_copy(open_editor)

    def in_own_copy(self, work: Callable[[], object]) -> None:
        """A shipped world is never changed, so it is copied first, if the writer agrees."""
        if not self.desk.is_shipped:
            work()
            return

        def copy() -> None:
            path = Path(self.desk.path.name)
            with writing(path) as file:
                file.write(self.desk.world.source.text)
            self.desk.move_to(load(path), path)
            self._loaded = self._seen = self._look()
            self._check_soon()
            work()

        text = f"It comes with storyday. Copy it here as {self.desk.path.name}, and edit that?"
        self.confirm("This is a shipped world", text, y=("copy and edit", copy))

    def take_up(self, world: World, news: str) -> None:
        """What the desk itself has just written, with no wait for the next look at the files."""
        self.jobs.cancel("load")
        self._loaded = self._seen = self._look()
        self._reload(world, news)

    def _look(self) -> Stamps:
        """At the world's files. While it is broken, also at their folders, for a missing one."""
        broken = [Path(each.position.file) for each in self.desk.errors if each.position]
        files = [self.desk.path, *(Path(source.name) for source in self.desk.world.included)]
        return _stamps([*files, *broken, *(path.parent for path in files if self.desk.errors)])

    def _poll(self) -> None:
        """An editor may save in several steps, so the files are read once they have been still."""
        before, self._seen = self._seen, self._look()
        is_still = before == self._seen
        if is_still and self._seen != self._loaded and self.is_active:
            self._loaded = self._seen
            self.jobs.in_thread("load", "", partial(_load, self.desk.path), self._reload)

    def _reload(self, world: World | tuple[Problem, ...], news: str = "Reloaded.") -> None:
        desk = self.desk
        self.changed()
        if not isinstance(world, World):
            desk.errors = world
            self.say("")
        elif _texts(world) == _texts(desk.world):
            desk.errors = ()
            self._check_soon()
        elif desk.reload(world):
            if "steer" in self.jobs.running:
                news += " Steering was stopped: S starts it again."
            self.jobs.cancel("move", "steer")
            self.say(news, "good")
            self._check_soon()
            if edit := desk.takes.last_edit:
                # A nudge is known not to fit only once its moment has been lived.
                work = chain(edit.work(), desk.take.live(max(desk.take.nudge_times, default=0)))
                tell = partial(self._tell_what_changed, news)
                self.jobs.start("edit", "Comparing", work, tell, wait=0.1)

    def _tell_what_changed(self, news: str) -> None:
        desk = self.desk
        if edit := desk.takes.last_edit:
            keys = " p goes there; v shows both." if edit.divergence or edit.reworded else ""
            lost = f" {_lost_nudges(desk.take)}".rstrip()
            stale = f" {in_brief(desk.take.stale)}".rstrip()
            news += f"{lost} {edit.summary()}{keys}{stale}"
            self.say(news, "accent" if lost or stale else "good")
        self.changed()

    def _check_soon(self) -> None:
        world = self.desk.world

        async def check() -> list[Problem]:
            await asyncio.sleep(_BEFORE_CHECKING)
            return await warnings_of(self.desk.path, world.sources)

        def checked(problems: list[Problem]) -> None:
            if not self.desk.errors:  # else it has read a later, broken, file
                self.desk.warnings = tuple(problems)
            self.changed()

        self.jobs.launch("check", Job(""), check, checked)
