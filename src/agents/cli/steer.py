"""`storyday steer`."""

from __future__ import annotations

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import INTERRUPTED, options, output
from agents.cli.progress import PROGRESS
from agents.diagnostics import UsageError, listed, misuse
from agents.files import check_writable
from agents.model.story import Story
from agents.model.world import World
from agents.takes import ENDING, check_name, is_take

_STYLES = {"heading": "bold", "working": "dim", "chosen": "green", "blocked": "red"}


def command(
    world: options.WorldArgument,
    story: Annotated[
        str | None,
        typer.Argument(metavar="[STORY]", help="One of its stories, if it has more than one."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=f"Save the take, as NAME{ENDING}."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier take.")] = False,
    keeps_partial: Annotated[
        bool, typer.Option("--partial", help="If it fails, save the take that got furthest.")
    ] = False,
    days: Annotated[
        float | None,
        typer.Option(metavar="N", help="How long the story may take.  [default: to its last `by`]"),
    ] = None,
    slack: Annotated[
        float,
        typer.Option(metavar="N", help="By what share of the best score a nudge may fall short."),
    ] = 0.5,
    effort: Annotated[
        float | None,
        typer.Option(metavar="DAYS", help="How many days it may live.  [default: by the story]"),
    ] = None,
    keep_until: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Change nothing before this.  [default: keep a take's]"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Another gives another telling.  [default: 0]")
    ] = None,
    setup: options.Set = None,
    jobs: options.Jobs = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Find one telling in which a story happens, by luck and by nudges."""
    from agents.steering import steer
    from agents.steering.report import report

    if file:
        _check_output(file, force)
    elif keeps_partial:
        raise misuse("`--partial` goes with `--output FILE`")
    # What is kept of a take needs its own luck, so there `--seed` is only the search's.
    loaded, take = options.open_take(world, None if is_take(Path(world)) else seed, setup)
    run = options.start(loaded, take)
    outline = _only_story(loaded) if story is None else loaded.story(story)
    found = steer(
        loaded,
        outline.name,
        days=days,
        seed=run.seed if seed is None else seed,
        slack=slack,
        effort=effort,
        setup=run.setup,
        interventions=run.interventions,
        answers=tuple(run.script.answers.items()),
        keep_until=keep_until,
        first_seed=run.seed,
        jobs=jobs,
        progress=partial(_show_progress, outline),
    )
    written = refusal = None
    if file and (found.reached or keeps_partial):
        try:
            found.save(file, overwrite=force)
            written = str(file)
        except UsageError as error:  # what was found is still worth printing
            refusal = error
    if format is options.TextOrJson.JSON:
        output.as_json(found.to_json() | {"written": written})
    else:
        output.lines(report(found, written, output.prose_width()), _STYLES)
    sys.stdout.flush()
    options.report_unheeded(take, run, found.course.start)
    if refusal:
        output.report(refusal.problems)
    else:
        output.note(f"Wrote {written}." if written else _nothing_written(file, found.reached))
    if refusal or not found.reached:
        raise typer.Exit(INTERRUPTED if found.stopped == "interrupted" else 1)


def _check_output(file: Path, force: bool) -> None:
    check_name(file)
    check_writable(file, overwrite=True)
    if os.path.lexists(file) and not force:
        raise options.needs_force(file)


def _only_story(world: World) -> Story:
    if not world.stories:
        hint = "Write your outline under `stories`, as a list of `beats`."
        raise misuse("this world has no story to steer to", hint)
    first, *others = world.stories.values()
    if others:
        names = listed(f"`{name}`" for name in world.stories)
        raise misuse("say which story to steer to", f"This world has {names}.")
    return first


def _show_progress(story: Story, done: int, lived: float, effort: float) -> None:
    PROGRESS.count(int(lived), int(effort), "days lived")
    ahead = f", looking for “{story.beats[done].label}”" if done < len(story.beats) else ""
    PROGRESS.remark(f"{done} of {len(story.beats)} beats{ahead}")


def _nothing_written(file: Path | None, reached: bool) -> str:
    if reached:
        return f"Nothing was written. `--output novel{ENDING}` saves this telling."
    flags = "--partial" if file else f"--output novel{ENDING} --partial"
    return f"Nothing was written. `{flags}` saves the telling that got furthest."
