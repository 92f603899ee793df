"""Calls an occasion's guests, sends for those in its roles, and opens it or puts it off.

All else is ordinary choosing: going to one is an action, and so is mingling there.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agents.clock import MINUTE
from agents.engine.evaluate import occasions_of
from agents.engine.knowledge.awareness import is_aware
from agents.engine.program import Lazy
from agents.model.event import EventName
from agents.scheduling.activities import Activities
from agents.scheduling.agenda import Lane, stops_ahead
from agents.scheduling.appointments import Appointments
from agents.scheduling.directions import carry_out, command, prompt
from agents.scheduling.firing import Firing, source_of
from agents.state import appointments
from agents.state.activity import OPEN_ENDED, Order
from agents.state.coming import Gathering


class _Call(NamedTuple):
    """The moment at which someone must set out, to be on time."""

    t: int
    lane: Lane
    name: EventName
    is_order: bool


class _Start(NamedTuple):
    """A moment at which a traveller could turn toward an occasion, and when they would be there."""

    t: int
    arrival: int


class Convener:
    def __init__(self, activities: Activities, firing: Firing, pending: Appointments) -> None:
        self._activities, self._firing, self._pending = activities, firing, pending
        self._state, self._agenda = activities.state, activities.agenda
        self._world = world = self._state.world
        self._occasions = world.derived(occasions_of)
        self._regular = [(name, ()) for name, each in world.occasions.items() if not each.locked]
        self._farthest: dict[str, int] = Lazy(self._longest_journey)

    def next_instant(self, latest: int) -> int:
        state, reached = self._state, self._agenda.reached
        for gathering in state.gatherings.values():
            if reached <= gathering.ends < latest:
                latest = gathering.ends
        for name in self._to_come():
            if (opens := self._occasions.opening(state, name, reached)) is not None:
                calls = self._calls(name, opens, reached, latest)
                latest = min(latest, opens, *(call.t for call in calls))
        return latest

    def hold(self) -> None:
        """After the instant's endings and arrivals."""
        state, now = self._state, self._state.now
        for name in self._to_come():
            if (opens := self._occasions.opening(state, name, now)) is None:
                continue
            for call in [*self._calls(name, opens, now, now)]:
                self._call(call)
            if opens == now:
                self._open(name)
            carry_out(self._activities)

    def calls_now(self, lane: Lane) -> bool:
        """For a traveller who has just arrived, and whose turn it is."""
        state, occasions = self._state, self._occasions
        for name in dict.fromkeys((*self._to_come(), *state.gatherings)):
            gathering = occasions.coming(state, name, state.now)
            if not (gathering and gathering.place and occasions.is_guest(state, lane.person, name)):
                continue
            if self._first_stop(lane, gathering.place, gathering.opens) == state.now:
                return True
        return False

    def put_off_the_hopeless(self) -> None:
        """As an instant closes: each goes to the first `at` that all in its roles can make."""
        state = self._state
        for name in self._to_come():
            if not name[1]:
                continue
            place = self._occasions.where(state, name)
            lanes = map(self._agenda.lane, self._occasions.cast_of(state, name))
            starts = (next(self._starts(lane, place, state.now + 1), None) for lane in lanes)
            earliest = max((start.arrival for start in starts if start), default=0)
            if earliest > state.scheduled[name].due:
                appointments.put_off(state, name, earliest)

    def _to_come(self) -> list[EventName]:
        occasions = self._world.occasions
        return [*self._regular, *(name for name in self._state.scheduled if name[0] in occasions)]

    # Setting out

    def _calls(self, name: EventName, opens: int, first: int, last: int) -> Iterator[_Call]:
        """Those from ``first`` to ``last``, for the next opening or any after it."""
        state, occasions = self._state, self._occasions
        if (place := occasions.where(state, name)) is None:
            return
        is_near = opens - self._farthest[place] <= last
        if not (is_near or name[1]):
            return
        cast = occasions.cast_of(state, name)
        if cast and occasions.kept_away(state, Gathering(name, place, opens, opens)):
            return
        for person in state.people.values() if is_near else cast:
            lane, is_order = self._agenda.lane(person), person in cast
            if is_order:
                t = self._last_chance(lane, name, place, opens, first)
            else:
                t = self._first_chance(lane, name, place, first)
            if t is not None and first <= t <= last:
                yield _Call(t, lane, name, is_order)

    def _first_chance(self, lane: Lane, name: EventName, place: str, first: int) -> int | None:
        """When a guest can first choose to go."""
        state, journey = self._state, lane.activity
        if journey and journey.phase == "travel":
            opens = self._occasions.opening(state, name, first)
            return None if opens is None else self._first_stop(lane, place, opens)
        if (way := self._world.routes.journey(lane.person.place, place)) is None:
            return None
        if pending := state.scheduled.get(name):  # it may have been scheduled too late for them
            heard = self._world.calendar.next_whole(MINUTE, pending.t + 1)
            return max(pending.due - way, min(heard, pending.due))
        opens = self._occasions.opening(state, name, first + way)
        return None if opens is None else opens - way

    def _first_stop(self, lane: Lane, place: str, opens: int) -> int | None:
        """The same for a traveller. None if they could have chosen it instead of the journey."""
        journey = lane.activity
        assert journey
        way = self._world.routes.journey(journey.origin, place)
        if way is None or journey.began + way >= opens:
            return None
        starts = self._starts(lane, place, journey.began)
        return next((t for t, arrival in starts if arrival >= opens), None)

    def _last_chance(
        self, lane: Lane, name: EventName, place: str, opens: int, first: int
    ) -> int | None:
        """When one in its roles must be sent for; None if they need not be, or not yet."""
        person, activity = lane.person, lane.activity
        stay, option = person.staying_at(first), activity and activity.option
        if (stay and stay.name == name) or (option and option.name == name):
            return None
        in_time = [start for start in self._starts(lane, place, first) if start.arrival <= opens]
        if not in_time:
            return None
        t, arrival = in_time[-1]
        is_still_travelling = (
            activity and activity.phase == "travel" and t < activity.until < OPEN_ENDED
        )
        if is_still_travelling:
            return t
        if arrival == t and (person.place != place or not self._world.routes.paths):
            return max(t, opens - MINUTE)  # a move that takes no time still waits for their turn
        return t + opens - arrival

    def _starts(self, lane: Lane, place: str | None, first: int) -> Iterator[_Start]:
        """At once; or for a traveller, at each place on their route."""
        activity, stops = lane.activity, [(first, lane.person.place)]
        if activity and activity.phase == "travel":
            ahead = stops_ahead(self._state, activity, first)
            stops = [(t, stop) for t, stop in ahead if t <= activity.until]
        for t, stop in stops:
            if (way := self._world.routes.journey(stop, place)) is not None:
                yield _Start(t, t + way)

    def _longest_journey(self, place: str) -> int:
        routes = self._world.routes
        return max(routes[place].values()) if routes.is_symmetric else sum(routes.paths.values())

    def _call(self, call: _Call) -> None:
        activities, (_, lane, name, is_order) = self._activities, call
        person, event = lane.person, self._world.events[name[0]]
        activities.polling.resume()
        if is_order:
            order = Order(self._world.actions[event.name], source_of(event), name[1])
            command(activities, lane, order)
        elif is_aware(person) and self._occasions.is_guest(self._state, person, name):
            prompt(activities, lane)

    # Opening

    def _open(self, name: EventName) -> None:
        state, occasions, event = self._state, self._occasions, self._world.events[name[0]]
        if event.locked and not self._pending.is_still_due(name):
            return
        place, now = occasions.where(state, name), state.now
        if place is None or any(person.place != place for person in occasions.cast_of(state, name)):
            if event.locked:
                appointments.put_off(state, name, now + 1)
            return
        assert event.lasts
        people = state.people.values()
        guests = frozenset(each.name for each in people if occasions.is_guest(state, each, name))
        state.gatherings = {key: each for key, each in state.gatherings.items() if now < each.ends}
        state.gatherings[name] = Gathering(name, place, now, now + event.lasts, guests)
        self._firing.fire(event, name[1])
