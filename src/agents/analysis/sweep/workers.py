"""Shares seeds out in batches: to processes of our own, to any executor, or to nobody."""

from __future__ import annotations

import _thread
import concurrent.futures
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from functools import lru_cache
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import TYPE_CHECKING, Any, Literal

from agents.analysis.sweep.trial import Tally, Trial, try_seeds
from agents.diagnostics import misuse

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MAX_SEEDS = 1_000_000
MAX_JOBS = 256
_MOST_PENDING = 1024
_BATCH_SECONDS = 0.2  # long beside the cost of sending one, short beside a writer's patience
#: Set in a worker process whose results are no longer wanted.
_CALLED_OFF = threading.Event()

#: Told how many runs have finished, and how many there are.
Progress = Callable[[int, int], None]
Stop = Literal["interrupted", "worker lost"]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int | None, start_method: str | None = None) -> Iterator[Executor | None]:
    """A pool that starts when first used, and leaves no process behind. None for one job."""
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise misuse(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    jobs = jobs or min(cores(), MAX_JOBS)
    if jobs == 1:
        yield None
        return
    import multiprocessing

    context = multiprocessing.get_context(start_method)
    heard, call_off = context.Pipe(duplex=False)
    jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait on
    pool = concurrent.futures.ProcessPoolExecutor(jobs, context, _start_worker, (heard,))
    try:
        yield pool
    finally:
        with _deaf():
            call_off.send_bytes(b"")
            pool.shutdown(cancel_futures=True)
            heard.close()
            call_off.close()


def _start_worker(heard: Connection) -> None:
    """Ctrl-C reaches every process of a terminal. Only the parent acts on it."""
    from multiprocessing import connection, parent_process

    signal.signal(signal.SIGINT, _abandon_work)
    parent = parent_process()
    assert parent

    def listen() -> None:
        connection.wait([heard, parent.sentinel])
        _CALLED_OFF.set()
        _thread.interrupt_main()
        parent.join()
        os._exit(1)  # the parent was killed, and would otherwise be waited on for ever

    threading.Thread(target=listen, daemon=True).start()


def _abandon_work(number: int, frame: FrameType | None) -> None:
    """Even in the middle of an instant; but not while sending a result, which hangs the pool."""
    if _CALLED_OFF.is_set() and any(f.f_code is _work.__code__ for f, _ in walk_stack(frame)):
        raise KeyboardInterrupt


@contextmanager
def _deaf() -> Iterator[None]:
    """Block SIGINT. A process started meanwhile inherits the mask, so its start-up is safe."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Parcel:
    """A trial that is pickled once, and unpickled and compiled once in each process."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self._packed = trial, b""

    def pack(self) -> bytes:
        try:
            self._packed = self._packed or pickle.dumps(self.trial)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            hint = "Define its `functions` at the top of a module, or use one job."
            raise misuse(f"the world cannot be sent to another process: {error}", hint) from None
        return self._packed

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.pack(),)


@lru_cache(maxsize=32)
def _unpack(packed: bytes) -> _Parcel:
    return _Parcel(pickle.loads(packed))


def _work(parcel: _Parcel, seeds: range) -> tuple[Tally, float]:
    if _CALLED_OFF.is_set():
        raise KeyboardInterrupt
    return try_seeds(parcel.trial, seeds)


class Batches:
    """Runs each trial on the same seeds. One with no chance in it has only the first."""

    def __init__(
        self, trials: Sequence[Trial], seeds: range, progress: Progress | None = None
    ) -> None:
        self.tallies = [Tally() for _ in trials]
        self._parcels, self._progress = list(map(_Parcel, trials)), progress
        self._left = deque(enumerate(seeds if trial.has_chance else seeds[:1] for trial in trials))
        self._total, self._size = sum(len(seeds) for _, seeds in self._left), 1

    def run(self, executor: Executor | None) -> Stop | None:
        """Fills ``tallies``. Returns why it stopped short, if it did."""
        try:
            if executor is None or self._total == 1:
                while self._left:
                    index, seeds = self._next(1)
                    self._add(index, *_work(self._parcels[index], seeds))
            else:
                self._share_out(executor)
        except KeyboardInterrupt:
            return "interrupted"
        except BrokenExecutor:
            return "worker lost"
        return None

    def _share_out(self, executor: Executor) -> None:
        pending: dict[Future[tuple[Tally, float]], tuple[int, float]] = {}
        width = 4 * cores()
        if isinstance(executor, concurrent.futures.ProcessPoolExecutor):
            for parcel in self._parcels:  # such a pool can hang on what it fails to pickle itself
                parcel.pack()
        try:
            while self._left or pending:
                while self._left and len(pending) < width:
                    index, seeds = self._next(width)
                    with _deaf():
                        future = executor.submit(_work, self._parcels[index], seeds)
                        pending[future] = index, monotonic()
                done, _ = wait(pending, 2 * _BATCH_SECONDS, FIRST_COMPLETED)
                # An executor does not say how many workers it has: offer more until some queue.
                width += 0 if done else width
                for future in done:
                    (index, sent), (tally, seconds) = pending.pop(future), future.result()
                    width += monotonic() - sent < seconds + _BATCH_SECONDS
                    self._add(index, tally, seconds)
                width = min(width, _MOST_PENDING)
        finally:
            for future in pending:
                future.cancel()

    def _next(self, width: int) -> tuple[int, range]:
        """Trials take turns, so that a sweep cut short has something to say of each."""
        index, seeds = self._left.popleft()
        size = min(self._size, 1 + len(seeds) * (1 + len(self._left)) // width)
        if seeds[size:]:
            self._left.append((index, seeds[size:]))
        return index, seeds[:size]

    def _add(self, index: int, tally: Tally, seconds: float) -> None:
        self.tallies[index] += tally
        fitting = int(len(tally) * _BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 4 * len(tally)))
        if self._progress:
            self._progress(sum(map(len, self.tallies)), self._total)
