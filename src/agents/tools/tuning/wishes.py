"""What the writer wants to happen, or not to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from agents.diagnostics import Phrase, WorldError, did_you_mean, mistake
from agents.language.names import fold
from agents.model.story import Story
from agents.model.world import World
from agents.tools.misses.prerequisites import Aim
from agents.tools.sweep.trial import Tally, Trial
from agents.tools.watch import Lookout, read_question


@dataclass(frozen=True)
class Wish:
    name: str
    aim: Aim
    wanted: bool

    def first_time(self, trial: Trial, tally: Tally, seed: int) -> int | None:
        """When its aim first came true, in a seed that ran to its end."""
        if isinstance(self.aim, Story):
            return next(iter(tally.told.get((self.aim.name, seed), ())), None)
        return tally.found[seed][trial.lookouts.index(Lookout(self.aim))]

    def is_met(self, trial: Trial, tally: Tally, seed: int) -> bool:
        """Never in a seed that stopped on a fault."""
        ran = seed in tally.found
        return ran and (self.first_time(trial, tally, seed) is not None) == self.wanted


def read_wishes(world: World, texts: Iterable[str], wanted: bool) -> list[Wish]:
    """Each is a condition, or else the name of a story. Raises WorldError."""
    return [_read(world, text, wanted) for text in texts]


def _read(world: World, text: str, wanted: bool) -> Wish:
    flag = "--want" if wanted else "--avoid"
    try:
        return Wish(text, read_question(world, text, flag), wanted)
    except WorldError as error:
        for name, story in world.stories.items():
            if fold(name) == fold(text):
                return Wish(name, story, wanted)
        if hint := did_you_mean(text, world.stories, 0.8):
            position = Phrase.typed(text, flag).position
            raise mistake(error.problems[0].message, position, hint) from None
        raise
