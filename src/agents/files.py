"""Writing a file so that a failure leaves the old one, or none."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from agents.diagnostics import misuse


@contextmanager
def writing(path: Path, *, overwrite: bool = False, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Open a draft beside ``path``, and move it into place only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".storyday-{os.urandom(6).hex()}.draft"
    try:
        if target.exists() and not target.is_file():
            raise misuse(f"{path} is not an ordinary file")
        _refuse_existing(path, overwrite)
        with draft.open("x", encoding=encoding, newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _refuse_existing(path, overwrite)  # it may have appeared while a long story ran
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise misuse(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _refuse_existing(path: Path, overwrite: bool) -> None:
    if not overwrite and os.path.lexists(path):
        raise misuse(f"{path} already exists", "Choose another name, or ask to overwrite it.")
