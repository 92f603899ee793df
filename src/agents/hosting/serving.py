"""The protocol of `storyday serve`: one JSON object in, and one out."""

from __future__ import annotations

from typing import Any

from agents.clock import DAY, days_to_seconds
from agents.diagnostics import StorydayError, misuse
from agents.history.events import Event
from agents.hosting.protocol import read_request
from agents.hosting.simulation import Simulation
from agents.model.action import BODY
from agents.model.world import World

Message = dict[str, Any]


class Session:
    """Each request is the method that its `do` names, with its other keys as the arguments."""

    def __init__(self, world: World, simulation: Simulation) -> None:
        """``world`` is as it was loaded: a simulation's own has its settings written in."""
        self._world = world
        self._events: list[Event] = []
        #: What the server was started with, which outlasts any `restore`.
        self._players, self._keep = simulation.players, simulation._keep
        self._open(simulation)

    def _open(self, simulation: Simulation) -> None:
        self._simulation = simulation
        simulation.on(self._events.append)

    def reply(self, line: bytes | str) -> Message:
        try:
            name, keys = read_request(line)
            answer: Message = getattr(self, name)(**keys)
            return answer
        except StorydayError as error:
            problem = error.problems[0]
            reply = {"error": problem.message, "hint": _hint(problem.hint)}
            # What happened before a fault has still happened.
            if self._events:
                reply |= self._progress()
            return reply

    def advance(
        self,
        seconds: float | None = None,
        days: float | None = None,
        until: str | int | None = None,
    ) -> Message:
        if [seconds, days, until].count(None) != 2:
            raise misuse("`advance` takes one of `seconds`, `days` and `until`")
        if days and not days_to_seconds(days):  # less than a second, which adds up as `seconds` do
            seconds, days = days * DAY, None
        self._simulation.run(days, until=until, seconds=seconds)
        return self._progress()

    def answer(self, option: int | str | None = None, accept: bool | None = None) -> Message:
        if option is not None and accept is not None:
            raise misuse("`answer` takes `option` or `accept`, not both")
        if (question := self._simulation.question) is None:
            raise misuse("nobody has been asked anything", "`advance` until there is a `question`.")
        if question.kind == "invitation" and option is not None:
            raise misuse("an invitation is answered with `accept`, not with `option`")
        if question.kind == "choice" and accept is not None:
            raise misuse("a choice is answered with `option`, not with `accept`")
        self._simulation.answer(accept if option is None else option)
        return self._progress()

    def apply(self, effect: str | list[str], who: str | None = None) -> Message:
        self._simulation.apply(effect, who)
        return self._progress()

    def state(self, at: str | int | None = None) -> Message:
        sim = self._simulation
        return (sim.state if at is None else sim.state_at(at)).to_json()

    def why(self, who: str, at: str | int | None = None, channel: str = BODY) -> Message:
        return self._simulation.why(who, at, channel=channel).to_json()

    def save(self) -> Message:
        return {"save": self._simulation.save()}

    def restore(self, save: str, renamed: dict[str, str] | None = None) -> Message:
        sim = Simulation.restore(self._world, save, renamed)
        sim.players = (*sim.players, *self._players)
        if self._keep is not None:
            sim._keep_only(self._keep)
        self._open(sim)
        return self._progress() | {"warnings": [w.message for w in sim.warnings]}

    def _progress(self) -> Message:
        sim, question = self._simulation, self._simulation.question
        events = [event.to_json() for event in self._events]
        self._events.clear()
        return {
            "t": sim.state.t,
            **sim.world.calendar.to_json(sim.state.t),
            "events": events,
            "question": question.to_json() if question else None,
            "ended": sim.ended,
        }


def _hint(hint: str | None) -> str | None:
    """A client cannot fork."""
    if hint and hint.startswith("Fork "):
        return "`restore` an earlier save."
    return hint
