"""Scheduling an event, asking after it, putting it off and dropping it."""

from __future__ import annotations

from agents.language.access import Aspect
from agents.model.event import EventName
from agents.state.coming import Appointment, News
from agents.state.data import StateData


def matching(state: StateData, event: str, first: tuple[str | None, ...]) -> list[EventName]:
    """Those of an event that are pending with ``first`` in their first roles."""
    size = len(first)
    return [name for name in state.scheduled if name[0] == event and name[1][:size] == first]


def is_scheduled(state: StateData, event: str, first: tuple[str | None, ...]) -> bool:
    return bool(matching(state, event, first))


def is_privy(state: StateData, who: str, name: EventName) -> bool:
    """Whether they must know that it is to come. A letter's reader has a role, and does not."""
    return name[0] in state.world.occasions and who in name[1]


def schedule(state: StateData, name: EventName, earliest: int, news: News) -> None:
    """In place of any that is pending. If every time that it has is gone by, it never happens."""
    due = state.world.events[name[0]].next_time(state.world.calendar, earliest)
    if due is None:
        cancel(state, *name)
        return
    if name in state.scheduled:
        drop(state, name)
    state.scheduled[name] = Appointment(state.now, due, news)
    if state.on_write:
        state.on_write((Aspect.SCHEDULED, None, name), False, True)


def cancel(state: StateData, event: str, first: tuple[str | None, ...]) -> None:
    for name in matching(state, event, first):
        drop(state, name)
        if state.on_write:
            state.on_write((Aspect.SCHEDULED, None, name), True, False)


def put_off(state: StateData, name: EventName, earliest: int) -> None:
    """To its next `at`, if it has one."""
    due = state.world.events[name[0]].next_time(state.world.calendar, earliest)
    if due is None:
        drop(state, name)
    else:
        _let_go(state, name)
        state.scheduled[name] = state.scheduled[name]._replace(due=due)


def drop(state: StateData, name: EventName) -> None:
    _let_go(state, name)
    del state.scheduled[name]


def _let_go(state: StateData, name: EventName) -> None:
    """Those who have come for it need not stay."""
    if name[0] not in state.world.occasions:
        return
    awaited = name, state.scheduled[name].due
    for person in state.people.values():
        if person.attending and (person.attending.name, person.attending.opens) == awaited:
            person.attending = None
