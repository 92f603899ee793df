"""What someone has to tell, sorted out once in a decision, and not once for each listener."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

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
        # Both are worked out when first needed. Before Python 3.12, `cached_property` is slow.
        self._names: Sequence[str] | None = None
        self._told: dict[str | None, set[str]] | None = None

    def untold(self, listener: str | None, test: Test | None, *taken: str) -> Sequence[str]:
        """Without what is ``taken`` by another role: a person or a thing may be a matter too."""
        found = self._all()
        if not found:
            return found
        stale = self._told_to(listener).union(filter(self._me.beliefs.get, taken))
        if stale:
            found = [name for name in found if name not in stale]
        return [*filter(test, found)] if test else found

    def sample(self, listener: str | None, test: Test | None, *taken: str) -> Sequence[str]:
        """Any one of `untold`, if there is one."""
        state, me = self._state, self._me
        names = self._all() if self._suits else me.beliefs
        for name in names:
            is_held = state.now < me.beliefs[name].until and name not in taken
            if is_held and listener not in confidants(state, me, name) and (not test or test(name)):
                return [name]
        return []

    def _all(self) -> Sequence[str]:
        if self._names is None:
            news = self._state.members(Collection.NEWS, self._me, None)
            self._names = [*filter(self._suits, news)]
        return self._names

    def _told_to(self, listener: str | None) -> set[str]:
        if self._told is None:
            me = self._me
            self._told = defaultdict(set)
            heard = [name for name, belief in me.beliefs.items() if belief.chain]
            for name in (*me.spoken, *heard):
                for other in confidants(self._state, me, name):
                    self._told[other].add(name)
        return self._told[listener]
