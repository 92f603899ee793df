"""The writer's descriptions of the cast, the places and the things."""

from __future__ import annotations

from itertools import groupby

from agents.diagnostics import one_line
from agents.language.narrator import capitalised
from agents.model.world import World


def descriptions(
    world: World, who: str | None = None, only: list[str] | None = None
) -> list[tuple[str, str]]:
    """Names, each with its `about`. A crowd that shares one is named together.

    A description may give anything away, so a point of view has only its owner's.
    """
    keys = [who] if who else [*world.characters, *world.places, *world.things]
    keys = keys if only is None else only
    described = (key for key in keys if key in world.about)
    return [
        (capitalised(world.narrator.names(alike)), one_line(words))
        for words, alike in groupby(described, world.about.__getitem__)
    ]
