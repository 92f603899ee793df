"""The one-line bars: the heading, the tabs, the keys; and the notice under them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events

from agents.tui.text import Line, clip, length, wrap
from agents.tui.widgets.canvas import Canvas


class Tool(NamedTuple):
    line: Line
    action: str = ""  # for a click
    need: int = 0  # where room is short, the highest number goes first


def key_tool(key: str, label: str, action: str = "", need: int = 0) -> Tool:
    return Tool([(f" {key}", "bold accent"), (f" {label} ", "")], action, need)


class Toolbar(Canvas):
    """Clickable items on the left and the right, as many as there is room for."""

    def __init__(
        self,
        items: Callable[[int], tuple[Sequence[Tool], Sequence[Tool]]],
        id: str | None = None,
        ground: str = "on-panel",
    ) -> None:
        super().__init__(id)
        self._items, self.ground = items, ground
        self._edges: list[tuple[int, str]] = []

    def draw(self, width: int, height: int) -> list[Line]:
        left, right = map(list, self._items(width))
        gap = width - sum(length(item.line) for item in (*left, *right))
        while gap < 0:
            spare = max(reversed([*left, *right]), key=lambda item: item.need)
            if not spare.need:
                break
            side = left if spare in left else right
            side.remove(spare)
            gap += length(spare.line)
        line: Line = []
        self._edges = []
        for item in (*left, Tool([(" " * gap, "")]), *right):
            line += item.line
            self._edges.append((length(line), item.action))
        return [line]

    async def on_click(self, event: events.Click) -> None:
        if action := next((action for edge, action in self._edges if event.x < edge), ""):
            await self.app.run_action(action, self.screen)


class NoticeBar(Canvas):
    """A few lines of news that take room from the desk, rather than covering it."""

    ground = "on-panel"
    _MARKS = {"good": "✓", "bad": "✗", "accent": "•"}  # noqa: RUF012

    message, tone = "", "accent"

    def say(self, message: str, tone: str) -> None:
        self.message, self.tone = message, tone
        self.display = bool(message)
        if message and self.is_attached:  # a job may finish as the desk closes
            most = max(2, self.app.size.height // 5)
            self.styles.height = min(most, len(wrap(message, self.app.size.width - 4)))
            self.redraw()

    def on_resize(self) -> None:
        self.say(self.message, self.tone)

    def draw(self, width: int, height: int) -> list[Line]:
        texts = list(wrap(self.message, width - 4))
        if len(texts) > height:
            texts[height - 1] = clip(f"{texts[height - 1]} {texts[height]}…", width - 4)
        marks = [f" {self._MARKS[self.tone]} ", *["   "] * len(texts)]
        return [
            [(m, f"bold {self.tone}"), (t, self.tone)] for m, t in zip(marks, texts, strict=False)
        ]
