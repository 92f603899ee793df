"""The other programs that the desk runs: the writer's editor, and storyday's own commands."""

from __future__ import annotations

import asyncio
import json
import os
import pickle
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from agents.diagnostics import Position, Problem, Source, misuse
from agents.tui.process import interrupts_ignored

_DONE = (0, -signal.SIGINT, 128 + signal.SIGINT)  # exit statuses
_GOTO = {"code", "code-insiders", "codium", "cursor"}
_COLON = {"subl", "sublime_text", "zed", "hx", "helix"}
_LINE = {"idea", "pycharm", "kate", "mate"}
_NO_LINE = {"notepad", "open", "xdg-open"}


def editor_command(path: Path, line: int) -> list[str]:
    """By $VISUAL or $EDITOR, or else the system's plain editor. Raises UsageError."""
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or _plain_editor()
    hint = f"Open {path} at line {line} in any editor: the story reloads when you save."
    hint += " Set EDITOR to have this key open yours."
    try:
        program, *flags = shlex.split(chosen, posix=os.name != "nt")
    except ValueError:
        raise misuse("$EDITOR names no editor", hint) from None
    if not (found := shutil.which(program.strip('"'))):
        raise misuse(f"the editor `{program}` is not installed", hint)
    name = Path(found).stem.lower()
    file = str(path.absolute())  # so that it is never a flag
    if name in _GOTO:
        where = ["--goto", f"{file}:{line}"]
    elif name in _COLON:
        where = [f"{file}:{line}"]
    elif name in _LINE:
        where = ["--line", str(line), file]
    elif name in _NO_LINE:
        where = [file]
    else:
        where = [f"+{line}", file]
    return [found, *flags, *where]


def _plain_editor() -> str:
    """Never vi unasked: someone who has not met it cannot get out again."""
    return {"darwin": "open -t", "win32": "notepad"}.get(sys.platform, "nano")


def run_editor(app: App[Any], command: list[str]) -> str | None:
    """Gives what went wrong: `suspend` does not take the terminal back after an exception."""
    with suppress(SuspendNotSupported), interrupts_ignored(), app.suspend():
        try:
            status = subprocess.Popen(command).wait()  # `call` would kill it if the desk stopped
        except OSError as error:
            return f"{command[0]} would not start ({error.strerror})"
        return None if status in _DONE else f"{command[0]} failed"
    return "no editor can be opened from here"


@contextmanager
def _started(module: str, *arguments: str, stdin: int) -> Iterator[subprocess.Popen[bytes]]:
    """It is killed on leaving, and its workers end when it does."""
    # -P: a file called agents.py in the writer's folder is not ours to run.
    command = [sys.executable, "-P", "-m", module, *arguments]
    # In a session of its own, so that Ctrl-C in the editor does not reach it.
    with subprocess.Popen(
        command,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as it:
        try:
            yield it
        finally:
            it.kill()


class Conversation:
    """Pickles to and from a process of ours. If it has gone, they raise OSError or EOFError."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin, process.stdout

    async def send(self, message: object) -> None:
        await asyncio.to_thread(self._write, pickle.dumps(message))

    async def receive(self) -> object:
        try:
            return await asyncio.to_thread(pickle.load, self._from)
        except pickle.UnpicklingError as error:  # it was cut short
            raise EOFError from error

    def interrupt(self) -> None:
        self._write(b"!")

    def _write(self, data: bytes) -> None:
        self._to.write(data)
        self._to.flush()


@contextmanager
def conversation_with(module: str) -> Iterator[Conversation]:
    with _started(module, stdin=subprocess.PIPE) as it:
        yield Conversation(it)


async def answer_of(name: str, path: Path, *flags: str) -> Any:
    """A command's JSON. Raises OSError or ValueError if it gave none.

    In a thread, a long `check` would slow each key, and could not be stopped by the next save.
    """
    arguments = name, *flags, "--format=json", "--", str(path)
    with _started("agents", *arguments, stdin=subprocess.DEVNULL) as it:
        assert it.stdout
        return json.loads(await asyncio.to_thread(it.stdout.read))


async def warnings_of(path: Path, sources: Iterable[Source]) -> list[Problem]:
    by_name = {source.name: source for source in sources}
    try:
        found = (await answer_of("check", path))["problems"]
    except (OSError, ValueError):
        hint = f"Run `storyday check {path}` to see why."
        return [Problem("the world could not be checked", None, hint, "unchecked", "warning")]
    warnings = []
    for each in found:
        if each["severity"] == "warning":
            source = by_name.get(each["file"])
            at = Position(source, each["line"], each["column"]) if source else None
            warnings.append(Problem(each["message"], at, each["hint"], each["code"], "warning"))
    return warnings
