"""Work is counted in steps, not seconds, so that every machine gives the same results."""

from __future__ import annotations

import math


class Spent(Exception):
    """The budget has run out. Whatever was being looked for stays unfound."""


class Budget:
    """Its user says what a step is: all that matters is that each takes about as long."""

    def __init__(self, steps: float = math.inf) -> None:
        self._steps, self.spent = steps, 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._steps:
            raise Spent

    @property
    def is_spent(self) -> bool:
        return self.spent > self._steps
