"""`storyday schema`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import options, output
from agents.diagnostics import misuse
from agents.files import writing
from agents.loading.schema import schema


def command(
    file: options.Output = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier schema.")] = False,
) -> None:
    """Print the JSON Schema of a world file, for an editor to complete and underline with."""
    if file is None or str(file) == "-":
        output.as_json(schema())
        return
    if file.is_file():
        if not _is_schema(file):
            raise misuse(f"{file} already exists, and is not a schema", "Choose another name.")
        if not force:
            raise options.needs_force(file)
    with writing(file, overwrite=force) as opened:
        opened.write(schema_text())
    output.note(f"Wrote {file}.")


def schema_text() -> str:
    return json.dumps(schema(), indent=2) + "\n"


def _is_schema(file: Path) -> bool:
    try:
        found = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    return isinstance(found, dict) and "$schema" in found
