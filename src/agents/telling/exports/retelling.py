"""What one character's point of view has in place of an action's own text."""

from __future__ import annotations

from dataclasses import replace
from math import inf

from agents.engine.program import Lazy, Program
from agents.history.perceptions import Happening
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.language.variants import Variant, VariantList
from agents.state.data import StateData, Told
from agents.state.option import Option
from agents.state.rota import Rota
from agents.telling.exports.redactor import Redactor


class Reteller:
    """It has a rota of its own, so a point of view changes no wording of the story's."""

    def __init__(self, state: StateData, who: str, redactor: Redactor) -> None:
        self._state, self._who, self._redactor = state, who, redactor
        self._rota = Rota()
        self._everyday = Lazy(_everyday)
        #: By actor and channel, the latest start, and what was told in its place.
        self._latest: dict[tuple[str, str], tuple[Happening, Told | None]] = {}

    def is_disguised(self, option: Option) -> bool:
        return option.is_disguised_from(self._who)

    def reading(self, start: Happening) -> Told | None:
        """The text that they have of an action under way. None: only plain words."""
        assert start.option
        if not self.is_disguised(start.option) and self._redactor.may_read(start):
            return start.told
        return self.instead(start)

    def instead(self, start: Happening) -> Told | None:
        """For a bystander, its `seen as`; for one who may not read its text, an everyday line."""
        assert start.option
        lane = start.option.who, start.option.triplet.channel
        if lane not in self._latest or self._latest[lane][0] is not start:
            self._latest[lane] = start, self._choose(start, start.option)
        return self._latest[lane][1]

    def _choose(self, start: Happening, option: Option) -> Told | None:
        goal = option.triplet.goal
        if goal.seen_as and self.is_disguised(option):
            return self._take(goal.seen_as, start)
        if isinstance(goal.text, VariantList) and self._everyday[goal.text].variants:
            return self._take(self._everyday[goal.text], start)
        return None

    def _take(self, texts: VariantList, start: Happening) -> Told:
        state, functions = self._state, Program.of(self._state.world).functions
        actor = state.people[start.actor or ""]

        def value(expr: Expr) -> Value:
            return functions[expr](state, actor, start.roles, start.here)

        def may_read(variant: Variant, values: tuple[Value, ...]) -> bool:
            return self._redactor.may_read(replace(start, told=(variant, 0, values)))

        variant, values = self._rota.take(texts, state.seed, state.now, value, may_read)
        return variant, 0, values


def _everyday(texts: VariantList) -> VariantList:
    """The variants that may be told at any time, and so give nothing away."""
    return replace(texts, variants=tuple(v for v in texts.variants if not v.when and v.rest < inf))
