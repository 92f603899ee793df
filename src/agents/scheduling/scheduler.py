"""Takes a cast through the six steps, one instant at a time."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from agents import steps
from agents.choosing.candidates import is_possible, renewed
from agents.choosing.chooser import decide
from agents.choosing.question import Question
from agents.clock import HOUR
from agents.engine.program import Program
from agents.engine.state import State
from agents.engine.time import work_out_rates
from agents.scheduling.agenda import Agenda, Lane
from agents.scheduling.observers import Observers, Row
from agents.state.activity import Activity
from agents.state.data import Told
from agents.state.option import Option


class Scheduler:
    """It keeps nothing between instants: all of that is in the state and the agenda."""

    def __init__(
        self,
        state: State,
        agenda: Agenda,
        decisions: defaultdict[int, list[int]],
        observers: Observers,
    ) -> None:
        self.state, self.agenda, self.decisions, self.observers = (
            state,
            agenda,
            decisions,
            observers,
        )
        self.calendar = state.world.calendar

    def next_instant(self) -> int | None:
        t = self.agenda.next_time()
        if Program.of(self.state.world).rates_vary:
            hour = self.calendar.next_whole(HOUR, self.agenda.reached)
            return hour if t is None or hour < t else t
        return t

    def step(self, now: int) -> None:
        """All that ends does so; on the hour, rates are worked out again; then the free go on."""
        self.state.now = now
        due = self.agenda.take(now)
        for lane in due:
            self.end(lane)
        if Program.of(self.state.world).rates_vary:
            self.on_the_hour()
        for observe in self.observers.endings:
            observe()
        for lane in due:
            self.turn(lane)

    def on_the_hour(self) -> None:
        state = self.state
        if self.calendar.time(state.now) % HOUR == 0:
            for person in state.people.values():
                activity = self.agenda.lane(person).activity
                if activity and activity.until > state.now:
                    work_out_rates(state, person)

    def end(self, lane: Lane) -> None:
        activity = lane.activity
        if activity is None or activity.option is None:
            lane.activity = None
        elif activity.phase == "travel":
            self.state.put(lane.person, activity.option.here)
        else:
            self.finish(lane, activity, activity.option)

    def finish(self, lane: Lane, activity: Activity, option: Option) -> None:
        state = self.state
        outcome = steps.finish(state, option)
        steps.update_motives(state, outcome)
        steps.update_actions(state, outcome)
        lane.activity = None
        self.record("finish", option.who, option, activity.score, None, activity.note)

    def turn(self, lane: Lane) -> None:
        if lane.activity and self.arrive(lane, lane.activity):
            return
        bid = decide(self.state, lane.person, lane.channel)
        self.decided(lane)
        if bid is None:
            self.idle(lane)
        else:
            score, action, fillers, here, seconds = bid
            self.pursue(lane, Option(lane.person.name, action, fillers, here, seconds), score)

    def arrive(self, lane: Lane, journey: Activity) -> bool:
        """Start what they came for, if it is still possible."""
        assert journey.option
        lane.activity = None
        option = renewed(self.state, journey.option)
        if option and (journey.forced_by or is_possible(self.state, option)):
            self.start(lane, option, journey.score, journey.note)
            return True
        self.record("thwarted", lane.person.name, journey.option, journey.score, None, journey.note)
        return False

    def pursue(
        self, lane: Lane, option: Option, score: float, note: dict[str, Any] | None = None
    ) -> None:
        if not option.journey:
            self.start(lane, option, score, note)
            return
        state, person = self.state, lane.person
        origin = person.place
        state.put(person, None)
        self.record("travel", person.name, option, score, None, note)
        self.occupy(
            lane,
            Activity("travel", option, score, state.now, state.now + option.journey, note, origin),
        )
        work_out_rates(state, person)

    def start(
        self, lane: Lane, option: Option, score: float | None, note: dict[str, Any] | None
    ) -> None:
        state = self.state
        seconds = steps.begin(state, option)
        told = state.said.pop(0) if option.triplet.goal.text else None
        self.record("start", option.who, option, score, told, note)
        self.occupy(lane, Activity("act", option, score, state.now, state.now + seconds, note))

    def idle(self, lane: Lane) -> None:
        state, person = self.state, lane.person
        self.emit((state.now, person.name, "idle", None, (), person.place, None, None, None))
        self.occupy(lane, Activity("idle", None, None, state.now, state.now + state.world.idle))
        work_out_rates(state, person)

    def occupy(self, lane: Lane, activity: Activity) -> None:
        lane.activity = activity
        self.agenda.wake(lane, activity.until)

    def decided(self, lane: Lane, question: Question | None = None) -> None:
        """Called once a decision is made, and before anything is done about it."""
        self.decisions[lane.number].append(self.state.now)
        for observe in self.observers.questions:
            observe(question or Question("choice", lane.person.name, lane.channel))

    def emit(self, row: Row) -> None:
        for observe in self.observers.events:
            observe(row)

    def record(
        self,
        kind: str,
        who: str,
        option: Option,
        score: float | None,
        told: Told | None,
        note: dict[str, Any] | None,
    ) -> None:
        """Log an event of an option, and then whatever its effects said."""
        state, record, action = self.state, self.emit, option.triplet.name
        record((state.now, who, kind, action, option.fillers, option.here, score, told, note))
        if state.said:
            for said in state.said:
                record(
                    (state.now, who, "say", action, option.fillers, option.here, score, said, None)
                )
            state.said.clear()
