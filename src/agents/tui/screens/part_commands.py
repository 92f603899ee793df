"""The desk's commands for taking a character's part, and handing it back."""

from __future__ import annotations

from agents.clock import WEEK
from agents.diagnostics import misuse
from agents.model.action import BODY
from agents.scheduling.players import Answer
from agents.tui.model import navigation
from agents.tui.model.work import Work
from agents.tui.screens.layout import DeskLayout


class PartCommands(DeskLayout):
    def on_mount(self) -> None:
        if self.desk.take.player:
            self.call_next(self._go_to_question)

    def action_part(self) -> None:
        desk = self.desk
        with self.changing():
            if player := desk.take.player:
                desk.takes.hand_back()
                self.set_focus(self.timeline)
                self.say(f"{desk.narrator.name(player)} decides again.")
            elif desk.take.is_over and desk.t >= desk.take.last:
                raise misuse(f"here {desk.take.ending}", "Go back, and take the part there.")
            else:
                desk.takes.take_part(desk.lane.who, desk.t)
                self._go_to_question()

    def action_answer(self, with_row: bool = True) -> None:
        """With the row under the cursor; or else as the character would."""
        desk = self.desk
        if not desk.is_asking:
            if desk.take.player:
                self._go_to_question()
            return
        with self.changing():
            desk.takes.answer(self._picked() if with_row else None)
            self._go_to_question()

    def action_take_back(self) -> None:
        with self.changing():
            self.desk.takes.take_back()
            self._go_to_question()

    def _picked(self) -> Answer:
        pick, question = self.why.pick, self.desk.take.run.agenda.question
        if question and question.invitation:
            asked = question.invitation[0]
            return Answer(
                asked.action, asked.roles, bool(pick and pick.row.standing == "invitation")
            )
        if pick is None or pick.decision is not self.desk.decision:
            raise misuse("that is not one of the options now")
        if not pick.row.possible:
            raise misuse(f"{pick.label} is impossible: {pick.row.blocked_by}")
        return Answer(pick.row.action, pick.row.roles)

    def _go_to_question(self) -> None:
        self.jobs.start("move", "Living on", self._live_to_question(), self._show_menu)

    def _live_to_question(self) -> Work:
        desk = self.desk
        desk.choose(desk.take.player, BODY)
        yield from navigation.go_to(desk, max(desk.t, desk.take.run.reached) + WEEK)

    def _show_menu(self) -> None:
        desk = self.desk
        if desk.is_asking:
            self.tab, self.enlarged = "why", None
            self._arrange()
            self.set_focus(self.why)
        elif desk.take.run.ended:
            self.say("Here the story ends. Press a to see what really happened.")
        else:
            reason = desk.take.ending or f"{desk.shown_name} has had no choice for a week"
            self.say(f"Here {reason}.")
        self.changed()
