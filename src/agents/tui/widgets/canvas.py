"""A widget that draws only its own lines, and repaints only those that have changed."""

from __future__ import annotations

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from agents.tui.ink import INKS, Ink
from agents.tui.lettering import Line, harmless


class Canvas(Widget):
    ALLOW_SELECT = False
    #: The style under everything it draws.
    ground = ""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Line] = []
        self._drawn_for: tuple[int, int] | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    @property
    def is_shown(self) -> bool:
        return all(node.display for node in self.ancestors_with_self if isinstance(node, Widget))

    @property
    def text(self) -> str:
        """What it shows, without its styles."""
        return "\n".join("".join(text for text, _ in line).rstrip() for line in self.lines)

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.is_shown):
            self._drawn_for = None
            return
        before, self.lines = self.lines, self.draw(width, height)[:height]
        self._drawn_for = width, height
        changed = [y for y in range(height) if before[y : y + 1] != self.lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def on_show(self) -> None:
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.redraw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        ink: Ink = INKS[self.app.current_theme.dark]
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip(Segment(harmless(t), ink[f"{self.ground} {s}"]) for t, s in line if t)
        return strip.adjust_cell_length(self.size.width, ink[self.ground])
