"""A decision that has yet to be made."""

from __future__ import annotations

from enum import Enum
from typing import Literal, NamedTuple

from agents.deciding.nudging import Nudge
from agents.model.action import BODY, Join
from agents.state.activity import Activity, Order
from agents.state.option import Bid, Option


class Pending(Enum):
    PENDING = "not yet answered"


class Played(NamedTuple):
    """A player's answer: what is to be done or joined, or None to refuse."""

    bid: Bid | None


class Question(NamedTuple):
    """A decision that a character has to make. With the state, it is enough to make it again."""

    kind: Literal["choice", "rethink", "invitation", "forced"]
    who: str
    channel: str = BODY
    activity: Activity | None = None  # what they are in the middle of
    order: Order | None = None
    invitation: tuple[Option, Join] | None = None
    #: They have set about so much in this instant that they may start nothing more.
    spent: bool = False
    #: Where it is a player who decides, in place of the character.
    player: Played | Pending | None = None
    nudge: Nudge | None = None

    @property
    def is_under_orders(self) -> bool:
        """One who is under a `must` accepts no invitation."""
        return bool(self.order or (self.activity and self.activity.forced_by))

    @property
    def is_taken_along(self) -> bool:
        """For a role that joins `always`: there is nothing to weigh."""
        return self.invitation is not None and self.invitation[1].motives is None
