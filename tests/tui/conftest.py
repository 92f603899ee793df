import asyncio
import inspect
import pickle
import shutil
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

import pytest
from textual import events
from textual.keys import _character_to_key, key_to_character

from agents.cli.options import open_take
from agents.diagnostics import StorydayError
from agents.tui import scene_search, scenes_process
from agents.tui.app import StorydayApp
from agents.tui.model.desk import Desk
from agents.tui.screens import edit_commands
from agents.tui.widgets.canvas import Canvas


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


class SearchHere:
    """The search for scenes, without the second that it takes to start a process."""

    async def send(self, order):
        self._findings = scenes_process.carry_out(pickle.loads(pickle.dumps(order)))

    async def receive(self):
        await asyncio.sleep(0)
        try:
            return pickle.loads(pickle.dumps(next(self._findings)))
        except StorydayError as error:
            return error


@pytest.fixture
def inn(tmp_path, monkeypatch):
    """The test world, in a folder of its own that is the current one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(edit_commands, "_POLL", 0.02)
    monkeypatch.setattr(edit_commands, "_BEFORE_CHECKING", 600)
    monkeypatch.setattr(scene_search, "_WAIT", 0)
    monkeypatch.setattr(scene_search, "conversation_with", lambda _: nullcontext(SearchHere()))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Path(shutil.copy(Path(__file__).with_name("inn.yaml"), "inn.yaml"))


@pytest.fixture
def rewrite(inn):
    def change(old, new):
        text = inn.read_text(encoding="utf-8")
        assert old in text
        inn.write_text(text.replace(old, new), encoding="utf-8")

    return change


class Writer:
    """Textual's pilot, waiting for the desk's own jobs rather than for an idle processor."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.desk_screen

    @property
    def desk(self):
        return self.screen.desk

    @property
    def time(self):
        return self.desk.world.calendar.show(self.desk.t)

    @property
    def sees(self):
        """All that is drawn on the top screen."""
        return "\n".join(c.text for c in self.app.screen.query(Canvas) if c.is_shown)

    async def press(self, *keys):
        for key in keys:
            await self.burst(key)

    async def burst(self, *keys):
        """All at once, as from a paste or over a slow link."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 and not key.isalnum() else key
            self.app.post_message(
                events.Key(name, key if len(key) == 1 else key_to_character(name))
            )
        await self.settle()

    async def answer(self, text):
        self.app.focused.value = text
        await self.settle()
        await self.press("enter")

    async def settle(self):
        await self.pilot.pause(0)
        await asyncio.wait_for(self.app.input.join(), 30)
        await self.pilot.pause(0)
        if self.screen:
            jobs = self.screen.jobs.running
            await self.until(lambda: self.screen.is_drawn and not set(jobs) - {"check", "prefetch"})

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                await self.pilot.pause(0.01)
        await self.pilot.pause(0)


@pytest.fixture
def sit(inn):
    """`async with sit() as writer:` opens the desk. With None, the picker."""

    @asynccontextmanager
    async def at_the_desk(world=inn, size=(80, 24)):
        app = StorydayApp(world and Desk(*open_take(str(world), None, None)))
        async with app.run_test(size=size) as pilot:
            writer = Writer(pilot)
            await writer.settle()
            yield writer

    return at_the_desk
