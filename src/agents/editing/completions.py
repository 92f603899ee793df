"""The names that a field offers, and what a half-typed one completes to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from agents.language.symbols import KEYWORDS, Kind, Owner, in_kit
from agents.loading import keys
from agents.loading.shapes import Key
from agents.model.world import World

_IN_PROSE = ("$name", "$they", "$them", "$their")
_WORD_START = re.compile(r"(?<![\w$])[\w$]")


class Completions:
    def __init__(self, world: World) -> None:
        self._world, self._vocabulary = world, world.vocabulary

    def for_key(self, key: Key, examples: Sequence[str]) -> Sequence[str]:
        if key.name in keys.PROSE:
            return _IN_PROSE
        if key.name == "tags":
            return list(self._vocabulary.tags)
        return examples or self.all

    @property
    def people(self) -> list[str]:
        return self._vocabulary.named(Kind.PERSON)

    @property
    def places(self) -> list[str]:
        return self._vocabulary.named(Kind.PLACE)

    @property
    def actions(self) -> list[str]:
        return [name for name, each in self._world.actions.items() if each.supplied != "mingle"]

    @property
    def events(self) -> list[str]:
        """Without those by which a kit sets itself up."""
        events = self._world.events.values()
        return [each.name for each in events if each.roles or not in_kit(each.position)]

    @property
    def motives(self) -> list[str]:
        return [each.name for each in self._world.variables[Owner.MOTIVE]]

    @property
    def roles(self) -> list[str]:
        roles = [role for action in self._world.actions.values() for role in action.roles]
        roles += (role for event in self._world.events.values() for role in event.roles)
        return list(dict.fromkeys(role.name for role in roles))

    @cached_property
    def all(self) -> list[str]:
        """What a formula may speak of, the likeliest first."""
        vocabulary = self._vocabulary
        variables = (each.name for each in vocabulary.all_variables())
        entities = (name for name, _ in vocabulary.entities.values())
        others = (*vocabulary.definitions, *vocabulary.tags, *vocabulary.memories)
        names = *self.motives, *variables, *entities, *sorted(KEYWORDS), *self.actions, *others
        return list(dict.fromkeys(names))


def completions(typed: str, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that the end of ``typed`` could begin, with the whole line that it would make."""
    names = list(names)
    for word in _WORD_START.finditer(typed):
        head, begun = typed[: word.start()], typed[word.start() :].casefold()
        if found := [name for name in names if name.casefold().startswith(begun)]:
            is_whole = any(name.casefold() == begun for name in found)
            yield from () if is_whole else ((name, head + name) for name in found)
            return
