"""The diary around the cursor. Moving in it moves the cursor."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from agents.language.names import fold
from agents.telling.diary import Clock, DiaryEntry
from agents.tui.model.diary_pages import DiaryPages, SortKey, sort_key
from agents.tui.model.open_take import OpenTake
from agents.tui.panes.pane import Pane, PaneHost
from agents.tui.text import Line, rule
from agents.tui.widgets.row_list import ListRow


class DiaryFilter(NamedTuple):
    """Some of one take's story, to be read alone."""

    title: str
    take: OpenTake
    entries: list[DiaryEntry]


class DiaryPane(Pane):
    KEYS = (("/", "search", "search"), ("o", "only theirs", "only"), ("f", "enlarge", "enlarge"))
    has_scrollbar = False

    def __init__(self, host: PaneHost) -> None:
        super().__init__(host, "diary")
        self.is_only_theirs = False
        self.filter: DiaryFilter | None = None
        self.sought = ""
        self._pages: DiaryPages | None = None
        self._entries: dict[SortKey, DiaryEntry] = {}
        self._chosen: DiaryEntry | None = None
        self._row_of = lru_cache(512)(_row)  # a step leaves most rows as they were

    @property
    def pages(self) -> DiaryPages:
        wanted = self.desk.take, self.desk.lane.who if self.is_only_theirs else None
        if not self._pages or (self._pages.take, self._pages.who) != wanted:
            self._pages, self._chosen = DiaryPages(*wanted), None
        return self._pages

    @property
    def chosen(self) -> DiaryEntry | None:
        """What was last picked or found, while the cursor is on it."""
        desk, entry = self.desk, self._chosen
        return entry if entry and self._is_theirs(entry) and entry.t == desk.t else None

    def _is_theirs(self, entry: DiaryEntry) -> bool:
        """Whether it can be picked with no change of character."""
        is_narrowed = self.is_only_theirs or bool(self.desk.take.player)
        return is_narrowed or self.desk.lane.who in entry.who or not entry.who

    @property
    def entry(self) -> DiaryEntry | None:
        """The one that was picked, while the cursor is on it; else what tells of this moment."""
        desk = self.desk
        if (chosen := self.chosen) and sort_key(chosen) in self._entries:
            return chosen
        past = [entry for entry in self._entries.values() if entry.t <= desk.t]
        latest = past[-1] if past else None
        stint = desk.take.stint_at(desk.lane, desk.t)
        if stint is None:
            return latest
        own = [
            e
            for e in self._entries.values()
            if desk.lane.who in e.who and e.kind not in ("say", "speech")
        ]
        told = next((entry for entry in own if stint.event.id in entry.events), None)
        if told is None and stint.kind == "travel":  # a short journey is told by where it leads
            told = next((entry for entry in own if entry.t >= stint.start), None)
        near = past[-max(2, self.size.height // 4) :]
        return told if told and (told.t >= desk.t or told in near) else latest

    @property
    def shows_cursor(self) -> bool:
        entry = self.entry
        return self.has_focus or bool(entry and (self.desk.lane.who in entry.who or not entry.who))

    def choose(self, entry: DiaryEntry) -> None:
        self._chosen = entry
        who = self.desk.lane.who if self._is_theirs(entry) else entry.who[0]
        channel = self.desk.take.run.events[entry.events[0]].channel
        self.host.jump(entry.t, who, channel)

    def moved(self) -> None:
        if self.row and isinstance(self.row.key, tuple):
            self.choose(self._entries[self.row.key])

    def subject(self, width: int) -> object:
        desk = self.desk
        if self.filter and self.filter.take is not desk.take:
            self.filter = None
        lived = min(desk.take.last, desk.view.end)
        shown = self.pages, id(self.filter), self.sought, self._chosen
        progress = None if desk.is_lived else len(desk.take.run.events)
        return *shown, desk.t, desk.lane, lived, progress, self.size

    def prepare(self, width: int) -> None:
        if self.desk.take.player and "move" in self.host.jobs.running:
            return  # a player's page takes a replay, and would be out of date at once
        subject = self.subject(width)
        if subject == self._built_for:
            return
        self._built_for = subject
        height = self.size.height
        top = next((row.key for row in self.rows[self.top :] if row.key), None)
        found = self.filter.entries if self.filter else self.pages.around(self.desk.t, height)
        self._entries = {sort_key(entry): entry for entry in found}
        entry = self.entry
        self.show(list(self.build(width)), sort_key(entry) if entry else None)
        # The text stays still while the cursor has some of the future in sight below it.
        kept = next((n for n, row in enumerate(self.rows) if top and row.key == top), -1)
        least = self._top_for(self.index, width, max(1, (height - 1) * 3 // 4))
        centred = self._top_for(self.index, width, max(1, (height - 1) // 2))
        self.top = kept if least <= kept <= self.index else centred

    def build(self, width: int) -> Iterator[ListRow]:
        desk, take, current = self.desk, self.desk.take, self.entry
        clock = Clock(desk.world)
        day_above = None
        for entry in self._entries.values():
            day = clock.calendar.day(entry.t)
            if day_above not in (None, day):
                yield ListRow(clock.day(entry.t), "bold link")
            day_above = day
            if entry.t > desk.t and entry is not current:
                style = "muted"
            elif desk.lane.who in entry.who and not self.is_only_theirs:
                style = "bold"
            else:
                style = ""
            if entry.kind in ("say", "speech", "event"):
                style += " italic"
            if self.sought and fold(self.sought) in fold(entry.text):
                style += " accent"
            yield self._row_of(take, entry, style)
        if desk.take.is_over and not self.filter and self._reaches_the_end():
            yield ListRow(
                f"Here {desk.take.ending}.", "bad" if desk.take.run.fault else "muted italic"
            )

    def _reaches_the_end(self) -> bool:
        last = self.pages.around(self.desk.take.last, 1)[-1:]
        return not last or sort_key(last[0]) in self._entries

    def head(self, width: int) -> list[Line]:
        if self.filter:
            return [rule(f"Diary: {self.filter.title}", width, "o: all", lit=self.has_focus)]
        if player := self.desk.take.player:
            title = f"What {self.desk.narrator.name(player)} is aware of"
            return [rule(title, width, lit=self.has_focus)]
        if self.is_only_theirs:
            return [rule(f"Diary: {self.desk.shown_name}", width, "o: all", lit=self.has_focus)]
        return [rule("Diary", width, lit=self.has_focus)]


def _row(take: OpenTake, entry: DiaryEntry, style: str) -> ListRow:
    action = take.run.events[entry.events[0]].action
    position = take.world.actions[action].position if action else None
    lead = [(f"{Clock(take.world).time(entry.t)} ", "muted")]
    return ListRow(entry.text, style, lead, sort_key(entry), None, position)
