"""The desk's commands that write to the world: its forms, a beat, kept weights, and undoing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agents.diagnostics import Problem, listed, misuse
from agents.editing import entries
from agents.editing.forms import EntryForm, Filled
from agents.editing.manuscript import Manuscript, Rejected
from agents.editing.saved_text import FileChanged, SavedText, UnsafeEdit, write_over
from agents.editing.weights import with_settings
from agents.language.symbols import in_kit
from agents.loading import load
from agents.tui.model.moment_beat import beat_of_the_moment, outline_of
from agents.tui.panes.trial_table import trial_table
from agents.tui.screens.chooser import Choice, Chooser
from agents.tui.screens.dialogs import Build
from agents.tui.screens.edit_commands import EditCommands
from agents.tui.screens.form_screen import Extra, FormScreen
from agents.tui.screens.layout import omniscient

MakeForm = Callable[[Manuscript], EntryForm]


class _Written(NamedTuple):
    before: list[SavedText]
    after: list[SavedText]
    news: str


class FormCommands(EditCommands):
    def on_mount(self) -> None:
        self._written: list[_Written] = []

    # Choosing what to write

    @omniscient
    def action_add(self) -> None:
        story = self.desk.world.stories.get(outline_of(self.desk))
        beat = partial(
            entries.beat_form,
            story=outline_of(self.desk),
            index=len(story.beats) if story else 0,
            new={},
        )
        forms: dict[tuple[str, str], MakeForm] = {
            ("Character", "a person, with traits, kin and a home"): entries.character_form,
            ("Action", "something that people can do, and why"): self._action_form,
            ("Motive", "a need or a wish that grows, and drives actions"): entries.motive_form,
            ("Place", "somewhere to be"): entries.place_form,
            ("Occasion", "a party or a meeting, at a set time"): entries.occasion_form,
            ("Beat", "what must happen next in the outline"): beat,
        }
        self._choose("Add to the world", [self._choice(*key, form) for key, form in forms.items()])

    @omniscient
    def action_change(self) -> None:
        self._choose("Change", list(self._entries()))

    def _entries(self) -> Iterator[Choice]:
        """Those at the cursor come first, and the kits' actions last."""
        desk, world, name = self.desk, self.desk.world, self.desk.world.narrator.name
        picked = self.why.pick.row.action if self.why.pick else None
        cast = [who for who in entries.declared(world, "characters") if who in world.characters]
        actions = [each for each in world.actions.values() if not each.supplied]

        def character(who: str) -> Choice:
            return self._choice(name(who), "character", partial(entries.character_form, who=who))

        def action(what: str) -> Choice:
            kind = "action of a kit" if in_kit(world.actions[what].position) else "action"
            return self._choice(what, kind, partial(self._action_form, action=what))

        yield from (character(who) for who in cast if who == desk.lane.who)
        yield from (action(each.name) for each in actions if each.name == picked)
        yield from (character(who) for who in cast if who != desk.lane.who)
        for place in entries.declared(world, "places"):
            yield self._choice(name(place), "place", partial(entries.place_form, place=place))
        for occasion in world.occasions:
            yield self._choice(
                occasion, "occasion", partial(entries.occasion_form, occasion=occasion)
            )
        for story in world.stories.values():
            for index, beat in enumerate(story.beats):
                form = partial(entries.beat_form, story=story.name, index=index)
                yield self._choice(beat.label, f"beat {index + 1} of {story.name}", form)
        for motive in entries.declared(world, "motives"):
            yield self._choice(motive, "motive", partial(entries.motive_form, motive=motive))
        actions.sort(key=lambda each: in_kit(each.position))
        yield from (action(each.name) for each in actions if each.name != picked)

    def _action_form(self, manuscript: Manuscript, action: str | None = None) -> EntryForm:
        they = self.desk.world.characters[self.desk.lane.who].pronouns.they
        return entries.action_form(manuscript, action, they)

    def _choice(self, label: str, kind: str, make: MakeForm) -> Choice:
        return Choice(
            label, kind, partial(self._with_files, lambda files: self._open_form(make(files)))
        )

    def _choose(self, title: str, choices: list[Choice]) -> None:
        self.app.push_screen(Chooser(title, choices), lambda choice: choice and choice.act())

    def _with_files(self, work: Callable[[Manuscript], object]) -> None:
        def attempt() -> None:
            if self.desk.errors:
                raise misuse("the world’s file has errors", "Mend them first: e opens it.")
            try:
                work(Manuscript.of(self.desk.take.loaded))
            except UnsafeEdit as error:
                self._offer_editor(error.problems[0])

        with self.changing():
            self.in_own_copy(attempt)

    def _offer_editor(self, problem: Problem) -> None:
        assert problem.position
        editor = "open the editor there", partial(self.edit, problem.position)
        text = f"At line {problem.position.line}, {problem.message}."
        self.confirm("The desk cannot make this edit safely", text, y=editor)

    # Forms

    def _open_form(self, form: EntryForm) -> None:
        extras = [Extra("Open in the editor", partial(self.call_later, self.edit, form.position))]
        if not form.is_fresh:
            extras.insert(0, Extra("Remove", partial(self._remove, form)))
        preview = None
        if form.path[0] == "actions" and (state := self.desk.state_as_seen):
            who, state = self.desk.lane.who, state.copy()

            def preview(result: Manuscript, filled: Filled) -> Build:
                return trial_table(state, who, result.world, str(form.entry(filled)[-1]))

        screen = FormScreen(form, partial(self._save_form, form), extras=extras, preview=preview)
        self.app.push_screen(screen)

    def _remove(self, form: EntryForm) -> None:
        self._commit(form.manuscript, form.removal(), f"{form.title} is removed")

    def _save_form(self, form: EntryForm, filled: Filled) -> None:
        try:
            self._commit(form.manuscript, form.result(filled), f"{form.title} is saved")
        except UnsafeEdit as error:
            self._offer_editor(error.problems[0])
            raise
        except FileChanged as error:
            hint = "Copy what you need, and open the form again."
            if form.move_to(Manuscript.of(load(self.desk.path))):
                hint = "Save again to put this in the file as it now is."
            raise misuse(error.problems[0].message, hint) from None

    def _commit(self, old: Manuscript, new: Manuscript, news: str) -> None:
        before, after = list(old.texts.values()), list(new.texts.values())
        files = [name for name, text in new.texts.items() if text.data != old.texts[name].data]
        if not files:
            self.say("Nothing has changed.")
            return
        write_over(before, after)
        self._written.append(_Written(before, after, news))
        names = listed(Path(name).name for name in files)
        self.take_up(new.world, f"{news} ({names}); U undoes it.")

    # With one key

    @omniscient
    def action_add_beat(self) -> None:
        def add(files: Manuscript) -> None:
            beat, index = beat_of_the_moment(self.desk)
            story = outline_of(self.desk)
            form = entries.beat_form(files, story, index, beat)
            try:
                result = form.result({field: field.value for field in form.fields})
            except Rejected:
                self._open_form(form)  # which says what is wrong
            else:
                self.desk.story = story
                self._commit(files, result, f"Beat {index + 1} of “{story}” is added")

        self._with_files(add)

    @omniscient
    def action_keep(self) -> None:
        def keep(files: Manuscript) -> None:
            settings = self.desk.take.settings
            self._commit(
                files, with_settings(files, settings), f"Kept {listed(map(str, settings))}"
            )
            self.desk.takes.drop_settings()

        if self.desk.take.settings:
            self._with_files(keep)
        else:
            self.say(
                "This take has the file’s own weights. } { b and W try others, and K keeps them."
            )

    def action_undo(self) -> None:
        if not self._written:
            self.say("There is nothing to undo: the desk has not written to the world.")
            return
        with self.changing():
            before, after, news = self._written[-1]
            write_over(after, before)
            self._written.pop()
            self.take_up(load(self.desk.path), f"Undone: {news}.")
