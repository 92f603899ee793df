"""Commands for the reader to paste, such as the one that opens a seed."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from agents.loading.shipped import find_world, shipped_worlds
from agents.model.world import World


def opening(
    world: World,
    file: str,
    seed: int,
    setup: Iterable[str] = (),
    t: int | None = None,
    who: str | None = None,
) -> str:
    words = ["play", short_name(file), "--seed", str(seed)]
    for effect in setup:
        words += "--set", effect
    if t is not None:
        words += "--at", world.calendar.show(t)
    if who is not None:
        words += "--who", who
    return command_line(*words)


def command_line(*words: str, windows: bool = os.name == "nt") -> str:
    return " ".join(map(_quoted_for_windows if windows else _quoted, ("storyday", *words)))


def short_name(file: str) -> str:
    """A shipped world by its name, where that finds it; any other file from the current folder."""
    path = Path(file)
    if path.is_absolute() and path.is_relative_to(Path.cwd()):
        file = os.path.relpath(path)
    elif shipped_worlds().get(path.stem) == path and find_world(Path(path.stem)) == path:
        return path.stem
    return f"./{file}" if file.startswith("-") else file


def _quoted(word: str) -> str:
    """In double quotes where they are safe, so that it can be pasted into any shell."""
    if shlex.quote(word) == word or re.search(r'["$`\\!]', word):
        return shlex.quote(word)
    return f'"{word}"'


def _quoted_for_windows(word: str) -> str:
    """cmd.exe knows only double quotes. `list2cmdline` would leave `a>1` bare, to redirect."""
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
