"""`storyday schema`."""

from __future__ import annotations

from agents.cli import output
from agents.loading.schema import schema


def command() -> None:
    """Print the JSON Schema of a world file, for an editor to complete and underline with."""
    output.as_json(schema())
