"""The two themes, and the named styles that every widget draws with."""

from __future__ import annotations

from rich.style import Style
from textual.theme import Theme

_DARK = {
    "paper": "#16181d",
    "panel": "#22262e",
    "picked": "#323a4a",
    "rule": "#434a59",
    "text": "#dfe2e8",
    "muted": "#949cad",
    "accent": "#f0b65c",
    "good": "#8fd19e",
    "bad": "#f2918c",
    "link": "#86b9f0",
}
_LIGHT = {
    "paper": "#fbf8f1",
    "panel": "#ede7d9",
    "picked": "#dfe3ee",
    "rule": "#bdb5a3",
    "text": "#2a2722",
    "muted": "#6b6558",
    "accent": "#9a5400",
    "good": "#226b38",
    "bad": "#b0302a",
    "link": "#1f5aa6",
}
#: For each action: its fill on a dark timeline, its line on a dark plot, and the same for light.
_HUES = (
    ("#35598a", "#86b9f0", "#bcd5f2", "#1f5aa6"),
    ("#87532a", "#f0a96a", "#f6cfa4", "#a3530d"),
    ("#34694a", "#8fd19e", "#bde0c0", "#226b38"),
    ("#853f55", "#f291ae", "#f4c1cd", "#ad2c56"),
    ("#5d4a8c", "#b9a3f0", "#d6c9f0", "#6541b0"),
    ("#256870", "#6fd0d8", "#b0e0e0", "#0d6c74"),
    ("#6f6526", "#dccb62", "#ebe09c", "#756400"),
    ("#4b5568", "#b2bccf", "#d0d4dc", "#4d586e"),
    ("#783f7c", "#e09ae4", "#ebc4ea", "#8f3294"),
    ("#4f6a28", "#b4d675", "#d3e5a8", "#4c6d12"),
    ("#8a4036", "#f59785", "#f7c2b4", "#ad3a25"),
)


def _theme(name: str, colours: dict[str, str], dark: bool) -> Theme:
    return Theme(
        name=name,
        dark=dark,
        primary=colours["link"],
        accent=colours["accent"],
        warning=colours["accent"],
        error=colours["bad"],
        success=colours["good"],
        foreground=colours["text"],
        background=colours["paper"],
        surface=colours["panel"],
        panel=colours["panel"],
        variables={
            "block-cursor-background": colours["picked"],
            "block-cursor-foreground": colours["text"],
            "block-cursor-blurred-background": colours["picked"],
        },
    )


DARK, LIGHT = _theme("ink", _DARK, True), _theme("paper", _LIGHT, False)


class Palette(dict[str, Style]):
    """``palette["bold accent on-panel"]``. Later words win."""

    def __init__(self, dark: bool) -> None:
        super().__init__()
        colours = dict(_DARK if dark else _LIGHT)
        for number, hues in enumerate(_HUES):
            colours[f"fill{number}"], colours[f"line{number}"] = hues[:2] if dark else hues[2:]
        self._words = {word: Style.parse(word) for word in ("bold", "italic")}
        for name, colour in colours.items():
            self._words |= {name: Style(color=colour), f"on-{name}": Style(bgcolor=colour)}

    def __missing__(self, words: str) -> Style:
        parts = (self._words[word] for word in f"text on-paper {words}".split())
        return self.setdefault(words, Style.combine(parts))


DARK_PALETTE, LIGHT_PALETTE = Palette(dark=True), Palette(dark=False)


def fill(index: int) -> str:
    return f"on-fill{index % len(_HUES)}"


def stroke(index: int) -> str:
    return f"line{index % len(_HUES)}"
