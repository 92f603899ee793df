"""One name for one person, place or thing: what they are `called` in prose, their key in data.

A message is prose, in JSON too. What is quoted from a world, or is to be typed, keeps its keys.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from agents.history.events import Event
from agents.history.sentences import revision_words
from agents.language.narrator import NAMED_KINDS, Narrator
from agents.language.symbols import Type, Value
from agents.model.belief import Matter
from agents.model.world import World


class Naming:
    """Names in storyday's own messages, which are in English whatever the world's language."""

    def __init__(self, called: Mapping[str, str]) -> None:
        self.english = Narrator(called=called)
        self._called = called

    def __call__(self, key: str | None) -> str:
        return self.english.name(key or "")

    def each(self, keys: Iterable[str]) -> list[str]:
        return [self(key) for key in keys]

    def place(self, key: str | None) -> str:
        """`the kitchen`."""
        return self.english.place(key) if key else ""

    def doing(self, action: str, roles: Mapping[str, str]) -> str:
        """`throw a goblin (Snik)`."""
        return self.english.doing(action, roles.values())

    def value(self, type: Type, value: Value) -> str:
        return self(value) if type.kind in NAMED_KINDS and value else type.show(value)

    def matter(self, matter: Matter) -> str:
        """As it is typed, `Ann.trust(Ben)`, unless it names someone who is called otherwise."""
        if not (matter.subject in self._called or matter.toward in self._called):
            return matter.name
        if matter.variable is None:
            return self(matter.subject)
        toward = f" toward {self(matter.toward)}" if matter.toward else ""
        return f"{self(matter.subject)}’s {matter.variable.name}{toward}"


#: For data.
KEYS = Naming({})


def naming(world: World) -> Naming:
    """For prose."""
    return Naming(world.called) if world.called else KEYS


def news_words(world: World, belief: Event) -> str:
    """For a `belief` event, which a story leaves untold."""
    names = naming(world)
    matter = names.matter(world.matters[belief.details["matter"]])
    return revision_words(names(belief.who), {**belief.details, "matter": matter})
