"""Who changed what, going back from a moment only as far as is needed.

The past is cut into stretches at the run's snapshots. One is lived again, with its writes traced,
only if its log has something that could have written the value in question.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Reversible
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from operator import itemgetter
from typing import Protocol

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.explaining.causes.reasons import Reason, is_traced, true_cell
from agents.explaining.causes.tracing import Tracing, Write
from agents.history.run import Run
from agents.language.access import Access, Aspect, reads, writes
from agents.language.effects import Assign
from agents.language.symbols import Variable
from agents.language.tree import Constant, Expr, Local, is_me
from agents.model.footprint import action_writes
from agents.model.world import World
from agents.state.belief import Belief
from agents.state.data import Cell
from agents.state.kinds import KINDS, kind_of

MOST_PER_VALUE = 5
_MOST_WRITES = 200
#: Once a value has its `MOST_PER_VALUE` causes, none is looked for further back than this.
_RECENT = 7 * DAY
#: No effect need write these for them to change.
MOVING = {Aspect.HERE, *(aspect for aspect, kind in KINDS.items() if kind.is_incidental)}

#: In place of an action's name, for every `on learning`.
_LEARNING = "\0learning"
#: Who did something, and who filled its roles.
_Cast = tuple[str | None, tuple[str, ...]]
#: The name of an action or event, and one of its writes.
_Writer = tuple[str, Access]


class Stretch(Protocol):
    start: int
    end: int

    @property
    def writes(self) -> Mapping[Cell, Reversible[Write]]: ...
    def has_any(self, names: set[str]) -> bool: ...
    def may_write(self, cell: Cell, writers: list[_Writer] | None) -> bool: ...


class Ledger:
    def __init__(self, world: World, stretches: list[Stretch]) -> None:
        """The latest first."""
        self._world, self._stretches = world, stretches

    @classmethod
    def of(cls, run: Run, end: int) -> Ledger:
        """``run`` must have gone as far as ``end``, or have stopped."""
        tracing = Tracing(run.world, explains=lambda block: True)
        run.replay(end - 1)  # which takes the snapshots
        stretches: list[Stretch] = []
        while end > run.earliest:
            start = run.last_snapshot(end - 1)
            stretches.append(_PastStretch(run, tracing, start, end))
            end = start
        return cls(run.world, stretches)

    def behind(self, reason: Reason, t: int, before: int) -> list[Write]:
        """The writes before an event that still bear on a reason and helped it, latest first."""
        latest = islice(self._behind(reason, t, before), _MOST_WRITES)
        found = (write for write in latest if not write.is_the_hosts)
        if reason.cell[0] is Aspect.SAW:  # it may have begun before the decision, and be seen after
            return [write for write in found if write.after <= int(reason.value)]
        return list(found)

    def is_the_hosts(self, reason: Reason, t: int, before: int) -> bool:
        """Whether the host has set it, and no event has helped it since."""
        latest = next(self._behind(reason, t, before), None)
        return latest is not None and latest.is_the_hosts

    def behind_sighting(self, reason: Reason, belief: Belief, before: int) -> list[Write]:
        """What had made it so, by the time that it was seen."""
        if belief.basis == "absence":
            return []
        seen = reason._replace(cell=true_cell(self._world.matters[reason.cell[2]]))
        found = self.behind(seen, belief.t, before)
        while found and found[0].t == belief.t and found[0].after != belief.value:
            found = self.behind(seen, belief.t, found[0].event)  # it came just after
        return found[:MOST_PER_VALUE]

    def causes(self, reason: Reason, t: int, before: int) -> list[Write]:
        """Those that the graph of causes has under a reason."""
        if not reason.is_believed:
            return strongest(self.behind(reason, t, before))
        if (belief := reason.belief) is None:
            return []
        found = [*filter(None, [self.giving(reason.cell, belief, before)])]
        return found if belief.chain else found + self.behind_sighting(reason, belief, before)

    def giving(self, cell: Cell, belief: Belief, before: int) -> Write | None:
        """The `tell` or `find out` that gave a belief; None if it came by sight."""
        stretch = next((each for each in self._stretches if each.start <= belief.t), None)
        found = reversed(stretch.writes.get(cell, ())) if stretch else ()
        return next((each for each in found if each.event < before and each.after == belief), None)

    def may_change(self, expr: Expr, start: int) -> bool:
        """Whether any event may change what it reads, in the stretch that begins at ``start``."""
        stretch = next(each for each in self._stretches if each.start <= start)
        writers, names = self._world.derived(_writers), set[str]()
        for read in reads(expr):
            if read.aspect in MOVING or Aspect.ANYTHING in (read.aspect, *writers):
                return True
            names.update(n for n, write in writers.get(read.aspect, ()) if write.overlaps(read))
        return stretch.has_any(names)

    def _behind(self, reason: Reason, t: int, before: int) -> Iterator[Write]:
        day, cell, count = self._world.calendar.day, reason.cell, 0
        if not is_traced(cell):
            return
        stretches = [each for each in self._stretches if each.start <= t]
        writers = _writers_of(self._world, cell)
        helpers = writers and [each for each in writers if _may_help(each[1], reason.direction)]
        # Nothing before the first that could have helped is of any interest.
        while stretches and not stretches[-1].may_write(cell, helpers):
            stretches.pop()
        for stretch in stretches:
            if count >= MOST_PER_VALUE and stretch.end <= t - _RECENT:
                return
            if reason.is_daily and day(stretch.end) < day(t):
                return
            if not stretch.may_write(cell, writers):
                continue
            for write in reversed(stretch.writes.get(cell, ())):
                if write.event >= before or write.t > t:
                    continue
                if write.is_the_hosts:  # whatever came before it no longer counts
                    yield write
                    return
                if count >= MOST_PER_VALUE and write.t < t - _RECENT:
                    return
                if reason.is_daily and day(write.t) < day(t):
                    return
                if write.helps(reason.direction):
                    count += 1
                    yield write
                if write.afresh:
                    return


def strongest(writes: list[Write]) -> list[Write]:
    return sorted(writes, key=lambda write: -abs(write.change or 0))[:MOST_PER_VALUE]


class LiveStretch:
    """One that is filled in as it is lived, and keeps no more than could be asked for."""

    def __init__(self, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.writes: defaultdict[Cell, deque[Write]] = defaultdict(
            partial(deque, maxlen=_MOST_WRITES)
        )

    def add(self, write: Write) -> None:
        self.writes[write.cell].append(write)

    def has_any(self, names: set[str]) -> bool:
        return True

    def may_write(self, cell: Cell, writers: list[_Writer] | None) -> bool:
        return cell in self.writes


class _PastStretch:
    def __init__(self, run: Run, tracing: Tracing, start: int, end: int) -> None:
        self._run, self._tracing, self.start, self.end = run, tracing, start, end

    @cached_property
    def writes(self) -> dict[Cell, list[Write]]:
        found: defaultdict[Cell, list[Write]] = defaultdict(list)
        twin = self._tracing.replay(self._run, self.start, lambda w: found[w.cell].append(w))
        with suppress(RunError):  # what came before a fault still has its causes
            twin.run_until(self.end)
        return found

    @cached_property
    def _deeds(self) -> dict[str, set[_Cast]]:
        """By the name of the action or event."""
        rows, found = self._run.log.rows, defaultdict(set)
        edges = (bisect_left(rows, t, key=itemgetter(0)) for t in (self.start, self.end))
        for index in range(*edges):
            _, who, kind, action, fillers, _, _, _, note = rows[index]
            if kind == "belief":
                found[_LEARNING].add((who, fillers))
            elif name := action or (note and note.get("name")):
                found[name].add((who, fillers))
        return found

    @property
    def _has_what_if(self) -> bool:
        return any(self.start <= each.t < self.end for each in self._run.interventions)

    def has_any(self, names: set[str]) -> bool:
        """Of some actions and events; or a what-if, which may do anything."""
        return self._has_what_if or not names.isdisjoint(self._deeds)

    def may_write(self, cell: Cell, writers: list[_Writer] | None) -> bool:
        if writers is None or self._has_what_if:
            return True
        return any(
            _may_be(access.subject, cell[1], cast) and _may_be(access.which, cell[2], cast)
            for name, access in writers
            for cast in self._deeds.get(name, ())
        )


def _writers_of(world: World, cell: Cell) -> list[_Writer] | None:
    """None if anything may write it."""
    kind, found = kind_of(cell[0]), world.derived(_writers)
    if Aspect.ANYTHING in found or not kind.is_written_openly(world, cell):
        return None
    return [each for each in found.get(cell[0], ()) if each[1].key in (None, kind.key(cell))]


def _writers(world: World) -> dict[Variable | Aspect, list[_Writer]]:
    found = defaultdict(list)
    for name, action in world.actions.items():
        for access in action_writes(action):
            if action.goal.joins:  # a guest's event has its roles in another order
                access = access._replace(subject=None, which=None)
            if access.node not in action.goal.during.values():  # drift is no write
                found[access.aspect].append((name, access))
    for name, event in world.events.items():
        for access in writes(event.effects):
            found[access.aspect].append((name, access))
    for block in world.reactions.values():
        for access in writes(block):
            found[access.aspect].append((_LEARNING, access._replace(subject=None, which=None)))
    return dict(found)


def _may_help(access: Access, direction: int) -> bool:
    effect, way = access.node, access.way
    if isinstance(effect, Assign) and effect.operator in ("+=", "-="):
        *_, step = effect.value.children()
        if isinstance(step, Constant):
            return bool(step.value * direction * (1 if effect.operator == "+=" else -1) > 0)
    is_more_or_less = kind_of(access.aspect).change(0.0, 1.0) is not None
    return not is_more_or_less or way * direction >= 0


def _may_be(expr: Expr | None, name: object, cast: _Cast) -> bool:
    who, fillers = cast
    if isinstance(expr, Constant):
        return bool(expr.value == name)
    if isinstance(expr, Local) and expr.slot < len(fillers):
        return fillers[expr.slot] == name
    return expr is None or not is_me(expr) or who == name
