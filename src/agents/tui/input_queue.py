"""Hands the app one key or click at a time, each once the one before has had its effect.

Textual sends all of a burst to the widget that has the focus, and runs the bindings afterwards.
Keys typed ahead would then miss the dialog that they open, or reach one that has closed.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget

_TIMEOUT = 2  # seconds; a widget that is removed meanwhile never answers


class InputQueue(asyncio.Queue[events.Event]):
    async def feed(self, app: App[Any], handle: Callable[[events.Event], Awaitable[None]]) -> None:
        while True:
            event = await self.get()
            target = app.focused or app.screen
            if isinstance(event, events.MouseEvent):
                with suppress(NoWidget):
                    target = app.get_widget_at(event.x, event.y)[0]
            await handle(event)
            await _flush(target.ancestors_with_self)
            # Not Textual's blank screen at the bottom: waking it repaints the whole terminal.
            screens = reversed(app.screen_stack[1:])
            # Then what that gave rise to: a form submitted, a dialog opened, a dialog's answer.
            await _flush([*target.ancestors_with_self, *screens, app])
            await _flush(app.screen_stack[-1:])
            self.task_done()


async def _flush(nodes: Sequence[DOMNode]) -> None:
    """Wait until each in turn has handled the messages that it has."""
    for node in nodes:
        handled = asyncio.Event()
        if node.call_later(handled.set):
            with suppress(TimeoutError):
                async with asyncio.timeout(_TIMEOUT):
                    await handled.wait()
