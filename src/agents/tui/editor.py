"""Opens a writer's own editor at a line."""

from __future__ import annotations

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from agents.diagnostics import misuse
from agents.tui.signals import interrupts_ignored

_DONE = (0, -signal.SIGINT, 128 + signal.SIGINT)  # exit statuses
_GOTO = {"code", "code-insiders", "codium", "cursor"}
_COLON = {"subl", "sublime_text", "zed", "hx", "helix"}
_LINE = {"idea", "pycharm", "kate", "mate"}
_NO_LINE = {"notepad", "open", "xdg-open"}


def editor_command(path: Path, line: int) -> list[str]:
    """By $VISUAL or $EDITOR, or else the system's plain editor. Raises UsageError."""
    # Never vi unasked: someone who has not met it cannot get out again.
    fallback = "open -t" if sys.platform == "darwin" else "notepad" if os.name == "nt" else "nano"
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or fallback
    hint = f"Open {path} at line {line} in any editor: the story reloads when you save."
    hint += " Set EDITOR to have this key open yours."
    try:
        program, *flags = shlex.split(chosen, posix=os.name != "nt")
    except ValueError:
        raise misuse("$EDITOR names no editor", hint) from None
    if not (found := shutil.which(program.strip('"'))):
        raise misuse(f"the editor `{program}` is not installed", hint)
    name, file = Path(found).stem.lower(), str(path.absolute())  # so that it is never a flag
    if name in _GOTO:
        where = ["--goto", f"{file}:{line}"]
    elif name in _COLON:
        where = [f"{file}:{line}"]
    elif name in _LINE:
        where = ["--line", str(line), file]
    else:
        where = [file] if name in _NO_LINE else [f"+{line}", file]
    return [found, *flags, *where]


def run_editor(app: App[Any], command: list[str]) -> str | None:
    """Gives what went wrong: `suspend` does not take the terminal back after an exception."""
    with suppress(SuspendNotSupported), interrupts_ignored(), app.suspend():
        try:
            status = subprocess.Popen(command).wait()  # `call` would kill it if the desk stopped
        except OSError as error:
            return f"{command[0]} would not start ({error.strerror})"
        return None if status in _DONE else f"{command[0]} failed"
    return "no editor can be opened from here"
