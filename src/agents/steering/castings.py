"""Who could do an action, and with whom; and who could be in an event."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from agents.language.names import fold
from agents.model.action import Action, Role
from agents.model.event import WorldEvent
from agents.model.story import Beat
from agents.model.world import World
from agents.steering.aims import Casting

if TYPE_CHECKING:
    from agents.reasoning.enabling import Enabling

MOST_FILLINGS = 5000  # of one action


class Castings:
    def __init__(self, world: World, named: set[str], enabling: Enabling) -> None:
        self._world, self._named, self._enabling = world, named, enabling

    def of(self, owner: Action | WorldEvent, beat: Beat | None = None) -> Iterator[Casting]:
        """Those whom the story names come first."""

        def pool(role: Role) -> list[str]:
            part = beat.roles.get(fold(role.name)) if beat else None
            if role.is_guest or (part and part.declared):
                return (sorted(part.covers) or [part.name]) if part else [role.name]
            return self._named_first(self._world.vocabulary.named(role.collection.member.kind))

        actors: list[str | None] = [None]
        if beat and beat.who and beat.who.declared:
            actors = [beat.who.name]
        elif isinstance(owner, Action):
            able = self._enabling.estimator(owner).me
            actors = [*self._named_first(filter(able.__contains__, self._world.characters))]
        may_be_own = isinstance(owner, Action) and owner.supplied
        for fillers in islice(product(*map(pool, owner.roles)), MOST_FILLINGS // len(actors) + 1):
            if len(set(fillers)) == len(fillers):
                fitting = (who for who in actors if may_be_own or who not in fillers)
                yield from ((who, owner.name, fillers) for who in fitting)

    def by(self, who: str | None, action: Action) -> Iterator[Casting]:
        return (each for each in self.of(action) if each[0] == who)

    def _named_first(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: name not in self._named)
