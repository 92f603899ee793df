"""What an action has done to its actor's D and A, held back until steps 4 and 5."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from agents.diagnostics import misuse
from agents.engine.program import Program
from agents.language.symbols import Owner
from agents.model.world import World
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person, Repertoire


@dataclass(slots=True, repr=False)
class Outcome:
    """Public: `option`, `motives`, `gained` and `lost`."""

    option: Option
    world: World
    t: int
    old_d: list[float]
    new_d: list[float]
    old_a: Repertoire
    new_a: Repertoire
    #: Each step that has been taken with it, and in which state.
    _applied: list[tuple[str, StateData]] = field(default_factory=list, compare=False)

    @property
    def motives(self) -> dict[str, float]:
        """Δd, for each motive that it changes."""
        changes = zip(self.world.variables[Owner.MOTIVE], self.old_d, self.new_d, strict=True)
        return {motive.name: new - old for motive, old, new in changes if new != old}

    @property
    def gained(self) -> list[str]:
        """The actions that it adds to A."""
        return self._only_in(self.new_a, self.old_a)

    @property
    def lost(self) -> list[str]:
        return self._only_in(self.old_a, self.new_a)

    def _only_in(self, one: Repertoire, other: Repertoire) -> list[str]:
        held = zip(self.world.actions, one.held(self.t), other.held(self.t), strict=True)
        return [name for name, has, had in held if has and not had]

    def use(self, step: str, state: StateData) -> None:
        """Raises UsageError the second time, which would count it twice."""
        if any(done == step and within is state for done, within in self._applied):
            message = f"`{step}` has already applied this outcome to this state"
            raise misuse(message, "Call `inact` again for another.")
        self._applied.append((step, state))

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
    outcome = Outcome(option, state.world, state.now, old_d, old_d, me.repertoire, me.repertoire)
    yield outcome
    outcome.new_d, me.motives = me.motives, old_d.copy()
    outcome.new_a, me.repertoire = me.repertoire, outcome.old_a


def undrifted(at_outset: list[float], unpaid: list[float], paid: list[float]) -> list[float]:
    """D as it was at the outset, but for the motives that an action's `costs` have changed."""
    moments = zip(at_outset, unpaid, paid, strict=True)
    return [old if after == before else after for old, before, after in moments]
