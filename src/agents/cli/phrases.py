"""`storyday phrases`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from agents.cli import options, output
from agents.language.narrator import Narrator
from agents.language.phrases import PHRASES


def command(
    world: Annotated[
        str | None, typer.Argument(metavar="[WORLD]", help="Show them as this world has them.")
    ] = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Print the sentences that storyday adds to a diary or an export, to copy and reword."""
    narrator = Narrator() if world is None else options.open_world(world).narrator
    table = {key: narrator.template(key) for key in PHRASES}
    if format is options.TextOrJson.JSON:
        output.as_json({"phrases": table})
        return
    output.line("phrases:")
    for key, text in table.items():
        name = f'"{key}"' if key in ("yes", "no") else key  # to other YAML readers, true and false
        output.line(f"  {name}: {json.dumps(text, ensure_ascii=False)}")
