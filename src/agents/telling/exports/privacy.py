"""Whether a condition goes by something that is another's own affair."""

from __future__ import annotations

from agents.diagnostics import RunError
from agents.engine.evaluate import Evaluator
from agents.language.access import Aspect, aspects
from agents.language.symbols import MATTER, SECRET, Collection, Value
from agents.language.tree import Aggregate, Among, Expr, Group, History, Local
from agents.state.appointments import is_privy, matching
from agents.state.data import Cell, StateData
from agents.state.person import Person

#: What is known only to the one whose it is.
_IN_A_MIND = frozenset({Aspect.BELIEF, Aspect.SPOKEN, Aspect.MISLED, Aspect.SAW, Aspect.MEMORY})


def pries(
    condition: Expr,
    state: StateData,
    reader: Person,
    actor: Person | None,
    roles: tuple[Value, ...],
    here: str | None,
) -> bool:
    """Whether it reads another's mind or unseen deeds, or news or plans that they lack."""
    watcher = _Watcher(state, actor, roles, here, reader)
    try:
        watcher.value(condition)
    except RunError:  # it could be worked out when it was told, but no longer
        return watcher.has_pried or bool(aspects(condition) & {*_IN_A_MIND, Aspect.SCHEDULED})
    return watcher.has_pried


class _Watcher(Evaluator):
    def __init__(
        self,
        state: StateData,
        actor: Person | None,
        roles: tuple[Value, ...],
        here: str | None,
        reader: Person,
    ) -> None:
        super().__init__(state, actor, roles, here)
        self._reader, self.has_pried = reader, False

    def reads(self, cell: Cell, expr: Expr, value: Value) -> Value:
        aspect, whose, key = cell
        is_unseen = isinstance(expr, History) and self.state.world.actions[expr.action].goal.unseen
        if (aspect in _IN_A_MIND or is_unseen) and whose != self._reader.name:
            self.has_pried = True
        if aspect is Aspect.SCHEDULED and not self._may_ask(*key):
            self.has_pried = True
        return value

    def _may_ask(self, event: str, first: tuple[str, ...]) -> bool:
        """Of an occasion in which they have a role; or in a text of their own, as the sender."""
        state, who = self.state, self._reader.name
        if self.me is self._reader and first[:1] == (who,):
            return True
        names = (event, first), *matching(state, event, first)
        return any(is_privy(state, who, name) for name in names)

    def value(self, expr: Expr) -> Value:
        found = super().value(expr)
        if self.me is self._reader:
            return found
        if isinstance(expr, Among | Group | Aggregate) and expr.collection is Collection.NEWS:
            self.has_pried = True
        is_role = isinstance(expr, Local) and expr.slot < len(self.roles)
        if is_role and expr.type in (SECRET, MATTER) and found not in self._reader.beliefs:
            self.has_pried = True
        return found
