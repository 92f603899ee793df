"""Changes made to a story from outside it."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Phrase, Span
from agents.language.effects import Block, read_effect
from agents.model.world import World


@dataclass(frozen=True)
class Intervention:
    """An effect, or a new seed. It comes after its instant's endings, before the decisions."""

    t: int
    effect: str | None = None
    seed: int | None = None

    def __str__(self) -> str:
        return self.effect if self.effect is not None else f"the seed is {self.seed}"


def outside_effect(world: World, text: str, where: str = "<effect>") -> Block:
    """Read an effect that has no actor, such as `Morvath.hunger = 0.9`. Raises WorldError."""
    phrase = Phrase.typed(text, where)
    return Block(Span.of(phrase), (read_effect(phrase, world.scope(actor=False)),))
