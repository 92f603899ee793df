"""Events that are pending, and occasions that are on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

from agents.language.access import Access
from agents.language.narrator import Narrator
from agents.language.symbols import MATTER, Value
from agents.model.event import EventName
from agents.state.appointments import is_scheduled
from agents.state.coming import Appointment, Gathering
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Address, Binding, Kind
from agents.state.kinds.minds import read_belief, write_belief
from agents.state.saved_names import Gone, Names, SaveSection, exactly, whole


class Appointments(Kind):
    """It is nobody's. Which it is, is an event and the fillers of its first roles."""

    is_planned = False

    def __init__(self) -> None:
        self.sections = (SaveSection("scheduled", _write_pending, _read_pending, True),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return is_scheduled(state, *cell[2])

    def key(self, cell: Cell) -> object:
        return cell[2][0]

    def words(self, cell: Cell, narrator: Narrator) -> str:
        return f"{narrator.with_roles(*cell[2])} was scheduled"

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        if any(event.locked for event in state.world.events.values()):
            soonest = sorted(state.scheduled.items(), key=lambda each: each[1].due)
            found["scheduled"] = [_described(state, name, each.due) for name, each in soonest]

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        return [(None, (access.key, ()))]

    def get(self, state: StateData, cell: Cell) -> Hashable:
        pending = state.scheduled.items()
        return tuple((name, each.due) for name, each in pending if name[0] == cell[2][0])


class Gatherings(Kind):
    """One cell stands for them all, since they open and end with no effect to say so."""

    is_incidental, is_planned = True, False

    def __init__(self) -> None:
        self.sections = (SaveSection("occasions", _write_gatherings, _read_gatherings, True),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return bool(_on(state))

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        if state.world.occasions:
            found["occasions"] = [
                {
                    **_described(state, each.name, each.opens),
                    "place": each.place or None,
                    "ends_t": each.ends,
                    "attending": _attending(state, each),
                }
                for each in _on(state)
            ]

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        return [(None, None)]

    def get(self, state: StateData, cell: Cell) -> Hashable:
        return tuple(_on(state))


def _on(state: StateData) -> list[Gathering]:
    return [each for each in state.gatherings.values() if state.now < each.ends]


def _attending(state: StateData, gathering: Gathering) -> list[str]:
    stays = ((name, person.staying_at(state.now)) for name, person in state.people.items())
    return [name for name, stay in stays if stay and stay.name == gathering.name]


def _described(state: StateData, name: EventName, t: int) -> dict[str, Any]:
    event, fillers = state.world.events[name[0]], name[1]
    when = state.world.calendar.to_json(t)
    return {"event": event.name, "roles": event.cast(fillers), "t": t, **when}


# In a save


def _write_pending(state: StateData) -> Any:
    return [
        {
            "event": [event, [*fillers]],
            "times": [each.t, each.due],
            "news": {name: held and write_belief(held) for name, held in each.news.items()},
        }
        for (event, fillers), each in state.scheduled.items()
    ]


def _read_pending(data: Any, state: StateData, names: Names) -> None:
    for saved in exactly(list, data):
        with suppress(Gone):
            name = names.event_name(saved["event"])
            state.scheduled[name] = _read_appointment(saved, name, names)


def _read_appointment(saved: Any, name: EventName, names: Names) -> Appointment:
    """It is due when it was, or at the next `at` that the world now gives it."""
    event, (t, due) = names.world.events[name[0]], map(whole, saved["times"])
    fitting = event.next_time(names.world.calendar, due)
    if fitting is None or not event.locked:
        names.drop(f"the scheduling of `{event.name}`")
        raise Gone
    carried = event.filling(name[1], MATTER)
    news = {
        matter: held and read_belief(matter, held, names)
        for matter, held in names.each("matter", saved["news"])
        if matter in carried
    }
    return Appointment(t, fitting, news)


def _write_gatherings(state: StateData) -> Any:
    def written(each: Gathering) -> Any:
        (event, fillers), guests = each.name, each.guests
        times = [each.opens, each.ends]
        return [[event, [*fillers]], each.place, times, None if guests is None else sorted(guests)]

    came = {name: me.attending for name, me in state.people.items() if me.attending}
    return {
        "on": [written(each) for each in _on(state)],
        "attending": {name: written(each) for name, each in came.items() if state.now < each.ends},
    }


def _read_gatherings(data: Any, state: StateData, names: Names) -> None:
    for saved in exactly(list, data["on"]):
        with suppress(Gone):
            gathering = _read_gathering(saved, names)
            state.gatherings[gathering.name] = gathering
    for who, saved in names.each("character", data["attending"]):
        with suppress(Gone):
            state.people[who].attending = _read_gathering(saved, names)


def _read_gathering(saved: Any, names: Names) -> Gathering:
    event, place, (opens, ends), guests = saved
    name = names.event_name(event)
    if name[0] not in names.world.occasions:
        names.drop(f"the occasion `{name[0]}`")
        raise Gone
    invited = None if guests is None else frozenset(names.all("character", guests))
    return Gathering(name, names.maybe("place", place), whole(opens), whole(ends), invited)
