"""The worlds and kits that come with storyday."""

from __future__ import annotations

import os
from pathlib import Path

from agents.diagnostics import Position, Source, did_you_mean, mistake
from agents.language.names import fold

ENDINGS = (".yaml", ".yml")


def is_world_name(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS and not path.stem.lower().endswith(".test")


def _folder() -> Path:
    package = Path(__file__).parents[1]
    # A wheel carries them inside the package; a checkout keeps them where writers will look.
    return package / "worlds" if (package / "worlds").is_dir() else package.parents[1] / "worlds"


def shipped_worlds() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_folder().glob("*")) if is_world_name(path)}


def shipped_kits() -> dict[str, Path]:
    """The kit `daily life` is `kits/daily-life.yaml`."""
    files = filter(is_world_name, sorted(_folder().glob("kits/*")))
    return {path.stem.replace("-", " "): path for path in files}


def kit_named(name: str) -> Path | None:
    return shipped_kits().get(fold(name.replace("-", " ")))


def find_kit(name: str) -> Path | None:
    """The kit that a user means, unless they have a file of that name."""
    if any(os.path.isfile(name + ending) for ending in ("", *ENDINGS)):  # noqa: PTH113
        return None
    return kit_named(name)


def find_world(path: Path) -> Path:
    """The file that a user means. Their own file comes before a shipped world of that name."""
    shipped = shipped_worlds()
    try:
        for candidate in (path, *(Path(f"{path}{ending}") for ending in ENDINGS)):
            if candidate.exists() and not candidate.is_dir():
                return candidate
        if str(path) in shipped:
            return shipped[str(path)]
        if path.is_dir():
            return path
        nearby = [str(other) for other in path.parent.glob("*") if is_world_name(other)]
    except (OSError, ValueError):
        nearby = []
    hint = did_you_mean(str(path), [*nearby, *shipped])
    hint = hint or f"The shipped worlds are {', '.join(shipped)}."
    if find_kit(str(path)):
        hint = f"That is a kit. Write `include: [{path}]` in a world; `storyday show` prints it."
    raise mistake("there is no such file", Position(Source(str(path), "")), hint)
