"""The desk's commands for going from scene to scene, and for reading their cards."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from agents.tui.model import navigation
from agents.tui.model.findings import Findings, SceneMark
from agents.tui.model.work import Work
from agents.tui.panes.stories import StoriesPane
from agents.tui.screens.layout import DeskLayout, omniscient
from agents.tui.screens.scene_card import CardViewer
from agents.tui.widgets.timeline import TimelineView


class SceneCommands(DeskLayout):
    #: A command that waits for the search, and where the cursor was when it was given.
    _waiting: tuple[Callable[[], None], object] | None = None

    @omniscient
    def action_scene(self, by: int) -> None:
        desk = self.desk
        self.scene_search.ask()
        found = desk.findings
        if found and (scene := found.beside(desk.t, desk.scene, by)):
            self.go_to_scene(scene)
        elif found and (by < 0 or not self.scene_search.is_running or found.until > desk.t):
            self.say(self._no_scene(found, by))
        else:
            self._wait(partial(self.action_scene, by))

    def _no_scene(self, found: Findings, by: int) -> str:
        if by < 0:
            return "There is no scene before this."
        further = "" if found.is_whole else " Go past that to look further."
        return f"There is no later scene {found.extent(self.desk.world)}.{further}"

    def go_to_scene(self, scene: SceneMark) -> None:
        def arrive() -> Work:
            yield from navigation.go_to_scene(self.desk, scene)
            self.say(f"Scene {scene.number}: {scene.name}. Press i for its card.")

        self.jobs.start("move", "Living on", arrive(), self.changed)

    def on_timeline_view_scene_picked(self, event: TimelineView.ScenePicked) -> None:
        self.go_to_scene(event.scene)

    @omniscient
    def action_card(self) -> None:
        """That of the Stories pane's row, or else of the last scene to open by the cursor."""
        desk = self.desk
        self.scene_search.ask()
        found = desk.findings
        if found is None or found.cards is None:
            self._wait(self.action_card)
        elif not found.scenes:
            self.say(f"There is no scene {found.extent(desk.world)}.")
        else:
            scene = self.pane(StoriesPane).scene or desk.scene or found.beside(desk.t + 1, None, -1)
            viewer = CardViewer(found.cards, scene.number - 1 if scene else 0)
            self.app.push_screen(viewer, partial(self._card_closed, found))

    def _card_closed(self, found: Findings, index: int | None) -> None:
        # The world may have been saved meanwhile.
        if index is not None and self.desk.findings is found:
            self.go_to_scene(found.scenes[index])

    def _wait(self, command: Callable[[], None]) -> None:
        self._waiting = command, (self.desk.take, self.desk.t)
        self.say("Finding the scenes first…")
        self.changed()

    def scenes_changed(self) -> None:
        """A command is dropped if the writer has moved on since."""
        desk, search = self.desk, self.scene_search
        waiting, self._waiting = self._waiting, None
        has_cards = desk.findings is not None and desk.findings.cards is not None
        if search.error:
            self.fail(search.error)
        elif not search.is_running and not has_cards:
            self.say("Stopped.")
        elif waiting and waiting[1] == (desk.take, desk.t) and self.is_active:
            self.say("")
            waiting[0]()
        self.changed()
