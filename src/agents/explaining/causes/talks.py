"""No effect writes what `told` asks. It is put down to the event in which the word was passed."""

from __future__ import annotations

from collections.abc import Iterator

from agents.engine.evaluate import Cell
from agents.language.symbols import Value
from agents.language.tree import Recall
from agents.model.world import World
from agents.state.data import StateData
from agents.state.person import Person


def asks_who_told(world: World) -> bool:
    nodes = (node for root in world.roots() for node in root.walk()) if world.matters else ()
    return any(isinstance(node, Recall) and node.name == "told" for node in nodes)


class Talks:
    def __init__(self, state: StateData) -> None:
        self._state = state
        self._spoken = {name: person.spoken for name, person in state.people.items()}
        #: By person and matter: what they believed when it was last spoken of.
        self._views = {
            (name, matter): _view(person, matter)
            for name, person in state.people.items()
            for matter in person.spoken
        }

    def since_last(self) -> Iterator[Cell]:
        """Each `told` that has newly come to hold."""
        for name, person in self._state.people.items():
            old, self._spoken[name] = self._spoken.get(name, {}), person.spoken
            for matter, others in person.spoken.items() if person.spoken is not old else ():
                if others is old.get(matter):
                    continue
                value, chain = self._views.get((name, matter), (None, ()))
                now = self._views[name, matter] = _view(person, matter)
                # A change of mind starts the count afresh.
                before = {*old.get(matter, ()), *chain} if value == now[0] else set()
                for other in sorted(others.union(now[1]) - before):
                    yield "told", name, other, matter


def _view(person: Person, matter: str) -> tuple[Value, tuple[str, ...]]:
    belief = person.beliefs.get(matter)
    return (belief.value, belief.chain) if belief else (None, ())
