"""What a host adds to a world in the middle of a story."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Section = Literal["actions", "characters", "things"]


@dataclass(frozen=True)
class Addition:
    """One more entry of a section, as plain data and callables."""

    section: Section
    name: str
    entry: Any


class Amendment(NamedTuple):
    """The moment at which an addition enters the story, or an action or a thing leaves it."""

    section: Section
    name: str
    #: For an action: who gains it, or loses it.
    who: tuple[str, ...] = ()
    gain: bool = True

    def __str__(self) -> str:
        if self.section == "characters":
            return f"{self.name} enters"
        if self.section == "things":
            return f"{self.name} is {'added' if self.gain else 'removed'}"
        verb = "gain" if self.gain else "lose"
        if len(self.who) < 2:
            verb += "s"
        who = f"{len(self.who)} characters" if len(self.who) > 3 else ", ".join(self.who)
        return f"{who or 'nobody'} {verb} {self.name}"
