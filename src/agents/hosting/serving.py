"""The protocol of `storyday serve`: one JSON object in, and one out."""

from __future__ import annotations

import datetime
import math
from importlib.metadata import version
from typing import Any

from agents.clock import DAY, days_to_seconds
from agents.diagnostics import StorydayError, misuse
from agents.engine.state import State
from agents.history.events import Event
from agents.hosting.looking_back import Time
from agents.hosting.protocol import REQUESTS, VERSION, read_line, read_request
from agents.hosting.simulation import Simulation
from agents.model.action import BODY
from agents.model.world import World

Message = dict[str, Any]

#: These are the simulation's own calls, with the same arguments.
_CHANGES = (
    *("set", "apply", "move", "arrive", "spawn", "add_thing", "remove_thing"),
    *("add_action", "remove_action", "reseed", "step"),
)
_ANSWERS = ("motives", "whereabouts", "scenes", "arc")
_WITH_DATA = ("actions", "characters", "places", "things")


class Session:
    """A request is the method that its `do` names, with its other keys as the arguments."""

    def __init__(self, world: World, simulation: Simulation) -> None:
        """``world`` is as it was loaded: a simulation's own has its settings written in."""
        self._world = world
        self._events: list[Message] = []
        #: What the server was started with, which outlasts any `restore`.
        self._players, self._keep = simulation.players, simulation._keep
        self._open(simulation)

    def _open(self, simulation: Simulation) -> None:
        self._simulation = simulation
        simulation.on(lambda event: self._events.append(_with_onlookers(event)))

    def reply(self, line: bytes | str) -> Message:
        echo = {}
        try:
            request = read_line(line)
            echo = {"id": request["id"]} if "id" in request else {}
            return echo | self._carry_out(*read_request(request))
        except StorydayError as error:
            problem = error.problems[0]
            reply = echo | {"error": problem.message, "hint": _hint(problem.hint)}
            # What happened before a fault has still happened.
            if self._events:
                reply |= self._progress()
            return reply

    def _carry_out(self, name: str, keys: Message) -> Message:
        if name in _CHANGES:
            getattr(self._simulation, name)(**keys)
            return self._progress()
        if name in _ANSWERS:
            return {name: getattr(self._simulation, name)(**keys)}
        answer: Message = getattr(self, name)(**keys)
        return answer

    def hello(self) -> Message:
        from agents.history import saves
        from agents.loading.version import FORMAT

        versions = {"storyday": version("storyday"), "protocol": VERSION}
        formats = {"world": FORMAT, "save": saves.FORMAT}
        return versions | {"formats": formats, "requests": REQUESTS, "title": self._world.title}

    # Going on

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

    def players(self, who: str | list[str]) -> Message:
        self._simulation.players = who
        return self._progress()

    def options(self, who: str) -> Message:
        return {"options": [each.to_json() for each in self._simulation.options(who)]}

    def attempt(self, who: str, action: str, roles: dict[str, str] | None = None) -> Message:
        return self._simulation.attempt(who, action, roles).to_json() | self._progress()

    def fork(self, at: Time) -> Message:
        """The server has one story, so the fork takes its place."""
        self._open(self._simulation.fork(at))
        return self._progress()

    def save(self) -> Message:
        return {"save": self._simulation.save()}

    def restore(self, save: str, renamed: dict[str, str] | None = None) -> Message:
        sim = Simulation.restore(self._world, save, renamed)
        sim.players = (*sim.players, *(who for who in self._players if who not in sim.roaming))
        if self._keep is not None:
            sim._keep_only(self._keep)
        self._open(sim)
        return self._progress() | {"warnings": [w.message for w in sim.warnings]}

    # Asking

    def value(self, expression: str, who: str | None = None, at: Time | None = None) -> Message:
        value = self._state(at).value(expression, who)
        is_endless = isinstance(value, float) and not math.isfinite(value)  # as `since` may be
        return {"value": None if is_endless else value}

    def state(self, at: Time | None = None) -> Message:
        return self._state(at).to_json()

    def _state(self, at: Time | None) -> State:
        sim = self._simulation
        return sim._foresight.ahead() if at is None else sim.state_at(at)

    def data(self) -> Message:
        sections = {name: getattr(self._simulation.world, name) for name in _WITH_DATA}
        return {
            section: {name: each.data for name, each in entries.items() if each.data}
            for section, entries in sections.items()
        }

    def events(self) -> Message:
        return {"events": [_with_onlookers(event) for event in self._simulation.events]}

    def why(self, who: str, at: Time | None = None, channel: str = BODY) -> Message:
        return self._simulation.why(who, at, channel=channel).to_json()

    def why_not(self, **keys: Any) -> Message:
        return {"not": self._simulation.why_not(**keys).to_json()}

    def causes(self, **keys: Any) -> Message:
        from agents.explaining.causes import to_json

        return {"causes": to_json(self._simulation.causes(**keys))}

    def diary(self) -> Message:
        calendar, entries = self._simulation.world.calendar, self._simulation.diary()
        return {"diary": [{"t": e.t, **calendar.to_json(e.t), "text": e.text} for e in entries]}

    def sift(self) -> Message:
        sifted = self._simulation.sift()
        return {
            "stories": [each.to_json() for each in sifted.stories],
            "stalls": [each.to_json() for each in sifted.stalls],
        }

    def highlights(self, **keys: Any) -> Message:
        return {"highlights": [each.to_json() for each in self._simulation.highlights(**keys)]}

    def export(self, date: str | None = None, **keys: Any) -> Message:
        try:
            first_day = datetime.date.fromisoformat(date) if date else None
        except ValueError:
            raise misuse('`date` must be a date such as "2031-05-12"') from None
        left = self._simulation.export(date=first_day, **keys)
        return {"left_alone": [str(path) for path in left or ()]}

    def _progress(self) -> Message:
        sim, question = self._simulation, self._simulation.question
        events, self._events = self._events, []
        return {
            "t": sim.state.t,
            **sim.world.calendar.to_json(sim.state.t),
            "events": events,
            "question": question.to_json() if question else None,
            "ended": sim.ended,
        }


def _with_onlookers(event: Event) -> Message:
    return event.to_json() | {"seen_by": list(event.seen_by)}


def _hint(hint: str | None) -> str | None:
    """In a client's terms."""
    if hint and hint.startswith("Fork "):
        return "`fork` at an earlier time, or `restore` an earlier save."
    if hint and "journeys=" in hint:
        return "Start the server with `--journeys host`."
    return hint
