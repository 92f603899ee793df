"""What an action has done to its actor's D and A, held back until steps 4 and 5."""

from __future__ import annotations

from dataclasses import dataclass

from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person, Repertoire


@dataclass(slots=True, repr=False)
class Outcome:
    """Its one public attribute is ``option``."""

    option: Option
    old_d: list[float]
    new_d: list[float]
    old_a: Repertoire
    new_a: Repertoire

    def hold_back(self, me: Person, old_d: list[float]) -> Outcome:
        """Count the drift since ``old_d`` as part of the change."""
        me.motives, self.old_d = old_d, old_d.copy()
        return self

    def added_to(self, state: StateData, me: Person) -> list[float]:
        """d + Δd, for a D that something else has touched since."""
        me.settle(state.world.personal, state.now)
        changes = zip(state.world.personal, me.motives, self.old_d, self.new_d, strict=False)
        return [d.clamp(value + (new - old)) for d, value, old, new in changes]

    def __repr__(self) -> str:
        return f"Outcome({self.option!r})"
