"""A widget that draws only its own lines, and repaints only those that have changed."""

from __future__ import annotations

from collections.abc import Iterable

from rich.segment import Segment
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from agents.tui.text import Line, length, printable
from agents.tui.theme import DARK_PALETTE, LIGHT_PALETTE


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
        return "\n".join("".join(text for text, _ in line).rstrip() for line in self.lines).rstrip()

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.is_shown):
            self._drawn_for = None
            return
        before = self.lines
        lines = self.draw(width, height)[:height]
        self.lines = lines + [[]] * (height - len(lines))
        self._drawn_for = width, height
        if len(before) != height:
            self.refresh()
            return
        pairs = enumerate(zip(before, self.lines, strict=True))
        if changed := [_difference(old, new, y, width) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def on_show(self) -> None:
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding, so Textual's own pass over each line can be saved."""
        if self._drawn_for != self.size:
            self.redraw()
        strips = self._render_strips(crop.line_range)
        if crop.width != self.size.width:
            strips = [strip.crop(crop.x, crop.right) for strip in strips]
        for each in self.get_line_filters():  # such as that for NO_COLOR
            if not isinstance(each, ANSIToTruecolor):  # the palette has no ANSI colour
                paper = self.background_colors[1]
                strips = [strip.apply_filter(each, paper) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        return self._render_strips([y])[0]

    def _render_strips(self, ys: Iterable[int]) -> list[Strip]:
        palette = DARK_PALETTE if self.app.current_theme.dark else LIGHT_PALETTE
        ground, width = self.ground, self.size.width
        strips = []
        for y in ys:
            line = self.lines[y] if y < len(self.lines) else []
            line = [(printable(text), style) for text, style in line if text]
            segments = [Segment(text, palette[f"{ground} {style}"]) for text, style in line]
            strips.append(Strip(segments, length(line)).adjust_cell_length(width, palette[ground]))
        return strips


def _difference(old: Line, new: Line, y: int, width: int) -> Region:
    """A moving cursor changes a few cells of each lane, and the rest need not be sent again."""
    start = length(new[: _shared(old, new)])
    end = length(new)
    if end != length(old):
        return Region(start, y, width - start, 1)
    end -= length(new[len(new) - _shared(old[::-1], new[::-1]) :])
    return Region(start, y, max(1, end - start), 1)


def _shared(one: Line, other: Line) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
