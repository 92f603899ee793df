"""Asks a command of storyday's, such as `check` after every save.

That can take long, so it has a process of its own. In a thread it would slow each key, and could
not be stopped when the next save makes it pointless.
"""

from __future__ import annotations

import asyncio
import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from agents.diagnostics import Position, Problem, Source


async def answer_of(name: str, path: Path, *flags: str) -> Any:
    """A command's JSON. Raises OSError or ValueError if it gave none."""
    # -P: a file called agents.py in the writer's folder is not ours to run.
    command = [sys.executable, "-P", "-m", "agents", name, *flags, "--format=json", "--", str(path)]
    nowhere = subprocess.DEVNULL
    # In a session of its own, so that Ctrl-C in the editor does not reach it.
    with subprocess.Popen(
        command, stdin=nowhere, stdout=subprocess.PIPE, stderr=nowhere, start_new_session=True
    ) as it:
        assert it.stdout
        try:
            return json.loads(await asyncio.to_thread(it.stdout.read))
        finally:
            it.kill()


async def warnings_of(path: Path, sources: Iterable[Source]) -> list[Problem]:
    by_name = {source.name: source for source in sources}
    try:
        found = (await answer_of("check", path))["problems"]
    except (OSError, ValueError):
        hint = f"Run `storyday check {path}` to see why."
        return [Problem("the world could not be checked", None, hint, "unchecked", "warning")]
    return [
        Problem(
            each["message"],
            Position(by_name[each["file"]], each["line"], each["column"])
            if each["file"] in by_name
            else None,
            each["hint"],
            each["code"],
            "warning",
        )
        for each in found
        if each["severity"] == "warning"
    ]
