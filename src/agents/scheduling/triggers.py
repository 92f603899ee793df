"""What happens without being chosen: the world's `events`, and actions' `stop when` and `while`."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import DAY, MINUTE
from agents.engine.lookahead import first_change
from agents.engine.program import Program
from agents.engine.time import broken_while, whiles
from agents.language.tree import Expr
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane
from agents.scheduling.appointments import Appointments
from agents.scheduling.directions import carry_out
from agents.scheduling.endings import end, interrupt
from agents.scheduling.firing import Firing
from agents.state.option import Option


class Triggers:
    def __init__(self, activities: Activities) -> None:
        self.activities, self.state, self.agenda = activities, activities.state, activities.agenda
        world = self.state.world
        self.calendar, self.program = world.calendar, Program.of(world)
        self.firing = Firing(activities)
        self.appointments = Appointments(activities, self.firing)
        events = [event for event in world.events.values() if not (event.locked or event.lasts)]
        self._timed = [event for event in events if event.at]
        self._conditional = [(e, e.when) for e in events if e.when and not e.at]
        #: The next timed event, or midnight if that is sooner: lookahead sees no further.
        self._next_fixed = -1
        self._fired_now: set[str] = set()
        self._has_whiles = any(action.goal.only_while for action in world.actions.values())
        #: Of the instant in hand: only then are `stop when` and `while` looked at.
        self._is_whole_minute = False

    def next_instant(self, latest: int) -> int:
        """The first moment, up to ``latest``, at which a trigger is due."""
        reached = self.agenda.reached
        if self._next_fixed < reached:
            times = (self.calendar.next(moment, reached) for e in self._timed for moment in e.at)
            midnight = self.calendar.next_whole(DAY, reached)
            self._next_fixed = min([midnight, *(t for t in times if t is not None)])
        latest = min(latest, self._next_fixed)
        if self._has_conditions():
            return self._next_change(latest)
        return latest

    def _has_conditions(self) -> bool:
        return bool(self._conditional or self.agenda.watched or self.state.scheduled)

    def _next_change(self, latest: int) -> int:
        """The first whole minute before ``latest`` at which a condition turns; or ``latest``."""
        first = self.calendar.next_whole(MINUTE, self.agenda.reached)
        if first < latest:
            for condition, arguments, holds in self._watches():
                minutes = range(first, latest, MINUTE)
                change = first_change(self.state, condition, arguments, holds, minutes)
                if change is not None:
                    latest = change
        return latest

    def fire_timed(self) -> None:
        now = self.state.now
        self._fired_now.clear()
        self._is_whole_minute = not self.calendar.time(now) % MINUTE
        if now != self._next_fixed:
            return
        for event in self._timed:
            due = any(self.calendar.next(moment, now) == now for moment in event.at)
            if due and self.firing.is_live(event) and self.firing.holds(event):
                self.firing.fire(event)

    def with_stoppable(self, due: list[Lane]) -> list[Lane]:
        """What stops early ends in cast order too. Any after the last due can wait its look."""
        if not (due and self.agenda.watched and self._is_whole_minute):
            return due
        early = {number for number in self.agenda.watched if number < due[-1].number}
        if not early:
            return due
        return [self.agenda.lanes[n] for n in sorted(early.union(lane.number for lane in due))]

    def should_stop(self, lane: Lane) -> bool:
        option = _under_way(lane)
        if not (self._is_whole_minute and option and option.triplet.goal.stop_when):
            return False
        stop = self.program.functions[option.triplet.goal.stop_when]
        return bool(stop(self.state, lane.person, option.fillers, option.here))

    def settle(self) -> None:
        """Look again and again, until nothing more comes of it."""
        while self._has_conditions() and not self.agenda.ended:
            has_stopped = self._is_whole_minute and self._stop_actions()
            has_fired = self._fire_conditional()
            has_come = self.appointments.fire_waiting()
            if not (has_stopped or has_fired or has_come):
                return
            carry_out(self.activities)

    def _stop_actions(self) -> bool:
        """Returns whether any did stop."""
        acted = False
        for number in sorted(self.agenda.watched):
            lane = self.agenda.lanes[number]
            if lane.activity and self.should_stop(lane):
                end(self.activities, lane, lane.activity)
                acted = True
            elif self._has_whiles and (broken := self._broken_while(lane)):
                interrupt(self.activities, lane, f"`{broken.span.text}` no longer holds")
                acted = True
        return acted

    def _fire_conditional(self) -> bool:
        """Fire the events whose `when` has turned true. Returns whether there were any."""
        holding, firing = self.agenda.holding, self.firing
        acted = False
        for event, _ in self._conditional:
            if not firing.is_live(event):
                continue
            if not firing.holds(event):
                holding.discard(event.name)
            # One that turns true again within the instant waits for the next look.
            elif event.name not in holding and event.name not in self._fired_now:
                self._fired_now.add(event.name)
                firing.fire(event)
                if firing.is_live(event) and firing.holds(event):
                    holding.add(event.name)
                acted = True
        return acted

    def _broken_while(self, lane: Lane) -> Expr | None:
        option = _under_way(lane)
        return broken_while(self.state, option) if option else None

    def _watches(self) -> Iterator[tuple[Expr, tuple[object, ...], bool]]:
        """Each condition that may turn, its arguments, and whether it holds until then."""
        for event, condition in self._conditional:
            if self.firing.is_live(event):
                given = None, (), self.firing.where(event)
                yield condition, given, event.name in self.agenda.holding
        for event, fillers in self.appointments.waiting():
            assert event.when
            yield event.when, (None, fillers, self.firing.where(event, fillers)), False
        for number in sorted(self.agenda.watched):
            lane = self.agenda.lanes[number]
            option = _under_way(lane)
            if not (option and (option.triplet.goal.stop_when or whiles(option))):
                self.agenda.watched.discard(number)
                continue
            if stop := option.triplet.goal.stop_when:
                yield stop, (lane.person, option.fillers, option.here), False
            for condition, fillers in whiles(option):
                yield condition, (lane.person, fillers, option.here), True


def _under_way(lane: Lane) -> Option | None:
    """The action that has started. A shared one is stopped by the one who asked."""
    option = lane.activity.option if lane.activity and lane.activity.phase == "act" else None
    return option if option and option.who == lane.person.name else None
