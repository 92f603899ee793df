"""The world's stories that have happened, those that stall, and the day's highlights."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from agents.clock import DAY, WEEK
from agents.diagnostics import times
from agents.history.run import Run
from agents.model.story import Story
from agents.telling.diary import Clock, DiaryEntry
from agents.telling.highlights import Highlight, highlights
from agents.telling.sift import casting, held, told
from agents.tools.scenes import Chronicle
from agents.tools.sift import (
    FoundStory,
    SiftedStories,
    StalledStory,
    find_stories,
)
from agents.tui.model.open_take import OpenTake
from agents.tui.model.work import Work
from agents.tui.panes.pane import Pane, PaneHost, heading
from agents.tui.widgets.row_list import ListRow

_MOST_TIMES = 20  # that one story is listed
_EVENTS_AHEAD = 20_000


class StoryFindings(NamedTuple):
    sifted: SiftedStories
    until: int
    highlights: list[Highlight]


def _sift(midnight: int, run: Run) -> StoryFindings:
    day = highlights(Chronicle(run, run.reached), start=midnight - DAY, end=midnight)
    return StoryFindings(find_stories(run), run.reached, day)


class StoriesPane(Pane):
    IS_OMNISCIENT = True
    KEYS = (
        ("enter", "go there", "focused.enter"),
        ("S", "steer", "steer"),
        ("o", "only this in the diary", "only"),
    )

    def __init__(self, host: PaneHost) -> None:
        super().__init__(host, "stories")
        self._asked: tuple[OpenTake, int] | None = None
        self._findings: StoryFindings | None = None
        self._groups: dict[Hashable, tuple[str, tuple[int, ...]]] = {}
        self._stories_by_key: dict[Hashable, str] = {}

    @property
    def group(self) -> tuple[str, list[DiaryEntry]] | None:
        """The story under the cursor, or the highlights, as a title and a diary."""
        if not self.row or self.row.key not in self._groups:
            return None
        title, ids = self._groups[self.row.key]
        return title, sorted(map(self._entry, ids), key=lambda entry: (entry.t, entry.events))

    @property
    def story(self) -> str | None:
        """The name of the one under the cursor, while the pane has the keys."""
        return self._stories_by_key.get(self.row.key) if self.has_focus and self.row else None

    def action_enter(self) -> None:
        self.desk.story = self.story or self.desk.story
        super().action_enter()

    def _entry(self, id: int) -> DiaryEntry:
        events = self.desk.take.run.events
        t, words = told(events, id, self.desk.world)
        event = events[id]
        who = (event.who,) if event.who else ()
        return DiaryEntry(t, None, who, words, "", (id,), event.place, "action")

    def subject(self, width: int) -> object:
        take = self.desk.take
        midnight = Clock(take.world).midnight(self.desk.t)
        if (take, midnight) != self._asked:
            if self._asked and self._asked[0] is not take:
                self._findings = None
            self._asked = take, midnight
            work, then = self._live(take, midnight), partial(self._sift, take, midnight)
            self.host.jobs.start("sift", "Living on", work, then, wait=0.05)
        return id(self._findings), "sift" in self.host.jobs.running

    def on_show(self) -> None:
        if self._findings is None and "sift" not in self.host.jobs.running:
            self._asked = None  # it was cancelled

    @staticmethod
    def _live(take: OpenTake, midnight: int) -> Work:
        """The cursor's day; and the first week, since few stories are over in a day."""
        yield from take.live(midnight)
        if not take.world.stories:
            return
        for progress in take.live(WEEK - 1):
            if len(take.run.log.rows) > _EVENTS_AHEAD:
                return
            yield progress

    def _sift(self, take: OpenTake, midnight: int) -> None:
        work = take.on_a_fork(partial(_sift, midnight))
        self.host.jobs.in_thread("sift", "Sifting", work, partial(self._found, take))

    def _found(self, take: OpenTake, findings: StoryFindings) -> None:
        self._findings = findings if take is self.desk.take else None
        self.host.changed()

    def build(self, width: int) -> Iterator[ListRow]:
        self._groups, self._stories_by_key = {}, {}
        if (findings := self._findings) is None:
            busy = "sift" in self.host.jobs.running
            yield ListRow("Looking for stories…" if busy else "The search was stopped.", "muted")
            return
        for story in self.desk.world.stories.values():
            rows = list(self._story(story, findings))
            self._stories_by_key |= {row.key: story.name for row in rows}
            yield from rows
        clock = Clock(self.desk.world)
        ids = tuple(each.event for each in findings.highlights)
        title = f"Highlights of {clock.day(findings.highlights[0].t if ids else self.desk.t)}"
        yield heading(title)
        for each in findings.highlights:
            yield self._beat(each.event, ("highlight", each.event), "highlights", ids)
            yield ListRow(
                f"{each.kind.capitalize()}: {each.reason}.", "muted italic", [("    ", "")]
            )
        if not ids:
            yield ListRow("Nothing stands out.", "muted", [("  ", "")])

    def _story(self, story: Story, findings: StoryFindings) -> Iterator[ListRow]:
        world, name = self.desk.world, story.name
        stalls = {stall.name: stall for stall in findings.sifted.stalls}
        by = f"by {Clock(world).moment(findings.until)}"
        found = [each for each in findings.sifted.stories if each.name == name]
        lead = [(f"{name}  ", "bold link")]
        yield ListRow(f"{times(len(found)) if found else 'never'} {by}", "muted", lead)
        if stall := stalls.get(name):
            reason = f"It stalls at beat {stall.beat} of {len(story.beats)}: {stall.reason}."
            position = story.beats[stall.beat - 1].position
            yield ListRow(reason, "bad", [("✗ ", "bad")], name, None, position)
        some: Sequence[FoundStory | StalledStory] = [stall] if stall else found[:_MOST_TIMES]
        for number, each in enumerate(some):
            if each.events and (each.cast or len(found) > 1):
                lead = [(f"{number + 1}. " if found else "", "good")]
                yield ListRow(casting(each.cast, world.narrator), "good", lead)
            ids = tuple(id for id in each.events if id is not None)
            for beat, id, t in zip(story.beats, each.events, each.times, strict=False):
                if id is None or beat.when:
                    lead = [(f"  {Clock(world).moment(t)} ", "muted")]
                    go = partial(self.host.jump, t, None, None)
                    yield ListRow(held(beat), "", lead, (name, number, beat), go, beat.position)
                else:
                    yield self._beat(id, (name, number, id), name, ids)
        if len(found) > _MOST_TIMES:
            yield ListRow(
                f"And {len(found) - _MOST_TIMES:,} more: see `storyday sift --all`.", "muted"
            )
        yield ListRow()

    def _beat(self, id: int, key: Hashable, title: str, group: tuple[int, ...]) -> ListRow:
        entry, event = self._entry(id), self.desk.take.run.events[id]
        self._groups[key] = title, group
        lead = [(f"  {Clock(self.desk.world).moment(entry.t)} ", "muted")]
        position = self.desk.world.actions[event.action].position if event.action else None
        go = partial(self.host.jump, entry.t, event.who, event.channel)
        return ListRow(entry.text, "", lead, key, go, position)
