"""The desk's commands that write a file: a take, an export or a story test."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from agents.clock import DAY
from agents.diagnostics import misuse
from agents.files import writing
from agents.takes import ENDING, is_take
from agents.telling.diary import Clock
from agents.tui import recovery
from agents.tui.model.open_take import OpenTake, describe
from agents.tui.model.takes import name_of
from agents.tui.panes.takes import TakesPane
from agents.tui.screens.dialogs import Form
from agents.tui.screens.layout import NO_DECISION, DeskLayout, omniscient


def typed_path(text: str) -> Path:
    if not text or "\0" in text or not Path(text).name:
        raise misuse("give the file a name")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on an unknown user)


class FileCommands(DeskLayout):
    def on_mount(self) -> None:
        self.call_after_refresh(self._offer_kept_takes)

    def _offer_kept_takes(self) -> None:
        world = self.desk.path.resolve()
        kept = {
            file: take for file, take in recovery.kept().items() if take.world.resolve() == world
        }

        def restore() -> None:
            self.desk.takes.restore(kept.values())
            # They are still unsaved, so the old copies go only once this desk has its own.
            self.autosave.keep(take.inputs for take in self.desk.takes.unsaved)
            recovery.forget(kept)
            self.say("Restored. 6 lists the takes, and s saves one.", "good")

        if kept:
            text = "The desk was closed before these takes were saved:"
            text += "".join(f"\n• {describe(take)}" for take in kept.values())
            discard = "discard", partial(recovery.forget, kept)
            self.confirm("Restore unsaved takes?", text, r=("restore", restore), d=discard)

    def action_save(self) -> None:
        picked = self.pane(TakesPane).take
        take = picked if picked and picked in self.desk.takes else self.desk.take
        hint = f"It keeps {describe(take.inputs)}. "
        hint += "Open it with `storyday FILE`, or give it to run or why."
        fields = {"": str(take.saved_as or self._fresh_name(take))}

        def accept(text: str) -> None:
            path = typed_path(text)
            if path.suffix.lower() != ".json":
                path = path.with_name(path.name + ENDING)
            if not is_take(path):
                raise misuse(f"{path} is a world", "Choose another name.")
            self._write(path, partial(self._save, take, path))

        self.app.push_screen(Form(f"Save {take.name} as", fields, accept, hint))

    def save_all(self) -> list[Path]:
        """Each unsaved take, under a name that is free. Raises UsageError."""
        paths = []
        for take in self.desk.takes.unsaved:
            path = self._fresh_name(take)
            take.inputs.save(path)
            take.saved_as = path
            paths.append(path)
        return paths

    def _save(self, take: OpenTake, path: Path, overwrite: bool) -> None:
        take.inputs.save(path, overwrite=overwrite)
        for other in self.desk.takes:
            if other.saved_as and other.saved_as.resolve() == path.resolve():
                self.desk.takes.orphan(other)
        take.saved_as, take.name = path, name_of(path)
        self.say(f"Saved {path}.", "good")
        self.changed()

    def _fresh_name(self, take: OpenTake) -> Path:
        stem = self.desk.folder / f"{self.desk.path.stem}-{take.name.replace(' ', '-')}"
        names = (Path(f"{stem}-{n}{ENDING}" if n > 1 else f"{stem}{ENDING}") for n in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _write(self, path: Path, write: Callable[[bool], None]) -> None:
        """At once if the name is free, so that a failure shows in the form; else after asking."""
        if os.path.lexists(path):
            replace = "replace it", partial(write, True)
            self.confirm("Replace the file?", f"{path} already exists.", y=replace)
        else:
            write(False)

    @omniscient
    def action_export(self) -> None:
        desk, show = self.desk, self.desk.world.calendar.show
        fields = {
            "File": str(desk.folder / f"{desk.path.stem}.html"),
            "From": show(0),
            "To": show(max(DAY, Clock(desk.world).midnight(desk.t))),
            "Who": desk.lane.who if self.diary.is_only_theirs else "",
            "Date": "",
            "Format": "",
        }
        if self.tab == "stories" and desk.findings:
            file = desk.folder / f"{desk.path.stem}-synopsis.docx"
            until = desk.world.outlined_until or desk.findings.until
            fields |= {"File": str(file), "To": show(until), "Format": "synopsis"}
        hint = (
            "The ending sets the format: .html, .docx, .md, .fountain, .csv, .ics, .txt or .jsonl. "
            "Or give a Format, such as synopsis or chapter. "
            "Leave Who empty for everyone. Date is day 1’s, for a calendar: 2031-05-12."
        )
        self.app.push_screen(Form("Export the story", fields, self._export, hint))

    def _export(self, file: str, start: str, end: str, who: str, date: str, named: str) -> None:
        from agents.telling import exports
        from agents.telling.exports.excerpt import Excerpt

        path, calendar = typed_path(file), self.desk.world.calendar
        exports.refuse_sources(path, self.desk.world)
        format = exports.choose_format(named or None, path)
        if format == "vault":
            hint = "Save the take, and give it to `storyday run --format vault --output FOLDER`."
            raise misuse("the desk exports one file, and a vault is a folder", hint)
        first, last = calendar.resolve(start or 0), calendar.resolve(end or self.desk.take.last)
        if last <= first:
            raise misuse(f"{calendar.show(last)} is not after {calendar.show(first)}")
        if not os.path.isdir(path.parent):  # noqa: PTH112
            raise misuse(f"there is no folder {path.parent}")
        excerpt = Excerpt(self.desk.take.run.fork(0), who or None, first, last, _date(date))

        def render() -> bytes | list[str]:
            if format == "docx" or exports.is_for_word(path):
                from agents.telling.exports.word import document

                made: bytes | list[str] = document(excerpt, is_chapter=format == "chapter")
            else:
                made = list(exports.render(excerpt, format))
            if excerpt.fault:
                raise excerpt.fault
            return made

        def keep(overwrite: bool, made: bytes | list[str]) -> None:
            # Only here, and not in the thread, so that a cancelled export leaves no file.
            with writing(path, overwrite=overwrite) as opened:
                if isinstance(made, bytes):
                    opened.buffer.write(made)
                else:
                    opened.writelines(made)
            self.say(f"Exported {path}.", "good")

        self._write(
            path,
            lambda over: self.jobs.in_thread("export", "Exporting", render, partial(keep, over)),
        )

    @omniscient
    def action_add_test(self) -> None:
        from agents.storytests import add_decision_test

        if (decision := self.desk.decision) is None:
            self.say(NO_DECISION)
            return
        with self.changing():
            path = add_decision_test(self.desk.take.run, decision)
            self.say(f"Added this decision to {path}. `storyday test` runs it.", "good")


def _date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        raise misuse(f"`{text}` is not a date, such as 2031-05-12") from None
