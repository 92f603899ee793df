"""Offers the worlds and takes in this folder, and the worlds that come with storyday."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice, takewhile
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen

from agents.clock import DAY
from agents.diagnostics import StorydayError
from agents.loading.document import read_source
from agents.loading.shipped import is_world_name, shipped_worlds
from agents.takes import ENDING, is_take, load_either
from agents.telling.diary import Clock, entries
from agents.tui import recovery
from agents.tui.model.desk import Desk
from agents.tui.model.open_take import is_steered, levers, what_ifs
from agents.tui.model.work import advance, hurry
from agents.tui.panes.pane import heading
from agents.tui.panes.problems import problem_rows
from agents.tui.screens.dialogs import SimpleList
from agents.tui.screens.new_story import NewStory
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, Toolbar, key_tool

_NEW = "new"
_ABOUT_NEW = (
    "Give a title and a few people, and watch them live a week or a year. It is saved in this "
    "folder. You can then add people, places and actions of your own from the desk."
)
_MOST_FILES = 200
_PREVIEW = 200  # events
_LEAD_IN = re.compile(r"(?<=\.) [^.]*:$")  # to a part of the comment that is not shown


def nearby(folder: Path) -> list[Path]:
    """Worlds and takes, here and in `worlds/`. Other YAML, such as a tool's settings, is not."""
    shipped = {path.resolve() for path in shipped_worlds().values()}
    files = sorted(folder.glob("*")) + sorted(folder.glob("worlds/*"))
    found = (path for path in files if _looks_like_ours(path) and path.resolve() not in shipped)
    return list(islice(found, _MOST_FILES))


def _looks_like_ours(path: Path) -> bool:
    with suppress(StorydayError):
        if os.path.isfile(path) and is_world_name(path):  # noqa: PTH113
            return "characters" in read_source(path)[0].text.lower()
    return path.name.endswith(ENDING)


class WorldPicker(Screen[Desk | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("q", "app.quit"),
        Binding("d", "app.toggle_dark"),
    ]

    def __init__(self, seed: int | None = None, *, can_go_back: bool = False) -> None:
        super().__init__()
        self._seed, self._can_go_back = seed, can_go_back
        self.files = SimpleList("", self._files, grows=False)
        self.files.fill(self._files, next(iter(nearby(Path())), None))  # else, on New story
        self.files.id, self.files.after_move = "files", self.preview
        self.about = SimpleList("", lambda _: [], grows=False)
        self._described = cache(lambda path: list(self._describe(path)))

    def compose(self) -> ComposeResult:
        title = Tool(
            [(" storyday ", "bold accent"), (" Start a story, or choose one to open", "muted")]
        )
        keys = [key_tool("enter", "open", "focused.enter"), key_tool("↑↓", "choose", need=1)]
        if self._can_go_back:
            keys.append(key_tool("esc", "back", "screen.dismiss"))
        yield Toolbar(lambda _: ([title], []))
        yield Container(self.files, self.about, id="shelf")
        yield Toolbar(lambda _: (keys, [key_tool("q", "quit", "app.quit")]))

    def on_resize(self) -> None:
        self.query_one("#shelf").set_class(self.size.width >= 70, "across")
        self.call_after_refresh(self.preview)

    def preview(self) -> None:
        path = self.files.row.key if self.files.row else None
        if isinstance(path, Path):
            self.about.fill(lambda _: self._described(path))
        else:
            self.about.fill(lambda _: [ListRow("New story", "bold accent"), ListRow(_ABOUT_NEW)])

    def _files(self, width: int) -> Iterator[ListRow]:
        yield ListRow("New story", "bold", [("+ ", "bold accent")], _NEW, self.action_new)
        yield ListRow()
        here = {str(path): path for path in nearby(Path())}
        kept = {take.world.name: take.world.resolve() for take in recovery.kept().values()}
        sections = {"With unsaved takes": kept, "In this folder": here}
        for title, paths in (sections | {"Shipped worlds": shipped_worlds()}).items():
            if paths:
                yield heading(title)
                for name, path in paths.items():
                    yield ListRow(name, "", [("  ", "")], path, partial(self._choose, path))
                yield ListRow()

    def action_new(self) -> None:
        NewStory(self.app, self._choose).begin()

    def _choose(self, path: Path) -> None:
        try:
            world, take = load_either(path)
            if self._seed not in (None, take.seed):
                self.dismiss(Desk(world, replace(take, seed=self._seed)))
            else:
                self.dismiss(Desk(world, take, path if is_take(path) else None))
        except StorydayError as error:
            rows = list(problem_rows(error.problems, str(path)))
            self.about.fill(lambda _: rows)

    def _describe(self, path: Path) -> Iterator[ListRow]:
        try:
            world, take = load_either(path)
            run, _ = take.start(world)
        except StorydayError as error:
            yield from problem_rows(error.problems, str(path))
            return
        yield ListRow(world.title, "bold accent")
        comments = takewhile(lambda line: line.startswith("#"), world.source.lines)
        words = (line.lstrip("# ") for line in comments if "yaml-language-server" not in line)
        if blurb := _LEAD_IN.sub("", " ".join(takewhile(bool, words))):
            yield ListRow(blurb, "italic")
        yield ListRow(f"With {world.narrator.names(world.characters)}.", "muted")
        yield from (ListRow(f"What if: {change}", "link") for change in what_ifs(take))
        if is_steered(take):
            yield ListRow(f"It has {levers(take)}.", "link")
        yield ListRow()
        hurry(takewhile(lambda _: len(run.events) <= _PREVIEW, advance(run, DAY)))
        for entry in islice(entries(world, run.events), 40):
            yield ListRow(entry.text, "", [(f"{Clock(world).time(entry.t)} ", "muted")])
