"""The first half of an instant, in which whatever is due happens; and when the next instant is.

Each is a list of callbacks. A feature adds its own only in a world that uses it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from agents.clock import DAY, HOUR
from agents.engine.program import Program
from agents.engine.time import work_out_rates
from agents.language.access import Aspect, aspects
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.activities import Activities
from agents.scheduling.author import AUTHOR, Author
from agents.scheduling.directions import carry_out
from agents.scheduling.endings import end
from agents.scheduling.interventions import Intervention
from agents.scheduling.observers import Observers
from agents.scheduling.occasions import Convener
from agents.scheduling.triggers import Triggers

Phase = Callable[[], None]
#: Given when the next instant would be, it returns that or an earlier time that it needs.
Alarm = Callable[[int], int]


class Phases:
    def __init__(
        self, activities: Activities, observers: Observers, interventions: Sequence[Intervention]
    ) -> None:
        """The phases are added in the order of “Time and chance” in docs/reference.md."""
        self._state, self._agenda = activities.state, activities.agenda
        self._observers = observers
        program = Program.of(self._state.world)
        triggers = Triggers(activities) if self._state.world.has_triggers else None
        self._phases: list[Phase] = []
        self._alarms: list[Alarm] = []
        #: What is done as an instant closes, after the turns.
        self.closings: list[Phase] = []
        self.convener: Convener | None = None

        if program.sight or self._state.directions or self._state.realised:
            self._phases.append(partial(_log_leftovers, activities))
        if triggers:
            self._phases.append(triggers.fire_timed)
        if triggers and any(event.locked for event in self._state.world.events.values()):
            self._phases.append(triggers.appointments.fire_due)
            self._alarms.append(triggers.appointments.next_instant)
            self.closings.append(triggers.appointments.drop_lapsed)
        self._phases.append(partial(_end_activities, activities, triggers))
        if triggers and self._state.world.occasions:
            self.convener = convener = Convener(activities, triggers.firing, triggers.appointments)
            self._phases.append(convener.hold)
            self._alarms.append(convener.next_instant)
            self.closings.append(convener.put_off_the_hopeless)
        if triggers:
            self._phases.append(triggers.settle)
        if interventions:
            author = Author(activities, observers, triggers, interventions)
            self._phases.append(author.intervene)
            self._alarms.append(author.next_instant)
        if program.rates_vary:
            hourly = _HourlyRates(activities)
            self._phases.append(hourly.renew)
            self._alarms.append(hourly.next_instant)
        if program.sight and program.sight.must_be_polled:
            self._phases.append(partial(program.sight.look_all, self._state))
            self._phases.append(activities.journal.log_minds)
        if triggers and self._state.world.rules.derived(_waits_on_memories):
            self._alarms.append(partial(_next_fading, activities))
        if triggers:  # last, so that it need look no further ahead than the others allow
            self._alarms.append(triggers.next_instant)

    def next_instant(self, until: float) -> int:
        """Or ``until``, if there is none before it: looking ahead can be most of a frame's work."""
        t = self._agenda.next_time()
        if t is None:  # an empty stage still has days
            t = self._state.world.calendar.next_whole(DAY, self._agenda.reached)
        if until < t:
            t = int(until)
        for alarm in self._alarms:
            t = alarm(t)
        return t

    def run(self, now: int) -> None:
        for observe_instant in self._observers.instants:
            observe_instant(now)
        self._state.now = now
        self._agenda.begin(now)
        for phase in self._phases:
            phase()
        for observe_endings in self._observers.endings:
            observe_endings()


def _log_leftovers(activities: Activities) -> None:
    """What has come about with no event to report it, as in the set-up."""
    if activities.state.directions or activities.state.realised:
        activities.journal.collect_directions(AUTHOR)
        activities.journal.log_minds()


def _end_activities(activities: Activities, triggers: Triggers | None) -> None:
    """And then carry out the stage directions that have come of it all."""
    now, due = activities.state.now, activities.agenda.due_now
    if triggers:
        due = triggers.with_stoppable(due)
    for lane in due:
        activity = lane.activity
        if activity and (activity.until == now or (triggers and triggers.should_stop(lane))):
            end(activities, lane, activity)
    if activities.journal.directions:
        carry_out(activities)


def _waits_on_memories(world: World) -> bool:
    """Whether a `when`, a `stop when` or a `while` may turn as a memory fades."""
    conditions = [event.when for event in world.events.values() if not event.at]
    for action in world.actions.values():
        conditions += action.goal.stop_when, action.goal.only_while
    return not aspects(*filter(None, conditions)).isdisjoint({Aspect.MEMORY, Aspect.ANYTHING})


def _next_fading(activities: Activities, latest: int) -> int:
    people, last = activities.state.people.values(), activities.agenda.reached - 1
    return int(min(latest, *(person.memories.next_fading(last) for person in people)))


class _HourlyRates:
    """On the hour, the drift rates of those still busy are worked out again."""

    def __init__(self, activities: Activities) -> None:
        self._state, self._agenda = activities.state, activities.agenda
        self._next = -1

    def next_instant(self, latest: int) -> int:
        if self._next < self._agenda.reached:
            self._next = self._state.world.calendar.next_whole(HOUR, self._agenda.reached)
        return min(latest, self._next)

    def renew(self) -> None:
        now = self._state.now
        if now == self._next:
            for lane in self._agenda.lanes:
                if lane.channel == BODY and lane.activity and lane.activity.until > now:
                    work_out_rates(self._state, lane.person)
