"""What an action or an event needs, clause by clause, and who could change each.

`reasoning.enabling` names the actions. Here each is given its people, since a quarrel between two
others is no help to Ann's making up with Ben.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from agents.deciding.candidates import as_asked
from agents.language import tree
from agents.language.access import CLOCK, Access, Aspect, reads, writes
from agents.language.effects import Assign, Schedule
from agents.language.symbols import MATTER, YES_NO, Collection, Variable
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.event import WorldEvent
from agents.model.footprint import action_writes
from agents.model.world import World
from agents.state.data import Cell
from agents.state.kinds import Binding, cells_of
from agents.state.option import Option
from agents.steering.aims import (
    Aim,
    Casting,
    Clause,
    Will,
    lasting_parts,
    written_means,
)
from agents.steering.castings import MOST_FILLINGS, Castings
from agents.steering.foresight import moods

if TYPE_CHECKING:
    from agents.reasoning.enabling import Enabling, Origin
    from agents.reasoning.needs import Need


class Clauses:
    def __init__(self, world: World, castings: Castings, enabling: Enabling) -> None:
        from agents.budget import Budget
        from agents.reasoning.abstract_state import AbstractState
        from agents.reasoning.enabling import Origin
        from agents.reasoning.estimate import Estimator

        self._world, self._castings, self._enabling = world, castings, enabling
        self._nobody = Estimator(AbstractState(world, wide=True), Budget())
        #: The assignments that cannot give `nobody`, as those of a wedding cannot.
        self._namings = {
            write.node.span.text
            for block in world.blocks()
            for write in writes(block)
            if isinstance(write.node, Assign) and isinstance(write.node.value, tree.Local)
        }
        self._origins: dict[Variable | Aspect, list[Origin]] = defaultdict(list)
        for name, action in world.actions.items():
            for aspect in {write.aspect for write in action_writes(action)}:
                self._origins[aspect].append(Origin("action", name))
        self._written: dict[Origin, dict[Cell, list[tuple[Casting, Access]]]] = {}
        #: For each clause that it has made, whatever may change it.
        self.writers: dict[Clause, dict[Casting, None]] = {}
        #: Those that may also come about by themselves, with time or from what is seen.
        self.unforced: set[Clause] = set()

    def of_will(self, option: Option, will: Will | None) -> Iterator[Clause]:
        """Its clause, unless nobody could do anything about it."""
        if will is None:
            return
        motives = will.join.motives if will.join else option.triplet.motives
        assert motives
        asked = as_asked(option, will.join) if will.join else option
        binding = Binding(self._world, asked.who, asked.fillers, option.triplet.goal.at)
        # What a memory adds does not drift away.
        passing = {*(e for e in self._world.rates if not e.memories), *self._world.derived(moods)}
        read = [
            access
            for root in motives.roots()
            for access in reads(root)
            if isinstance(access.aspect, Variable) and access.aspect not in passing
        ]
        cells = [cell for access in read for cell in _cells(binding, access)]
        origins = dict.fromkeys(each for access in read for each in self._origins[access.aspect])
        found = {
            casting: None
            for writers in map(self._writers_in, origins)
            for cell in cells
            for casting, _ in writers.get(cell, ())
        }
        if found:
            clause = Clause(None, asked.who, asked.fillers, has_writers=True, will=will)
            self.writers[clause] = found
            yield clause

    def of_event(self, event: WorldEvent, fillers: tuple[str, ...]) -> Aim:
        clauses = [*self.of_conditions(filter(None, [event.when]), None, fillers, None)]
        if event.locked:
            span = event.effects.span
            roles = (tree.Local(span, r.collection.member, i) for i, r in enumerate(event.roles))
            is_pending = tree.Scheduled(span, YES_NO, event.name, tuple(roles))
            clauses += self.of_conditions([is_pending], None, fillers, None)
        return Aim(None, None, fillers, clauses, event=event)

    def of_action(self, who: str, action: Action, fillers: tuple[str, ...]) -> Aim:
        from agents.reasoning.needs import to_have

        span = action.motives.base.span
        means = written_means(action)
        for slot, role in enumerate(action.roles):
            if role.collection is Collection.NEWS:
                means.append(
                    tree.Among(span, YES_NO, tree.Local(span, MATTER, slot), role.collection)
                )
        aim = Aim(who, action, fillers, [*self.of_conditions(means, who, fillers, action)])
        cells: list[Cell] = [
            (aspect, who, action.name) for aspect in (Aspect.REPERTOIRE, Aspect.ORDER)
        ]
        aim.clauses.append(self._clause(None, who, fillers, to_have(action.name), cells))
        for join in action.goal.joins:
            asked = fillers[join.slot], (*fillers, who)
            aim.clauses += self.of_conditions(join.means, *asked, action)
        if action.is_objective:
            aim.clauses += self.of_conditions(action.goal.achieve, who, fillers, action)
        return aim

    def of_conditions(
        self,
        conditions: Iterable[Expr],
        who: str | None,
        fillers: tuple[str, ...],
        action: Action | None,
    ) -> Iterator[Clause]:
        from agents.reasoning.needs import needs

        binding = Binding(self._world, who or "", fillers, action.goal.at if action else None)
        estimator = self._nobody
        if action and who:
            estimator = self._enabling.estimator(action, frozenset({who}))
        for expr in lasting_parts(conditions):
            cells = [cell for access in reads(expr) for cell in _cells(binding, access)]
            yield self._clause(expr, who, fillers, needs(expr, estimator), cells)

    def _clause(
        self,
        expr: Expr | None,
        who: str | None,
        fillers: tuple[str, ...],
        wanted: list[Need],
        cells: list[Cell],
    ) -> Clause:
        achievers = self._enabling.meeting(wanted)
        if all(need.values == {None} for need in wanted):
            achievers = [each for each in achievers if each.text not in self._namings]
        clause = Clause(expr, who, fillers)
        read = clause.aspects
        if not achievers:
            clause.is_barren = bool(expr) and read.isdisjoint({*CLOCK, Aspect.ANYTHING})
            clause.is_a_wait = not read.isdisjoint({Aspect.HISTORY, Aspect.MEMORY})
        if any(isinstance(each, Variable) for each in read):
            clause.is_a_wait = False  # whom it is about may change
        found = self.writers[clause] = {}
        if not read.isdisjoint(self._world.rates):
            return clause  # time will see to it, and whatever is done today will have worn off
        for achiever in (each for each in achievers if not each.origin.is_passive):
            writers = self._writers_in(achiever.origin)
            for casting, write in (each for cell in cells for each in writers.get(cell, ())):
                if isinstance(write.node, Expr) or write.node.span.text == achiever.text:
                    found[casting] = None
        clause.has_writers = bool(found)
        is_passive = any(each.origin.is_passive for each in achievers)
        if is_passive or not read.isdisjoint({*CLOCK, Aspect.ANYTHING}):
            self.unforced.add(clause)
        return clause

    def _writers_in(self, origin: Origin) -> dict[Cell, list[tuple[Casting, Access]]]:
        if origin not in self._written:
            found = self._written[origin] = defaultdict(list)
            action = self._world.actions[origin.name] if origin.kind == "action" else None
            owner = action or self._world.events[origin.name]
            written = (
                [*action_writes(owner)] if isinstance(owner, Action) else [*writes(owner.effects)]
            )
            for casting in self._castings.of(owner):
                at = action.goal.at if action else None
                binding = Binding(self._world, casting[0] or "", casting[2], at)
                for write in written:
                    for cell in _cells(binding, write):
                        found[cell].append((casting, write))
        return self._written[origin]


def _cells(binding: Binding, access: Access) -> list[Cell]:
    """As `cells_of`, but with the people of a scheduled event and of a `must`."""
    node, aspect = access.node, access.aspect
    if isinstance(node, tree.Scheduled | Schedule) and aspect is Aspect.SCHEDULED:
        named = binding.world.vocabulary.named
        pools = (binding.names(each, named(each.type.kind)) for each in node.fillers)
        fillings = islice(product(*pools), MOST_FILLINGS)
        # It may be asked whether one is pending with only its first roles named.
        least = len(node.fillers) if isinstance(node, tree.Scheduled) else 0
        sizes = range(least, len(node.fillers) + 1)
        return [(aspect, node.event, each[:size]) for each in fillings for size in sizes]
    if aspect is Aspect.ORDER:
        return [(aspect, who, access.key) for who in binding.people(access.subject)]
    if aspect is Aspect.MEMORY and isinstance(node, tree.Read):  # the feeling says toward whom
        return []
    return cells_of(binding, access)
