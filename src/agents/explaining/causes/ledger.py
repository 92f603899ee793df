"""Who changed what, going back from a moment only as far as is needed.

The past is cut into stretches at the run's snapshots. One is lived again, with its writes traced,
only if its log has something that could have written the value in question.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from operator import itemgetter

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.engine.evaluate import Cell
from agents.explaining.causes.reasons import Reason
from agents.explaining.causes.tracing import Tracing, Write
from agents.history.run import Run
from agents.language.access import Access, Aspect, reads, writes
from agents.language.effects import Assign
from agents.language.symbols import Variable
from agents.language.tree import Constant, Expr, Local, Read, is_me
from agents.model.world import World
from agents.state.belief import Belief

MOST_PER_VALUE = 5
_MOST_WRITES = 200
#: Once a value has its `MOST_PER_VALUE` causes, none is looked for further back than this.
_RECENT = 7 * DAY
#: No effect need write these for them to change.
MOVING = {Aspect.PLACE, Aspect.DOING, Aspect.HERE, Aspect.ONSTAGE, Aspect.BELIEF, Aspect.SAW}
_ASPECTS = {
    "has": Aspect.REPERTOIRE,
    "knows": Aspect.KNOWS,
    "stage": Aspect.ONSTAGE,
    "must": Aspect.DOING,
    "whereabouts": Aspect.WHEREABOUTS,
}

#: Who did something, and who filled its roles.
_Cast = tuple[str | None, tuple[str, ...]]


class Ledger:
    def __init__(self, run: Run, end: int) -> None:
        """``run`` must have gone as far as ``end``, or have stopped."""
        self._world, tracing = run.world, Tracing(run.world, explained=True)
        run.replay(end - 1)  # which takes the snapshots
        self._stretches: list[_PastStretch] = []  # latest first
        while end > run.earliest:
            start = run.last_snapshot(end - 1)
            self._stretches.append(_PastStretch(run, tracing, start, end))
            end = start

    def behind(self, reason: Reason, t: int, before: int) -> list[Write]:
        """The writes before an event that still bear on a reason and helped it, latest first."""
        return list(islice(self._behind(reason, t, before), _MOST_WRITES))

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
            names.update(name for name, _ in writers.get(read.aspect, ()))
            if read.aspect is Aspect.HISTORY:
                names.add(str(read.key))
        return stretch.may_write((), [(name, None) for name in names])

    def _behind(self, reason: Reason, t: int, before: int) -> Iterator[Write]:
        day, cell, count = self._world.calendar.day, reason.cell, 0
        if cell[0] == "place":  # tracing notes no write of it
            return
        if cell[0] == "history" and reason.direction < 0:  # a deed is never undone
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
                if write.event >= before:
                    continue
                if count >= MOST_PER_VALUE and write.t < t - _RECENT:
                    return
                if reason.is_daily and day(write.t) < day(t):
                    return
                if write.helps(reason.direction):
                    count += 1
                    yield write
                if write.afresh:
                    return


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
            _, who, _, action, fillers, _, _, _, note = rows[index]
            if name := action or (note and note.get("name")):
                found[name].add((who, fillers))
        return found

    def may_write(self, cell: Cell, writers: list[tuple[str, Access | None]] | None) -> bool:
        has_what_if = any(self.start <= each.t < self.end for each in self._run.interventions)
        if writers is None or has_what_if:
            return True
        return any(
            access is None or _may_be_of(cell, access, cast)
            for name, access in writers
            for cast in self._deeds.get(name, ())
        )


def _writers_of(world: World, cell: Cell) -> list[tuple[str, Access | None]] | None:
    """The actions and events that may write it, each with how, if that narrows it. None if any."""
    what = cell[0]
    if what == "history":
        deed = cell[2]
        return [(deed[1] if isinstance(deed, tuple) else str(deed), None)]
    aspect = what if isinstance(what, Variable) else _ASPECTS.get(str(what))
    found = world.derived(_writers)
    if aspect is None or Aspect.ANYTHING in found:
        return None
    keyed = aspect in (Aspect.REPERTOIRE, Aspect.KNOWS)
    return [
        # A guest's event has its roles in another order.
        (name, None if name in world.actions and world.actions[name].goal.joins else access)
        for name, access in found.get(aspect, ())
        if not keyed or access.key in (None, cell[2])
    ]


def _writers(world: World) -> dict[Variable | Aspect, list[tuple[str, Access]]]:
    blocks = [(name, block) for name, action in world.actions.items() for block in action.blocks()]
    found = defaultdict(list)
    for name, block in (*blocks, *((name, each.effects) for name, each in world.events.items())):
        for access in writes(block):
            found[access.aspect].append((name, access))
    return dict(found)


def _may_help(access: Access | None, direction: int) -> bool:
    effect = access and access.node
    if isinstance(effect, Assign) and effect.operator in ("+=", "-="):
        *_, step = effect.value.children()
        if isinstance(step, Constant):
            return bool(step.value * direction * (1 if effect.operator == "+=" else -1) > 0)
    return True


def _may_be_of(cell: Cell, access: Access, cast: _Cast) -> bool:
    target = access.node.target if isinstance(access.node, Assign) else None
    toward = target.toward if isinstance(target, Read) else None
    return _may_be(access.subject, cell[1], cast) and _may_be(toward, cell[-1], cast)


def _may_be(expr: Expr | None, name: object, cast: _Cast) -> bool:
    who, fillers = cast
    if isinstance(expr, Constant):
        return bool(expr.value == name)
    if isinstance(expr, Local) and expr.slot < len(fillers):
        return fillers[expr.slot] == name
    return expr is None or not is_me(expr) or who == name
