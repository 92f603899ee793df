"""Everything on the desk: the takes, the cursor, and the moment under it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from agents.diagnostics import Problem, RunError, misuse
from agents.engine.state import State
from agents.explaining.decision import Decision
from agents.explaining.why import noting_decisions, pending_decision
from agents.language.effects import Rename
from agents.language.narrator import Narrator
from agents.loading.shipped import shipped_worlds
from agents.model.action import BODY
from agents.model.world import World
from agents.takes import Take
from agents.tools.comparing.alignment import shift
from agents.tui.model.beats import BeatMark, Beats
from agents.tui.model.concealment import as_believed, as_known
from agents.tui.model.findings import Findings, SceneMark
from agents.tui.model.open_take import LaneId, OpenTake
from agents.tui.model.takes import OpenTakes
from agents.tui.model.viewport import Viewport
from agents.tui.model.work import Lookup, advance, replay

T = TypeVar("T")

_CROWD = 300  # characters


def _has_renamings(world: World) -> bool:
    return any(isinstance(node, Rename) for root in world.roots() for node in root.walk())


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
        self.shows_rooms = False
        #: The story whose beats the writer wants marked, if they have shown which.
        self.story: str | None = None
        #: What the search for scenes has found in each take, and the last scene that was gone to.
        self.found = WeakKeyDictionary[OpenTake, Findings]()
        self.last_scene: SceneMark | None = None
        self._beats = lru_cache(4)(Beats)
        self.decision_at = lru_cache(16)(lambda *key: Lookup(_decision(*key)))
        self._menu = lru_cache(1)(_menu)
        self.state_at = lru_cache(2)(lambda *key: Lookup(_state(*key)))
        #: What has been asked for since the last change, and was too slow to be had at once.
        self.late: list[Lookup[Any]] = []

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
    def narrator(self) -> Narrator:
        """Names are shown through it, so that `called` holds everywhere."""
        state = self.state if self.world.derived(_has_renamings) else None
        return (state or self.world).narrator

    @property
    def shown_name(self) -> str:
        return self.narrator.name(self.lane.who)

    @property
    def spoiler_notice(self) -> str:
        """While a part is taken, why whatever knows more than the character is not shown."""
        if not (player := self.take.player):
            return ""
        name = self.narrator.name(player)
        return f"That would tell you more than {name} knows. Press a to hand the part back."

    @property
    def path(self) -> Path:
        return self.take.inputs.world

    @property
    def is_crowded(self) -> bool:
        """Whether one turn can take long enough to delay a key, so that drawing comes first."""
        return len(self.world.characters) > _CROWD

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
        stale = [*self.take.stale, *self.take.inputs.unheeded(self.take.run)]
        return [*self.errors, *(fault.problems if fault else ()), *stale, *self.warnings]

    # Scenes, beats and nudges, which a player would not know of

    @property
    def findings(self) -> Findings | None:
        return None if self.take.player else self.found.get(self.take)

    @property
    def scene(self) -> SceneMark | None:
        """The one that opens at the cursor. Of several, the one that was gone to."""
        here = [each for each in self.findings.scenes if each.t == self.t] if self.findings else []
        return self.last_scene if self.last_scene in here else next(iter(here), None)

    @property
    def beats(self) -> Beats | None:
        return self._beats(self.take) if self.world.stories and not self.take.player else None

    @property
    def beat_marks(self) -> list[BeatMark]:
        return self.beats.marks(self.story) if self.beats else []

    @property
    def nudge_times(self) -> list[int]:
        return [] if self.take.player else self.take.nudge_times

    # The moment under the cursor

    @property
    def is_lived(self) -> bool:
        return self.t <= self.take.last and self.take.has(self.t)

    @property
    def is_asking(self) -> bool:
        """Whether the cursor is on a question that waits for the writer."""
        question = self.take.run.agenda.question
        is_theirs = question is not None and self.lane == (question.who, question.channel)
        return is_theirs and self.t == self.take.run.reached

    @property
    def decision_times(self) -> list[int]:
        return self.take.run.decision_times(*self.lane)

    @property
    def decision(self) -> Decision | None:
        """The chosen character's last, at or before the cursor, even if the instant is not over."""
        if self.is_asking:
            return self._menu(self.take, self.lane)
        times, reached = self.decision_times, self.take.run.reached
        count = bisect_right(times, self.t)
        if not count or self.t > reached:
            return None
        if times[count - 1] < self.t == reached and not self.take.ending:
            return None  # their turn in this instant may be still to come
        return self._peek(self.decision_at(self.take, self.lane, count))

    @property
    def state(self) -> State | None:
        """Once the cursor's instant has passed."""
        return self._peek(self.state_at(self.take, self.t)) if self.is_lived else None

    def _peek(self, lookup: Lookup[T]) -> T | None:
        value = lookup.peek()
        if value is None and lookup.is_late and lookup not in self.late:
            self.late.append(lookup)
        return value

    @property
    def state_as_seen(self) -> State | None:
        """The same; but at a decision, as things stood when it was made."""
        times = self.decision_times
        if bisect_left(times, self.t) == bisect_right(times, self.t):
            return self.state
        return self.decision.state if self.decision else None

    @property
    def state_as_believed(self) -> State | None:
        """The same; but while a part is taken, with the character's mistakes."""
        state, player = self.state_as_seen, self.take.player
        return as_believed(state, player) if state and player else state

    # The cursor

    def start_at(self, at: str | None, who: str | None) -> None:
        """Raises UsageError."""
        self.t = self.world.calendar.resolve(at or 0)
        self.choose(self.world.character(who).name if who else None)

    @property
    def lanes(self) -> list[LaneId]:
        """Everyone's body, and under the chosen character, their other channels."""
        return _lanes(self.world, self.lane.who)

    def choose(self, who: str | None, channel: str | None = None) -> None:
        """While a part is taken, nobody else's mind can be looked into."""
        if who in self.world.characters and self.take.player in (None, who):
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
        if self.take.player not in (None, self.lane.who):
            self.choose(self.take.player)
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


