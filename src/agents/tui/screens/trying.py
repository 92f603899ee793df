"""The desk's commands for asking "what if?", and for comparing the answers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from agents.diagnostics import StorydayError
from agents.tui.panes.triplet import in_full
from agents.tui.panes.why import Pick
from agents.tui.screens.dialogs import Question, Reading
from agents.tui.screens.layout import Layout
from agents.tui.screens.what_if import WhatIf
from agents.tui.screens.what_it_takes import WhatItTakes

if TYPE_CHECKING:
    from agents.analysis.counterfactual import Change


class Trying(Layout):
    def action_what_if(self) -> None:
        if state := self.desk.state_as_seen:
            self.app.push_screen(WhatIf(self.desk, state), lambda _: self.changed())

    def action_unfold(self) -> None:
        self.why.unfold()

    def action_show_option(self) -> None:
        if pick := self.why.pick:
            self.app.push_screen(Reading(pick.row.label, partial(in_full, pick)))

    def action_what_would_it_take(self) -> None:
        """The winner needs nothing, so on its row the question is asked of its nearest rival."""
        if (pick := self.why.pick) is None:
            self.say("There is no decision here yet. Step to one with →.")
            return
        if pick.row.chosen:
            pick = Pick(pick.decision, next(iter(pick.decision.ranked[1:]), pick.row))
        dialog = WhatItTakes(pick)
        self.app.push_screen(dialog, partial(self._try, pick.decision.t))
        self.jobs.aside("solve", "Solving", dialog.solve, dialog.answer)

    def _try(self, t: int, change: Change | None) -> None:
        self.jobs.cancel("solve")
        try:
            if change and change.effect:
                self.desk.what_if(change.effect, t=t)
            elif change and change.line:
                self.call_later(self.edit, change.line)
        except StorydayError as error:
            self.fail(error)
        self.changed()

    def action_compare(self) -> None:
        desk = self.desk
        picked = self.takes.reel if self.takes.reel is not desk.reel else None
        others = [reel for reel in desk.reels if reel is not desk.reel]
        if desk.rival and picked in (None, desk.rival):
            desk.compare(None)
        elif other := picked or desk.before_edit or next(reversed(others), None):
            desk.compare(other)
        else:
            self.say("There is only one take. Press w to ask “what if?” and make another.")
        self.changed()

    def action_parting(self) -> None:
        comparison = self.desk.comparison or self.desk.last_edit
        if comparison and comparison.t is not None:
            self.jump(comparison.t, comparison.who)
        elif comparison and comparison.reworded:
            self.jump(comparison.reworded.t, comparison.reworded.who)
        else:
            self.say(comparison.summary() if comparison else "Nothing is being compared: press v.")

    def action_discard(self) -> None:
        if (reel := self.takes.reel) is None or reel not in self.desk.reels:
            return

        def discard(answer: str | None) -> None:
            if answer:
                self.desk.discard(reel)
                self.changed()

        if len(self.desk.reels) == 1:
            self.say("This is the only take.")
        elif reel in self.desk.unsaved:
            text = f"It has not been saved: {reel.describe()}."
            self.app.push_screen(
                Question(f"Discard {reel.name}?", text, {"y": "discard it"}), discard
            )
        else:
            discard("y")
