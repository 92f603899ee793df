"""The desk's tabs, and what the heading, the tab bar and the footer say."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from textual.widget import Widget

from agents.clock import WEEKDAYS, show_duration
from agents.telling.diary import Clock
from agents.tui.jobs import Job
from agents.tui.model.desk import Desk
from agents.tui.panes.cast import CastPane
from agents.tui.panes.causes import CausesPane
from agents.tui.panes.map import MapPane
from agents.tui.panes.pane import Pane, PaneHost
from agents.tui.panes.problems import ProblemsPane
from agents.tui.panes.stories import StoriesPane
from agents.tui.panes.takes import TakesPane
from agents.tui.panes.why import WhyPane
from agents.tui.text import bar, clip, length
from agents.tui.widgets.canvas import Canvas
from agents.tui.widgets.scores import ScorePlot
from agents.tui.widgets.toolbar import Tool, key_tool


class TabSpec(NamedTuple):
    """A tab gets its number key, its line of help and its command from `TABS`."""

    summary: str
    make: Callable[[PaneHost], Canvas]


TABS = {
    "why": TabSpec("Why: the motive table", WhyPane),
    "plots": TabSpec("Plots: motives and scores over time", lambda host: ScorePlot(host.desk)),
    "cast": TabSpec("Cast: places, feelings, secrets and beliefs", CastPane),
    "causes": TabSpec("Causes: what led to this decision", CausesPane),
    "stories": TabSpec("Stories: scenes, the world’s stories, and highlights", StoriesPane),
    "takes": TabSpec("Takes", TakesPane),
    "problems": TabSpec("Problems: errors and warnings", ProblemsPane),
    "map": TabSpec("Map: who stands where, and the scores of squares", MapPane),
}


Sides = tuple[list[Tool], list[Tool]]

_NOT_IN_A_PART = (
    *("choose(1)", "what_would_it_take", "compare", "add_test", "export", "scene(1)"),
    *("add", "change", "add_beat", "keep"),
)


def heading(desk: Desk, job: Job | None, speed: int, is_playing: bool, width: int) -> Sides:
    clock = Clock(desk.world)
    weekday = WEEKDAYS[desk.world.calendar.weekday(desk.t)]
    if width <= 100:
        weekday = weekday[:3]
    right = [Tool([(f" {weekday}, ", "muted"), (f"{clock.moment(desk.t)} ", "bold")], "go_to")]
    if job:
        done = [("…", "accent")] if job.progress is None else bar(job.progress, 8, "accent", "─")
        line = [(f" {job.label} ", "accent"), *done, (f" {job.seconds} s, esc ", "muted")]
        right.append(Tool(line, "back"))
    else:
        mark, style = ("▶", "bold good") if is_playing else ("‖", "muted")
        right.append(Tool([(f" {mark} {show_duration(speed)}/s ", style)], "play", 2))
    name = clip(desk.take.name, 16)
    if desk.take in desk.takes.unsaved:
        name += "*"
    versus = f" vs {clip(desk.rival.name, 16)}" if desk.rival else ""
    if player := desk.take.player:
        part = f" as {clip(desk.narrator.name(player), 14)} "
        right.insert(0, Tool([(part, "bold paper on-accent")], "part"))
    right.append(Tool([(f" {name}{versus} ", "link")], "tab('takes')", 1))
    right.append(Tool([(f" seed {desk.take.inputs.seed} ", "muted")], "what_if", 3))
    least = width // (8 if job else 3)
    room = max(least, width - sum(length(item.line) for item in right if item.need < 2) - 2)
    return [Tool([(f" {clip(desk.world.title, room)} ", "bold accent")], "app.pick")], right


def tabs(desk: Desk, tab: str, has_keys: bool, width: int) -> Sides:
    counts = {"problems": len(desk.problems)}
    if len(desk.takes) > 1:
        counts["takes"] = len(desk.takes)
    edge = ("━", "accent") if has_keys else ("─", "rule")
    for is_short in False, True:
        items = [Tool([edge])]
        for number, name in enumerate(TABS, 1):
            if name == "map" and name != tab and desk.world.grid is None:
                continue
            label = name.title() + (f"·{counts[name]}" if counts.get(name) else "")
            if name == tab:
                style = "bold paper on-accent" if has_keys else "bold on-picked"
                line = [(f" {number} {label} ", style)]
            else:
                is_alarm = name == "problems" and counts[name]
                mark, style = ("!", "bold bad") if is_alarm else ("", "muted")
                line = [(f" {number}", "accent"), (f"{mark} " if is_short else f" {label} ", style)]
            items.append(Tool(line, f"tab('{name}')"))
        rest = width - sum(length(item.line) for item in items)
        if rest >= 0:
            break
    return [*items, Tool([(edge[0] * rest, edge[1])])], []


def footer(desk: Desk, focused: Widget | None, is_playing: bool) -> Sides:
    if desk.take.player:
        part = key_tool("a", "hand back", "part", 1)
    else:
        part = key_tool("a", "take a part", "part", 6)
    if desk.rival:
        compare = key_tool("v", "stop comparing", "compare", 4)
    else:
        compare = key_tool("v", "compare", "compare", 9)
    rooms = key_tool("r", "actions" if desk.shows_rooms else "rooms", "rooms", 3)
    if desk.is_asking:
        left = [
            key_tool("↑↓" if isinstance(focused, Pane) else "j k", "option", "row(1)", 2),
            key_tool("enter", "choose", "answer"),
            key_tool("space", f"{clip(desk.shown_name, 12)} decides", "play", 1),
            key_tool("bksp", "take back", "take_back", 3),
            part,
            rooms,
            key_tool("w", "what if", "what_if", 4),
            key_tool("s", "save", "save", 4),
        ]
    elif isinstance(focused, Pane):
        left = [key_tool("↑↓", "row", need=4)]
        left += [key_tool(*key, need) for need, key in enumerate(focused.KEYS, 1)]
        left += [key_tool("E", "change", "change", 3), key_tool("esc", "back", "back", 1)]
        if desk.take.player:
            left.append(part)
    else:
        left = [
            key_tool("space", "pause" if is_playing else "play", "play", 2),
            key_tool("←→", "decision", "step(1)", 1),
            key_tool("↑↓", "who", "choose(1)", 2),
            key_tool("A", "add", "add", 1),
            key_tool("E", "change", "change", 1),
            key_tool("j k", "row", "row(1)", 3),
            key_tool("+ -", "zoom", "zoom(-1)", 5),
            key_tool("g", "go to", "go_to", 6),
            key_tool("m", "scene", "scene(1)", 4 if desk.findings else 7),
            key_tool("/", "search", "search", 6),
            key_tool("w", "what if", "what_if", 3),
            part,
            key_tool("y", "what would it take?", "what_would_it_take", 7),
            compare,
            key_tool("B", "beat", "add_beat", 7),
            key_tool("e", "editor", "edit", 7),
            key_tool("t", "test", "add_test", 8),
            key_tool("s", "save", "save", 8),
            key_tool("x", "export", "export", 8),
        ]
        if len(desk.world.places) > 1:
            left.insert(7, rooms)
        if desk.beat_marks:
            left.insert(5, key_tool("( )", "beat", "beat(1)", 4))
        if len(desk.world.channels) > 1:
            left.insert(5, key_tool("c", "channel", "channel", 5))
        if desk.take.settings:
            left.insert(0, key_tool("K", "keep these weights", "keep", 1))
    if desk.take.player:
        left = [tool for tool in left if tool.action not in _NOT_IN_A_PART]
    palette = key_tool("^p", "commands", "app.command_palette", 9)
    return left, [palette, key_tool("?", "help", "help"), key_tool("q", "quit", "app.quit", 2)]
