"""What one character remembers. It fades by formula, so time passes without a write."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from agents.language.symbols import Owner, Variable

#: A number of the holder's, and toward whom.
Feeling = tuple[Variable, str | None]


class HeldMemory(NamedTuple):
    name: str
    other: str | None
    t: int
    text: str
    #: What it adds at full strength.
    amounts: tuple[tuple[Variable, float], ...]
    #: When it loses each equal part of its strength.
    steps_down: tuple[int, ...]

    def strength(self, now: int) -> float:
        """From 1 down to 0, when it is over."""
        if not (steps := len(self.steps_down)):
            return 1.0
        return (steps - bisect_right(self.steps_down, now)) / steps

    def feelings(self, now: int) -> dict[Feeling, float]:
        strength = self.strength(now)
        return {
            (variable, self.other if variable.owner is Owner.RELATION else None): amount * strength
            for variable, amount in self.amounts
        }

    def weight(self, now: int) -> tuple[float, float]:
        """A key that sorts the weakest first."""
        return math.fsum(map(abs, self.feelings(now).values())), self.strength(now)

    def is_about(self, name: str, other: str | None) -> bool:
        """With no ``other``, about anyone."""
        return self.name == name and other in (None, self.other)

    def frozen(self, now: int) -> HeldMemory:
        """As it is now, for ever, and with nothing else to tell it from another."""
        amounts = tuple((feeling[0], amount) for feeling, amount in self.feelings(now).items())
        return HeldMemory(self.name, self.other, 0, "", amounts, ())


class _Stretch(NamedTuple):
    """A time in which nothing fades."""

    start: float
    end: float
    held: tuple[HeldMemory, ...]
    added: dict[Feeling, float]


class Recollection:
    """Oldest first. A change makes a new one, so copies of a state share it."""

    __slots__ = ("_all", "_stretch")

    def __init__(self, memories: Iterable[HeldMemory] = ()) -> None:
        self._all = tuple(memories)
        self._stretch = _Stretch(0, 0, (), {})  # a cache of the one last asked about

    def held(self, now: int) -> tuple[HeldMemory, ...]:
        return self._at(now).held

    def strongest_first(self, now: int) -> list[HeldMemory]:
        return sorted(self.held(now), key=lambda each: (each.weight(now), each.t), reverse=True)

    def behind(self, feeling: Feeling, now: int) -> list[tuple[HeldMemory, float]]:
        """Those that add to a number, each with how much, the largest first."""
        parts = ((each, each.feelings(now).get(feeling, 0.0)) for each in self.held(now))
        return sorted((part for part in parts if part[1]), key=lambda part: -abs(part[1]))

    def count(self, name: str, other: str | None, now: int) -> float:
        return float(sum(each.is_about(name, other) for each in self.held(now)))

    def added(self, feeling: Feeling, now: int) -> float:
        return self._at(now).added.get(feeling, 0.0)

    def felt(self, own: float, feeling: Feeling, now: int) -> float:
        """What a number reads as, given its own part."""
        stretch = self._stretch
        if not stretch.start <= now < stretch.end:
            stretch = self._at(now)
        added = stretch.added.get(feeling)
        return feeling[0].clamp(own + added) if added else own

    def next_fading(self, now: int) -> float:
        """The first moment after ``now`` at which any grows weaker."""
        return self._at(now).end

    def gaining(self, new: HeldMemory, stacks: int) -> Recollection:
        held = list(self.held(new.t))
        alike = [each for each in held if (each.name, each.other) == (new.name, new.other)]
        alike.sort(key=lambda each: each.weight(new.t))
        while len(alike) >= stacks:
            held.remove(alike.pop(0))
        return Recollection([*held, new])

    def forgetting(self, name: str, other: str | None, now: int) -> Recollection:
        return Recollection(each for each in self.held(now) if not each.is_about(name, other))

    def frozen(self, now: int) -> Recollection:
        return Recollection(each.frozen(now) for each in self.held(now)) if self._all else self

    def _at(self, now: int) -> _Stretch:
        stretch = self._stretch
        if stretch.start <= now < stretch.end:
            return stretch
        start, end = -math.inf, math.inf
        held, added = [], dict[Feeling, float]()
        for memory in self._all:
            steps = memory.steps_down
            taken = bisect_right(steps, now)
            if taken:
                start = max(start, steps[taken - 1])
            if taken < len(steps):
                end = min(end, steps[taken])
            elif steps:
                continue
            held.append(memory)
            for feeling, amount in memory.feelings(now).items():
                added[feeling] = added.get(feeling, 0.0) + amount
        stretch = self._stretch = _Stretch(start, end, tuple(held), added)
        return stretch


NO_MEMORIES = Recollection()
