"""What happens without being chosen: the world's `events`, and actions' `stop when` and `while`."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import DAY, MINUTE
from agents.engine.lookahead import first_change
from agents.engine.program import Program
from agents.engine.time import broken_while, whiles
from agents.language.tree import Expr
from agents.model.props import WorldEvent
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane
from agents.scheduling.directions import carry_out
from agents.scheduling.endings import end, interrupt
from agents.state.option import Option


class Triggers:
    def __init__(self, activities: Activities) -> None:
        self.activities, self.state, self.agenda = activities, activities.state, activities.agenda
        world = self.state.world
        self.calendar, self.program = world.calendar, Program.of(world)
        self._timed = [event for event in world.events.values() if event.at]
        self._conditional = [(e, e.when) for e in world.events.values() if e.when and not e.at]
        #: The next timed event, or midnight if that is sooner: lookahead sees no further.
        self._next_fixed = -1
        self._fired_now: set[str] = set()
        self._has_whiles = any(action.goal.only_while for action in world.actions.values())
        #: Of the instant in hand: only then are `stop when` and `while` looked at.
        self.is_whole_minute = False

    def next_instant(self, latest: int) -> int:
        """The first moment, up to ``latest``, at which a trigger is due."""
        reached = self.agenda.reached
        if self._next_fixed < reached:
            times = (self.calendar.next(moment, reached) for e in self._timed for moment in e.at)
            midnight = self.calendar.next_whole(DAY, reached)
            self._next_fixed = min([midnight, *(t for t in times if t is not None)])
        latest = min(latest, self._next_fixed)
        if self._conditional or self.agenda.watched:
            return self._next_change(latest)
        return latest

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
        self.is_whole_minute = not self.calendar.time(now) % MINUTE
        if now != self._next_fixed:
            return
        for event in self._timed:
            due = any(self.calendar.next(moment, now) == now for moment in event.at)
            self.state.author = event.name
            if due and self._is_live(event) and (not event.when or self._holds(event, event.when)):
                self._fire(event)

    def with_stoppable(self, due: list[Lane]) -> list[Lane]:
        """What stops early ends in cast order too. Any after the last due can wait its look."""
        if not (due and self.agenda.watched and self.is_whole_minute):
            return due
        early = {number for number in self.agenda.watched if number < due[-1].number}
        if not early:
            return due
        return [self.agenda.lanes[n] for n in sorted(early.union(lane.number for lane in due))]

    def should_stop(self, lane: Lane) -> bool:
        option = _under_way(lane)
        if not (self.is_whole_minute and option and option.triplet.goal.stop_when):
            return False
        stop = self.program.functions[option.triplet.goal.stop_when]
        return bool(stop(self.state, lane.person, option.fillers, option.here))

    def settle(self) -> None:
        """Look again and again, until nothing more comes of it."""
        while (self._conditional or self.agenda.watched) and not self.agenda.ended:
            has_stopped = self.is_whole_minute and self._stop_actions()
            has_fired = self._fire_conditional()
            if not (has_stopped or has_fired):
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
        holding = self.agenda.holding
        acted = False
        for event, condition in self._conditional:
            if not self._is_live(event):
                continue
            if not self._holds(event, condition):
                holding.discard(event.name)
            # One that turns true again within the instant waits for the next look.
            elif event.name not in holding and event.name not in self._fired_now:
                self._fire(event)
                if self._is_live(event) and self._holds(event, condition):
                    holding.add(event.name)
                acted = True
        return acted

    def _broken_while(self, lane: Lane) -> Expr | None:
        option = _under_way(lane)
        return broken_while(self.state, option) if option else None

    def _is_live(self, event: WorldEvent) -> bool:
        return not (event.once and event.name in self.agenda.fired)

    def _holds(self, event: WorldEvent, condition: Expr) -> bool:
        return bool(self.program.functions[condition](self.state, None, (), self._where(event)))

    def _where(self, event: WorldEvent) -> str | None:
        if event.where is None:
            return None
        place: str | None = self.program.functions[event.where](self.state, None)
        return place

    def _fire(self, event: WorldEvent) -> None:
        state, program, text = self.state, self.program, event.text
        self.agenda.fired.add(event.name)
        self._fired_now.add(event.name)
        state.author = event.name
        here = self._where(event)
        given = state, None, (), here
        if state.record:
            state.record.befalls(here)
        told = program.tell(state, text, None, (), here) if text else None
        program.procedures[event.effects](*given)
        source = f"the event {event.name}"
        self.activities.journal.announce(told, {"name": event.name}, source, here)

    def _watches(self) -> Iterator[tuple[Expr, tuple[object, ...], bool]]:
        """Each condition that may turn, its arguments, and whether it holds until then."""
        for event, condition in self._conditional:
            if self._is_live(event):
                yield condition, (None, (), self._where(event)), event.name in self.agenda.holding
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
