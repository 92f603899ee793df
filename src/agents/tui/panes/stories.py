"""The scenes, the world's stories that have happened or that stall, and the day's highlights."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from rich.cells import cell_len

from agents.diagnostics import Position, times
from agents.model.story import Story
from agents.telling.diary import Clock, DiaryEntry
from agents.telling.sift import casting, held
from agents.tools.sift import FoundStory, StalledStory
from agents.tui.model.findings import Findings, SceneMark
from agents.tui.panes.pane import Pane, PaneHost, heading
from agents.tui.panes.problems import problem_rows
from agents.tui.text import fit
from agents.tui.widgets.row_list import ListRow

_MOST_TIMES = 20  # that one story is listed


class StoriesPane(Pane):
    IS_OMNISCIENT = True
    KEYS = (
        ("enter", "go there", "focused.enter"),
        ("i", "card", "card"),
        ("5", "next section", "tab('stories')"),
        ("m", "next scene", "scene(1)"),
        ("S", "steer", "steer"),
        ("o", "only this in the diary", "only"),
    )

    def __init__(self, host: PaneHost) -> None:
        super().__init__(host, "stories")
        self._groups: dict[Hashable, tuple[str, tuple[int, ...]]] = {}
        self._stories_by_key: dict[Hashable, str] = {}
        self._followed: SceneMark | None = None

    @property
    def group(self) -> tuple[str, list[DiaryEntry]] | None:
        """The scene or story under the cursor, or the highlights, as a title and a diary."""
        found = self.desk.findings
        if not (found and self.row and self.row.key in self._groups):
            return None
        title, ids = self._groups[self.row.key]
        entries = [
            DiaryEntry(
                e.t, None, (e.who,) if e.who else (), e.words, "", (e.id,), e.place, "action"
            )
            for e in filter(None, map(found.told.get, ids))
        ]
        return title, sorted(entries, key=lambda entry: (entry.t, entry.events))

    @property
    def story(self) -> str | None:
        """The name of the one under the cursor, while the pane has the keys."""
        return self._stories_by_key.get(self.row.key) if self.has_focus and self.row else None

    @property
    def scene(self) -> SceneMark | None:
        """The one under the cursor, while the pane has the keys."""
        key = self.row.key if self.has_focus and self.row else None
        return key if isinstance(key, SceneMark) else None

    def section_of(self, key: Hashable) -> Hashable:
        return self._stories_by_key.get(key) or isinstance(key, SceneMark)

    def action_enter(self) -> None:
        self.desk.story = self.story or self.desk.story
        super().action_enter()

    def follow(self, scene: SceneMark) -> None:
        """Its cursor goes to the scene, the next time that it is drawn."""
        self._followed, self._built_for = scene, None

    def subject(self, width: int) -> object:
        desk, search = self.desk, self.host.scene_search
        return desk.take, id(desk.findings), desk.world.calendar.day(desk.t), search.is_running

    def wanted_key(self) -> Hashable:
        scene, self._followed = self._followed, None
        if scene is None and self.row and isinstance(self.row.key, int):
            # It stays among the highlights, which are keyed by their number, as the day changes.
            return self.row.key if self.row.key in self._groups else 0
        return scene

    def build(self, width: int) -> Iterator[ListRow]:
        self._groups, self._stories_by_key = {}, {}
        if (found := self.desk.findings) is None:
            yield from self._nothing_yet()
            return
        yield from self._scenes(found)
        for story in self.desk.world.stories.values():
            rows = list(self._story(story, found))
            self._stories_by_key |= {row.key: story.name for row in rows}
            yield from rows
        yield from self._highlights(found)

    def _nothing_yet(self) -> Iterator[ListRow]:
        search = self.host.scene_search
        if search.error:
            yield from problem_rows(search.error.problems, None)
        elif search.is_running:
            until = Clock(self.desk.world).day(search.end - 1)
            yield ListRow(f"Looking for scenes and stories, as far as {until}…", "muted")
        else:
            yield ListRow("The search was stopped. Press 5 to start it again.", "muted")

    def _scenes(self, found: Findings) -> Iterator[ListRow]:
        world, clock = self.desk.world, Clock(self.desk.world)
        count = f"the {len(found.scenes)} weightiest" if found.has_more else len(found.scenes)
        yield ListRow(
            f"{count or 'none'} {found.extent(world)}", "muted", [("Scenes  ", "bold link")]
        )
        moments = [clock.moment(scene.t) for scene in found.scenes]
        width = max((cell_len(moment) for moment in moments), default=0)
        for scene, moment in zip(found.scenes, moments, strict=True):
            self._groups[scene] = f"scene {scene.number}", scene.events
            lead = [
                (f"{scene.number:>2} ", "link"),
                (f"{fit(moment, width, right=True)} ", "muted"),
            ]
            go = partial(self.host.go_to_scene, scene)
            yield ListRow(scene.name, "", lead, scene, go, self._position(scene.action))
        yield ListRow()

    def _highlights(self, found: Findings) -> Iterator[ListRow]:
        desk = self.desk
        highlights = found.highlights.get(desk.world.calendar.day(desk.t), [])
        ids = tuple(each.event for each in highlights)
        yield heading(f"Highlights of {Clock(desk.world).day(desk.t)}")
        for number, each in enumerate(highlights):
            yield self._event(found, each.event, number, "highlights", ids)
            yield ListRow(each.reason, "muted italic", [("    ", "")])
        if not ids:
            text = "Nothing stands out." if found.covers(desk.t) else "Not looked at yet."
            yield ListRow(text, "muted", [("  ", "")], 0)

    def _story(self, story: Story, findings: Findings) -> Iterator[ListRow]:
        world, name = self.desk.world, story.name
        stalls = {stall.name: stall for stall in findings.sifted.stalls}
        found = [each for each in findings.sifted.stories if each.name == name]
        count = times(len(found)) if found else "never"
        yield ListRow(f"{count} {findings.extent(world)}", "muted", [(f"{name}  ", "bold link")])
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
                if id in findings.told and not beat.when:
                    yield self._event(findings, id, (name, number, id), name, ids)
                else:
                    lead = [(f"  {Clock(world).moment(t)} ", "muted")]
                    go = self.jump_to(t, None)
                    words = held(beat) if beat.when else beat.label
                    yield ListRow(words, "", lead, (name, number, beat), go, beat.position)
        if len(found) > _MOST_TIMES:
            yield ListRow(
                f"And {len(found) - _MOST_TIMES:,} more: see `storyday sift --all`.", "muted"
            )
        yield ListRow()

    def _event(
        self, found: Findings, id: int, key: Hashable, title: str, group: tuple[int, ...]
    ) -> ListRow:
        event = found.told[id]
        self._groups[key] = title, group
        lead = [(f"  {Clock(self.desk.world).moment(event.t)} ", "muted")]
        go = partial(self.host.jump, event.t, event.who, event.channel)
        return ListRow(event.words, "", lead, key, go, self._position(event.action))

    def _position(self, action: str | None) -> Position | None:
        return self.desk.world.actions[action].position if action else None
