"""Keeps an export away from the files that a writer cannot get back."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from itertools import chain
from pathlib import Path

from agents.diagnostics import WorldError, misuse
from agents.language.names import fold
from agents.loading.document import read_document, read_source
from agents.loading.keys import WORLD
from agents.loading.nodes import Mapping
from agents.loading.shipped import ENDINGS
from agents.model.world import World

_ENDINGS = (*ENDINGS, ".take.json")
#: YAML with any of these is a world, a part of one or a story test. An export may have the others.
_SECTIONS = {*WORLD, "tests"} - {"title", "language", "format", "start"}
#: So is a file with both keys of a pair, even if a slip keeps it from being read. Or it is a take.
_PAIRS = (
    ("characters", "actions"),
    ("include", "characters"),
    ("include", "actions"),
    ("include", "title"),
    ("world", "tests"),
    ("format", "world"),
)
_BYTES_READ = 4_000_000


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
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name too long)
        return False
    keys = _keys_as_read(path)
    if keys & _SECTIONS:
        return True
    keys |= _keys_as_seen(path)
    return any(keys.issuperset(pair) for pair in _PAIRS)


def _keys_as_read(path: Path) -> set[str]:
    """By the loader, so that whatever would open as a world is known for one."""
    try:
        root, _ = read_document(read_source(path)[0])
    except WorldError:
        return set()
    return {fold(key.text) for key, _ in root.pairs} if isinstance(root, Mapping) else set()


def _keys_as_seen(path: Path) -> set[str]:
    head = b""
    with suppress(OSError), path.open("rb") as file:
        head = file.read(_BYTES_READ)
    # Without its byte-order mark and its nulls, UTF-16 spells the keys as UTF-8 does.
    text = head.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"").decode("latin-1")
    before = "[{,]" if text.lstrip().startswith("{") else r"(?:^|\r)\{?"
    words = "|".join(chain(*_PAIRS))
    keys = rf"{before}\s{{0,80}}[\"']?({words})[\"']? *:"
    return {key.lower() for key in re.findall(keys, text, re.MULTILINE | re.IGNORECASE)}
