"""The pages of a new story: its title and its cast, and then one for each person."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from textual.app import App

from agents.editing.entries import character_form, with_suggestion
from agents.editing.forms import Filled, Form
from agents.editing.manuscript import Manuscript
from agents.editing.new_story import new_story_form
from agents.editing.saved_text import write_over
from agents.files import writing
from agents.tui.screens.form_screen import FormScreen


class NewStory:
    """Each page is saved as it is left, so that stopping halfway loses nothing."""

    def __init__(self, app: App[Any], then: Callable[[Path], object]) -> None:
        self._app, self._then = app, then
        self._saved: Manuscript | None = None
        self._asked = 0  # people

    def begin(self) -> None:
        self._show(new_story_form(Path()), "Next page", "cancel")

    def _show(self, form: Form, verb: str, leaving: str) -> None:
        def save(filled: Filled) -> None:
            self._write(form.result(filled))

        self._app.push_screen(FormScreen(form, save, verb=verb, leaving=leaving), self._go_on)

    def _write(self, new: Manuscript) -> None:
        if self._saved:
            write_over(self._saved.texts.values(), new.texts.values())
        else:
            with writing(Path(new.world.source.name)) as file:
                file.write(new.world.source.text)
        self._saved = new

    def _go_on(self, was_saved: bool | None) -> None:
        if self._saved is None:
            return
        cast = list(self._saved.world.characters)
        if not was_saved or self._asked == len(cast):
            self._then(Path(self._saved.world.source.name))
            return
        who = cast[self._asked]
        self._asked += 1
        form = with_suggestion(character_form(self._saved, who), "Lives at", f"{who}'s house")
        form = replace(form, title=f"{who} ({self._asked} of {len(cast)})", more=[])
        self._show(form, "Finish" if self._asked == len(cast) else "Next page", "skip the rest")
