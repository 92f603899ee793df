"""What leads where on a page. A line of the diary is known by its first event."""

from __future__ import annotations

from collections.abc import Iterable

from agents.telling.diary import DiaryEntry
from agents.telling.exports.page.days import Day
from agents.telling.exports.plot.plot import Plot
from agents.tools.scenes import Scene
from agents.tools.scenes.incidents import Incident


class Links:
    """An `href` is empty where the page does not have the thing."""

    def __init__(self, plot: Plot, days: list[Day]) -> None:
        self._plot = plot
        diary = [entry for day in days for entry in day.entries]
        self._lines = {id: entry.events[0] for entry in diary for id in entry.events}
        self._days = {day.number for day in days}
        self._scenes = {event.id: scene for scene in plot.scenes for event in scene.events}
        #: The first line of each scene that has any, above which its heading goes.
        self._openings: dict[Scene, DiaryEntry] = {}
        for entry in diary:
            if scene := self.scene_of(entry.events):
                self._openings.setdefault(scene, entry)

    def scene_of(self, events: Iterable[int]) -> Scene | None:
        return next((self._scenes[id] for id in events if id in self._scenes), None)

    def opens(self, entry: DiaryEntry, scene: Scene) -> bool:
        return self._openings[scene] is entry

    def to_line(self, event: int | None) -> str:
        return f"#line-{self._lines[event]}" if event in self._lines else ""

    def to_card(self, scene: Scene) -> str:
        return f"#scene-{scene.id}"

    def to_diary(self, scene: Scene) -> str:
        """Its lines; or its day, if it has none."""
        if scene in self._openings:
            return f"#lines-of-{scene.id}"
        plot = self._plot
        day = plot.world.calendar.day(max(scene.from_t, plot.excerpt.start))
        return f"#day-{day}" if day in self._days else ""

    def to_incident(self, incident: Incident) -> str:
        """Its scene's card; or its line, if it is in no scene."""
        if scene := self._plot.scene_of.get(incident):
            return self.to_card(scene)
        return self.to_line(incident.opening.id if incident.opening else None)
