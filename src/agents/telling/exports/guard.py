"""Keeps an export away from the files that a writer cannot get back."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from agents.diagnostics import misuse
from agents.loading.shipped import ENDINGS
from agents.model.world import World

_ENDINGS = (*ENDINGS, ".take.json")
#: A file that has both keys of a pair is a world, a story test or a take, whatever its name.
_KEYS = (("characters", "actions"), ("world", "tests"), ("format", "world"))
_ENOUGH = 4_000_000


def refuse_sources(path: Path, world: World) -> None:
    """Raises UsageError if ``path`` is, or is named like, a world, a story test or a take."""
    hint = "An export never takes the place of one. Choose another name."
    if "\0" in str(path):
        raise misuse("a file's name cannot hold a null character")
    if any(name.lower().endswith(_ENDINGS) for name in (str(path), os.path.realpath(path))):
        raise misuse(f"{path} is the name of a world, a story test or a take", hint)
    if any(_is_same(path, each.name) for each in world.sources) or _reads_like_a_source(path):
        raise misuse(f"{path} is a world, a story test or a take", hint)


def _is_same(path: Path, other: str) -> bool:
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


def _reads_like_a_source(path: Path) -> bool:
    head = b""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_ENOUGH)
    # Without its byte-order mark and its nulls, UTF-16 spells the keys as UTF-8 does.
    text = head.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"").decode("latin-1")
    before = "[{,]" if text.lstrip().startswith("{") else "^"
    keys = rf"{before}\s{{0,80}}[\"']?(characters|actions|world|tests|format)[\"']? *:"
    found = {key.lower() for key in re.findall(keys, text, re.MULTILINE | re.IGNORECASE)}
    return any(found.issuperset(pair) for pair in _KEYS)
