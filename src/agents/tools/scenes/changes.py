"""Of all that a run writes, what may last: each as a change that a reader could be told of."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Literal

from agents.clock import DAY
from agents.explaining.claims import Claim
from agents.language.access import Aspect
from agents.language.symbols import NUMBER, Value, Variable
from agents.state.belief import Belief
from agents.state.data import Cell, StateData
from agents.state.minds import Beliefs
from agents.state.recollection import HeldMemory, Recollection
from agents.state.truth import is_same, truth

Kind = Literal[
    "number", "value", "trait", "belief", "memory", "stage", "thing", "arrangement", "objective"
]
_KINDS: dict[Aspect, Kind] = {
    Aspect.ONSTAGE: "stage",
    Aspect.WHEREABOUTS: "thing",
    Aspect.SCHEDULED: "arrangement",
}
#: What drift would undo sooner than this does not last.
_FLEETING = 2 * DAY


@dataclass(slots=True, eq=False)
class Change:
    """A number's values are as it reads, memories and all; a belief's are those believed."""

    kind: Kind
    cell: Cell
    before: Value
    after: Value
    t: int
    event: int = -1
    #: When it was undone.
    until: float = math.inf
    weight: float = 0.0
    memory: HeldMemory | None = None
    #: Of a belief: what is now held, and that in words.
    belief: Belief | None = None
    claim: Claim | None = None
    #: Whether it is so. None where the one whose story it is could not tell.
    is_true: bool | None = None
    #: A false word that they had taken, and have now seen through.
    exposed: Belief | None = None

    @property
    def who(self) -> Any:
        """The character, place or thing whose it is. None for the world's own."""
        return self.cell[1]

    @property
    def variable(self) -> Variable:
        assert isinstance(self.cell[0], Variable)
        return self.cell[0]

    @property
    def toward(self) -> Any:
        return self.cell[2]

    @property
    def misled_by(self) -> str | None:
        return self.exposed.teller if self.exposed else None

    @property
    def is_at_first_hand(self) -> bool:
        return self.belief is not None and not self.belief.chain

    def undoes(self, earlier: Change) -> bool:
        """Of the same cell. A number must come more than half way back."""
        if self.kind != "number":
            return True
        return bool(abs(self.after - earlier.before) < abs(self.after - earlier.after))


class Noticer:
    """Give it each write as it is made."""

    def __init__(self, state: StateData) -> None:
        self._state, self._beliefs = state, state.world.derived(Beliefs)
        #: As they were before the write in hand.
        self._memories = {name: person.memories for name, person in state.people.items()}
        self._is_exposing = False
        #: Until someone takes them. Writes to one cell make one change.
        self.pending: dict[Cell, Change] = {}

    def wrote(self, cell: Cell, before: Value, after: Value) -> None:
        aspect = cell[0]
        if aspect is Aspect.PLACE or aspect is Aspect.HISTORY or before == after:
            return
        if isinstance(aspect, Variable):
            self._of_value(aspect, cell, before, after)
        elif aspect is Aspect.BELIEF:
            self._of_belief(cell, before, after)
        elif aspect is Aspect.MEMORY:
            self._of_memories(cell[1])
        elif aspect is Aspect.MISLED:
            self._is_exposing = True
        elif aspect in _KINDS:
            self._add(_KINDS[aspect], cell, before, after)

    def pass_over_values(self) -> None:
        """What a host has just set is no event's doing."""
        self.pending = {
            cell: change
            for cell, change in self.pending.items()
            if not isinstance(cell[0], Variable)
        }

    def _add(self, kind: Kind, cell: Cell, before: Value, after: Value) -> Change:
        if earlier := self.pending.pop(cell, None):
            before = earlier.before
        change = Change(kind, cell, before, after, self._state.now)
        if not is_same(before, after):
            self.pending[cell] = change
        return change

    def _of_value(self, variable: Variable, cell: Cell, before: Value, after: Value) -> None:
        if variable.type != NUMBER:
            self._add("trait" if variable.trait else "value", cell, before, after)
        elif (lasts := self._outlasts_drift(variable, cell[1], after - before)) >= _FLEETING:
            now = self._state.now
            if variable.memories:
                memories, feeling = self._memories[cell[1]], (variable, cell[2])
                before, after = (memories.felt(own, feeling, now) for own in (before, after))
            self._add("number", cell, before, after).until = now + lasts

    def _outlasts_drift(self, variable: Variable, who: str, amount: float) -> float:
        """How long drift would take to move it as far."""
        if variable not in self._state.world.rates:
            return math.inf
        rate = self._state.people[who].rates[self._state.world.personal.index(variable)]
        return abs(amount / rate) if rate else math.inf

    def _of_belief(self, cell: Cell, old: Belief | None, new: Belief | None) -> None:
        state, (_, who, name) = self._state, cell
        misled, self._is_exposing = self._is_exposing, False
        matter = state.world.matters[name]
        was = old.value if old and state.now < old.until else self._beliefs.assumed(name)
        now = new.value if new else self._beliefs.assumed(name)
        if is_same(was, now):
            return
        is_seen = new is not None and not new.chain
        if matter.kind == "person" and is_seen and was[1] == now[1] and not misled:
            return  # who is where is no news
        if is_seen and (matter.variable in state.world.rates or matter.is_felt_by(who)):
            return
        change = self._add("belief", cell, was, now)
        change.belief = new
        if new and new.basis != "absence":  # not to find a thing is neither right nor wrong
            change.is_true = is_same(now, truth(state, matter))
        change.exposed = old if misled else None

    def _of_memories(self, who: str) -> None:
        person, now = self._state.people[who], self._state.now
        old, new = self._memories[who], person.memories
        if old is new:  # each is written several ways
            return
        self._memories[who] = new
        was, held = set(map(id, old.held(now))), set(map(id, new.held(now)))
        gained = [each for each in new.held(now) if id(each) not in was]
        lost = [each for each in old.held(now) if id(each) not in held]
        for memory in gained or lost:  # one that is only replaced is not lost
            which = memory.name, memory.other, *([memory.t] if gained else [])
            self._add(
                "memory", (Aspect.MEMORY, who, which), not gained, bool(gained)
            ).memory = memory
        self._of_feelings(who, old, new, [*gained, *lost])

    def _of_feelings(
        self, who: str, old: Recollection, new: Recollection, memories: list[HeldMemory]
    ) -> None:
        state = self._state
        for feeling in dict.fromkeys(each for memory in memories for each, _ in memory.amounts):
            variable, toward = feeling
            own = state.own_part(variable, who, toward)
            before, after = (each.felt(own, feeling, state.now) for each in (old, new))
            self._add("number", (variable, who, toward), before, after)
