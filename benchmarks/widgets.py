"""Textual's tabs, footer and list against the desk's own: processor time for one change, drawn."""

import asyncio
import statistics
import time

from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.widgets import Footer, OptionList, Tab, Tabs

from agents.tui.screens.bars import TABS
from agents.tui.widgets.row_list import ListRow, RowList
from agents.tui.widgets.toolbar import Toolbar, key_tool

NAMES, KEYS = list(TABS), "abcdefghijk"


def toolbar(labels):
    def change(turn):
        tools[:] = [key_tool("▸" if n == turn else " ", text) for n, text in enumerate(labels)]
        bar.redraw()

    tools = []
    return (bar := Toolbar(lambda _: (tools, []))), change


def stock_tabs():
    tabs = Tabs(*(Tab(name, id=name) for name in NAMES))
    return tabs, lambda turn: setattr(tabs, "active", NAMES[turn])


def stock_footer():
    """Each change of focus refreshes the bindings."""
    return (footer := Footer(compact=True)), lambda _: footer.screen.refresh_bindings()


def lines(count, turn):
    return [f"Line {n} of {turn}" + ", which goes on at length" * (n % 4) for n in range(count)]


def row_list(count):
    def change(turn):
        rows.show([ListRow(text, key=text) for text in lines(count, turn)])
        rows.redraw()

    return (rows := RowList()), change


def stock_list(count):
    return (rows := OptionList()), lambda turn: rows.set_options(map(Text, lines(count, turn)))


async def milliseconds(widget, change):
    class Bench(App):
        CSS = "RowList, OptionList { height: 20; } Toolbar { height: 1; }"
        BINDINGS = tuple(Binding(key, "bell", "command") for key in KEYS)

        def compose(self):
            yield widget

    app, times = Bench(), []
    app.animation_level = "none"
    async with app.run_test():
        for turn in range(len(NAMES)):
            began = time.process_time()
            change(turn)
            await asyncio.sleep(0.3)
            times.append(time.process_time() - began)
    return statistics.median(times) * 1000


def main():
    for name, ours, stock in (
        ("Change of tab", toolbar(NAMES), stock_tabs()),
        ("Change of footer", toolbar(KEYS), stock_footer()),
        *((f"{n:,} new rows", row_list(n), stock_list(n)) for n in (12, 60, 1900)),
    ):
        own, theirs = (asyncio.run(milliseconds(*each)) for each in (ours, stock))
        print(f"{name}: the desk's {own:.1f} ms, Textual's {theirs:.1f} ms")


if __name__ == "__main__":
    main()
