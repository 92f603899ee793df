"""A world's compiled bidding functions, each made when it is first needed."""

from __future__ import annotations

from collections.abc import Callable

from agents.deciding.compile.bids import Wanted, compile_bids
from agents.engine.program import Lazy
from agents.model.character import Character, Choice
from agents.model.world import World
from agents.state.option import Bid

#: What gives a channel's bids, and whether the best simply wins, with no ranks and no luck.
Bidder = tuple[Callable[..., list[Bid]], bool]


class Bidders:
    def __init__(self, world: World) -> None:
        self.world = world
        self.bids: dict[tuple[str, Wanted], Callable[..., list[Bid]]] = Lazy(
            lambda key: self.compile_bids(*key)
        )
        #: For each character, by channel; filled in as needed.
        alike: dict[tuple[Choice, ...], dict[str, Bidder]] = {}
        self.bidders = [
            alike.setdefault(tuple(c.choices.values()), {}) for c in world.characters.values()
        ]

    def compile_bids(self, channel: str, wanted: Wanted) -> Callable[..., list[Bid]]:
        return compile_bids(self.world, channel, wanted)

    def bidder(self, character: Character, channel: str) -> Bidder:
        ranks = {a.rank for a in self.world.actions.values() if a.channel == channel}
        plain = len(ranks) <= 1 and not character.choices[channel].uses_chance
        bids = self.bids[channel, "leaders" if plain else "top rank" if len(ranks) > 1 else "all"]
        return self.bidders[character.index].setdefault(channel, (bids, plain))
