"""`storyday show`."""

from __future__ import annotations

import io
import shutil
import sys
from enum import StrEnum
from typing import Annotated

import typer

from agents.cli import options, output
from agents.diagnostics import misuse
from agents.loading.document import read_source
from agents.loading.shipped import find_kit
from agents.model.action import Action
from agents.model.world import World
from agents.telling import show
from agents.telling.about import descriptions
from agents.telling.figures import blocks

_PIPE_WIDTH = 120
_GRAPH_STEPS = 2_000_000


class View(StrEnum):
    TEXT = "text"
    JSON = "json"
    DOT = "dot"
    MERMAID = "mermaid"


def command(
    world: options.WorldArgument,
    action: Annotated[
        str | None, typer.Argument(metavar="[ACTION]", help="Only this action.")
    ] = None,
    format: Annotated[
        View,
        typer.Option(
            "--format", case_sensitive=False, help="dot and mermaid draw what enables what."
        ),
    ] = View.TEXT,
) -> None:
    """Show each action's means, motives and goal, and the table of weights. Or print a kit."""
    if kit := find_kit(world):
        if action is not None or format is not View.TEXT:
            raise misuse("a kit is shown whole, as it is written", "Show a world that includes it.")
        output.line(read_source(kit)[0].text.rstrip("\n"))
        return
    opened = options.open_world(world)
    chosen = None if action is None else opened.action(action)
    if chosen and chosen.supplied == "mingle":
        hint = "A guest at an occasion does it when nothing scores more. Show the occasion."
        raise misuse(f"`{chosen.name}` is not written in this world", hint)
    written = [each for each in opened.actions.values() if each.supplied != "mingle"]
    actions = [chosen] if chosen else written
    if format is View.JSON:
        entries = [show.to_json(opened, each) for each in actions]
        defined = {row[0]: row[1] for row in show.definitions(opened).rows}
        named = {"definitions": defined, "about": opened.about}
        output.as_json({"title": opened.title, "actions": entries, **named})
    elif format is View.TEXT:
        _tables(opened, actions, is_whole=chosen is None)
    else:
        _graph(opened, chosen, format)


def _graph(world: World, action: Action | None, format: View) -> None:
    from agents.budget import Budget, Spent
    from agents.reasoning.enabling import Enabling
    from agents.telling import show_graph

    try:
        graph = show_graph.as_written(Enabling(world, Budget(_GRAPH_STEPS)).graph(), world)
    except Spent:
        raise misuse("this world has too many links between its actions to draw") from None
    if action:
        graph = show_graph.around(graph, action.name)
    is_dot = format is View.DOT
    lines = show_graph.dot(graph, world.title) if is_dot else show_graph.mermaid(graph)
    output.use_utf_8()  # which is what Graphviz and Mermaid read
    for line in lines:
        output.line(line)


def _tables(world: World, actions: list[Action], *, is_whole: bool) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPE_WIDTH
    output.line(world.title, "bold")
    if is_whole and (about := descriptions(world)):
        _print(show.Table(["Who or what", "About"], [*map(list, about)]), width, ruled=False)
    _print(show.triplets(world, actions), width, ruled=True)
    if is_whole and (events := show.scheduled_events(world)).rows:
        output.line("Events that can be scheduled", "bold")
        _print(events, width, ruled=True)
    if world.vocabulary.definitions:
        output.line("Definitions", "bold")
        _print(show.definitions(world), width, ruled=False)
    for part in _in_parts(show.weights(actions), width):
        output.line("Weights", "bold")
        _print(part, width, ruled=False)


def _in_parts(table: show.Table, width: int) -> list[show.Table]:
    """Too many motives for one table's width go on in the next, beside the actions again."""
    columns = list(zip(table.headings, *table.rows, strict=True))
    sizes = [3 + min(24, max(map(len, column))) for column in columns]
    return [
        show.Table(
            [table.headings[i] for i in group],
            [[row[i] for i in group] for row in table.rows if any(row[i] for i in group[1:])],
        )
        for group in blocks(sizes, width)
    ]


def _print(table: show.Table, width: int, *, ruled: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    grid = Table(
        *(Column(Text(heading), overflow="fold") for heading in table.headings),
        box=box.HORIZONTALS,
        show_edge=False,
        pad_edge=False,
        show_lines=ruled,
    )
    for row in table.rows:
        grid.add_row(*map(Text, row))
    # Drawn as plain text first, so that it leaves by the same guarded way as everything else.
    drawn = io.StringIO()
    Console(file=drawn, width=width, color_system=None).print(grid)
    output.line()
    for number, line in enumerate(drawn.getvalue().splitlines()):
        output.line(line.rstrip(), None if number else "bold")
    output.line()
