"""Has the scenes of the desk's take found in the background, when they are wanted."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from agents.diagnostics import StorydayError, misuse
from agents.tui.jobs import Job, Jobs
from agents.tui.model.desk import Desk
from agents.tui.model.findings import Findings, SceneOrder
from agents.tui.model.horizon import horizon
from agents.tui.model.open_take import OpenTake
from agents.tui.subprocesses import conversation_with

_GROUP = "scenes"
_WAIT = 0.15  # seconds, so that a key held down does not start a process for each take


class SceneSearch:
    """What it finds goes into `Desk.found`, and ``on_news`` is called."""

    def __init__(self, desk: Desk, jobs: Jobs, on_news: Callable[[], object]) -> None:
        self._desk, self._jobs, self._on_news = desk, jobs, on_news
        #: The take, and how far. It is under way, or done, or was stopped.
        self._asked: tuple[OpenTake, int] | None = None
        #: Why the last search failed.
        self.error: StorydayError | None = None
        self.was_stopped = False

    @property
    def is_running(self) -> bool:
        return _GROUP in self._jobs.running

    @property
    def end(self) -> int:
        """How far it was last asked to look."""
        return self._asked[1] if self._asked else 0

    def keep_up(self, *, is_wanted: bool) -> None:
        """A search that the writer has stopped stays stopped, until they `ask`."""
        desk, take = self._desk, self._desk.take
        if self._asked and (self._asked[0] is not take or take.player):
            self._jobs.cancel(_GROUP)
            self._asked = self.error = None
        if not is_wanted or take.player:
            return
        end = horizon(take, desk.t, max(take.last, desk.view.end))
        if self.end >= end:
            return
        self._asked, found = (take, end), desk.findings
        if not (found and found.cards is not None and found.covers(end - 1)):
            self.error, self.was_stopped = None, False
            job = Job("Finding scenes", call_off=self._stop)
            self._jobs.launch(_GROUP, job, partial(self._search, take, end, job), self._end)

    def ask(self) -> None:
        if not self.is_running:
            self._asked = None
        self.keep_up(is_wanted=True)

    async def _search(self, take: OpenTake, end: int, job: Job) -> StorydayError | None:
        await asyncio.sleep(_WAIT)
        with suppress(OSError, EOFError), conversation_with("agents.tui.scenes_process") as search:
            await search.send(SceneOrder(take.loaded, take.inputs, end))
            while not isinstance(message := await search.receive(), StorydayError):
                if isinstance(message, float):
                    job.progress = message
                    continue
                assert isinstance(message, Findings)
                self._desk.found[take] = message
                if message.cards is not None:
                    return None
                job.label, job.progress = "Writing cards", 0.0
                self._on_news()
            return message
        return misuse("the search for scenes broke down", "Run `storyday scenes` to see why.")

    def _end(self, error: StorydayError | None) -> None:
        self.error = error
        self._on_news()

    def _stop(self) -> None:
        self._jobs.cancel(_GROUP)
        self.was_stopped = True
        self._on_news()
