"""What it would take, as data."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from agents.explaining.decision import Decision, WeighedOption


@dataclass(frozen=True)
class Adjustment:
    """One change, with all else as it was, that makes an action win or clears what blocked it."""

    #: motive, stat, trait, relation, fact, weight, base, action (gaining it), secret, belief,
    #: memory, place or time.
    kind: str
    name: str
    message: str
    #: Makes the change, and has no actor. None for a weight, a base or the time.
    effect: str | None
    #: With an ``effect``, that it wins as a what-if; without, that it wins this one decision.
    wins: bool
    current: Any = None
    #: What was tried, and worked. For a number, a round one just past ``threshold``.
    value: Any = None
    threshold: float | None = None
    #: Seconds until drift alone would get there, if it is heading that way.
    drift_seconds: int | None = None
    #: Where a weight or a base is written.
    line: int | None = None
    file: str | None = None


@dataclass(frozen=True)
class Remedy:
    """Something in the world that could make a clause true."""

    kind: str  # action, event, drift, fading or learning
    name: str
    how: str  # the effect, as it was written
    line: int
    who: tuple[str, ...] = ()  # those who might do the action
    file: str = ""


@dataclass(frozen=True)
class Clause:
    """A `Blocker` of one clause, with what would clear it."""

    kind: str
    clause: str
    message: str
    line: int
    changes: tuple[Adjustment, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    file: str = ""


@dataclass(frozen=True)
class Counterfactual:
    """``outcome`` is chosen, lost or blocked. The ``changes`` that would make it win come first."""

    action: str
    outcome: str
    row: WeighedOption
    decision: Decision = field(repr=False)
    changes: tuple[Adjustment, ...] = ()
    clauses: tuple[Clause, ...] = ()

    @property
    def roles(self) -> dict[str, str]:
        return self.row.roles

    @property
    def score(self) -> float | None:
        return self.row.score

    @property
    def outranked(self) -> bool:
        return self.row.outranked

    @property
    def gap(self) -> float | None:
        """How far it was behind the winner; negative where rank, luck or a nudge decided."""
        winner = self.decision.chosen
        if self.outcome != "lost" or not winner or winner.score is None or self.row.score is None:
            return None
        return winner.score - self.row.score

    def to_json(self) -> dict[str, Any]:
        """The `not` field of `storyday why --not ACTION --format json`."""
        plain = ("action", "roles", "outcome", "score", "gap", "outranked")
        return {
            **{name: getattr(self, name) for name in plain},
            "changes": [asdict(change) for change in self.changes],
            "clauses": [asdict(clause) for clause in self.clauses],
        }
