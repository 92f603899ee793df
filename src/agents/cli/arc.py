"""`storyday arc`."""

from __future__ import annotations

from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.streams import while_read
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot import arc_chart
from agents.telling.exports.plot.arcs import MOST_TURNS, arcs
from agents.telling.exports.plot.plot import Plot

_STYLES = {"heading": "bold", "working": "dim", "chart": "cyan"}


def command(
    world: options.WorldArgument,
    who: Annotated[str, typer.Argument(metavar="NAME", help="Whose arc.")],
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="For how the two stand with each other.")
    ] = None,
    days: options.StoryDays = None,
    first: options.From = None,
    last: options.To = None,
    most: Annotated[int, typer.Option(metavar="N", min=1, help="How many turns.")] = MOST_TURNS,
    format: options.Format = options.TextOrJson.TEXT,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Plot how someone changes, with each turn and its reason."""
    run, take = options.open_run(world, seed, setup)
    for name in filter(None, (who, other)):  # before the long work
        run.world.character(name)
    excerpt = Excerpt(run, None, *options.story_range(run.world, days, first, last))
    (arc,) = arcs(Plot(excerpt), [(who, other)], most)
    if format is options.TextOrJson.JSON:
        output.as_json(arc.to_json())
    else:
        output.line(f"{arc.title}. {excerpt.scope}", "bold")
        output.lines(while_read(arc_chart.lines(arc, output.prose_width())), _STYLES)
    options.report_unheeded(take, run, excerpt.end)
    if excerpt.fault:
        raise excerpt.fault
