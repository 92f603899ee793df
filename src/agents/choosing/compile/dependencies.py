"""What a bid read and what an event changed, as bit masks: a bid is kept until the two meet.

A bidder's own values need no bit, since their own events always spoil their bids. Nor do the values
of those in a role from `people here`: the bit of the place stands for everyone at it.
"""

from __future__ import annotations

from collections.abc import Iterable

from agents.engine.program import Lazy
from agents.language import access
from agents.language.access import Access, Aspect
from agents.language.effects import Direct
from agents.language.symbols import PERSON, Collection
from agents.language.tree import Expr, Local, is_me
from agents.model.action import Action
from agents.model.world import World

EVERYTHING = -1
_OF_THE_ACTOR = {
    "travel": [Aspect.PLACE],
    "start": [Aspect.PLACE, Aspect.DOING],
    "interrupted": [Aspect.PLACE, Aspect.DOING],
    "refused": [Aspect.HISTORY],
    "thwarted": [],
    "plan": [],
    "say": [],
}


class Dependencies:
    def __init__(self, world: World) -> None:
        self._world = world
        self._bits: dict[object, int] = Lazy(lambda _: 1 << len(self._bits))
        #: Nobody can be seen at a private place, or on the road.
        self.at: dict[str | None, int] = Lazy(
            lambda place: 0 if place is None or world.places[place].private else self._bits[place]
        )
        #: By an event's kind and action.
        self.changed: dict[tuple[str, str | None], int] = Lazy(lambda key: self._changed(*key))

    def read(self, action: Action, exprs: Iterable[Expr]) -> tuple[int, bool]:
        """The mask, and whether that of `here` must be added to it."""
        near = {i for i, r in enumerate(action.roles) if r.collection is Collection.PEOPLE_HERE}
        return self._mask((read for expr in exprs for read in access.reads(expr)), near)

    def members(self, action: Action, collection: Collection) -> tuple[int, bool]:
        """As `read`, for going through those who could fill a role."""
        return self._mask(access.members(action.motives.base, collection), set())

    def _mask(self, reads: Iterable[Access], near: set[int]) -> tuple[int, bool]:
        mask, local = 0, set()
        for node, aspect, subject, key in reads:
            if aspect is Aspect.ANYTHING or (aspect in _OF_A_MIND and not is_me(subject)):
                return EVERYTHING, False
            if isinstance(key, Collection) and key.is_local:
                local.add(node)
            is_own = is_me(subject) or (isinstance(subject, Local) and subject.slot in near)
            is_presence = aspect is Aspect.PLACE and node in local
            if not (is_own or is_presence or aspect in _STILL):
                mask |= self._bits[aspect]
        return mask, bool(local)

    def _changed(self, kind: str, name: str | None) -> int:
        if kind in ("idle", "belief"):
            return 0
        if name is None or kind not in _OF_THE_ACTOR:
            return EVERYTHING
        goal, mask = self._world.actions[name].goal, 0
        setback = {"interrupted": goal.interrupted, "refused": goal.refused}.get(kind)
        block = goal.costs if kind == "start" else setback.effects if setback else None
        for node, aspect, subject, _ in access.writes(block) if block else ():
            of_another = subject is not None and subject.type == PERSON and not is_me(subject)
            if aspect is Aspect.BELIEF:
                continue
            if of_another or aspect is Aspect.ANYTHING or isinstance(node, Direct):
                return EVERYTHING
            mask |= self._bits[aspect]
        for aspect in _OF_THE_ACTOR[kind]:
            mask |= self._bits[aspect]
        return mask


#: These change in passing. A bidder's own are watched through `Person.revision`.
_OF_A_MIND = {Aspect.BELIEF, Aspect.SAW}
#: What no event changes.
_STILL = {*access.CLOCK, Aspect.HERE, Aspect.MEMBERS}
