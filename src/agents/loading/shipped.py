"""The worlds that come with storyday."""

from __future__ import annotations

from pathlib import Path

from agents.diagnostics import Position, Source, did_you_mean, mistake

ENDINGS = (".yaml", ".yml")


def is_world_name(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS and not path.stem.lower().endswith(".test")


def shipped_worlds() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel carries them inside the package; a checkout keeps them where writers will look.
    folder = package / "worlds" if (package / "worlds").is_dir() else package.parents[1] / "worlds"
    return {path.stem: path for path in sorted(folder.glob("*")) if is_world_name(path)}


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
    raise mistake("there is no such file", Position(Source(str(path), "")), hint)
