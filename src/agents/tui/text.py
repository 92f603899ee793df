"""Lines as pieces of plain text with named styles, so that nothing is ever read as markup."""

from __future__ import annotations

from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

#: Some text, and the words of its style in `theme`.
Piece = tuple[str, str]
Line = list[Piece]


#: A control character in a writer's text could command the terminal.
_CONTROLS = {
    code: " " if chr(code) in "\t\n\r" else "\ufffd" for code in (*range(32), *range(127, 160))
}
_CONSOLE = Console()


def printable(text: str) -> str:
    return text if text.isprintable() else text.translate(_CONTROLS)


def length(line: Line) -> int:
    text = "".join([text for text, _ in line])
    return len(text) if text.isascii() else cell_len(text)


def clip(text: str, width: int) -> str:
    """At most ``width`` cells, with an ellipsis if any is lost."""
    text = printable(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fit(text: str, width: int, *, right: bool = False) -> str:
    """Exactly ``width`` cells."""
    text = clip(text, width)
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def spread(left: Line, right: Line, width: int, filler: Piece = (" ", "")) -> Line:
    gap = width - length(left) - length(right)
    return [*left, (filler[0] * gap, filler[1]), *right] if gap >= 0 else left


def rule(title: str, width: int, note: str = "", *, lit: bool = False) -> Line:
    """A pane's top edge. It is heavier where the keys are."""
    edge = ("━", "accent") if lit else ("─", "rule")
    left = [edge, (f" {clip(title, width - 4)} ", "bold accent" if lit else "bold")]
    fits = note and length(left) + cell_len(note) + 3 <= width
    return spread(left, [(f" {note} ", "muted"), edge] if fits else [], width, edge)


@lru_cache(maxsize=4096)
def wrap(text: str, width: int) -> tuple[str, ...]:
    text = "\n".join(map(printable, text.split("\n")))
    if "\n" not in text and cell_len(text) <= width:
        return (text,)
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, max(width, 2)))


@lru_cache(maxsize=4096)
def short(number: float) -> str:
    """`.42`, `−.2`, `1.5`: as narrow as can be read."""
    size = abs(number)
    if size >= 10_000 or 0 < size < 0.005:
        text = f"{size:.1g}".replace("e-0", "e-").replace("e+0", "e")
    else:
        text = f"{size:.0f}"
        if size < 100:
            decimals = 2 if size < 10 else 1
            text = f"{size:.{decimals}f}".rstrip("0").rstrip(".")
    sign = "−" if number < 0 else ""
    return sign + (text.removeprefix("0") or "0")


def score(number: float) -> str:
    """With two decimals, so that a column of them lines up."""
    is_usual = number == 0 or 0.005 <= abs(number) < 100
    return f"{number + 0.0:.2f}".replace("-", "−") if is_usual else short(number)


def bar(share: float, width: int, style: str, track: str = " ") -> Line:
    whole, half = divmod(round(_within(share) * width * 2), 2)
    return [("━" * whole + "╸" * half, style), (track * (width - whole - half), "rule")]


def _within(share: float) -> float:
    return min(1.0, share) if share > 0 else 0.0
