"""The rules of step 1: which options there are, and what stands in the way of each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Literal

from agents.deciding.scoring import factor, score, work_out
from agents.diagnostics import RunError, misuse
from agents.engine import faults
from agents.engine.bounds import roles_used
from agents.engine.program import Program
from agents.language.intervals import EPSILON
from agents.language.symbols import Collection
from agents.language.tree import Expr
from agents.model.action import WORTH_ATTENDING, Action, Join, Role
from agents.model.world import MAX_OPTIONS, World
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person

UNREACHABLE = -1  # in place of a journey's seconds

#: A means, or one of the format's own conditions by the name of its failure.
Precondition = (
    Expr
    | Literal["not held", "unreachable", "staying", "hours", "closed", "ruled out", "reluctant"]
)


def in_hours(state: StateData, action: Action, seconds: int) -> bool:
    hours = action.hours
    return hours is None or hours.include(state.world.calendar.start + state.now + seconds)


def must_stay(state: StateData, me: Person, action: Action) -> bool:
    """Whether they are at an occasion that they may not leave for this."""
    stay = me.staying_at(state.now)
    return stay is not None and action.rank <= state.world.actions[stay.name[0]].rank


def next_opening(world: World, action: Action, place: str | None, t: int) -> int | None:
    """The first moment from ``t`` on in both its hours and a place's; None if there is none."""
    opens = None if place is None else world.places[place].open
    tables = [hours for hours in (action.hours, opens) if hours]
    moment = world.calendar.start + t
    waited = 0
    while wait := max((hours.wait(moment + waited) for hours in tables), default=0):
        waited += wait
        if waited >= max(hours.horizon for hours in tables):
            return None
    return t + waited


def roles_before_place(action: Action) -> int:
    """How many roles must be filled before `at` can be read."""
    return roles_used(action.goal.at, len(action.roles)) if action.goal.at else 0


def count_fillings(state: StateData, me: Person, action: Action) -> None:
    """Refuse an action whose roles multiply past the limit, before the loops start."""
    if not state.world.may_have_too_many(action):
        return
    crowd = len(state.present[me.place])
    if action.goal.at:
        crowd = max(map(len, state.present.values()))
    sizes = []
    for role in action.named_roles:
        if role.collection is Collection.PEOPLE_HERE:
            sizes.append(crowd)
        else:
            sizes.append(len(state.members(role.collection.everywhere, me, None)))
    if math.prod(sizes) > MAX_OPTIONS:
        faults.too_many_options(state, me, action)


def candidates(
    state: StateData, me: Person, action: Action, given: tuple[str | None, ...] = ()
) -> Iterator[Option]:
    """An option for each way to fill the roles: the first role slowest, and nothing filling two.

    ``given`` fills the first roles, as a `must` may.
    """
    options = fillings(state, me, action)
    if given:
        options = (option for option in options if option.fillers[: len(given)] == given)
    return (o for o in options if _is_let_in(state, o)) if action.narrowing else options


def _is_let_in(state: StateData, option: Option) -> bool:
    """A `where` that cannot be read stops the story only if it is reached among the means."""
    with suppress(RunError):
        return all(work_out(state, option, where) for where in option.triplet.narrowing)
    return True


def fillings(state: StateData, me: Person, action: Action) -> Iterator[Option]:
    """As `candidates`, but before any role is narrowed."""
    if not action.roles:
        yield Option(me.name, action, (), *destination(state, me, action, ()))
        return
    if len(action.roles) > 1:
        count_fillings(state, me, action)
    split = roles_before_place(action)
    early, late = action.roles[:split], action.roles[split:]
    is_local = any(role.collection.is_local for role in early)  # or any member will do, anywhere
    for first in product(*(state.members(role.collection.everywhere, me, None) for role in early)):
        if len(set(first)) < split:
            continue
        here, seconds = destination(state, me, action, first)
        if not is_local or _are_members(state, me, action, first, here):
            for rest in product(*(_members(state, me, role, here) for role in late)):
                if len({*first, *rest}) == len(action.roles):
                    yield Option(me.name, action, first + rest, here, seconds)


def _members(state: StateData, me: Person, role: Role, here: str | None) -> Sequence[str]:
    members = state.members(role.collection, me, here)
    if role.is_guest:
        return [role.name] if role.name in members else []
    return members


def renewed(state: StateData, option: Option) -> Option | None:
    """The same option from where its actor stands now; None if it is no longer one."""
    me, action = state.people[option.who], option.triplet
    here, seconds = destination(state, me, action, option.fillers)
    if here != option.here or not _are_members(state, me, action, option.fillers, here):
        return None
    return Option(option.who, action, option.fillers, here, seconds, option.objective)


def current(state: StateData, option: Option) -> Option:
    """A caller's option, in the state's world. One from before an addition has the old triplet."""
    if option.who not in state.people or option.action not in state.world.actions:
        raise misuse("this option comes from another world than the state's")
    triplet = state.world.actions[option.action]
    if state.world.additions and triplet is not option.triplet:
        return replace(option, triplet=triplet)
    return option


def as_asked(option: Option, join: Join) -> Option:
    """An invitation as its guest sees it: they are `me`, and `asker` follows the roles."""
    return Option(
        option.fillers[join.slot], option.triplet, (*option.fillers, option.who), option.here, 0
    )


def can_join(state: StateData, option: Option, join: Join) -> bool:
    """Whether a guest's own means hold."""
    asked = as_asked(option, join)
    return all(work_out(state, asked, means) for means in join.means)


def unmet_preconditions(state: StateData, option: Option) -> Iterator[Precondition]:
    """What keeps an option out of A′, in the order it is looked at. `blockers` words each."""
    me, action = state.people[option.who], option.triplet
    if not me.repertoire.held(state.now)[action.index]:
        yield "not held"
    if option.journey == UNREACHABLE:
        yield "unreachable"
        return
    if option.journey and must_stay(state, me, (option.objective or option).triplet):
        yield "staying"
    if not in_hours(state, action, option.journey):
        yield "hours"
    if action.goal.at and not state.is_open(option.here, option.journey):
        yield "closed"
    for means in action.means:
        if not work_out(state, option, means):
            yield means
    if factor(state, option) is None:
        yield "ruled out"
    elif action.supplied == "attend" and not score(state, option) > WORTH_ATTENDING + EPSILON:
        yield "reluctant"


def is_possible(state: StateData, option: Option) -> bool:
    return next(unmet_preconditions(state, option), None) is None


def destination(
    state: StateData, me: Person, action: Action, fillers: tuple[str, ...]
) -> tuple[str | None, int]:
    """Where an option would be carried out, and the seconds to get there."""
    if action.goal.at is None:
        return me.place, 0
    try:
        here = Program.of(state.world).functions[action.goal.at](state, me, fillers)
    except faults.Nobody:
        here = None
    if here is not None and here == me.place:  # which needs no routes from there
        return here, 0
    seconds = state.world.routes.journey(me.place, here)
    return here, UNREACHABLE if seconds is None else seconds


def _are_members(
    state: StateData, me: Person, action: Action, fillers: tuple[str, ...], here: str | None
) -> bool:
    return all(
        filler in state.members(role.collection, me, here)
        for role, filler in zip(action.roles, fillers, strict=False)
    )
