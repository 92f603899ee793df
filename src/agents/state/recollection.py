"""What one character remembers. It fades by formula, so time passes without a write."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from agents.language.symbols import Owner, Variable

#: A number of the holder's, and toward whom.
Feeling = tuple[Variable, str | None]


def feeling_about(variable: Variable, other: str | None) -> Feeling:
    return variable, other if variable.owner is Owner.RELATION else None


def name_and_other(which: str | tuple[Any, ...]) -> tuple[str, str | None]:
    """Of a cell of memories. With no other, it is about anyone."""
    return (which, None) if isinstance(which, str) else (which[0], which[1])


class HeldMemory(NamedTuple):
    name: str
    other: str | None
    t: int
    text: str
    #: What it adds at full strength.
    amounts: tuple[tuple[Feeling, float], ...]
    #: When it loses each equal part of its strength.
    steps_down: tuple[int, ...]

    def strength(self, now: int) -> float:
        """From 1 down to 0, when it is over."""
        if not (steps := len(self.steps_down)):
            return 1.0
        return (steps - bisect_right(self.steps_down, now)) / steps

    def feelings(self, now: int) -> dict[Feeling, float]:
        strength = self.strength(now)
        return {feeling: amount * strength for feeling, amount in self.amounts}

    def weight(self, now: int) -> tuple[float, float]:
        """A key that sorts the weakest first."""
        strength = self.strength(now)
        return math.fsum([abs(amount) for _, amount in self.amounts]) * strength, strength

    def is_about(self, name: str, other: str | None) -> bool:
        """With no ``other``, about anyone."""
        return self.name == name and other in (None, self.other)

    def frozen(self, now: int) -> HeldMemory:
        """As it is now, for ever, and with nothing else to tell it from another."""
        return HeldMemory(self.name, self.other, 0, "", tuple(self.feelings(now).items()), ())


@dataclass(slots=True)
class Stretch:
    """A time in which nothing fades."""

    start: float
    end: float
    held: tuple[HeldMemory, ...]
    #: By number, and then toward whom. Any number is in it, so that reading takes one lookup less.
    added: defaultdict[Variable, dict[str | None, float]]


class Recollection:
    """Oldest first. A change makes a new one, so copies of a state share it."""

    __slots__ = ("_all", "stretch")

    def __init__(self, memories: Iterable[HeldMemory] = ()) -> None:
        self._all = tuple(memories)
        #: A cache of the one last asked about, which compiled code looks at for itself.
        self.stretch = Stretch(0, 0, (), defaultdict(dict))

    def held(self, now: int) -> tuple[HeldMemory, ...]:
        return self.at(now).held

    def strongest_first(self, now: int) -> list[HeldMemory]:
        return sorted(self.held(now), key=lambda each: (each.weight(now), each.t), reverse=True)

    def behind(self, feeling: Feeling, now: int) -> list[tuple[HeldMemory, float]]:
        """Those that add to a number, each with how much, the largest first."""
        parts = ((each, each.feelings(now).get(feeling, 0.0)) for each in self.held(now))
        return sorted((part for part in parts if part[1]), key=lambda part: -abs(part[1]))

    def count(self, name: str, other: str | None, now: int) -> float:
        return float(sum(each.is_about(name, other) for each in self.held(now)))

    def added(self, feeling: Feeling, now: int) -> float:
        variable, toward = feeling
        return self.at(now).added[variable].get(toward, 0.0)

    def felt(self, own: float, feeling: Feeling, now: int) -> float:
        """What a number reads as, given its own part."""
        return feeling[0].clamp(own + self.added(feeling, now))

    def next_fading(self, now: int) -> float:
        """The first moment after ``now`` at which any grows weaker."""
        return self.at(now).end

    def gaining(self, new: HeldMemory, stacks: int) -> Recollection:
        held = [each for each in self._all if each.strength(new.t)]
        alike = [each for each in held if each.other == new.other and each.name == new.name]
        if len(alike) >= stacks:
            alike.sort(key=lambda each: each.weight(new.t))
            for weakest in alike[: len(alike) - stacks + 1]:
                held.remove(weakest)
        return Recollection([*held, new])

    def forgetting(self, name: str, other: str | None, now: int) -> Recollection:
        return Recollection(each for each in self.held(now) if not each.is_about(name, other))

    def frozen(self, now: int) -> Recollection:
        return Recollection(each.frozen(now) for each in self.held(now)) if self._all else self

    def at(self, now: int) -> Stretch:
        stretch = self.stretch
        if stretch.start <= now < stretch.end:
            return stretch
        start, end = -math.inf, math.inf
        held = []
        added: defaultdict[Variable, dict[str | None, float]] = defaultdict(dict)
        for memory in self._all:
            strength, steps = 1.0, memory.steps_down
            if steps:
                taken, count = bisect_right(steps, now), len(steps)
                if taken and steps[taken - 1] > start:
                    start = steps[taken - 1]
                if taken == count:
                    continue
                if steps[taken] < end:
                    end = steps[taken]
                strength = (count - taken) / count
            held.append(memory)
            for (variable, toward), amount in memory.amounts:
                sums = added[variable]
                sums[toward] = sums.get(toward, 0.0) + amount * strength
        stretch = self.stretch = Stretch(start, end, tuple(held), added)
        return stretch


NO_MEMORIES = Recollection()
