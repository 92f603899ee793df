"""One thing that one character believes. Those who saw the same thing share the record."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from agents.language.symbols import Value

#: What a belief goes back to. `absence` is looking and not finding; `hearsay` is a word given in
#: the name of someone who is elsewhere.
Basis = Literal["sight", "absence", "lie", "assumption", "hearsay"]


class Belief(NamedTuple):
    value: Value  # True, for a secret
    t: int  # when it was learned
    #: The tellers, from the one who told me back to the first. Empty at first hand.
    chain: tuple[str, ...] = ()
    basis: Basis = "sight"
    #: How many times the truth had changed when the report began. A higher one is newer.
    edition: int = 0
    until: float = math.inf  # when it is forgotten
    #: Whether it was false when I was told it, and not merely stale.
    is_false_word: bool = False
    #: Whether it is known to be out of sight, so that not seeing it there says nothing.
    is_hidden: bool = False

    @property
    def teller(self) -> str | None:
        return self.chain[0] if self.chain else None


class Change(NamedTuple):
    """An event in someone's mind, until the scheduler logs it."""

    who: str
    kind: str
    note: dict[str, Value]
    #: Whether it is a new belief whose `on learning` has yet to run.
    is_new: bool = False


#: The kinds of those events. Only their owner knows of one.
OF_THE_MIND = ("belief", "memory", "trait")
