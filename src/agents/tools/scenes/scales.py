"""What is large for each number."""

from __future__ import annotations

import math
from collections import defaultdict

from agents.language.symbols import NUMBER, Owner, Variable
from agents.model.world import World


class Scales:
    def __init__(self, world: World) -> None:
        self._largest: defaultdict[Variable, float] = defaultdict(lambda: 1.0)
        self._fractional: set[Variable] = set()
        for character in world.characters.values():
            for variable, value in character.starts.items():
                self.see(variable, value)
            for variable, values in character.relations.items():
                for value in values.values():
                    self.see(variable, value)
        for variable in (each for owner in Owner for each in world.variables[owner]):
            self.see(variable, variable.start)

    def see(self, variable: Variable, value: float) -> None:
        if variable.type == NUMBER and math.isfinite(value):
            self._largest[variable] = max(self._largest[variable], abs(value))
            if value % 1:
                self._fractional.add(variable)

    def of(self, variable: Variable) -> float:
        """The end of its range; or with none, the most that it has been, and at least 1."""
        bound = max(abs(variable.low), abs(variable.high))
        return bound if 0 < bound < math.inf else self._largest[variable]

    def is_amount(self, variable: Variable) -> bool:
        """Whether it counts something, such as money, where others are a matter of degree."""
        if max(abs(variable.low), abs(variable.high)) < math.inf:
            return self.of(variable) > 1 and variable.owner is not Owner.MOTIVE
        return self.of(variable) > 2 or variable not in self._fractional
