"""Writing files so that a failure leaves the old ones, or none."""

from __future__ import annotations

import os
import shutil
import signal
import stat
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from agents.diagnostics import UsageError, misuse


@contextmanager
def writing(path: Path, *, overwrite: bool = False) -> Iterator[TextIO]:
    """Open a draft beside ``path``, and move it into place only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = _draft_in(target.parent)
    with _unwinding_before_exit():
        try:
            _refuse_existing(path, overwrite)
            with draft.open("x", encoding="utf-8", newline="") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _refuse_existing(path, overwrite)  # it may have appeared while a long story ran
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        except OSError as error:
            raise _cannot_write(path, error) from error
        finally:
            if os.path.lexists(draft):
                draft.unlink()


class Edit(NamedTuple):
    """What a file holds, and what it is to hold. None is no file."""

    path: Path
    before: bytes | None
    after: bytes | None


def edit_together(folder: Path, edits: Sequence[Edit]) -> None:
    """Make all the edits to files under ``folder``, with any folders that they need; or none."""
    drafts, path = _draft_in(folder), folder
    with _unwinding_before_exit(), ExitStack() as undoing:

        def on_failure(step: Callable[..., object], *paths: Path) -> None:
            """Call it before the deed that it undoes, since Ctrl-C may come between the two."""
            undoing.callback(_if_possible, step, *paths)

        try:
            for path in dict.fromkeys((folder, *(edit.path.parent for edit in edits))):
                if not path.is_dir():
                    on_failure(Path.rmdir, path)
                    path.mkdir()
            path = folder
            on_failure(shutil.rmtree, drafts)
            drafts.mkdir()
            # All that takes room comes first, so that only renaming is left to do or to undo.
            for number, (path, before, after) in enumerate(edits):
                _refuse_existing(path, overwrite=before is not None)
                _draft(drafts / f"{number}.old", before, like=path)
                _draft(drafts / f"{number}.new", after, like=path)
            for number, (path, before, after) in enumerate(edits):
                if before != (path.read_bytes() if os.path.lexists(path) else None):
                    raise misuse(f"{path} has just been changed", "Try again.")
                if before is None:
                    on_failure(Path.unlink, path)
                else:
                    on_failure(Path.replace, drafts / f"{number}.old", path)
                if after is None:
                    path.unlink()
                else:
                    (drafts / f"{number}.new").replace(path)
        except OSError as error:
            raise _cannot_write(path, error) from error
        undoing.pop_all()
        shutil.rmtree(drafts, ignore_errors=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".storyday-{os.urandom(6).hex()}.draft"


def _draft(path: Path, content: bytes | None, like: Path) -> None:
    if content is None:
        return
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, path)


def _if_possible(step: Callable[..., object], *paths: Path) -> None:
    with suppress(OSError):
        step(*paths)


def check_writable(path: Path, *, overwrite: bool = False) -> None:
    """Raises now what `writing` would, before the long work of finding what to write."""
    import tempfile

    try:
        _refuse_existing(path, overwrite)
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: Path, error: OSError) -> UsageError:
    return misuse(f"cannot write {path}: {error.strerror or error}")


def _refuse_existing(path: Path, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise misuse(f"{path} is not an ordinary file")
    if not overwrite and os.path.lexists(path):
        raise misuse(f"{path} already exists", "Choose another name, or ask to overwrite it.")
    if path.exists() and _is_read_only(path):
        raise misuse(f"{path} is read-only", "Choose another name, or make it writable.")


def _is_read_only(path: Path) -> bool:
    """Renaming over a file needs no right to write it; and root has that right to any file."""
    anyone = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not (path.stat().st_mode & anyone and os.access(path, os.W_OK))


@contextmanager
def _unwinding_before_exit() -> Iterator[None]:
    """A signal that would kill the process at once still does, but after `finally` blocks."""
    received: list[int] = []

    def unwind(number: int, _frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second must not cut the cleaning short
            raise SystemExit(128 + number)

    fatal = _fatal_signals()
    try:
        for number in fatal:
            signal.signal(number, unwind)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _fatal_signals() -> list[int]:
    """Those that nobody handles or ignores. Only the main thread may handle any."""
    if threading.current_thread() is not threading.main_thread():
        return []
    names = ("SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    return [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
