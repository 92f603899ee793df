"""Puts new numerals into a world's files, and changes no other byte."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from agents.diagnostics import Position, Source, WorldError, misuse
from agents.files import writing
from agents.loading.document.decoding import decode
from agents.loading.shipped import shipped_worlds
from agents.model.world import World

_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


class Patch(NamedTuple):
    position: Position
    old: str
    new: str


def patched(source: Source, patches: Iterable[Patch]) -> str:
    """A file's text with those of the patches that are its own."""
    text = source.text
    for patch in _backwards(source, patches):
        text = _spliced(text, _index(patch), patch)
    return text


def refuse_shipped(world: World) -> None:
    path = Path(world.source.name)
    if path in shipped_worlds().values():
        message = f"{path.stem} comes with storyday, and is not edited"
        raise misuse(message, f"Copy {path} to a folder of your own, and tune that.")


def apply(world: World, patches: Sequence[Patch]) -> None:
    """To every file or to none. Raises UsageError if one is no longer as it was read."""
    refuse_shipped(world)
    files = {source: _unchanged(source) for source in world.sources}
    with ExitStack() as drafts:
        for source in dict.fromkeys(patch.position.source for patch in patches):
            data, text = files[source], source.text
            if not os.access(source.name, os.W_OK):
                raise misuse(f"{source.name} is read-only")
            for patch in _backwards(source, patches):
                data, text = _replaced(data, text, patch)
            draft = writing(Path(source.name), overwrite=True, encoding="latin-1")
            file = drafts.enter_context(draft)
            file.write(data.decode("latin-1"))  # which has one character for each byte
            file.flush()


def _unchanged(source: Source) -> bytes:
    try:
        data = Path(source.name).read_bytes()
    except OSError as error:
        raise misuse(f"cannot read {source.name}: {error.strerror}") from None
    if _text(data) != source.text:
        message = f"{source.name} has changed since the search began, so nothing was written"
        raise misuse(message, "Make the edit by hand, or tune it again.")
    return data


def _replaced(data: bytes, text: str, patch: Patch) -> tuple[bytes, str]:
    """Reading tidies line ends and spaces, so a numeral is found by how many like it come before.

    Whatever the encoding, the right bytes are those that read back as the right text.
    """
    index = _index(patch)
    wanted = _spliced(text, index, patch)
    before = len(re.findall(f"(?={re.escape(patch.old)})", text[: index + len(patch.old) - 1]))
    for encoding in _ENCODINGS:
        with suppress(UnicodeError, IndexError):
            old, new = patch.old.encode(encoding), patch.new.encode(encoding)
            at = [found.start() for found in re.finditer(b"(?=%s)" % re.escape(old), data)][before]
            if _text(result := data[:at] + new + data[at + len(old) :]) == wanted:
                return result, wanted
    message = f"the {patch.old} at {patch.position} cannot be replaced, so nothing was written"
    raise misuse(message, "There may be an invisible character in it. Make the edit by hand.")


def _backwards(source: Source, patches: Iterable[Patch]) -> list[Patch]:
    """So that none moves the next."""
    return sorted((p for p in patches if p.position.source is source), key=_index, reverse=True)


def _index(patch: Patch) -> int:
    at = patch.position
    return sum(len(line) + 1 for line in at.source.lines[: at.line - 1]) + at.column - 1


def _spliced(text: str, index: int, patch: Patch) -> str:
    return text[:index] + patch.new + text[index + len(patch.old) :]


def _text(data: bytes) -> str | None:
    with suppress(WorldError):
        return decode("", data)[0].text
    return None
