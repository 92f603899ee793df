"""`storyday play`."""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import options, output
from agents.diagnostics import misuse
from agents.loading.shipped import shipped_worlds
from agents.takes import is_take


def command(
    world: Annotated[
        str | None,
        typer.Argument(metavar="[WORLD]", help="A world or a saved take. Without it, choose one."),
    ] = None,
    at: options.At = None,
    who: Annotated[
        str | None, typer.Option(metavar="NAME", help="The character to start with.")
    ] = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    part: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Take this character's part.")
    ] = None,
) -> None:
    """Open a story in the terminal UI. Where there is no terminal, print a day of its diary."""
    if world is None and (at or who or setup):
        raise misuse("--at, --who and --set need a world", "Try `storyday play dark-tower`.")
    if part and not (world and _has_terminal()):
        raise misuse("--as needs a world and a terminal", "A program can use `storyday serve`.")
    if not _has_terminal():
        _print_instead(world, at, who, seed, setup)
        return
    gc.disable()  # imports make no garbage, and looking for it would delay the first screen
    from agents.tui import process
    from agents.tui.app import StorydayApp
    from agents.tui.model.desk import Desk

    desk = None
    if world is not None:
        opened, take = options.open_take(world, seed, setup)
        as_saved = is_take(Path(world)) and seed is None and not setup
        desk = Desk(opened, take, Path(world) if as_saved else None)
        desk.start_at(at, part or who)
        if part:
            desk.takes.take_part(desk.lane.who, desk.t)
    app = StorydayApp(desk, seed)
    process.tune_for_keys()
    with process.before_stopping(app.keep_unsaved):
        try:
            app.run()
        finally:
            app.keep_unsaved()
            if app.exit_message:
                with suppress(OSError):  # the terminal may have gone
                    output.note(app.exit_message)
    raise typer.Exit(app.return_code or 0)


def _has_terminal() -> bool:
    streams = sys.stdin, sys.stdout
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def _print_instead(
    world: str | None, at: str | None, who: str | None, seed: int | None, setup: list[str] | None
) -> None:
    if world is None:
        output.note("There is no terminal to open. Read a world with `storyday run WORLD`:")
        for name in shipped_worlds():
            output.line(name)
        return
    from agents.cli import run

    run.command(world, first=at, who=who, seed=seed, setup=setup)