@lru_cache(1)
def _lanes(world: World, chosen: str) -> list[LaneId]:
    channels = {chosen: world.channels}
    return [LaneId(who, c) for who in world.characters for c in channels.get(who, (BODY,))]


def _successor(who: str, old: World, new: World) -> str:
    """The same character in an edited world; if renamed, by their place in the cast."""
    if who in new.characters:
        return who
    fresh = [name for name in new.characters if name not in old.characters] or new.characters
    place = old.characters[who].index
    return min(fresh, key=lambda name: abs(new.characters[name].index - place))


def _decision(take: OpenTake, lane: LaneId, count: int) -> Generator[float, None, Decision | None]:
    """A lane's decision of this number. The rest of its instant is not replayed."""
    times = take.run.decision_times(*lane)
    t = times[count - 1]
    wanted = count - bisect_left(times, t)  # its number within that instant
    twin = yield from replay(take.run, t)
    with noting_decisions(twin, *lane) as found:
        for progress in advance(twin, t + 1):
            if len(found) >= wanted and not twin.agenda.invitation:
                break
            yield progress
    found = found[:wanted]
    decision = replace(found[-1], earlier=tuple(found[:-1])) if found else None
    return as_known(decision) if decision and take.player else decision


def _menu(take: OpenTake, lane: LaneId) -> Decision | None:
    decision = pending_decision(take.run, *lane)
    return as_known(decision) if decision else None


def _state(take: OpenTake, t: int) -> Generator[float, None, State]:
    if take.run.agenda.question and t == take.run.reached:
        return take.run.state.copy()
    state = (yield from replay(take.run, t + 1)).state
    state.now = min(t, state.now)
    state.locked = False
    return state
