"""Changes made to a story from outside it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from agents.diagnostics import Phrase, RunError, Span, WorldError, mistake
from agents.language.effects import Assign, Block, read_effect
from agents.language.names import fold
from agents.language.tree import Arithmetic, Constant
from agents.model.additions import Amendment
from agents.model.parameters import parameters
from agents.model.world import World
from agents.scheduling.host import Call

_OUTSIDE = "<effect>"
_RESEEDING = re.compile(r"the seed is -?\d+")
#: A line that looks like a value for a parameter, such as `nap.base = 0.5`.
PARAMETER = re.compile(
    r"(?P<name>[^=]*\.(?P<kind>base|weight|drift|start|number|amount)(?:\(\d+\))?)"
    r"\s*(?P<operator>[-+*]?=)(?P<value>.*)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Intervention:
    """An effect, a seed, an addition or a call. It comes after its instant's endings."""

    t: int
    effect: str | None = None
    seed: int | None = None
    who: str | None = None  # the effect's actor
    amendment: Amendment | None = None
    call: Call | None = None

    def block(self, world: World) -> Block | None:
        """Its effect. Raises WorldError."""
        if self.effect is None:
            return None
        return outside_effect(world, self.effect, actor=self.who is not None)

    def __str__(self) -> str:
        if self.call:
            return "a call of the host’s"
        if self.amendment:
            return str(self.amendment)
        if self.who:
            return f"{self.who}: {self.effect}"
        return self.effect if self.effect is not None else f"the seed is {self.seed}"

    def may_fault(self, world: World) -> bool:
        """Not if it only names constants, as `Ann.gold += 1` and `Ann must eat` do."""
        if (block := self.block(world)) is None:
            return False
        (effect,) = block.effects
        parts = [*effect.children()]
        if isinstance(effect, Assign):
            value = effect.value
            is_sum = effect.operator in ("+=", "-=") and isinstance(value, Arithmetic)
            parts = [*effect.target.children(), [*value.children()][-1] if is_sum else value]
        return not all(isinstance(part, Constant) for part in parts)

    def raised(self, error: RunError) -> bool:
        """Whether a fault lies in this effect itself, and not in what it leads to."""
        at = error.problems[0].position
        return at is not None and (at.file, at.source.text) == (_OUTSIDE, self.effect)


def first_from(interventions: Sequence[Intervention], t: float) -> int:
    """Of those that are in order of time, the index of the first at or after ``t``."""
    return bisect_left(interventions, t, key=attrgetter("t"))


def is_reseeding(note: Mapping[str, Any] | None) -> bool:
    """Whether an event with this note only marks a change of luck, which is no part of a story."""
    return bool(note and "intervention" in note and _RESEEDING.fullmatch(note["intervention"]))


def outside_effect(world: World, text: str, where: str = _OUTSIDE, actor: bool = False) -> Block:
    """Read an effect from outside the file, such as `Morvath.hunger = 0.9`. Raises WorldError."""
    phrase = Phrase.typed(text, where)
    try:
        return Block(Span.of(phrase), (read_effect(phrase, world.scope(actor=actor)),))
    except WorldError:
        match = PARAMETER.fullmatch(text)
        if match and fold(match["name"]) in world.derived(parameters):
            message = f"a {match['kind']} can be set only before the story starts"
            raise mistake(message, phrase.position) from None
        raise
