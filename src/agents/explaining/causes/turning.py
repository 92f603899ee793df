"""The event that last turned a means true, found by watching the means as the past is lived again.

It needs to know nothing of what a means reads, so it finds arrivals and departures too.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from agents.diagnostics import RunError
from agents.engine.program import Program
from agents.explaining.causes.ledger import Ledger
from agents.explaining.naming import naming
from agents.history.perceptions import Happening, Perceptions, View
from agents.history.run import Run
from agents.language.symbols import YES_NO
from agents.language.tree import Among, Expr, Local, conjuncts
from agents.model.action import Action
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.state.data import StateData
from agents.state.option import Option


@dataclass(frozen=True, eq=False)
class Means:
    """One condition of an option, to be asked at any moment."""

    expr: Expr
    option: Option
    label: str

    def holds(self, state: StateData) -> bool:
        option, me = self.option, state.people[self.option.who]
        here = option.here if option.triplet.goal.at else me.place
        try:
            test = Program.of(state.world).functions[self.expr]
            return bool(test(state, me, option.fillers, here, option.travel))
        except RunError:  # an earlier means guards it
            return False


@dataclass(frozen=True)
class Turn:
    """How a means came to hold: by an event, or with None by the passing of time."""

    event: int | None
    #: For an arrival, which is no event: when it was. ``event`` is then the journey.
    arrival: int | None = None


def means_of(world: World, option: Option, written: Iterable[Expr]) -> list[Means]:
    """With the presence of those who fill its roles from `people here` or `things here`."""

    def is_here(slot: int) -> str:
        return f"{naming(world)(option.fillers[slot])} is here"

    action = option.triplet
    found = [
        Means(expr, option, is_here(slot))
        for slot, expr in world.derived(_presences)[action].items()
    ]
    for expr in conjuncts(written):
        if isinstance(expr, Among) and isinstance(expr.subject, Local) and expr.collection.is_local:
            found.append(Means(expr, option, is_here(expr.subject.slot)))
        else:
            found.append(Means(expr, option, expr.span.text))
    return found


def _presences(world: World) -> dict[Action, dict[int, Expr]]:
    def present(action: Action, slot: int) -> Expr:
        span, collection = action.motives.base.span, action.roles[slot].collection
        return Among(span, YES_NO, Local(span, collection.member, slot), collection)

    return {
        action: {
            slot: present(action, slot)
            for slot, role in enumerate(action.roles)
            if role.collection.is_local
        }
        for action in world.actions.values()
    }


def last_turns(
    run: Run, ledger: Ledger, means: list[Means], t: int, before: int, since: int = 0
) -> Iterator[tuple[Means, Turn]]:
    """Before the event ``before``, at ``t``. What has held ever ``since`` has none."""
    end = t + 1
    while means and end > max(run.earliest, since):
        start = run.last_snapshot(end - 1)
        watch = _Watch(run, start, means, before)
        held = [each for each in means if each.holds(watch.twin.state)]
        if any(ledger.may_change(each.expr, start) for each in means):
            with suppress(RunError):  # what came before a fault still has its causes
                watch.twin.run_until(end)
        yield from watch.turns.items()
        means, end = [each for each in held if each not in watch.turns], start


class _Watch:
    def __init__(self, run: Run, start: int, means: list[Means], before: int) -> None:
        self.twin = twin = run.replay(start)
        self._run, self._before, self._record = run, before, Perceptions(twin)
        self._holding = {each: each.holds(twin.state) for each in means}
        self.turns: dict[Means, Turn] = {}
        twin.observers.instants.append(self._time_passes)
        twin.observers.endings.append(lambda: self.look(Turn(None)))
        self._record.on_view.append(self._moves)
        self._record.on_event.append(self._happens)

    def look(self, turn: Turn) -> None:
        if self.twin.log.next_id > self._before:
            return
        for each, held in self._holding.items():
            self._holding[each] = holds = each.holds(self.twin.state)
            if holds and not held:
                self.turns[each] = turn

    def _time_passes(self, t: int) -> None:
        state = self.twin.state
        then, state.now = state.now, t
        self.look(Turn(None))
        state.now = then

    def _happens(self, row: Row, happening: Happening) -> None:
        self.look(Turn(self.twin.log.next_id - 1))

    def _moves(self, name: str, was: View) -> None:
        """Any other move is some event's doing, and is seen once that is logged."""
        state, view = self.twin.state, self._record.views[name]
        journey = self.twin.agenda.lane(state.people[name]).activity
        if view.passers or was.passers or was.place is not None or view.place is None:
            return
        if journey and journey.phase == "travel" and journey.until == state.now:
            self.look(Turn(self._setting_out(name), state.now))

    def _setting_out(self, name: str) -> int | None:
        log = self._run.log
        for id in reversed(range(log.first_id, min(self.twin.log.next_id, log.next_id))):
            if (row := log.row(id)) and row[1:3] == (name, "travel"):
                return id
        return None
