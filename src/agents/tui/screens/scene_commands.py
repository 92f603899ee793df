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

_WAITING = "That will follow once the scenes are found."


class SceneCommands(DeskLayout):
    #: A command that waits for the search, and where the cursor was when it was given.
    _waiting: tuple[Callable[[], None], object] | None = None

    @omniscient
    def action_scene(self, by: int) -> None:
        desk = self.desk
        found = desk.findings
        if not (found and found.covers(desk.t)):
            self._wait(partial(self.action_scene, by))
        elif scene := found.beside(desk.t, desk.scene, by):
            self.go_to_scene(scene)
        elif by < 0:
            self.say("There is no scene before this.")
        else:
            further = "" if found.is_whole else " Go past that to look further."
            self.say(f"There is no later scene {found.extent(desk.world)}.{further}")

    def go_to_scene(self, scene: SceneMark) -> None:
        def arrive() -> Work:
            yield from navigation.go_to_scene(self.desk, scene)
            self.pane(StoriesPane).follow(scene)
            self.say(f"Scene {scene.number}: {scene.name}. Press i for its card, m for the next.")

        self.jobs.start("move", "Living on", arrive(), self.changed)

    def on_timeline_view_scene_picked(self, event: TimelineView.ScenePicked) -> None:
        self.go_to_scene(event.scene)

    @omniscient
    def action_card(self) -> None:
        """That of the Stories pane's row, or else of the last scene to open by the cursor."""
        desk = self.desk
        found = desk.findings
        if not (found and found.covers(desk.t)) or found.cards is None:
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
        self.scene_search.ask()
        self.say(_WAITING)
        self.changed()

    def scenes_changed(self) -> None:
        """A command is dropped if the writer has moved on since."""
        desk, search = self.desk, self.scene_search
        waiting, self._waiting = self._waiting, None
        if self.notice.message == _WAITING:
            self.say("")
        if search.error:
            self.fail(search.error)
        elif search.was_stopped:
            self.say("Stopped.")
        elif waiting and waiting[1] == (desk.take, desk.t) and self.is_active:
            waiting[0]()
        self.changed()
