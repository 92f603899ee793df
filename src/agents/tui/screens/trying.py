"""The desk's commands for asking "what if?", and for comparing the answers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from agents.diagnostics import StorydayError
from agents.tui.panes.triplet import in_full
from agents.tui.panes.why import Pick
from agents.tui.screens.dialogs import Question, Reading
from agents.tui.screens.layout import Layout
from agents.tui.screens.what_if import WhatIf
from agents.tui.widgets.rows import Row

if TYPE_CHECKING:
    from agents.telling.table import Line

_STYLES = {"heading": "bold", "chosen": "good", "working": "muted", "blocked": "bad"}
#: What it would take, in words; and each change that can be tried, as words and an effect.
Answer = tuple[list["Line"], list[tuple[str, str]]]


def _solve(pick: Pick) -> Answer:
    from agents.analysis.counterfactual import what_would_it_take
    from agents.telling.counterfactual import lines

    result = what_would_it_take(pick.decision, pick.row.action, pick.row.roles or None)
    return list(lines(result)), [(c.message, c.effect) for c in result.changes if c.effect]


class Trying(Layout):
    def action_what_if(self) -> None:
        decision = self.desk.decision
        state = decision.state if decision and decision.t == self.desk.t else self.desk.state
        if state:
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
        title = f"What would it take? {pick.decision.who}: {pick.row.label}"
        dialog = Reading(title, lambda _: [Row("Working it out…", "muted")], "try it as a new take")

        def answer(found: Answer) -> None:
            dialog.sheet.fill(lambda _: self._answer(pick, found, dialog))

        self.app.push_screen(dialog, lambda _: self.jobs.cancel("solve"))
        self.jobs.aside("solve", "Solving", partial(_solve, pick), answer)

    def _answer(self, pick: Pick, found: Answer, dialog: Reading) -> Iterator[Row]:
        lines, changes = found
        for line in lines:
            text, style = line.text.lstrip(), _STYLES.get(line.role, "")
            lead = [(" " * (len(line.text) - len(text)), "")]
            effect = next((e for words, e in changes if words.casefold() in text.casefold()), None)
            yield Row(text, style, lead, effect, partial(self._try, pick, effect, dialog))

    def _try(self, pick: Pick, effect: str | None, dialog: Reading) -> None:
        dialog.dismiss()
        try:
            self.desk.what_if(effect, t=pick.decision.t)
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
