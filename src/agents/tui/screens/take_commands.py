"""The desk's commands for asking "what if?", and for comparing the answers."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from agents.diagnostics import Position
from agents.takes import is_take, load_either
from agents.tui.model.open_take import describe
from agents.tui.panes.takes import TakesPane
from agents.tui.panes.triplet import in_full
from agents.tui.panes.why import SelectedOption
from agents.tui.screens.dialogs import Form, Viewer
from agents.tui.screens.file_commands import typed_path
from agents.tui.screens.layout import NO_DECISION, DeskLayout, omniscient
from agents.tui.screens.what_if import WhatIfForm
from agents.tui.screens.what_it_takes import WhatItTakesDialog


class TakeCommands(DeskLayout):
    def action_what_if(self) -> None:
        if state := self.desk.state_as_believed:
            self.app.push_screen(WhatIfForm(self.desk, state), lambda _: self.changed())
        else:
            self.say("This moment is still being worked out.")

    def action_unfold(self) -> None:
        self.why.unfold()

    def action_show_option(self) -> None:
        if pick := self.why.pick:
            self.app.push_screen(Viewer(pick.label, partial(in_full, pick)))

    @omniscient
    def action_what_would_it_take(self) -> None:
        """The winner needs nothing, so on its row the question is asked of its nearest rival."""
        if (pick := self.why.pick) is None:
            self.say(NO_DECISION)
            return
        if pick.row.chosen:
            pick = SelectedOption(pick.decision, next(iter(pick.decision.ranked[1:]), pick.row))
        dialog = WhatItTakesDialog(pick)
        self.app.push_screen(dialog, partial(self._try, pick.decision.t))
        self.jobs.in_thread("solve", "Solving", dialog.solve, dialog.answer)

    def _try(self, t: int, change: str | Position | None) -> None:
        self.jobs.cancel("solve")
        with self.changing():
            if isinstance(change, str):
                self.desk.what_if(change, t=t)
            elif change:
                self.call_later(self.edit, change)

    @omniscient
    def action_compare(self) -> None:
        desk = self.desk
        picked = self.pane(TakesPane).take
        if picked is desk.take:
            picked = None
        others = [take for take in desk.takes if take is not desk.take]
        if desk.rival and picked in (None, desk.rival):
            desk.takes.compare(None)
        elif other := picked or desk.takes.before_edit or next(reversed(others), desk.takes.draft):
            desk.takes.compare(other)
        else:
            self.say("There is only one take. Press w to ask “what if?” and make another.")
        self.changed()

    @omniscient
    def action_compare_draft(self) -> None:
        hint = "A world is told with this take’s seed and what-ifs; a saved take, with its own."

        def accept(text: str) -> None:
            path = typed_path(text)
            world, inputs = load_either(path)
            if not is_take(path):
                inputs = replace(self.desk.take.inputs, world=inputs.world)
            self.desk.takes.compare_draft(path.name, world, inputs)

        form = Form("Compare with another draft", {"File": ""}, accept, hint)
        self.app.push_screen(form, lambda _: self.changed())

    @omniscient
    def action_divergence(self) -> None:
        comparison = self.desk.takes.comparison or self.desk.takes.last_edit
        if comparison and comparison.t is not None:
            self.jump(comparison.t, comparison.who)
        elif comparison and comparison.reworded:
            self.jump(comparison.reworded.t, comparison.reworded.who)
        else:
            self.say(comparison.summary() if comparison else "Nothing is being compared: press v.")

    def action_discard(self) -> None:
        take = self.pane(TakesPane).take
        if take is None or take not in self.desk.takes:
            return
        if len(self.desk.takes) == 1:
            self.say("This is the only take.")
        elif take in self.desk.takes.unsaved:
            text = f"It has not been saved: {describe(take.inputs)}."
            discard = "discard it", partial(self.desk.takes.discard, take)
            self.confirm(f"Discard {take.name}?", text, y=discard)
        else:
            self.desk.takes.discard(take)
            self.changed()
