"""What someone has to tell, sorted out once in a decision, and not once for each listener."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from agents.knowledge.beliefs import confidants
from agents.language.symbols import Collection
from agents.language.tree import Expr, Local, Not, Recall, is_me
from agents.state.data import StateData
from agents.state.person import Person


def listener_in(means: Expr, slot: int) -> Expr | None:
    """The x of `not told(x, matter)`, where x and the matter in ``slot`` fill roles."""
    match means:
        case Not(operand=Recall(name="told", arguments=(Local() as x, Local() as matter)) as told):
            return x if is_me(told.holder) and matter.slot == slot else None
    return None


class News:
    def __init__(self, state: StateData, me: Person, pool: Sequence[str] | None) -> None:
        """``pool`` is as much of `news` as may fill the role, if not all of it may."""
        self._state, self._me, self._pool = state, me, pool

    def untold(self, listener: str | None, *taken: str) -> Sequence[str]:
        """Without what is ``taken`` by another role: a person or a thing may be a matter too."""
        stale = self._told.get(listener, set()).union(filter(self._me.beliefs.get, taken))
        return [name for name in self._all if name not in stale] if stale else self._all

    @cached_property
    def _all(self) -> Sequence[str]:
        return self._pool or self._state.members(Collection.NEWS, self._me, None)

    @cached_property
    def _told(self) -> dict[str | None, set[str]]:
        me, told = self._me, defaultdict[str | None, set[str]](set)
        for name in [*me.spoken, *(name for name, belief in me.beliefs.items() if belief.chain)]:
            for other in confidants(self._state, me, name):
                told[other].add(name)
        return told
