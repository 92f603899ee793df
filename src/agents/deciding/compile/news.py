"""What someone has to tell, sorted out once in a decision, and not once for each listener."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from agents.language.symbols import Collection
from agents.language.tree import Expr, Local, Not, Recall, is_me
from agents.state.data import StateData
from agents.state.minds import confidants
from agents.state.person import Person

Test = Callable[[str], bool]


def listener_in(means: Expr, slot: int) -> Expr | None:
    """The x of `not told(x, matter)`, where x and the matter in ``slot`` fill roles."""
    match means:
        case Not(operand=Recall(name="told", arguments=(Local() as x, Local() as matter)) as told):
            return x if is_me(told.holder) and matter.slot == slot else None
    return None


class News:
    """What may fill a role from `news`. ``suits`` is for the means that speak of it alone."""

    def __init__(self, state: StateData, me: Person, suits: Test | None) -> None:
        self._state, self._me, self._suits = state, me, suits

    def untold(self, listener: str | None, test: Test | None, *taken: str) -> Sequence[str]:
        """Without what is ``taken`` by another role: a person or a thing may be a matter too."""
        stale = self._told.get(listener, set()).union(filter(self._me.beliefs.get, taken))
        found = [name for name in self._all if name not in stale] if stale else self._all
        return [*filter(test, found)] if test else found

    def sample(self, listener: str | None, test: Test | None, *taken: str) -> Sequence[str]:
        """Any one of `untold`, if there is one."""
        state, me = self._state, self._me
        for name in self._all if self._suits else me.beliefs:
            is_held = state.now < me.beliefs[name].until and name not in taken
            if is_held and listener not in confidants(state, me, name) and (not test or test(name)):
                return [name]
        return []

    @cached_property
    def _all(self) -> Sequence[str]:
        return [*filter(self._suits, self._state.members(Collection.NEWS, self._me, None))]

    @cached_property
    def _told(self) -> dict[str | None, set[str]]:
        me, told = self._me, defaultdict[str | None, set[str]](set)
        for name in [*me.spoken, *(name for name, belief in me.beliefs.items() if belief.chain)]:
            for other in confidants(self._state, me, name):
                told[other].add(name)
        return told
