"""Where people live. On a day to come that is where they will be, wherever they are today."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from agents.engine.state import State
from agents.language import tree
from agents.language.access import writes
from agents.language.symbols import Owner, Variable
from agents.model.event import WorldEvent
from agents.model.world import World


def home_stat(world: World) -> Variable | None:
    """Of the stats that say where someone does things, the one that most actions go by."""
    places = (action.goal.at for action in world.actions.values())
    read = (each.variable for each in places if isinstance(each, tree.Read))
    counts = Counter(each for each in read if each.owner is Owner.STAT)
    return max(counts, key=counts.__getitem__, default=None)


def visitors(opening: State, later: State) -> set[str]:
    """Those whom the story finds at a ball, say, and not where they live."""
    places = {name: person.last_place for name, person in later.people.items()}
    return {name for name, person in opening.people.items() if person.last_place != places[name]}


def rehouses(world: World, event: WorldEvent) -> bool:
    return any(each.aspect is world.derived(home_stat) for each in writes(event.effects))


@contextmanager
def all_at_home(state: State) -> Iterator[None]:
    if (stat := state.world.derived(home_stat)) is None:
        yield
        return
    real = [(person, person.place, person.last_place) for person in state.people.values()]
    try:
        for person in state.people.values():
            if person.onstage and isinstance(home := person.stats[stat.slot], str):
                person.place = person.last_place = home
        yield
    finally:
        for person, place, last_place in real:
            person.place, person.last_place = place, last_place
