"""Every key of the desk, once: for the bindings, the help and the command palette."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from textual.binding import Binding, BindingType

from agents.tui.panes.pane import heading
from agents.tui.screens.bars import TABS
from agents.tui.text import fit
from agents.tui.widgets.row_list import ListRow


class Key(NamedTuple):
    keys: str
    shown: str
    action: str
    title: str


KEYS = {
    "Moving": (
        Key("right", "→", "step(1)", "Next decision"),
        Key("left", "←", "step(-1)", "Previous decision"),
        Key("down", "↓", "choose(1)", "Next character"),
        Key("up", "↑", "choose(-1)", "Previous character"),
        Key("c", "c", "channel", "Next channel, for one who can walk and talk"),
        Key("space", "space", "play", "Play or pause"),
        Key("greater_than_sign,full_stop", ">", "speed(1)", "Play faster"),
        Key("less_than_sign,comma", "<", "speed(-1)", "Play slower"),
        Key("shift+right", "shift+→", "column(1)", "One column later"),
        Key("shift+left", "shift+←", "column(-1)", "One column earlier"),
        Key("right_square_bracket,pagedown", "]", "day(1)", "A day later"),
        Key("left_square_bracket,pageup", "[", "day(-1)", "A day earlier"),
        Key("right_parenthesis", ")", "beat(1)", "Next beat of the story"),
        Key("left_parenthesis", "(", "beat(-1)", "Previous beat of the story"),
        Key("m", "m", "scene(1)", "Next scene"),
        Key("M", "M", "scene(-1)", "Previous scene"),
        Key("home", "home", "rewind", "Back to the start"),
        Key("plus,equals_sign", "+", "zoom(-1)", "Zoom in"),
        Key("minus", "-", "zoom(1)", "Zoom out"),
        Key("g", "g", "go_to", "Go to a time or a character"),
    ),
    "Reading": (
        Key("slash", "/", "search", "Search the diary"),
        Key("n", "n", "find(1)", "Next match"),
        Key("N", "N", "find(-1)", "Previous match"),
        Key("i", "i", "card", "The scene’s card, to write from"),
        Key("o", "o", "only", "Narrow the diary to a character, scene or story, or widen it"),
        Key("r", "r", "rooms", "Rooms on the timeline in place of actions, or actions again"),
        Key("f", "f", "enlarge", "Enlarge the diary or the pane, or put it back"),
    ),
    "Asking": (
        *(
            Key(f"{n}", f"{n}", f"tab('{name}')", TABS[name].summary)
            for n, name in enumerate(TABS, 1)
        ),
        Key("j", "j", "row(1)", "Next row of the pane"),
        Key("k", "k", "row(-1)", "Previous row of the pane"),
        Key("enter", "enter", "enter", "Open the row, or go to its moment"),
        Key("u", "u", "unfold", "Unfold an action’s ways of filling its roles"),
        Key("y", "y", "what_would_it_take", "What would it take for this row to win?"),
    ),
    "Writing the world": (
        Key(
            "A", "A", "add", "Add a character, an action, a motive, a place, an occasion or a beat"
        ),
        Key("E", "E", "change", "Change one of those, or remove it"),
        Key("B", "B", "add_beat", "Make this moment a beat of the outline"),
        Key("K", "K", "keep", "Keep this take’s weights in the world"),
        Key("U,ctrl+z", "U", "undo", "Undo what the desk last wrote to the world"),
        Key("e", "e", "edit", "Open the world in an editor, at this row’s line"),
    ),
    "Trying other tellings": (
        Key("w", "w", "what_if", "What if? Change a value, force an action, reseed"),
        Key("a", "a", "part", "Take this character’s part, or hand it back"),
        Key("backspace", "bksp", "take_back", "Take back the last choice made in a part"),
        Key("v", "v", "compare", "Compare with another take, or stop comparing"),
        Key("V", "V", "compare_draft", "Compare with another file"),
        Key("right_curly_bracket", "}", "tweak(1)", "Raise this row’s main weight, as a take"),
        Key("left_curly_bracket", "{", "tweak(-1)", "Lower it"),
        Key("b", "b", "reweigh", "Type this row’s base and weights, as a take"),
        Key("W", "W", "wish", "Make a wish, and have the weights found for it"),
        Key("S", "S", "steer", "Steer to a story: find a take in which it happens"),
        Key("p", "p", "divergence", "Go to where the two stories part"),
        Key("t", "t", "add_test", "Make this decision a story test"),
        Key("s,ctrl+s", "s", "save", "Save the take"),
        Key("x", "x", "export", "Export the story"),
    ),
    "The desk": (
        Key("tab", "tab", "app.focus_next", "Give ↑ ↓ to the diary, the pane or the timeline"),
        Key("escape", "esc", "back", "Cancel long work, or go back to the timeline"),
        Key("O", "O", "app.pick", "Open another world or a saved take"),
        Key("d", "d", "app.toggle_dark", "Light or dark"),
        Key("question_mark,f1", "?", "help", "Help"),
        Key("q", "q", "app.quit", "Quit"),
    ),
}

_FIRST = {
    "← →": "Step through what this character decides",
    "↑ ↓": "Choose another character",
    "space": "Let time pass, or pause it",
    "A": "Add a character, an action, a place, an occasion or a beat",
    "E": "Change one of those. U undoes it",
    "5": "See the scenes that the story comes to",
    "x": "Export the story, or its synopsis",
}
_ABOUT = (
    "Each lane is a character’s day. At every decision they weigh each possible option: the "
    "table shows each motive times its weight, and the highest score wins. Change the world, "
    "here or in any editor, and the story is told again from the same moment."
)
_MARKS = {
    "▸ ✗": "The option that was chosen; one that was impossible",
    "+3": "Three more ways to fill that action’s roles",
    "~.88": "A motive after its curve",
    "!": "A row, term or step that read a wrong belief",
    "→ · ╳": "A journey; a wait; an action cut short",
    "✎ ◆": "A what-if; where two takes part",
    "§ ★ »": "A scene; a beat of a story; a decision that steering nudged",
    "mouse": "Click or drag the timeline; the wheel scrolls, and zooms with Ctrl",
    "ctrl+p": "Find any command by name",
}


def all_keys() -> Iterator[Key]:
    return (key for keys in KEYS.values() for key in keys)


def bindings() -> list[BindingType]:
    return [Binding(key.keys, key.action, key.title) for key in all_keys()]


def help_rows(width: int) -> Iterator[ListRow]:
    yield ListRow(_ABOUT)
    sections = {title: {k.shown: k.title for k in keys} for title, keys in KEYS.items()}
    for title, lines in ({"To begin with": _FIRST} | sections | {"Also": _MARKS}).items():
        yield from (ListRow(), heading(title))
        for shown, text in lines.items():
            yield ListRow(text, "", [(fit(shown, 8, right=True) + "  ", "bold accent")])
