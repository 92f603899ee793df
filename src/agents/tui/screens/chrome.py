"""What the heading, the tabs and the footer say."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agents.clock import WEEKDAYS, show_duration
from agents.telling.diary import Clock
from agents.tui.lettering import bar, clip, length
from agents.tui.panes.pane import Pane
from agents.tui.screens.keys import TABS
from agents.tui.widgets.bars import Item, key_item

if TYPE_CHECKING:
    from agents.tui.screens.layout import Layout

Sides = tuple[list[Item], list[Item]]


def heading(screen: Layout, width: int) -> Sides:
    desk, clock = screen.desk, Clock(screen.desk.world)
    weekday = WEEKDAYS[desk.world.calendar.weekday(desk.t)][: 9 if width > 100 else 3]
    right = [Item([(f" {weekday}, ", "muted"), (f"{clock.moment(desk.t)} ", "bold")], "go_to")]
    if job := screen.jobs.shown:
        done = [("…", "accent")] if job.progress is None else bar(job.progress, 8, "accent", "─")
        right.append(Item([(f" {job.label} ", "accent"), *done, (" esc ", "muted")], "back"))
    else:
        mark, style = ("▶", "bold good") if screen.is_playing else ("‖", "muted")
        right.append(Item([(f" {mark} {show_duration(screen.speed)}/s ", style)], "play", 2))
    name = clip(desk.reel.name, 16) + "*" * (desk.reel in desk.unsaved)
    versus = f" vs {clip(desk.rival.name, 16)}" if desk.rival else ""
    right.append(Item([(f" {name}{versus} ", "link")], "tab('takes')", 1))
    right.append(Item([(f" seed {desk.reel.take.seed} ", "muted")], "what_if", 3))
    room = max(width // 3, width - sum(length(item.line) for item in right if item.need < 2) - 2)
    return [Item([(f" {clip(desk.world.title, room)} ", "bold accent")], "app.pick")], right


def tabs(screen: Layout, width: int) -> Sides:
    desk = screen.desk
    counts = {"takes": len(desk.reels) * (len(desk.reels) > 1), "problems": len(desk.problems)}
    has_keys = screen.focused in screen.pages.children and screen.focused is not screen.triplet
    edge = ("━", "accent") if has_keys else ("─", "rule")
    for is_short in False, True:
        items = [Item([edge])]
        for number, name in enumerate(TABS, 1):
            label = name.title() + (f"·{counts[name]}" if counts.get(name) else "")
            if name == screen.tab:
                line = [
                    (
                        f" {number} {label} ",
                        "bold paper on-accent" if has_keys else "bold on-picked",
                    )
                ]
            else:
                style = "bold bad" if name == "problems" and counts[name] else "muted"
                label = "!" * (style != "muted") if is_short else f" {label}"
                line = [(f" {number}", "accent"), (f"{label} ", style)]
            items.append(Item(line, f"tab('{name}')"))
        if (rest := width - sum(length(item.line) for item in items)) >= 0:
            break
    return [*items, Item([(edge[0] * rest, edge[1])])], []


def footer(screen: Layout) -> Sides:
    focused, comparing = screen.focused, screen.desk.rival is not None
    if isinstance(focused, Pane):
        left = [key_item("↑↓", "row", need=4)]
        left += [key_item(*key, need) for need, key in enumerate(focused.KEYS, 1)]
        left += [key_item("e", "edit", "edit", 3), key_item("esc", "back", "back", 1)]
    else:
        left = [
            key_item("space", "pause" if screen.is_playing else "play", "play", 2),
            key_item("←→", "decision", "step(1)", 1),
            key_item("↑↓", "who", "choose(1)", 2),
            key_item("j k", "row", "row(1)", 3),
            key_item("+ -", "zoom", "zoom(-1)", 5),
            key_item("g", "go to", "go_to", 6),
            key_item("/", "search", "search", 6),
            key_item("w", "what if", "what_if", 3),
            key_item("y", "what would it take?", "what_would_it_take", 7),
            key_item(
                "v", "stop comparing" if comparing else "compare", "compare", 4 if comparing else 9
            ),
            key_item("e", "edit", "edit", 3),
            key_item("t", "test", "add_test", 8),
            key_item("s", "save", "save", 8),
            key_item("x", "export", "export", 8),
        ]
        if len(screen.desk.world.channels) > 1:
            left.insert(3, key_item("c", "channel", "channel", 5))
    palette = key_item("^p", "commands", "app.command_palette", 9)
    return left, [palette, key_item("?", "help", "help"), key_item("q", "quit", "app.quit", 2)]
