"""Work is counted in steps, not seconds, so that every machine gives the same warnings."""

from __future__ import annotations

import math


class Spent(Exception):
    """The budget has run out. Whatever was being proved stays unproved."""


class Budget:
    """A step is about what it takes to look at one node of an expression."""

    def __init__(self, steps: float = math.inf) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise Spent

    @property
    def is_spent(self) -> bool:
        return self.left < 0
