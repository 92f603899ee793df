"""Which variant to tell, of a list with `when`, `retell` or `once`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import inf

from agents.diagnostics import RunError
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.language.variants import Variant, VariantList
from agents.state import luck

_Queue = tuple[Variant, ...]


class Rota:
    """What has been told, by anyone, and when."""

    def __init__(self) -> None:
        #: In the order of their last telling.
        self.told_at: dict[Variant, int] = {}
        #: Told of a variant that is passed over because it cannot be worked out.
        self.on_fault: Callable[[Variant, RunError], None] | None = None
        #: A cache: each list's variants with a `when`, and those without, in the order to try them.
        self._queues: dict[tuple[VariantList, bool], _Queue] = {}
        self._seed = 0

    def take(
        self,
        texts: VariantList,
        seed: int,
        now: int,
        value: Callable[[Expr], Value],
        allows: Callable[[Variant, tuple[Value, ...]], bool] | None = None,
    ) -> tuple[Variant, tuple[Value, ...]]:
        """The variant that fits best, with its values; or else the list's silence."""
        if seed != self._seed:  # a what-if can change it
            self._seed, self._queues = seed, {}
        for variant in self._in_turn(texts, seed):
            if variant in self.told_at and now - self.told_at[variant] < variant.rest:
                continue
            try:
                if variant.when and not value(variant.when):
                    continue
                values = value(variant.values)
            except RunError as fault:  # wording must not stop a story
                if self.on_fault:
                    self.on_fault(variant, fault)
                continue
            if allows is None or allows(variant, values):
                self._send_to_back(texts, variant, now)
                return variant, values
        return texts.silence, ()

    def copy(self) -> Rota:
        twin = Rota()
        twin.told_at, twin._queues = self.told_at.copy(), self._queues.copy()
        twin._seed = self._seed
        return twin

    def _in_turn(self, texts: VariantList, seed: int) -> Iterator[Variant]:
        for has_when in True, False:
            if (texts, has_when) not in self._queues:
                variants = [each for each in texts.variants if bool(each.when) == has_when]
                self._queues[texts, has_when] = self._lined_up(variants, seed)
            yield from self._queues[texts, has_when]

    def _lined_up(self, variants: list[Variant], seed: int) -> _Queue:
        """Those never told, by the wording's luck; then the rest, the longest ago first."""
        turns = {variant: turn for turn, variant in enumerate(self.told_at)}

        def order(variant: Variant) -> tuple[float, float]:
            return turns.get(variant, -inf), luck.draw(seed, "prose", variant.span.text)

        return tuple(sorted(variants, key=order))

    def _send_to_back(self, texts: VariantList, variant: Variant, now: int) -> None:
        self.told_at.pop(variant, None)
        self.told_at[variant] = now
        key = texts, bool(variant.when)
        queue = self._queues[key]
        position = queue.index(variant)
        self._queues[key] = *queue[:position], *queue[position + 1 :], variant
