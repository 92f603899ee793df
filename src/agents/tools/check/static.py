"""The warnings that are proved from a world's file, without running it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain

from agents.budget import Budget, Spent
from agents.diagnostics import Problem, some
from agents.language.access import Aspect
from agents.language.effects import Block
from agents.model.action import BODY, Action
from agents.model.world import World
from agents.reasoning.abstract_state import AbstractState
from agents.reasoning.dominance import Defeat, Dominance
from agents.reasoning.enabling import Origin
from agents.reasoning.reachability import Part, Reachability
from agents.tools.check.beats import impossible_beats
from agents.tools.check.diagnosis import Diagnosis
from agents.tools.check.dice import never_equal
from agents.tools.check.memories import memory_surprises
from agents.tools.check.objectives import never_achieved, possible_steps, unused_steps
from agents.tools.check.pitfalls import Pitfalls
from agents.tools.check.repeats import Repeats
from agents.tools.check.reservations import never_released
from agents.tools.check.satisfaction import never_satisfied
from agents.tools.check.unasked import never_asked
from agents.tools.check.unused import unused
from agents.tools.check.unwitnessed import unwitnessed
from agents.tools.check.warning import warning

#: For each of three stages: what can happen, what always loses, and the reasons why.
STEPS = 600_000


class Proofs:
    """``dead`` is the names of the actions that are proved never to be done, or achieved."""

    def __init__(
        self,
        world: World,
        setup: tuple[Block, ...] = (),
        steps: int = STEPS,
        players: Collection[str] = (),
    ) -> None:
        self._players = frozenset(players)
        self.world, self._setup = world, setup
        self.problems = [*unused(world), *unwitnessed(world), *memory_surprises(world)]
        self.dead: set[str] = set()
        self._defeats: dict[Action, dict[Part, Defeat]] = {}
        budgets = reaching, comparing, explaining = Budget(steps), Budget(steps), Budget(steps)
        with suppress(Spent):
            reach = possible = Reachability(world, reaching, setup)
            # What always loses has no effects, so more may be out of reach without it.
            with suppress(Spent):
                while self._find_defeats(reach, comparing):
                    # But an objective that never wins may be achieved by some other action.
                    lost = (parts for a, parts in self._defeats.items() if not a.is_objective)
                    losers = {part for parts in lost for part in parts}
                    reach = Reachability(world, reaching, setup, losers)
            reach.budget = possible.budget = explaining
            self.problems += _unreachable(reach.state)
            self.problems += map(self._outscored, self._defeats)
            self.problems.extend(self._out_of_reach(reach))
            for action, problem in chain(unused_steps(reach), never_achieved(reach)):
                if action.is_objective or not self._is_played(reach, action):
                    self.dead.add(action.name)
                    self.problems.append(problem)
            for found in never_satisfied(reach), Pitfalls(reach), never_released(reach):
                self.problems.extend(found)
            self.problems.extend(never_equal(reach.estimator()))
            self.problems.extend(chain(never_asked(reach), Repeats(reach)))
            # What always loses may yet be nudged.
            self.problems.extend(impossible_beats(possible, setup, bool(players)))
        self.complete = not any(budget.is_spent for budget in budgets)

    def _find_defeats(self, reach: Reachability, budget: Budget) -> bool:
        reach.budget, dominance, before = budget, Dominance(reach, self._setup), len(self._defeats)
        for action in self.world.actions.values():
            if action.name in reach.forced or not reach.happens(action):
                continue
            if action.step == "only" or action in self.world.derived(possible_steps):
                continue  # a step need not win
            if self._is_played(reach, action):
                continue  # nor need what a player may choose
            found = {}
            for part in ((cohort, action) for cohort in reach.state.cohorts):
                if part in reach.parts:
                    if (defeat := dominance.defeat(*part)) is None:
                        break
                    found[part] = defeat
            else:
                self._defeats[action] = found
        return len(self._defeats) > before

    def _is_played(self, reach: Reachability, action: Action) -> bool:
        return action.channel == BODY and not self._players.isdisjoint(reach.actors(action))

    def _outscored(self, action: Action) -> Problem:
        if not action.is_objective:
            self.dead.add(action.name)
        defeats = self._defeats[action].values()
        rivals = list(dict.fromkeys(rival for defeat in defeats for rival in defeat.rivals))
        how, hint = "scores higher", "Raise its `base` or a weight, or narrow the other's means."
        if any(defeat.may_tie for defeat in defeats):
            how = "scores higher or wins the tie by coming first"
        if outranking := [rival for rival in rivals if rival.rank > action.rank]:
            how = "outranks it" if outranking == rivals else f"outranks it or {how}"
            hint = "Raise its `rank`, or narrow the other's means."
        names = some([f"`{rival.name}`" for rival in rivals], "or")
        message = (
            f"`{action.name}` can never win: whenever it is possible {names} is too, and {how}"
        )
        return warning("always-outscored", message, action.position, hint)

    def _out_of_reach(self, reach: Reachability) -> Iterator[Problem]:
        diagnosis = Diagnosis(reach)
        actions = [action for action in self.world.actions.values() if action not in self._defeats]
        for action in (action for action in actions if not reach.happens(action)):
            self.dead.add(action.name)
            try:
                yield diagnosis.on_action(action)
            except Spent:  # it is proved all the same
                yield warning("never-enabled", f"`{action.name}` can never happen", action.position)
        for action in filter(reach.happens, actions):
            yield from diagnosis.on_invitations(action)
        for event in self.world.events.values():
            if Origin("event", event.name) not in reach.live:
                yield diagnosis.on_event(event)


def _unreachable(state: AbstractState) -> Iterator[Problem]:
    if not state.cohorts:
        return
    visited = state.around(
        frozenset().union(*(state[Aspect.PLACE, cohort, None] for cohort in state.cohorts))
    )
    grid = state.world.grid
    squares = {name for row in grid.squares for name in row} if grid else set()
    for name, place in state.world.places.items():
        if name not in visited:
            message = f"no path leads to `{name}` from where anyone starts"
            hint = "Add one under `paths`."
            if name in squares:  # one warning for all that is walled in with it
                visited |= state.regions[name]
                if len(state.regions[name]) > 1:
                    message += ", nor to any square joined to it"
                hint = "Open a wall on the map, or add a path under `paths`."
            yield warning("unreachable-place", message, place.position, hint)
