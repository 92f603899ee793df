"""The occasions that are on in a state, and the events that are to come, in words."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import listed
from agents.explaining.naming import Naming
from agents.model.action import Action
from agents.model.event import EventName
from agents.state.appointments import is_privy
from agents.state.data import StateData
from agents.state.person import Person


def on_now(state: StateData, player: str | None = None) -> Iterator[tuple[EventName, str]]:
    """Where each is, until when, and who has come. A ``player`` has only those around them."""
    names = Naming(state.narrator.called)
    for gathering in state.gatherings.values():
        is_known = player is None or state.people[player].place == gathering.place
        if state.now >= gathering.ends or not is_known:
            continue
        stays = ((name, each.staying_at(state.now)) for name, each in state.people.items())
        came = [name for name, stay in stays if stay and stay.name == gathering.name]
        where = f"at {names.place(gathering.place)} " if gathering.place else ""
        words = f"{where}until {state.world.calendar.show(gathering.ends)}"
        if player is None:
            words += f", with {listed(names.each(came))}" if came else "; no guest is there"
        yield gathering.name, words


def to_come(state: StateData, player: str | None = None) -> Iterator[tuple[EventName, str]]:
    """When each is due, soonest first. A ``player`` has only those that they are sure to know."""
    for name, pending in sorted(state.scheduled.items(), key=lambda each: each[1].due):
        if player and not is_privy(state, player, name):
            continue
        event, due = state.world.events[name[0]], state.world.calendar.show(pending.due)
        if event.when is None:
            yield name, due
            continue
        condition = " ".join(event.when.span.text.split())
        if event.at:
            yield name, f"{due}, if {condition}"
        else:
            yield name, f"from {due}, once {condition}"


def with_cast(state: StateData, name: EventName) -> str:
    """`wedding (bride: Ann, groom: Bo)`."""
    cast = state.world.events[name[0]].cast(name[1])
    roles = ", ".join(f"{role}: {state.narrator.name(filler)}" for role, filler in cast.items())
    return f"{name[0]} ({roles})" if roles else name[0]


def pastime_of(state: StateData, person: Person) -> tuple[Action, tuple[str, ...]] | None:
    """What they are doing, with its fillers. To mingle is only to be at the occasion."""
    if (option := person.pursuit) is None:
        return None
    if option.triplet.supplied == "mingle" and (stay := person.attending):
        return state.world.actions[stay.name[0]], stay.name[1]
    return option.triplet, option.fillers
