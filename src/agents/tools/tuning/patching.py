"""Puts new numerals into a world's files, and changes no other byte."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from agents.diagnostics import Position, Source, misuse
from agents.editing.manuscript import Manuscript
from agents.editing.saved_text import Splice, spliced, write_over
from agents.loading.shipped import shipped_worlds
from agents.model.world import World


class Patch(NamedTuple):
    position: Position
    old: str
    new: str


def patched(source: Source, patches: Iterable[Patch]) -> str:
    """A file's text with those of the patches that are its own."""
    return spliced(source.text, _splices(source, patches))


def refuse_shipped(world: World) -> None:
    path = Path(world.source.name)
    if path in shipped_worlds().values():
        message = f"{path.stem} comes with storyday, and is not edited"
        raise misuse(message, f"Copy {path} to a folder of your own, and tune that.")


def apply(world: World, patches: Sequence[Patch]) -> None:
    """To every file or to none. Raises UsageError if one is no longer as it was read."""
    refuse_shipped(world)
    old = Manuscript.of(world).texts.values()
    write_over(old, [text.spliced(_splices(text.source, patches)) for text in old])


def _splices(source: Source, patches: Iterable[Patch]) -> list[Splice]:
    own = (patch for patch in patches if patch.position.source is source)
    return [Splice(at.index, at.index + len(old), new) for at, old, new in own]
