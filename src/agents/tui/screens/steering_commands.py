"""The desk's commands for steering to a story, and for going from beat to beat."""

from __future__ import annotations

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from agents.diagnostics import StorydayError, counted, misuse
from agents.tui.jobs import Job
from agents.tui.model import navigation
from agents.tui.model.open_take import levers
from agents.tui.model.steering_order import Order, Outcome, Progress
from agents.tui.model.work import Work
from agents.tui.panes.pane import report_row
from agents.tui.panes.stories import StoriesPane
from agents.tui.screens.layout import DeskLayout, omniscient
from agents.tui.screens.steer_form import SteerForm
from agents.tui.subprocesses import Conversation, conversation_with
from agents.tui.widgets.timeline import TimelineView

_POLL = 0.1  # seconds


class SteeringCommands(DeskLayout):
    @cached_property
    def _tries(self) -> Counter[str]:
        """By story, so that steering to one again gives another telling."""
        return Counter()

    @omniscient
    def action_steer(self) -> None:
        stories = list(self.desk.world.stories)
        if "steer" in self.jobs.running:
            self.say("One story is steered to at a time. Press esc to call this one off.")
        elif not stories:
            self.say("This world has no story to steer to. Write its beats under `stories`.")
        else:
            picked = self.pane(StoriesPane).story
            self.app.push_screen(SteerForm(self.desk, [picked] if picked else stories), self._steer)

    def _steer(self, choice: tuple[str, int] | None) -> None:
        if choice is None or choice[0] not in self.desk.world.stories:
            return
        (story, keep_until), take = choice, self.desk.take
        seed = take.inputs.seed + self._tries[story]
        self._tries[story] += 1
        order = Order(take.loaded, take.inputs, story, keep_until, seed)
        job = Job("Steering", call_off=self._abandon)
        self.jobs.launch("steer", job, partial(self._search, order, job), partial(self._end, order))
        self.set_focus(self.timeline)
        self.changed()

    async def _search(self, order: Order, job: Job) -> Outcome:
        try:
            with conversation_with("agents.tui.steering_process") as search:
                await search.send(order)
                job.call_off = partial(self._call_off, search, job)
                beats = None
                while isinstance(message := await search.receive(), Progress):
                    job.progress = message.effort
                    if message.beats != beats and job.label != "Stopping":
                        beats = message.beats
                        self._report(order, job, beats)
        except (OSError, EOFError):
            raise misuse("the search broke down", "Run `storyday steer` to see why.") from None
        if isinstance(message, StorydayError):
            raise message
        assert isinstance(message, Outcome)
        job.label = ""
        # Not under a dialog, which is about the take on the desk; nor in the middle of a game.
        while not self.is_active or self.desk.take.player:
            await asyncio.sleep(_POLL)
        return message

    def _report(self, order: Order, job: Job, done: int) -> None:
        beats = order.world.stories[order.story].beats
        job.label = f"Steering {done}/{len(beats)}"
        if self.desk.take.player:
            return
        if done < len(beats):
            next_beat = f"beat {done + 1} of {len(beats)}, “{beats[done].label}”"
            self.say(f"Steering to “{order.story}”: looking for {next_beat}.")
        else:
            self.say(f"“{order.story}” can happen. Looking for a way with fewer nudges.")

    def _call_off(self, search: Conversation, job: Job) -> None:
        job.label, job.call_off = "Stopping", self._abandon
        with suppress(OSError):  # it has just ended
            search.interrupt()
        self.say("Stopping, with the best so far. Press esc again to do without it.")

    def _abandon(self) -> None:
        self.jobs.cancel("steer")
        self.say("Stopped.")

    def _end(self, order: Order, outcome: Outcome) -> None:
        done, beats = len(outcome.times), len(order.world.stories[order.story].beats)
        show = partial(self._open, order, outcome)
        self.say("")
        with self.changing():
            if done == beats or (outcome.stopped and done):
                show()
            elif outcome.stopped:
                self.say(f"{_stop(outcome)} No beat of “{order.story}” had been reached.")
            else:
                offer = f"open the furthest take, with {done} of {counted(beats, 'beat')}", show
                title = f"No telling of “{order.story}” was found"
                self.confirm(title, [*map(report_row, outcome.reasons)], y=offer)

    def _open(self, order: Order, outcome: Outcome) -> None:
        desk = self.desk
        is_new = desk.takes.adopt(replace(outcome.take, world=desk.path))
        desk.story = order.story
        done, beats = len(outcome.times), len(order.world.stories[order.story].beats)
        if done < beats:
            news = f"{_stop(outcome)} “{order.story}” has {done} of its {beats} beats".lstrip()
        else:
            news = f"“{order.story}” {'happens' if is_new else 'already happens'}"
        news += f" in {desk.take.name}"
        if used := levers(outcome.take):
            news += f", with {used}"
        keys = " Step through its beats with ( and )." if done else ""
        self.say(f"{news}.{keys}", "good" if done == beats else "accent")
        if outcome.times:
            work = navigation.survey(desk, outcome.times[-1])
            self.jobs.start("move", "Living on", work, self.changed)

    @omniscient
    def action_beat(self, by: int) -> None:
        going = navigation.step_to_beat(self.desk, by)
        self.jobs.start("move", "Living on", self._name_the_beat(going), self.changed)

    def on_timeline_view_beat_picked(self, event: TimelineView.BeatPicked) -> None:
        going = navigation.go_to_beat(self.desk, event.beat)
        self.jobs.start("move", "Living on", self._name_the_beat(going), self.changed)

    def _name_the_beat(self, going: Work) -> Work:
        desk = self.desk
        yield from going
        here = [mark for mark in desk.beat_marks if mark.t == desk.t]
        story = here[0].story
        names = "; ".join(f"{mark.number} of {len(story.beats)}, {mark.name}" for mark in here)
        self.say(f"“{story.name}”, beat {names}.")


def _stop(outcome: Outcome) -> str:
    words = {
        None: "",
        "interrupted": "Stopped.",
        "worker lost": "A process of the search was lost.",
    }
    return words[outcome.stopped]
