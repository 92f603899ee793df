"""Makes one of the world's events happen, whatever has set it off."""

from __future__ import annotations

from agents.engine.program import Program
from agents.model.event import WorldEvent
from agents.scheduling.activities import Activities


class Firing:
    def __init__(self, activities: Activities) -> None:
        self._state, self._agenda = activities.state, activities.agenda
        self._journal, self._program = activities.journal, Program.of(activities.state.world)

    def is_live(self, event: WorldEvent) -> bool:
        return not (event.once and event.name in self._agenda.fired)

    def holds(self, event: WorldEvent, fillers: tuple[str, ...] = ()) -> bool:
        """Whether its `when` does, if it has one."""
        if event.when is None:
            return True
        self._draw_for(event, fillers)
        given = self._state, None, fillers, self.where(event, fillers)
        return bool(self._program.functions[event.when](*given))

    def where(self, event: WorldEvent, fillers: tuple[str, ...] = ()) -> str | None:
        if event.where is None:
            return None
        place: str | None = self._program.functions[event.where](self._state, None, fillers)
        return place

    def fire(self, event: WorldEvent, fillers: tuple[str, ...] = ()) -> None:
        """One that was scheduled is no longer pending, so it can schedule itself again."""
        state, program, text = self._state, self._program, event.text
        self._agenda.fired.add(event.name)
        self._draw_for(event, fillers)
        here = self.where(event, fillers)
        if event.locked:
            state.carried = state.scheduled.pop((event.name, fillers)).news
        if state.record:
            state.record.befalls(here, fillers)
        told = program.tell(state, text, None, fillers, here) if text else None
        program.procedures[event.effects](state, None, fillers, here)
        self._journal.announce(told, {"name": event.name}, source_of(event), here, fillers)
        state.carried = {}

    def _draw_for(self, event: WorldEvent, fillers: tuple[str, ...]) -> None:
        self._state.author = "\0".join((event.name, *fillers))


def source_of(event: WorldEvent) -> str:
    return f"the event {event.name}"
