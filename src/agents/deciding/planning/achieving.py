"""Objectives that come about by an action of their owner's that is no step toward them.

One counts if they had taken it up, or could have, when they set about the action; and if it was
not so then, is so at the end, and is the action's doing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from agents.deciding.candidates import candidates, is_possible
from agents.deciding.planning.planner import is_achieved
from agents.diagnostics import RunError
from agents.engine.program import Lazy
from agents.language import tree
from agents.language.access import Access, Aspect, reads, writes
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.world import World
from agents.state.data import StateData
from agents.state.kinds import Binding, cells_of
from agents.state.option import Option, OptionName
from agents.state.person import Person, Undertaking


def set_about(state: StateData, option: Option) -> None:
    """Before its journey and its costs: note what it is for, and what else it may achieve."""
    me, own = state.people[option.who], option.objective
    found = []
    for action in state.world.derived(_touched_by)[option.triplet]:
        seen = {_sense(own)} if own and own.triplet is action else set()
        for objective in _open_to(state, me, action):
            if _sense(objective) not in seen and not is_achieved(state, objective):
                seen.add(_sense(objective))
                found.append(objective.name)
    undertaking = Undertaking(own.name if own else None, tuple(found))
    me.undertaken = me.undertaken | {option.triplet.channel: undertaking}


def within_reach(state: StateData, option: Option) -> list[Option]:
    """Before its effects: those objectives that are its doing, if they hold afterwards."""
    me, channel = state.people[option.who], option.triplet.channel
    if (undertaking := me.undertaken.get(channel)) is None:
        return []
    me.undertaken = {name: each for name, each in me.undertaken.items() if name != channel}
    objectives = (objective_named(state, me, name) for name in undertaking.may_achieve)
    return [o for o in objectives if not is_achieved(state, o) or _is_early(state, option, o)]


def objective_named(state: StateData, me: Person, name: OptionName) -> Option:
    return Option(me.name, state.world.actions[name[0]], name[1], me.place, 0)


def _open_to(state: StateData, me: Person, action: Action) -> Iterator[Option]:
    """Those taken up come first. A means that cannot be read is for a choice to report."""
    if not me.repertoire.held(state.now)[action.index]:
        return
    yield from (objective_named(state, me, name) for name in me.plans if name[0] == action.name)
    with suppress(RunError):
        yield from (each for each in candidates(state, me, action) if is_possible(state, each))


def _sense(objective: Option) -> tuple[str, ...]:
    """The fillers that its conditions speak of. Options that differ in no others are one aim."""
    nodes = (node for each in objective.triplet.goal.achieve for node in each.walk())
    slots = {node.slot for node in nodes if isinstance(node, tree.Local)}
    return tuple(name for slot, name in enumerate(objective.fillers) if slot in slots)


def _is_early(state: StateData, option: Option, objective: Option) -> bool:
    """Whether its journey, its costs or its `during` change a value that the conditions read."""
    goal, who = option.triplet.goal, option.who
    doing = Binding(state.world, who, option.fillers, goal.at)
    rates = (write for write in action_writes(option.triplet) if write.node in goal.during.values())
    changed = {cell for write in (*writes(goal.costs), *rates) for cell in cells_of(doing, write)}
    if goal.at:
        changed.add((Aspect.PLACE, who, None))
    wanting = Binding(state.world, who, objective.fillers)
    for read in (read for each in objective.triplet.goal.achieve for read in reads(each)):
        cells = (
            [(Aspect.PLACE, who, None)] if read.aspect is Aspect.HERE else cells_of(wanting, read)
        )
        if not changed.isdisjoint(cells) or _is_seen_doing(state.world, option.triplet, read):
            return True
    return False


def _touched_by(world: World) -> dict[Action, list[Action]]:
    """By action, the objectives whose conditions it may change."""
    return Lazy(partial(_find_touched, world))


def _find_touched(world: World, action: Action) -> list[Action]:
    changes = list(action_writes(action))

    def may_change(read: Access) -> bool:
        if read.aspect is Aspect.ANYTHING or _is_seen_doing(world, action, read):
            return True
        if read.aspect is Aspect.HISTORY:
            return read.key == action.name
        aspect = Aspect.PLACE if read.aspect is Aspect.HERE else read.aspect
        return any(write.aspect in (aspect, Aspect.ANYTHING) for write in changes)

    return [
        objective
        for objective in world.objectives
        if any(may_change(read) for each in objective.goal.achieve for read in reads(each))
    ]


def _is_seen_doing(world: World, action: Action, read: Access) -> bool:
    return read.aspect is Aspect.SAW and action.name in world.vocabulary.witnessed
