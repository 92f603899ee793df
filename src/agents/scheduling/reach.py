"""Whom and what an action needs at hand. Nobody hugs or takes what is not there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from agents.diagnostics import RunError
from agents.engine.program import Program
from agents.language.effects import Assign
from agents.language.symbols import PERSON
from agents.language.tree import Believed, Draw, Expr, Property, is_me
from agents.model.action import Action
from agents.model.world import World
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Person
from agents.state.stage import place_of


class Reach(NamedTuple):
    #: The one to whose place it leads, where the actor may be wrong about that.
    visited: Expr | None
    #: The things that it takes outside any `if`: as it begins, and as it ends.
    taken_first: tuple[Expr, ...]
    taken_last: tuple[Expr, ...]


def reaches(world: World) -> dict[Action, Reach]:
    """Of those actions that have any."""
    found = {}
    for action in world.actions.values():
        goal = action.goal
        reach = Reach(_visited(goal.at), _taken(goal.costs.effects), _taken(goal.effects.effects))
        if any(reach):
            found[action] = reach
    return found


def _visited(at: Expr | None) -> Expr | None:
    match at:
        case Believed(fact=Property(name="place", subject=subject)) if subject.type == PERSON:
            return subject
    return None


def _taken(effects: tuple[object, ...]) -> tuple[Expr, ...]:
    things = []
    for effect in effects:
        match effect:
            case Assign(target=Property(name="holder", subject=thing), value=taker):
                if is_me(taker) and not any(isinstance(node, Draw) for node in thing.walk()):
                    things.append(thing)
    return tuple(things)


def missed(state: StateData, option: Option, reach: Reach) -> list[str]:
    """Whom and what the actor expects to find here as they start, and does not."""
    if not state.world.beliefs or option.here is None:
        return []
    people = _named(state, option, (reach.visited,) if reach.visited else ())
    things = _named(state, option, reach.taken_first + reach.taken_last)
    elsewhere = [name for name in people if state.people[name].place != option.here]
    elsewhere += [name for name in things if place_of(state, name) != option.here]
    return expected_here(state, state.people[option.who], elsewhere)


def expected_here(state: StateData, me: Person, names: list[str]) -> list[str]:
    """Of people and things that are not here, those that ``me`` believes to be."""
    beliefs = state.world.derived(Beliefs)
    believed = (name for name in names if name in state.world.matters)
    return [name for name in believed if beliefs.place(state, me, name) == me.place]


def at_hand(state: StateData, option: Option, reach: Reach) -> tuple[str, ...]:
    """Of the things that it will take as it ends, those that are here now."""
    place = state.people[option.who].place
    things = _named(state, option, reach.taken_last)
    return tuple(name for name in things if place is not None and place_of(state, name) == place)


def _named(state: StateData, option: Option, names: tuple[Expr, ...]) -> Iterator[str]:
    functions, me = Program.of(state.world).functions, state.people[option.who]
    for expr in names:
        with suppress(RunError):  # it is a fault only if it still cannot be read in its turn
            if name := functions[expr](state, me, option.fillers, option.here):
                yield name
