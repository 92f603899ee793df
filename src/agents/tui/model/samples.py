"""One character's values and scores at each column of the timeline, found by replay."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from agents import steps
from agents.deciding.candidates import candidates, is_possible
from agents.deciding.planning.keeping import ready_plan
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.language.access import writes
from agents.language.symbols import NUMBER, Variable
from agents.model.footprint import action_writes
from agents.model.world import World
from agents.state.option import Option
from agents.tui.model.concealment import as_believed
from agents.tui.model.open_take import LaneId, OpenTake
from agents.tui.model.viewport import Viewport
from agents.tui.model.work import Work, advance, replay

#: By column, as far as the story goes.
Series = dict[int, float]


def numeric(world: World) -> list[Variable]:
    """The motives, and then the stats that are numbers."""
    return [variable for variable in world.personal if variable.type == NUMBER]


@lru_cache(4)
def changeable(world: World) -> list[Variable]:
    """The numbers that drift, an effect or a memory can move."""
    blocks = *(event.effects for event in world.events.values()), *world.reactions.values()
    written = {each.aspect for block in blocks for each in writes(block)}
    written |= {each.aspect for action in world.actions.values() for each in action_writes(action)}
    return [v for v in numeric(world) if v in written or v in world.rates or v.memories]


class ActionScore(NamedTuple):
    value: float
    is_possible: bool


def _is_open(state: State, option: Option) -> bool:
    return is_possible(state, option) and (
        not option.triplet.is_objective or ready_plan(state, option) is not None
    )


def best_scores(state: State, lane: LaneId) -> dict[str, ActionScore]:
    """What each action would score if they chose now. A traveller cannot choose."""
    me = state.people[lane.who]
    if me.place is None:
        return {}
    best = {}
    for name in state.actions(lane.who):
        action = state.world.actions[name]
        if action.channel != lane.channel or action.step == "only":
            continue
        scores = []
        with suppress(RunError):  # an impossible option's numbers need not be readable
            for option in candidates(state, me, action):
                scores.append(ActionScore(steps.score(state, option), _is_open(state, option)))
        if scores:
            best[name] = max(scores, key=lambda score: (score.is_possible, score.value))
    return best


@dataclass
class Samples:
    take: OpenTake
    lane: LaneId
    view: Viewport
    with_scores: bool
    values: dict[str, Series] = field(default_factory=dict, compare=False)
    scores: dict[str, dict[int, ActionScore]] = field(default_factory=dict, compare=False)

    def work(self) -> Work:
        take, view = self.take, self.view
        yield from take.live(view.end)
        twin = yield from replay(take.run, min(view.start, take.last))
        variables = numeric(take.world)
        scores: dict[str, ActionScore] = {}
        for column in range(min(view.columns, view.column(take.last) + 1)):
            t = view.time(column)
            for _ in advance(twin, t + 1):
                yield column / view.columns
            twin.log.forget()
            state = twin.state
            state.now = min(t, state.now)
            known = as_believed(state, take.player) if take.player else state
            for variable in variables:
                value = known.people[self.lane.who].read(variable, state.now)
                self.values.setdefault(variable.name, {})[column] = value
            if self.with_scores:
                on_the_way = {
                    action: ActionScore(score.value, False) for action, score in scores.items()
                }
                scores = best_scores(state, self.lane) or on_the_way
                for action, score in scores.items():
                    self.scores.setdefault(action, {})[column] = score
