"""The list of commands, and what becomes of errors."""

from __future__ import annotations

import atexit
import gc
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import output, streams
from agents.cli.progress import PROGRESS
from agents.diagnostics import StorydayError, UsageError, did_you_mean
from agents.loading.shipped import shipped_worlds

#: Each is a module of this package with a function `command`.
COMMANDS = (
    "play",
    "new",
    "run",
    "why",
    "state",
    "whereabouts",
    "check",
    "show",
    "test",
    "sweep",
    "tune",
    "steer",
    "diff",
    "sift",
    "scenes",
    "arc",
    "serve",
    "schema",
    "phrases",
)
#: These keep the terminal, or wait for input, so silence is not slowness.
_INTERACTIVE = ("play", "serve")


def call_as_program(arguments: list[str]) -> None:
    gc.set_threshold(50_000)  # start-up and long runs make many objects, and little garbage
    atexit.register(gc.freeze)  # nor is it worth looking for on the way out
    streams.take_over()
    is_watched = sys.stderr.isatty() and _with_default_command(arguments)[0] not in _INTERACTIVE
    with PROGRESS.shown() if is_watched else nullcontext():
        call(arguments)


def call(arguments: list[str]) -> None:
    output.prepare()
    arguments = _with_default_command(arguments)
    try:
        try:
            _build(arguments[0])(arguments, prog_name="storyday")
        finally:
            sys.stdout.flush()
    except StorydayError as error:
        output.report(error.problems)
        sys.exit(2 if _is_wrong_call(error) else 1)
    except OSError as error:
        sys.exit(f"error: {error}")


def _is_wrong_call(error: StorydayError) -> bool:
    """What is wrong with the value of `--set` or `--ask` is placed in a file named for the flag."""
    files = [problem.position.file if problem.position else "" for problem in error.problems]
    is_in_flags = bool(files) and all(file.startswith("--") for file in files)
    return isinstance(error, UsageError) or is_in_flags


def _with_default_command(arguments: list[str]) -> list[str]:
    """`storyday WORLD` is `storyday play WORLD`, unless WORLD looks like a misspelt command."""
    first = arguments[0] if arguments else ""
    if first in (*COMMANDS, "--help", "-h", "--version"):
        return arguments
    if first.isalpha() and did_you_mean(first, COMMANDS):
        is_world = any(Path().glob(f"{first}*")) or first in shipped_worlds()
        if not is_world:
            return arguments
    return ["play", *arguments]


def _build(wanted: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_storyday)
    names = (wanted,) if wanted in COMMANDS else COMMANDS  # importing them all is slow
    for name in names:
        app.command(name)(import_module(f"agents.cli.{name}").command)
    return app


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"storyday {version('storyday')}")
        raise typer.Exit


def _storyday(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Print the version.")
    ] = False,
) -> None:
    """Live the days of characters who choose by means, motives and goals, and ask why.

    WORLD is a file, or the name of a shipped world such as dark-tower. With no command, the
    terminal UI opens.
    """
