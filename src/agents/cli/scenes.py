"""`storyday scenes`."""

from __future__ import annotations

from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.streams import while_read
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot import listing
from agents.telling.exports.plot.cards import cards
from agents.telling.exports.plot.plot import Plot

_STYLES = {"heading": "bold", "working": "dim", "action": "cyan"}


def command(
    world: options.WorldArgument,
    days: options.StoryDays = None,
    first: options.From = None,
    last: options.To = None,
    most: options.Most = None,
    who: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only what this character could know.")
    ] = None,
    format: options.TableFormat = options.TextJsonOrCsv.TEXT,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Find the scenes that matter, each as a card to write from."""
    run, take = options.open_run(world, seed, setup)
    excerpt = Excerpt(run, who, *options.story_range(run.world, days, first, last), most=most)
    plot = Plot(excerpt)
    found = cards(plot)
    if format is options.TextJsonOrCsv.JSON:
        output.as_json({"scenes": [card.to_json() for card in found]})
    elif format is options.TextJsonOrCsv.CSV:
        output.as_file(piece.encode() for piece in listing.rows(plot, found))
    else:
        output.line(excerpt.subtitle, "bold")
        output.lines(while_read(listing.lines(found, output.prose_width())), _STYLES)
        if not found:
            output.line(f"{excerpt.narrator.sentence('no scenes')} Try more --days.")
    options.report_unheeded(take, run, excerpt.end)
    if excerpt.fault:
        raise excerpt.fault
