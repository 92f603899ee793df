"""The protocol of `storyday serve`: one JSON object in, and one out."""

from __future__ import annotations

import json
from collections.abc import Callable
from inspect import signature
from typing import Any

from agents.arguments import check_types
from agents.diagnostics import StorydayError, did_you_mean, listed, misuse
from agents.history.events import Event
from agents.model.action import BODY
from agents.model.world import World
from agents.simulation import Simulation

Message = dict[str, Any]
_REQUESTS = ("advance", "answer", "apply", "state", "why", "save", "restore")


class Session:
    """Each request is the method that its `do` names, with its other keys as the arguments."""

    def __init__(self, world: World, simulation: Simulation) -> None:
        """``world`` is as it was loaded: a simulation's own has its settings written in."""
        self._world = world
        self._events: list[Event] = []
        self._open(simulation)

    def _open(self, simulation: Simulation) -> None:
        self._simulation = simulation
        simulation.on(self._events.append)

    def reply(self, line: bytes | str) -> Message:
        try:
            return self._request(line)()
        except StorydayError as error:
            problem = error.problems[0]
            reply = {"error": problem.message, "hint": problem.hint}
            # What happened before a fault has still happened.
            return reply | self._progress() if self._events else reply

    def _request(self, line: bytes | str) -> Callable[[], Message]:
        try:
            keys = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise misuse(f"this line is not JSON: {error}") from None
        name = keys.pop("do", None) if isinstance(keys, dict) else None
        if name not in _REQUESTS:
            hint = did_you_mean(str(name), _REQUESTS) or f"It can be {listed(_REQUESTS, 'or')}."
            raise misuse('a request is an object whose "do" says what to do', hint)
        method = getattr(self, name)
        try:
            signature(method).bind(**keys)
        except TypeError as error:
            hint = f"It takes {listed(signature(method).parameters) or 'no other keys'}."
            raise misuse(f"`{name}`: {error}", hint) from None
        if truth := [key for key, value in keys.items() if type(value) is bool and key != "accept"]:
            raise misuse(f"`{truth[0]}` cannot be true or false")
        check_types(method, **keys)
        return lambda: method(**keys)

    def advance(
        self,
        seconds: float | None = None,
        days: float | None = None,
        until: str | int | None = None,
    ) -> Message:
        if [seconds, days, until].count(None) != 2:
            raise misuse("`advance` takes one of `seconds`, `days` and `until`")
        self._simulation.run(days, until=until, seconds=seconds)
        return self._progress()

    def answer(self, option: int | str | None = None, accept: bool | None = None) -> Message:
        if option is not None and accept is not None:
            raise misuse("`answer` takes `option` or `accept`, not both")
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
        self._open(sim := Simulation.restore(self._world, save, renamed))
        return self._progress() | {"warnings": [w.message for w in sim.warnings]}

    def _progress(self) -> Message:
        sim, question = self._simulation, self._simulation.question
        events = [event.to_json() for event in self._events]
        self._events.clear()
        return {
            "t": sim.state.t,
            "time": sim.state.time,
            "events": events,
            "question": question and question.to_json(),
            "ended": sim.ended,
        }
