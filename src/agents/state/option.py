"""An option: one character's way of doing one action."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from agents.clock import MINUTE
from agents.model.action import Action

#: An action's name and its roles' fillers.
OptionName = tuple[str, tuple[str, ...]]


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Option:
    """Its public attributes are ``who``, ``action`` (a name), ``roles`` and ``place``."""

    who: str
    triplet: Action
    fillers: tuple[str, ...]  # one for each role
    here: str | None
    journey: int = field(compare=False)  # seconds
    #: What it is being done for, as a step of a plan.
    objective: Option | None = field(default=None, compare=False)

    @property
    def name(self) -> OptionName:
        return self.triplet.name, self.fillers

    @property
    def action(self) -> str:
        return self.triplet.name

    @property
    def roles(self) -> dict[str, str]:
        return self.triplet.cast(self.fillers)

    @property
    def place(self) -> str | None:
        return self.here or None

    def is_disguised_from(self, who: str) -> bool:
        """Whether they are a bystander to an action with `seen as`."""
        return bool(self.triplet.goal.seen_as) and who not in (self.who, *self.guests)

    @property
    def travel(self) -> float:
        """What expressions see: minutes, and 0 for a place that cannot be reached."""
        return max(self.journey, 0) / MINUTE

    @property
    def guests(self) -> list[str]:
        """The others who take part in a shared action."""
        joins = self.triplet.goal.joins
        return [self.fillers[join.slot] for join in joins] if joins else []

    def as_done_by(self, person: str) -> tuple[str, ...]:
        """Whom history has it done with. For a guest, the asker takes their place.

        So nobody has done it with themselves, and that can stand for having asked.
        """
        if person != self.who:
            return tuple(self.who if name == person else name for name in self.fillers)
        return (*self.fillers, person) if self.triplet.counts_asking else self.fillers

    def __repr__(self) -> str:
        roles = "".join(f", {role}={filler!r}" for role, filler in self.roles.items())
        return f"Option({self.who!r}, {self.action!r}{roles})"


#: A score, and the fields of its `Option` after ``who``. Making an object of each loser is slow.
Bid = tuple[float, Action, tuple[str, ...], str | None, int]


def bid_for(option: Option, score: float) -> Bid:
    return score, option.triplet, option.fillers, option.here, option.journey


class Bundle(tuple[float, Action, tuple[str, ...], str | None, int]):
    """The first of some bids that differ only in their last filler, standing for them all.

    Gossip has an option for every listener and every piece of news, and most score the same.
    """

    lasts: Sequence[str]

    @classmethod
    def of(cls, first: Bid, lasts: Sequence[str]) -> Bundle:
        bundle = cls(first)
        bundle.lasts = lasts
        return bundle

    def bid(self, nth: int) -> Bid:
        score, action, fillers, here, seconds = self
        return score, action, (*fillers[:-1], self.lasts[nth]), here, seconds


def unbundled(bid: Bid) -> Iterable[Bid]:
    return map(bid.bid, range(len(bid.lasts))) if isinstance(bid, Bundle) else (bid,)
