"""A widget that draws only its own lines, and repaints only those that have changed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from agents.tui.text import Line, Piece, length, printable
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
        width, height = self.size if self.is_shown else (0, 0)
        if not (width and height):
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
        changed = [self.to_repaint(old, new, y, width) for y, (old, new) in pairs if old != new]
        if changed:
            self.refresh(*changed)

    def to_repaint(self, old: Line, new: Line, y: int, width: int) -> Region:
        """Of a line that has changed. Cutting it usually costs more than sending it whole."""
        return Region(0, y, width, 1)

    def on_show(self) -> None:
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding, so Textual's own pass over each line can be saved."""
        size = self.size
        if self._drawn_for != size:
            self.redraw()
        strips = self._render_strips(crop.line_range)
        if crop.width != size.width:
            strips = [strip.crop(crop.x, crop.right) for strip in strips]
        for each in self.get_line_filters():  # such as that for NO_COLOR
            if not isinstance(each, ANSIToTruecolor):  # the palette has no ANSI colour
                paper = self.background_colors[1]
                strips = [strip.apply_filter(each, paper) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        return self._render_strips([y])[0]

    def _render_strips(self, ys: Iterable[int]) -> list[Strip]:
        width, is_dark = self.size.width, self.app.current_theme.dark
        strips = []
        for y in ys:
            line = self.lines[y] if y < len(self.lines) else []
            strips.append(Strip(_segments(tuple(line), self.ground, width, is_dark), width))
        return strips


@lru_cache(512)
def _segments(line: tuple[Piece, ...], ground: str, width: int, is_dark: bool) -> list[Segment]:
    """Textual asks for every line in each frame, and most have at most moved.

    Strips are not kept: each comes to refer to itself, so only a full collection would free it.
    """
    palette = DARK_PALETTE if is_dark else LIGHT_PALETTE
    pieces = [(printable(text), style) for text, style in line if text]
    segments = [Segment(text, palette[f"{ground} {style}"]) for text, style in pieces]
    spare = width - length(pieces)
    if spare < 0:
        return Segment.adjust_line_length(segments, width)
    if spare:
        segments.append(Segment(" " * spare, palette[ground]))
    return segments
