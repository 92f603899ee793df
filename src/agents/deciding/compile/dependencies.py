"""What a bid read and what an event changed, as bit masks: a bid is kept until the two meet.

A bidder's own values need no bit, since their own events always spoil their bids. The lowest bits
are for what is in their own mind, and meet `Person.revised`. A role from `people here` depends only
on those who filled it, and on whoever has come to suit it: so one who leaves a crowd, or sets about
something, does not make all the others think again.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from itertools import chain, takewhile
from typing import NamedTuple

from agents.engine.bounds import is_safe
from agents.engine.program import Lazy, Program
from agents.language import access
from agents.language.access import Access, Aspect
from agents.language.effects import Direct
from agents.language.symbols import PERSON, Collection
from agents.language.tree import (
    Believed,
    Constant,
    Context,
    Expr,
    Local,
    Node,
    Read,
    conjuncts,
    is_me,
)
from agents.model.action import Action
from agents.model.world import World
from agents.state.data import StateData
from agents.state.kinds import OF_A_MIND
from agents.state.minds import mind_flags
from agents.state.person import Person

EVERYTHING = -1
#: What no event changes.
_STILL = {*access.CLOCK, Aspect.HERE, Aspect.MEMBERS}
#: By an event's kind, what it changes besides what its effects do.
_OF_THE_ACTOR = {
    "travel": [Aspect.PLACE],
    "start": [Aspect.PLACE, Aspect.DOING],
    "interrupted": [Aspect.PLACE, Aspect.DOING],
    "refused": [Aspect.HISTORY],
    "thwarted": [Aspect.BELIEF],  # of where a guest is
    "plan": [],
    "say": [],
}


class _NearAction(NamedTuple):
    """One with roles from `people here`."""

    action: Action
    aspects: int  # what it reads of those who fill them
    #: For each such role, the means that speak of its filler alone, and so hold for all or none.
    requirements: list[list[Expr]]


def near_roles(action: Action) -> list[int]:
    return [i for i, role in enumerate(action.roles) if role.collection is Collection.PEOPLE_HERE]


def _is_of(means: Expr, slot: int) -> bool:
    """Whether it reads nothing but the clock and the one in that role, and not their mind."""
    nodes = [node for node in means.walk() if isinstance(node, Context | Local)]
    if any(node.slot != slot if isinstance(node, Local) else is_me(node) for node in nodes):
        return False
    return all(
        aspect in access.CLOCK or (isinstance(subject, Local) and aspect not in OF_A_MIND)
        for _, aspect, subject, *_ in access.reads(means)
    )


class Dependencies:
    def __init__(self, world: World) -> None:
        self._world = world
        self._flags = mind_flags(world)
        self._bits: dict[object, int] = Lazy(lambda _: 1 << len(self._flags) + len(self._bits))
        #: All the bits that meet `Person.revised`.
        self.mind = sum(self._flags.values())
        #: What has changed in one who has come or gone.
        self.moved = self._bits["moved"]
        #: Nobody can be seen at a private place, or on the road.
        self.at: dict[str | None, int] = Lazy(
            lambda place: 0 if place is None or world.places[place].private else self._bits[place]
        )
        #: By character: they have had an event. It is for what is read of them by name.
        self.named: dict[str, int] = Lazy(lambda name: self._bits["named", name])
        #: By action and place: someone there may now fill one of its roles, or fill it otherwise.
        self.newcomers: dict[Action, dict[str | None, int]] = Lazy(self._bit_for_each)
        #: By action and character: they filled such a role, and have changed or gone.
        self.fillers: dict[Action, dict[str | None, int]] = Lazy(self._bit_for_each)
        self._near = [self._near_action(a) for a in world.actions.values() if near_roles(a)]
        #: By an event's kind and action.
        self.changed: dict[tuple[str, str | None], int] = Lazy(lambda key: self._changed(*key))

    def mask(self, reads: Iterable[Access], near: Container[int] = ()) -> tuple[int, bool]:
        """With whether that of `here` must be added to it. ``near`` are the `near_roles`."""
        mask, local = 0, set()
        for node, aspect, subject, key, *_ in reads:
            if aspect is Aspect.ANYTHING or (aspect in OF_A_MIND and not is_me(subject)):
                return EVERYTHING, False
            if aspect in OF_A_MIND:
                mask |= self._of_own_mind(node)
            if isinstance(key, Collection) and key.is_local:
                local.add(node)
            is_own = is_me(subject) or (isinstance(subject, Local) and subject.slot in near)
            is_presence = aspect is Aspect.PLACE and node in local
            if isinstance(subject, Constant) and subject.type == PERSON:
                mask |= self.named[subject.value]
            elif not (is_own or is_presence or aspect in _STILL):
                mask |= self._bits[aspect]
        return mask, bool(local)

    def affected_roles(self, state: StateData, person: Person, changed: int, read: int) -> int:
        """The bits among ``read`` for the roles that a change in ``person`` may bear on."""
        mask, functions = 0, Program.of(state.world).functions
        for action, aspects, requirements in self._near:
            if changed & aspects:
                mask |= self.fillers[action].get(person.name, 0)
                if (bit := self.newcomers[action].get(person.place, 0)) & read:
                    given = state, None, (person.name,) * len(action.roles)
                    if any(all(functions[m](*given) for m in means) for means in requirements):
                        mask |= bit
        return mask

    def _bit_for_each(self, action: Action) -> dict[str | None, int]:
        return Lazy(lambda name: self._bits[action, name])

    def _near_action(self, action: Action) -> _NearAction:
        slots, aspects = near_roles(action), self.moved
        factors = (consideration.factor for consideration in action.considerations)
        for expr in (*action.means, *action.motives.roots(), *factors):
            for read in access.reads(expr):
                if isinstance(read.subject, Local) and read.subject.slot in slots:
                    aspects |= self._bits[read.aspect]
        sure = list(takewhile(is_safe, conjuncts(action.means)))
        return _NearAction(action, aspects, [[m for m in sure if _is_of(m, s)] for s in slots])

    def _of_own_mind(self, node: Node) -> int:
        if isinstance(node, Believed) and isinstance(node.fact, Read):
            is_own = is_me(node.fact.subject)
            return self._flags[None if is_own else self._world.beliefs.get(node.fact.variable)]
        return self.mind

    def _changed(self, kind: str, name: str | None) -> int:
        if kind == "idle" or (kind == "belief" and not self._world.reactions):
            return 0
        if name is None or kind not in _OF_THE_ACTOR:
            return EVERYTHING
        goal, mask = self._world.actions[name].goal, 0
        setback = {"interrupted": goal.interrupted, "refused": goal.refused}.get(kind)
        block = goal.costs if kind == "start" else setback.effects if setback else None
        blocks = [block] if block else []
        if kind == "interrupted":  # so may the objective be that it was a step toward
            goals = (objective.goal for objective in self._world.objectives)
            blocks += (each.interrupted.effects for each in goals if each.interrupted)
        for node, aspect, subject, *_ in chain(*map(access.writes, blocks)):
            of_another = subject is not None and subject.type == PERSON and not is_me(subject)
            if aspect in OF_A_MIND:
                continue
            if of_another or aspect is Aspect.ANYTHING or isinstance(node, Direct):
                return EVERYTHING
            mask |= self._bits[aspect]
        for aspect in _OF_THE_ACTOR[kind]:
            mask |= self._bits[aspect]
        return mask
