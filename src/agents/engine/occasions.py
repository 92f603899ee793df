"""Which occasions are on or to come, and who may come to one. It changes nothing."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Literal, cast

from agents.clock import MINUTE, to_seconds
from agents.engine.faults import Nobody
from agents.language.symbols import PERSON, Value
from agents.language.tree import Constant, Expr
from agents.model.event import EventName, WorldEvent
from agents.model.world import World
from agents.state.coming import Gathering
from agents.state.data import StateData
from agents.state.person import Person

#: Works an expression out, given the state, the actor and the roles' fillers.
Evaluate = Callable[[Expr, StateData, Person | None, tuple[str, ...]], Value]
Obstacle = Literal["over", "early", "there", "cast away"]


def is_any_afoot(state: StateData, occasion: str) -> bool:
    """Whether it is pending or has lately opened, with anyone in its roles."""
    return any(name[0] == occasion for name in (*state.scheduled, *state.gatherings))


class Occasions:
    def __init__(self, world: World, evaluate: Evaluate) -> None:
        self._world, self._evaluate = world, evaluate
        #: By occasion, the last answers of `next_time`: from when it was asked, and what it was.
        #: One who is far away is asking about a later holding than the rest.
        self._openings: dict[str, deque[tuple[int, int | None]]] = {
            name: deque(maxlen=4) for name in world.events
        }

    def coming(self, state: StateData, name: EventName, t: int) -> Gathering | None:
        """The first holding of it that will not be over by ``t``, as things stand."""
        if (held := state.gatherings.get(name)) and t < held.ends:
            return held
        event = self._world.events[name[0]]
        assert event.lasts
        opens = self.opening(state, name, t - event.lasts + 1)
        if opens is None:
            return None
        return Gathering(name, self.where(state, name), opens, opens + event.lasts)

    def opening(self, state: StateData, name: EventName, earliest: int) -> int | None:
        """When it next opens, from ``earliest`` on."""
        event = self._world.events[name[0]]
        if event.locked:
            pending = state.scheduled.get(name)
            opens = pending.due if pending else None
        else:
            opens = self._next_time(event, 0 if event.once else max(earliest, 0))
        return None if opens is None or opens < earliest else opens

    def where(self, state: StateData, name: EventName) -> str | None:
        """Where it would be if it opened now."""
        where = self._world.events[name[0]].where
        assert where
        if isinstance(where, Constant):  # asked at every instant
            return cast("str | None", where.value)
        try:
            place: str | None = self._evaluate(where, state, None, name[1])
        except Nobody:
            return None
        return place

    def is_guest(self, state: StateData, person: Person, name: EventName) -> bool:
        guests = self._world.events[name[0]].guests
        return guests is None or bool(self._evaluate(guests, state, person, name[1]))

    def cast_of(self, state: StateData, name: EventName) -> list[Person]:
        """Those in its roles."""
        return [state.people[who] for who in self._world.events[name[0]].filling(name[1], PERSON)]

    def kept_away(self, state: StateData, gathering: Gathering) -> Person | None:
        """One in its roles who is offstage, or has no way there, so that it is unlikely to open."""
        if gathering.guests is not None:
            return None
        for person in self.cast_of(state, gathering.name):
            way = self._world.routes.journey(person.last_place, gathering.place)
            if way is None or not person.onstage:
                return person
        return None

    def obstacle(
        self, state: StateData, person: Person, name: EventName, journey: int
    ) -> Obstacle | None:
        """Why this is no time to set out for it."""
        arrival = state.now + journey
        if (gathering := self.coming(state, name, arrival)) is None:
            return "over"
        if arrival < gathering.opens:
            return "early"
        if (stay := person.staying_at(state.now)) and stay.place == gathering.place:
            actions = self._world.actions  # or they would go back and forth at a double wedding
            if actions[name[0]].rank <= actions[stay.name[0]].rank:
                return "there"
        return "cast away" if self.kept_away(state, gathering) else None

    def _next_time(self, event: WorldEvent, earliest: int) -> int | None:
        """Every decision asks, and the answer stands until that time has come."""
        known = self._openings[event.name]
        for asked, opens in known:
            if asked <= earliest and (opens is None or earliest <= opens):
                return opens
        opens = event.next_time(self._world.calendar, earliest)
        known.appendleft((earliest, opens))
        return opens

    def _now_on(self, state: StateData, occasion: str | None) -> list[Gathering]:
        now = state.now
        found = [
            each
            for each in state.gatherings.values()
            if now < each.ends and occasion in (None, each.name[0])
        ]
        # Where only the clock has been moved, as in a test of the steps, none has been opened.
        for name in (occasion,) if occasion else self._world.occasions:
            event = self._world.events[name]
            assert event.lasts
            opens = None if event.locked else self.opening(state, (name, ()), now - event.lasts + 1)
            if opens is not None and opens <= now and not any(g.name[0] == name for g in found):
                key = name, ()
                found.append(Gathering(key, self.where(state, key), opens, opens + event.lasts))
        return found

    # What `OfOccasion` asks, by name

    def is_on(self, state: StateData, occasion: str, person: None) -> bool:
        return bool(self._now_on(state, occasion))

    def during(self, state: StateData, occasion: str | None, person: Person) -> bool:
        for gathering in self._now_on(state, occasion):
            if person.place is None or person.place != gathering.place:
                continue
            if gathering.guests is None:
                return self.is_guest(state, person, gathering.name)
            stay = person.staying_at(state.now)
            if person.name in gathering.guests or (stay and stay.name == gathering.name):
                return True
        return False

    def is_afoot(self, state: StateData, occasion: str, person: None, *fillers: str) -> bool:
        """Whether it is pending or on, with those in its roles."""
        held = state.gatherings.get((occasion, fillers))
        return (occasion, fillers) in state.scheduled or bool(held and state.now < held.ends)

    def venue(self, state: StateData, occasion: str, person: None, *fillers: str) -> str | None:
        """Once it has opened, it stays where it is."""
        held = state.gatherings.get((occasion, fillers))
        if held and state.now < held.ends:
            return held.place
        is_pending = (occasion, fillers) in state.scheduled
        if self._world.events[occasion].locked and not is_pending:
            return None  # its `where` may mean nothing for those fillers
        return self.where(state, (occasion, fillers))

    def may_come(
        self, state: StateData, occasion: str, person: Person, travel: float, *fillers: str
    ) -> bool:
        return self.obstacle(state, person, (occasion, fillers), to_seconds(travel)) is None

    def minutes_left(self, state: StateData, occasion: None, person: Person) -> float:
        """For one who has come to any: until it ends, or if they are early until it opens."""
        if (stay := person.staying_at(state.now)) is None:
            return 0.0
        return ((stay.opens if state.now < stay.opens else stay.ends) - state.now) / MINUTE
