"""What an action has done to its actor's D and A, held back until steps 4 and 5."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agents.engine.program import Program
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

    def applied_to(self, state: StateData, me: Person) -> list[float]:
        """d + Δd. Where nothing has touched D since, it is the new D to the last bit."""
        if me.motives == self.old_d:
            return self.new_d.copy()
        me.settle(state.world.personal, state.now)
        changes = zip(state.world.personal, me.motives, self.old_d, self.new_d, strict=False)
        return [d.clamp(value + (new - old)) for d, value, old, new in changes]

    def __repr__(self) -> str:
        return f"Outcome({self.option!r})"


@contextmanager
def held_back(
    state: StateData, option: Option, old_d: list[float] | None = None
) -> Iterator[Outcome]:
    """What the block does to the actor's D and A goes into the outcome, and is undone.

    With ``old_d``, D goes back to that, and the drift since counts as part of the change.
    """
    me = state.people[option.who]
    Program.of(state.world).settle(me, state.now)
    old_d = (old_d or me.motives).copy()
    outcome = Outcome(option, old_d, old_d, me.repertoire, me.repertoire)
    yield outcome
    outcome.new_d, me.motives = me.motives, old_d.copy()
    outcome.new_a, me.repertoire = me.repertoire, outcome.old_a


def undrifted(at_outset: list[float], unpaid: list[float], paid: list[float]) -> list[float]:
    """D as it was at the outset, but for the motives that an action's `costs` have changed."""
    moments = zip(at_outset, unpaid, paid, strict=True)
    return [old if after == before else after for old, before, after in moments]
