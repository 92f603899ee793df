"""Shares seeds out in batches: to processes of our own, to any executor, or to nobody."""

from __future__ import annotations

import _thread
import concurrent.futures
import gc
import os
import pickle
import signal
import sys
import threading
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from agents.arguments import check_range
from agents.diagnostics import UsageError, misuse
from agents.tools.sweep.trial import Tally, Trial, try_seeds

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

MAX_SEEDS = 1_000_000
MAX_JOBS = 256
_MOST_PENDING = 1024
_IMPORTABLE = "Define its `functions` at the top of a module, or use one job."
_BATCH_SECONDS = 0.2  # long beside the cost of sending one, short beside a writer's patience
#: Set in a worker process whose results are no longer wanted.
_CALLED_OFF = threading.Event()

#: Told how many runs have finished, and how many there are.
Progress = Callable[[int, int], None]
Stop = Literal["interrupted", "worker lost"]
#: A set-up in place of the trial's own, and the seeds to run it on.
Order = tuple[tuple[str, ...], Sequence[int]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int | None) -> Iterator[Executor | None]:
    """A pool that starts when first used, and leaves no process behind. None for one job."""
    if jobs is not None:
        check_range("the number of jobs", jobs, 1, MAX_JOBS)
    jobs = jobs or min(cores(), MAX_JOBS)
    if jobs == 1:
        yield None
        return
    import multiprocessing

    method = multiprocessing.get_start_method(allow_none=True)
    method = method or multiprocessing.get_all_start_methods()[0]
    # A program has one fork server, which would pass our signal mask on to the host's processes.
    context = multiprocessing.get_context("fork" if method == "fork" else "spawn")

    class Pool(concurrent.futures.ProcessPoolExecutor):
        def submit(self, *arguments: Any, **keywords: Any) -> Future[Any]:
            if method != "fork":
                _check_main_can_be_read()
            with _sigint_blocked():  # it may start a worker
                return super().submit(*arguments, **keywords)

    heard, call_off = context.Pipe(duplex=False)
    jobs = min(jobs, 61) if os.name == "nt" else jobs  # the most that Windows can wait on
    # It may start Python's resource tracker, which unblocks signals as it does.
    with _sigint_blocked():
        pool = Pool(jobs, context, _start_worker, (heard,))
    try:
        yield pool
    finally:
        with _sigint_blocked():
            call_off.send_bytes(b"")
            pool.shutdown(cancel_futures=True)
            heard.close()
            call_off.close()


def _check_main_can_be_read() -> None:
    """A new process runs the program's file again, and standard input is none."""
    main = sys.modules["__main__"]
    file = getattr(main, "__file__", None)
    if file and not getattr(main, "__spec__", None) and not Path(file).is_file():
        hint = "Put the program in a file, with its `functions` at the top, or use one job."
        raise misuse(f"another process cannot read this program, which came from {file}", hint)


