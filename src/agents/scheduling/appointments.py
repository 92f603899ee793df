"""Lets scheduled events happen as they fall due. Occasions among them are for `occasions`."""

from __future__ import annotations

from collections.abc import Iterator

from agents.language.symbols import PERSON
from agents.model.event import EventName, WorldEvent
from agents.scheduling.activities import Activities
from agents.scheduling.firing import Firing
from agents.state import appointments


class Appointments:
    def __init__(self, activities: Activities, firing: Firing) -> None:
        self._state, self._agenda, self._firing = activities.state, activities.agenda, firing
        self._events = self._state.world.events

    def next_instant(self, latest: int) -> int:
        reached = self._agenda.reached
        for appointment in self._state.scheduled.values():
            if reached <= appointment.due < latest:
                latest = appointment.due
        return latest

    def fire_due(self) -> None:
        """In the order in which they were scheduled."""
        state = self._state
        for name in [name for name, each in state.scheduled.items() if each.due == state.now]:
            event = self._events[name[0]]
            if event.lasts or _waits_for_its_when(event) or not self.is_still_due(name):
                continue
            if self._firing.holds(event, name[1]):
                self._firing.fire(event, name[1])
            else:
                appointments.put_off(state, name, state.now + 1)

    def waiting(self) -> Iterator[tuple[WorldEvent, tuple[str, ...]]]:
        """Those with a `when` and no `at`, whose delay is over."""
        for (name, fillers), appointment in [*self._state.scheduled.items()]:
            if appointment.due <= self._state.now and _waits_for_its_when(self._events[name]):
                yield self._events[name], fillers

    def fire_waiting(self) -> bool:
        """Returns whether there were any."""
        acted = False
        for event, fillers in self.waiting():
            if self.is_still_due((event.name, fillers)) and self._firing.holds(event, fillers):
                self._firing.fire(event, fillers)
                acted = True
        return acted

    def is_still_due(self, name: EventName) -> bool:
        """An earlier one may have cancelled it. It is dropped if it can no longer happen."""
        state, event = self._state, self._events[name[0]]
        if name not in state.scheduled or state.scheduled[name].due > state.now:
            return False
        cast = (state.people[who] for who in event.filling(name[1], PERSON))
        if self._firing.is_live(event) and all(person.onstage for person in cast):
            return True
        appointments.drop(state, name)
        return False

    def drop_lapsed(self) -> None:
        """As an instant closes, so that it does not matter when the next one comes."""
        state = self._state
        for name in [*state.scheduled]:
            if not self._firing.is_live(self._events[name[0]]):
                appointments.drop(state, name)
            elif self.is_still_due(name) and not _waits_for_its_when(self._events[name[0]]):
                appointments.put_off(state, name, state.now + 1)  # its `when` has been edited out


def _waits_for_its_when(event: WorldEvent) -> bool:
    return bool(event.when and not event.at)
