"""A nudge: at one decision, someone takes an option that only just fell short."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from agents.language.intervals import EPSILON


@dataclass(frozen=True)
class Nudge:
    """An option by name. With ``accept``, it is an invitation, to which they say yes or no."""

    action: str
    roles: dict[str, str] = field(hash=False)
    #: How far it may fall short of the best score, as a share of that score's size.
    slack: float
    accept: bool | None = None


def within_slack(scores: dict[int, float], slack: float) -> Iterator[int]:
    """Of the bids that compete, by index. With no slack there are none, not even a tie."""
    best = max(scores.values())
    least = best - slack * abs(best) - EPSILON
    return (index for index, score in scores.items() if slack and score >= least)
