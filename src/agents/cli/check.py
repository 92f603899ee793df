"""`storyday check`."""

from __future__ import annotations

from agents.cli import options, output


def command(world: options.WorldArgument) -> None:
    """Look for errors."""
    options.open_world(world)
    output.line("No errors.")
