"""One character's values and scores at each column of the timeline, found by replay."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from agents import steps
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.language.symbols import NUMBER, Variable
from agents.model.world import World
from agents.tui.model.reel import Lane, Reel, Work, advance
from agents.tui.model.viewport import Viewport

#: By column. A column is absent where there was no value: an action was impossible, say.
Series = dict[int, float]


def numeric(world: World) -> list[Variable]:
    """The motives, and then the stats that are numbers."""
    return [variable for variable in world.personal if variable.type == NUMBER]


def best_scores(state: State, lane: Lane) -> dict[str, float]:
    """What each possible action would score if they chose now. A traveller cannot choose."""
    best: dict[str, float] = {}
    if state.people[lane.who].place is not None:
        with suppress(RunError):
            for option in steps.preselect(state, *lane):
                score = steps.score(state, option)
                best[option.action] = max(score, best.get(option.action, score))
    return best


@dataclass
class Samples:
    reel: Reel
    lane: Lane
    view: Viewport
    with_scores: bool
    values: dict[str, Series] = field(default_factory=dict, compare=False)
    scores: dict[str, Series] = field(default_factory=dict, compare=False)

    def work(self) -> Work:
        reel, view = self.reel, self.view
        yield from reel.live(view.end)
        twin, variables = reel.run.replay(min(view.start, reel.last)), numeric(reel.world)
        for column in range(min(view.columns, view.column(reel.last) + 1)):
            t = view.time(column)
            for _ in advance(twin, t + 1):
                yield column / view.columns
            twin.log.forget()
            state = twin.state
            state.now = min(t, state.now)
            for variable in variables:
                value = state.people[self.lane.who].read(variable, state.now)
                self.values.setdefault(variable.name, {})[column] = value
            if self.with_scores:
                for action, score in best_scores(state, self.lane).items():
                    self.scores.setdefault(action, {})[column] = score
