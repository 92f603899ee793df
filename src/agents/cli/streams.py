"""Standard output and error, made safe against a reader who leaves and the progress line."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, TextIO, TypeVar

from agents.cli.progress import PROGRESS

T = TypeVar("T")
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as EINVAL


class _Outlet(io.RawIOBase):
    """Discards what can no longer be written, so that a command still reaches its exit status."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream  # it owns the file, and would close it if collected
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)
        self._is_terminal = stream.isatty()
        self.is_read = True

    def write(self, data: Any) -> int:
        if self.is_read:
            try:
                with PROGRESS.hidden(restart=self._is_terminal):
                    written: int = self._raw.write(data)
                return written
            except OSError as error:
                self.is_read = False
                if error.errno not in _READER_LEFT:
                    raise
        return len(data)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal

    def fileno(self) -> int:
        return self._stream.fileno()


def take_over() -> None:
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)


def _guarded(stream: TextIO | None) -> TextIO:
    """Python gives None for a stream that was closed before it started."""
    stream = stream or open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    by_line = bool(stream.line_buffering or getattr(stream, "write_through", False))
    buffer = io.BufferedWriter(_Outlet(stream))
    return io.TextIOWrapper(buffer, stream.encoding, line_buffering=by_line)


def while_read(pieces: Iterable[T]) -> Iterator[T]:
    """For output that is not worth working out once its reader has left, as after `| head`."""
    outlet = getattr(getattr(sys.stdout, "buffer", None), "raw", None)
    return takewhile(lambda _: not isinstance(outlet, _Outlet) or outlet.is_read, pieces)
