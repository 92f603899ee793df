"""Everything on the desk: the takes, the cursor, and the moment under it."""

from __future__ import annotations

import itertools
from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from statistics import median

from agents.analysis.decision import Decision
from agents.analysis.why import why
from agents.clock import DAY, HOUR, WEEK, Moment
from agents.diagnostics import Problem, RunError, misuse
from agents.engine.state import State
from agents.loading.shipped import shipped_worlds
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import outside_effect
from agents.takes import Change, Take
from agents.tui.model.parting import Comparison, shift
from agents.tui.model.reel import Lane, Reel, Work
from agents.tui.model.viewport import ZOOMS, Viewport
from agents.tui.pauses import all_at_once

_WAKING_DAY = 15 * HOUR


class Desk:
    def __init__(self, world: World, take: Take, saved_as: Path | None = None) -> None:
        self.world = world
        self.reels = [Reel(name_of(saved_as) if saved_as else "take 1", world, take, saved_as)]
        self.reel = self.reels[0]
        #: The take being compared with, and what is known of where they part.
        self.comparison: Comparison | None = None
        #: This take, against itself as it was before the world's file was last saved.
        self.last_edit: Comparison | None = None
        self.t = 0
        self.lane = Lane(next(iter(world.characters)), BODY)
        self.view = Viewport()
        #: Why the file as it now stands does not load; and what `check` says of the last that did.
        self.errors: tuple[Problem, ...] = ()
        self.warnings: tuple[Problem, ...] = world.warnings
        self._made: set[Take] = set()  # here, and so kept nowhere else
        self._numbers = itertools.count(2)
        self._is_fitted = False
        self._why, self._state = lru_cache(16)(_why), lru_cache(2)(_state)

    @property
    def path(self) -> Path:
        return self.reel.take.world

    @property
    def is_shipped(self) -> bool:
        return self.path.is_absolute() and self.path in shipped_worlds().values()

    @property
    def folder(self) -> Path:
        """Where takes and exports go, unless the writer says otherwise."""
        return Path() if self.is_shipped else self.path.parent

    @property
    def before_edit(self) -> Reel | None:
        return self.last_edit.theirs if self.last_edit else None

    @property
    def rival(self) -> Reel | None:
        return self.comparison.theirs if self.comparison else None

    @property
    def unsaved(self) -> list[Reel]:
        return [reel for reel in self.reels if reel.take in self._made and not reel.saved_as]

    @property
    def problems(self) -> list[Problem]:
        fault = self.reel.run.fault
        return [*self.errors, *(fault.problems if fault else ()), *self.reel.stale, *self.warnings]

    # The moment under the cursor

    @property
    def is_lived(self) -> bool:
        return self.t <= self.reel.last and self.reel.has(self.t)

    @property
    def decision_times(self) -> list[int]:
        return self.reel.run.decision_times(*self.lane)

    @property
    def decision(self) -> Decision | None:
        """The chosen character's last, at or before the cursor."""
        times = self.decision_times
        if not self.is_lived or not (count := bisect_right(times, self.t)):
            return None
        return self._why(self.reel, self.lane, times[count - 1])

    @property
    def state(self) -> State | None:
        """Once the cursor's instant has passed."""
        return self._state(self.reel, self.t) if self.is_lived else None

    @property
    def state_as_seen(self) -> State | None:
        """The same; but at a decision, as things stood when it was made."""
        decision = self.decision
        return decision.state if decision and decision.t == self.t else self.state

    # Moving

    def start_at(self, at: str | None, who: str | None) -> None:
        """Raises UsageError."""
        self.t = self.world.calendar.resolve(at or 0)
        self.choose(self.world.character(who).name if who else None)

    def resolve(self, text: str) -> int:
        """A time with no day is on the cursor's day, if the story has it. Raises UsageError."""
        calendar = self.world.calendar
        t = calendar.resolve(text)
        midnight = max(0, self.t - calendar.time(self.t))
        later = calendar.next(Moment.parse(text), midnight)
        return t if later is None else later

    @property
    def lanes(self) -> list[Lane]:
        """Everyone's body, and under the chosen character, their other channels."""
        world, chosen = self.world, self.lane.who
        channels = {chosen: world.channels}
        return [Lane(who, c) for who in world.characters for c in channels.get(who, (BODY,))]

    def choose(self, who: str | None, channel: str | None = None) -> None:
        if who in self.world.characters:
            self.lane = Lane(who, channel if channel in self.world.channels else BODY)

    def choose_next(self, by: int) -> None:
        cast = list(self.world.characters)
        self.choose(cast[(cast.index(self.lane.who) + by) % len(cast)])

    def choose_channel(self) -> None:
        """Raises UsageError if there is only the one."""
        channels = self.world.channels
        if len(channels) == 1:
            raise misuse("this world has one channel", "An action’s `channel` makes another.")
        self.choose(self.lane.who, channels[channels.index(self.lane.channel) - 1])

    def go_to(self, t: int) -> Work:
        """The cursor moves only once the story has got there."""
        yield from self.reel.live(t)
        self.t = min(max(t, 0), self.reel.last)

    def step(self, by: int) -> Work:
        """To the next decision or the one before. Raises UsageError if there is none."""
        who, limit = self.lane.who, self.t + WEEK
        if by < 0:
            earlier = self.decision_times[: bisect_left(self.decision_times, self.t)]
            if (t := next(filter(self._is_a_stop, reversed(earlier)), None)) is None:
                raise misuse(f"{who} decides nothing before this")
            self.t = t
            return
        t = self.t
        for progress in itertools.chain([0.0], self.reel.live(limit), [1.0]):
            times = self.decision_times
            for index in range(bisect_right(times, t), bisect_right(times, self.reel.last)):
                if self._is_a_stop(t := times[index]):
                    self.t = t
                    return
            yield progress
        raise misuse(f"{who} decides nothing more {self._for_how_long()}")

    def _is_a_stop(self, t: int) -> bool:
        """Another channel finds nothing to do most of the day, and says so every few minutes."""
        return self.lane.channel == BODY or self.reel.span_at(self.lane, t) is not None

    def _for_how_long(self) -> str:
        if ending := self.reel.ending:
            return f"before {self.world.calendar.show(self.reel.last)}, where {ending}"
        return "for a week"

    def keep_up(self) -> Work:
        """Live all that is in view."""
        yield from self.reel.live(self.view.end)
        if self.rival:
            yield from self.rival.live(self.view.end)

    def look_around(self) -> Work:
        """Work out what each arrow key would show, so that it is ready."""
        reel, t, cast = self.reel, self.t, list(self.world.characters)
        here = cast.index(self.lane.who)
        times = self.decision_times
        ahead, behind = bisect_right(times, t), bisect_left(times, t)
        wanted = [(self.lane, at) for at in (*times[ahead : ahead + 1], *times[:behind][-1:])]
        for by in 1, -1:
            lane = Lane(cast[(here + by) % len(cast)], BODY)
            times = reel.run.decision_times(*lane)
            wanted += [(lane, at) for at in times[: bisect_right(times, t)][-1:]]
        for lane, at in wanted:
            self._why(reel, lane, at)
            yield 0.0
        self._state(reel, t)

    def settle(self) -> None:
        """A story may turn out to end before the cursor."""
        if self.reel.is_over:
            self.t = min(self.t, self.reel.last)
        self.view = self.view.holding(self.t)

    def fit(self, columns: int) -> None:
        """The first time, zoom so that a day fits, or less if its actions would be too thin."""
        step = self.view.step
        if not self._is_fitted:
            whole = next(step for step in ZOOMS if step * columns >= _WAKING_DAY or step == DAY)
            step = max(s for s in ZOOMS if s <= min(whole, max(1, self._usual_gap() / 2)))
        self._is_fitted = True
        self.view = replace(self.view, step=step, columns=columns).holding(self.t)

    def _usual_gap(self) -> float:
        run = self.reel.run
        for _ in self.reel.live(DAY):
            if len(run.log.rows) > min(1500, 30 * len(self.world.characters)):
                break
        bodies = (run.decision_times(who, BODY) for who in self.world.characters)
        gaps = [b - a for times in bodies for a, b in itertools.pairwise(times) if b > a]
        return median(gaps) if gaps else DAY

    # Takes

    def what_if(self, effect: str | None, seed: int | None = None, t: int | None = None) -> None:
        """A new take, compared with this one. Raises WorldError for a bad effect."""
        t = self.t if t is None else t
        if effect is not None:
            outside_effect(self.world, effect, "what if")
        name = f"take {next(self._numbers)}"
        old = self.reel
        self.reel = old.branch(name, t, Change(self.world.calendar.show(t), effect, seed))
        self.reels.append(self.reel)
        self._made.add(self.reel.take)
        self.t, self.comparison, self.last_edit = t, Comparison(self.reel, old), None

    def open(self, take: Take, path: Path) -> None:
        """A saved take of this world."""
        reel = next((reel for reel in self.reels if reel.take == take and reel.saved_as), None)
        if reel is None:
            self.reels.append(reel := Reel(name_of(path), self.world, take, path))
        self.switch(reel)

    def switch(self, reel: Reel) -> None:
        """A comparison goes on, with the take that is left."""
        if reel is not self.reel:
            self.comparison = Comparison(reel, self.reel) if self.comparison else None
            self.reel, self.last_edit = reel, None

    def compare(self, other: Reel | None) -> None:
        self.comparison = Comparison(self.reel, other) if other and other is not self.reel else None

    def discard(self, reel: Reel) -> None:
        self.reels.remove(reel)
        if reel in (self.reel, self.rival):
            self.comparison = None
        if reel is self.reel:
            self.switch(self.reels[-1])

    def orphan(self, reel: Reel) -> None:
        """Another take has been saved over this one's file."""
        reel.saved_as = None
        self._made.add(reel.take)

    def reload(self, world: World) -> bool:
        """Every take, in an edited world. If its set-up fails, ``errors`` says why."""
        try:
            fresh = {old: Reel(old.name, world, old.take, old.saved_as) for old in self.reels}
        except RunError as error:
            self.errors = error.problems
            return False
        before, rival = self.reel, self.rival
        self.t = max(0, self.t + shift(self.world.calendar, world.calendar))
        self.world, self.errors, self.warnings = world, (), world.warnings
        self.reels, self.reel, before.name = list(fresh.values()), fresh[before], "the old story"
        lane, self.lane = self.lane, Lane(next(iter(world.characters)), BODY)
        self.choose(*lane)
        self.last_edit = Comparison(self.reel, before)
        self.compare(rival and fresh.get(rival, before))
        return True

    def move_to(self, world: World, path: Path) -> None:
        """The same world from another file. A take that was saved names the old one."""
        for reel in self.reels:
            is_precious = reel.saved_as or reel.take in self._made
            reel.take = replace(reel.take, world=path)
            if is_precious:
                self.orphan(reel)
        self.reload(world)
        self.last_edit = None


def name_of(take: Path) -> str:
    return take.stem.removesuffix(".take")


def _why(reel: Reel, lane: Lane, t: int) -> Decision | None:
    with suppress(RunError), all_at_once():
        return why(reel.run, lane.who, t, lane.channel)
    return None


def _state(reel: Reel, t: int) -> State:
    with suppress(RunError):
        return reel.run.state_at(t)
    return reel.run.state.copy()  # as the fault left it