def _start_worker(heard: Connection) -> None:
    """Ctrl-C reaches every process of a terminal. Only the parent acts on it."""
    from multiprocessing import connection, parent_process

    gc.freeze()  # to look through what a fork inherits would copy its pages
    gc.set_threshold(50_000)  # runs make many objects, and little garbage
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
def _sigint_blocked() -> Iterator[None]:
    """A process started meanwhile inherits the mask, so its start-up is safe."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Parcel(Generic[S]):
    """What all tasks share: it is pickled once, and unpickled and compiled once in each process.

    It goes with every task, so it is compressed.
    """

    def __init__(self, contents: S | None, packed: bytes = b"") -> None:
        self._contents, self._packed = contents, packed

    def pack(self) -> bytes:
        try:
            self._packed = self._packed or zlib.compress(pickle.dumps(self._contents))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise _cannot_be_sent(error) from None
        return self._packed

    def open(self) -> S:
        """Not on arrival: a worker that cannot read its order dies, and nobody is told why."""
        if self._contents is None:
            try:
                self._contents = pickle.loads(zlib.decompress(self._packed))
            except (AttributeError, ImportError) as error:
                raise _cannot_be_sent(error) from None
        return self._contents

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.pack(),)


@lru_cache(maxsize=32)
def _unpack(packed: bytes) -> Parcel[Any]:
    return Parcel(None, packed)


def _cannot_be_sent(error: Exception) -> UsageError:
    return misuse(f"the world cannot be sent to another process: {error}", _IMPORTABLE)


def _work(task: Callable[[S, T], R], parcel: Parcel[S], order: T) -> R:
    if _CALLED_OFF.is_set():
        raise KeyboardInterrupt
    return task(parcel.open(), order)


def do_each(
    executor: Executor | None, task: Callable[[S, T], R], parcel: Parcel[S], orders: Sequence[T]
) -> list[R]:
    """The results in order, whoever works them out. Raises BrokenExecutor if a worker is lost."""
    if executor is None or len(orders) == 1:
        return [_work(task, parcel, order) for order in orders]
    _pack_for(executor, parcel)
    futures = [executor.submit(_work, task, parcel, order) for order in orders]
    try:
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()


def _pack_for(executor: Executor, parcel: Parcel[Any]) -> None:
    if isinstance(executor, concurrent.futures.ProcessPoolExecutor):
        parcel.pack()  # such a pool can hang on what it fails to pickle itself


def _try(trial: Trial, orders: list[Order], probe: bool) -> tuple[list[Tally], float]:
    """Also returns how many seconds it took."""
    began = monotonic()
    tallies = [try_seeds(replace(trial, setup=setup), seeds, probe) for setup, seeds in orders]
    return tallies, monotonic() - began


class Workers:
    """Runs one trial with any set-ups and seeds, on an executor or in this process."""

    def __init__(self, trial: Trial, executor: Executor | None) -> None:
        self.trial, self.executor, self._parcel = trial, executor, Parcel(trial)
        self._size = 1  # runs in a batch

    def run(
        self, orders: Sequence[Order], progress: Progress | None = None, *, probe: bool = True
    ) -> tuple[list[Tally], Stop | None]:
        """A tally for each order, and why it stopped short, if it did."""
        batches = _Batches(orders, self._size, progress)
        try:
            if self.executor is None or batches.total == 1:
                while batches.unsent:
                    indices, batch = batches.take(1)
                    batches.add(indices, *_try(self.trial, batch, probe))
            else:
                self._share_out(self.executor, batches, probe)
        except KeyboardInterrupt:
            return batches.tallies, "interrupted"
        except BrokenExecutor:
            return batches.tallies, "worker lost"
        self._size = batches.size
        return batches.tallies, None

    def _share_out(self, executor: Executor, batches: _Batches, probe: bool) -> None:
        pending: dict[Future[tuple[list[Tally], float]], tuple[list[int], float]] = {}
        width = 4 * cores()
        _pack_for(executor, self._parcel)
        try:
            while batches.unsent or pending:
                while batches.unsent and len(pending) < width:
                    indices, batch = batches.take(width)
                    future = executor.submit(_work, partial(_try, probe=probe), self._parcel, batch)
                    pending[future] = indices, monotonic()
                done, _ = wait(pending, 2 * _BATCH_SECONDS, FIRST_COMPLETED)
                # An executor does not say how many workers it has: offer more until some queue.
                if not done:
                    width *= 2
                for future in done:
                    indices, sent = pending.pop(future)
                    tallies, seconds = future.result()
                    if monotonic() - sent < seconds + _BATCH_SECONDS:  # it did not queue
                        width += 1
                    batches.add(indices, tallies, seconds)
                width = min(width, _MOST_PENDING)
        except UsageError as error:
            raise error from None  # it says all; the worker's traceback would bury it
        finally:
            for future in pending:
                future.cancel()


class _Batches:
    """Cuts orders into batches that each take about as long, and adds up what comes back."""

    def __init__(self, orders: Sequence[Order], size: int, progress: Progress | None) -> None:
        self.tallies = [Tally() for _ in orders]
        self.size = size
        self._progress = progress
        self._left = deque((index, *order) for index, order in enumerate(orders) if order[1])
        self.total = self.unsent = sum(len(seeds) for _, seeds in orders)
        self._done = 0

    def take(self, width: int) -> tuple[list[int], list[Order]]:
        """Orders take turns, so that a sweep cut short has something to say of each."""
        indices: list[int] = []
        batch: list[Order] = []
        room = min(self.size, 1 + self.unsent // width)
        while room and self._left:
            index, setup, seeds = self._left.popleft()
            if seeds[room:]:
                self._left.append((index, setup, seeds[room:]))
            indices.append(index)
            taken = seeds[:room]
            batch.append((setup, taken))
            room -= len(taken)
            self.unsent -= len(taken)
        return indices, batch

    def add(self, indices: list[int], tallies: list[Tally], seconds: float) -> None:
        for index, tally in zip(indices, tallies, strict=True):
            self.tallies[index] += tally
        runs = sum(map(len, tallies))
        self.size = max(1, min(int(runs * _BATCH_SECONDS / max(seconds, 1e-6)), 4 * self.size))
        self._done += runs
        if self._progress:
            self._progress(self._done, self.total)
