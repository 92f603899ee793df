"""Long work that keeps the keys answering, shows its progress, and can be cancelled.

A run has one writer: the event loop. So whatever moves a run on is a generator, worked at in short
slices between key presses. Only work on a private fork is given a thread.
"""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from textual.dom import DOMNode

from agents.diagnostics import StorydayError
from agents.tui.model.work import Work
from agents.tui.process import gc_disabled

T = TypeVar("T")

_SLICE = 0.005  # seconds
_REST = 0.002  # between two slices
_PAUSE_FOR_A_KEY = 0.04  # for it to be answered and drawn
_LONGEST_PAUSE = 0.1  # so that a key held down does not stop all work
_WORTH_SHOWING = 0.25


@dataclass(eq=False)
class Job:
    label: str
    progress: float | None = None
    began: float = field(default_factory=monotonic)
    #: For a long search with something to keep: what `esc` does, in place of cancelling it.
    call_off: Callable[[], object] | None = None

    @property
    def seconds(self) -> int:
        return round(monotonic() - self.began)


class Jobs:
    """One job at a time in each group: a new one takes the place of the old."""

    def __init__(self, node: DOMNode, on_error: Callable[[StorydayError], None]) -> None:
        self._node, self._on_error = node, on_error
        self.running: dict[str, Job] = {}
        self._asked: dict[str, object] = {}
        self._last_key = self._rest_until = 0.0

    @property
    def shown(self) -> Job | None:
        """What the writer is waiting for comes before a long search."""
        old = monotonic() - _WORTH_SHOWING
        jobs = (job for job in self.running.values() if job.label and job.began < old)
        return min(jobs, key=lambda job: bool(job.call_off), default=None)

    def give_way(self) -> None:
        self._last_key = monotonic()

    def start(
        self, group: str, label: str, work: Work, then: Callable[[], object], *, wait: float = 0
    ) -> None:
        """Unless it has to ``wait``, quick work is done before this returns."""
        self.cancel(group)
        job = Job(label)
        try:
            if not wait and self._work_at(job, work):
                then()
                return
        except StorydayError as error:
            self._on_error(error)
            return

        async def carry_on() -> None:
            await asyncio.sleep(wait)
            is_done = False
            while not is_done:
                await self._turn()
                is_done = self._work_at(job, work)
                self._rest_until = monotonic() + _REST

        self.launch(group, job, carry_on, lambda _: then())

    def ask(
        self,
        group: str,
        subject: object,
        label: str,
        work: Callable[[], Work],
        then: Callable[[], object],
        *,
        wait: float = 0,
    ) -> None:
        """Start, unless this is what was last asked for: it is under way, or was stopped."""
        if self._asked.get(group) != subject:
            self._asked[group] = subject
            self.start(group, label, work(), then, wait=wait)

    def withdraw(self, group: str) -> None:
        """Cancel what was asked for, so that asking again starts it again."""
        self._asked.pop(group, None)
        self.cancel(group)

    def in_thread(
        self, group: str, label: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        """In a thread, which cancelling abandons. Textual's own would hold up quitting."""
        future: Future[T] = Future()

        def attempt() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        async def result() -> T:
            threading.Thread(target=attempt, daemon=True).start()
            return await asyncio.wrap_future(future)

        self.launch(group, Job(label), result, then)

    def cancel(self, *groups: str) -> None:
        for group in groups:
            if self.running.pop(group, None):
                self._node.workers.cancel_group(self._node, group)

    async def _turn(self) -> None:
        """All jobs rest together, or a key would wait for a slice at each hop of its message."""
        latest = monotonic() + _LONGEST_PAUSE
        await asyncio.sleep(0)
        while True:
            after_key = min(self._last_key + _PAUSE_FOR_A_KEY, latest)
            left = max(self._rest_until, after_key) - monotonic()
            if left <= 0:
                return
            await asyncio.sleep(left)

    def launch(
        self, group: str, job: Job, work: Callable[[], Awaitable[T]], then: Callable[[T], object]
    ) -> None:
        """For work that is only waited for."""
        self.cancel(group)
        self.running[group] = job
        whole: Callable[[], Any] = partial(self._see_through, group, job, work, then)
        self._node.run_worker(whole, group=group)

    async def _see_through(
        self, group: str, job: Job, work: Callable[[], Awaitable[T]], then: Callable[[T], object]
    ) -> None:
        try:
            try:
                result = await work()
            finally:
                is_wanted = self.running.get(group) is job
                if is_wanted:
                    del self.running[group]
            if is_wanted and self._node.is_attached:
                then(result)
        except StorydayError as error:
            self._on_error(error)

    @staticmethod
    def _work_at(job: Job, work: Work) -> bool:
        """For one slice of time. True once it is done."""
        deadline = monotonic() + _SLICE
        with gc_disabled():
            for progress in work:
                job.progress = progress
                if monotonic() > deadline:
                    return False
        return True
