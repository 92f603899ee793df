"""Everything on the desk: the takes, the cursor, and the moment under it."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from agents.analysis.decision import Decision
from agents.analysis.why import why
from agents.diagnostics import Problem, RunError, misuse
from agents.engine.state import State
from agents.loading.shipped import shipped_worlds
from agents.model.action import BODY
from agents.model.world import World
from agents.takes import Take
from agents.tui.garbage import gc_disabled
from agents.tui.model.comparison import shift
from agents.tui.model.open_take import LaneId, OpenTake
from agents.tui.model.takes import OpenTakes
from agents.tui.model.viewport import Viewport


class Desk:
    def __init__(self, world: World, inputs: Take, saved_as: Path | None = None) -> None:
        self.takes = OpenTakes(world, inputs, saved_as)
        self.t = 0
        self.lane = LaneId(next(iter(world.characters)), BODY)
        self.view = Viewport()
        #: Why the file as it now stands does not load; and what `check` says of the last that did.
        self.errors: tuple[Problem, ...] = ()
        self.warnings: tuple[Problem, ...] = world.warnings
        self.is_fitted = False
        self.decision_at, self.state_at = lru_cache(16)(_why), lru_cache(2)(_state)

    @property
    def take(self) -> OpenTake:
        return self.takes.current

    @property
    def rival(self) -> OpenTake | None:
        return self.takes.rival

    @property
    def world(self) -> World:
        return self.take.world

    @property
    def path(self) -> Path:
        return self.take.inputs.world

    @property
    def is_shipped(self) -> bool:
        return self.path.is_absolute() and self.path in shipped_worlds().values()

    @property
    def folder(self) -> Path:
        """Where takes and exports go, unless the writer says otherwise."""
        return Path() if self.is_shipped else self.path.parent

    @property
    def problems(self) -> list[Problem]:
        fault = self.take.run.fault
        return [*self.errors, *(fault.problems if fault else ()), *self.take.stale, *self.warnings]

    # The moment under the cursor

    @property
    def is_lived(self) -> bool:
        return self.t <= self.take.last and self.take.has(self.t)

    @property
    def decision_times(self) -> list[int]:
        return self.take.run.decision_times(*self.lane)

    @property
    def decision(self) -> Decision | None:
        """The chosen character's last, at or before the cursor."""
        times = self.decision_times
        if not self.is_lived or not (count := bisect_right(times, self.t)):
            return None
        return self.decision_at(self.take, self.lane, times[count - 1])

    @property
    def state(self) -> State | None:
        """Once the cursor's instant has passed."""
        return self.state_at(self.take, self.t) if self.is_lived else None

    @property
    def state_as_seen(self) -> State | None:
        """The same; but at a decision, as things stood when it was made."""
        decision = self.decision
        return decision.state if decision and decision.t == self.t else self.state

    # The cursor

    def start_at(self, at: str | None, who: str | None) -> None:
        """Raises UsageError."""
        self.t = self.world.calendar.resolve(at or 0)
        self.choose(self.world.character(who).name if who else None)

    @property
    def lanes(self) -> list[LaneId]:
        """Everyone's body, and under the chosen character, their other channels."""
        world, chosen = self.world, self.lane.who
        channels = {chosen: world.channels}
        return [LaneId(who, c) for who in world.characters for c in channels.get(who, (BODY,))]

    def choose(self, who: str | None, channel: str | None = None) -> None:
        if who in self.world.characters:
            self.lane = LaneId(who, channel if channel in self.world.channels else BODY)

    def choose_next(self, by: int) -> None:
        cast = list(self.world.characters)
        self.choose(cast[(cast.index(self.lane.who) + by) % len(cast)])

    def choose_channel(self) -> None:
        """Raises UsageError if there is only the one."""
        channels = self.world.channels
        if len(channels) == 1:
            raise misuse("this world has one channel", "An action’s `channel` makes another.")
        self.choose(self.lane.who, channels[channels.index(self.lane.channel) - 1])

    def settle(self) -> None:
        """A story may turn out to end before the cursor."""
        if self.take.is_over:
            self.t = min(self.t, self.take.last)
        self.view = self.view.holding(self.t)

    # Changing the story

    def what_if(self, effect: str | None, seed: int | None = None, t: int | None = None) -> None:
        """A new take, compared with this one. Raises WorldError for a bad effect."""
        t = self.t if t is None else t
        self.takes.branch(t, effect, seed)
        self.t = t

    def reload(self, world: World) -> bool:
        """Keeps the time and the character. If a set-up fails, ``errors`` says why."""
        before = self.world
        try:
            self.takes.reload(world)
        except RunError as error:
            self.errors = error.problems
            return False
        self.t = max(0, self.t + shift(before.calendar, world.calendar))
        self.errors, self.warnings = (), world.warnings
        self.choose(_successor(self.lane.who, before, world), self.lane.channel)
        return True

    def move_to(self, world: World, path: Path) -> None:
        """The same world from another file."""
        self.takes.move_to(path)
        self.reload(world)
        self.takes.last_edit = None


def _successor(who: str, old: World, new: World) -> str:
    """The same character in an edited world; if renamed, by their place in the cast."""
    if who in new.characters:
        return who
    fresh = [name for name in new.characters if name not in old.characters] or new.characters
    place = old.characters[who].index
    return min(fresh, key=lambda name: abs(new.characters[name].index - place))


def _why(take: OpenTake, lane: LaneId, t: int) -> Decision | None:
    with suppress(RunError), gc_disabled():
        return why(take.run, lane.who, t, lane.channel)
    return None


def _state(take: OpenTake, t: int) -> State:
    with suppress(RunError):
        return take.run.state_at(t)
    return take.run.state.copy()  # as the fault left it
