"""Who changed what: a replay that notes every write, and the event it belongs to."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from agents.analysis.causes.reasons import Reason, reasons_in
from agents.choosing.question import Question
from agents.diagnostics import RunError
from agents.engine.evaluate import Cell, Evaluator
from agents.engine.perform import perform
from agents.engine.program import Function, Program
from agents.engine.state import State
from agents.history.events import Event
from agents.history.run import Run
from agents.language.effects import Assign, Block, Branch
from agents.language.symbols import NUMBER, Value
from agents.language.tree import Expr, Node, Read
from agents.scheduling.observers import Row
from agents.state.data import StateData
from agents.state.person import deeds

#: When a decision was made, and the id of the first event after it.
When = tuple[int, int]


@dataclass(slots=True)
class Write:
    cell: Cell
    before: Value
    after: Value
    #: How far it moved a number; None for anything else.
    change: float | None
    #: Whether what came before it no longer counts: an `=`, or a number pushed to its limit.
    afresh: bool
    #: What it depended on: its own value, enclosing `if`s, and an event's `when`.
    because: tuple[Reason, ...] = ()
    event: int = -1


class Ledger:
    def __init__(self, run: Run, start: int = 0) -> None:
        self.writes: defaultdict[Cell, list[Write]] = defaultdict(list)
        #: For each event that wrote something, the decision that led to it.
        self.decided: dict[int, When] = {}
        self.on_question: Callable[[State, Question, When], None] | None = None
        self._pending: list[Write] = []
        self._latest: dict[tuple[str, str], When] = {}
        self._pursued: dict[tuple[str, str], When | None] = {}
        self._travelling: set[tuple[str, str]] = set()
        self._twin = run.replay(start, _TracingProgram(run, self._pending))
        self._twin.observers.events.append(self._record)
        self._twin.observers.questions.append(self._question)

    def follow(self, end: int) -> Ledger:
        with suppress(RunError):  # what came before a fault still has its causes
            self._twin.run_until(end)
        return self

    def event(self, id: int) -> Event:
        return self._twin.events[id - self._twin.log.first_id]

    def behind(self, reason: Reason, before: int) -> Iterator[Write]:
        """The writes before an event that still bear on a reason and helped it, latest first."""
        writes = self.writes.get(reason.cell, [])
        for index in reversed(range(bisect_left(writes, before, key=lambda write: write.event))):
            write = writes[index]
            was_a_loss = reason.cell[0] == "has" and not write.after
            if not was_a_loss and (write.change is None or write.change * reason.direction > 0):
                yield write
            if write.afresh:
                return

    def _question(self, question: Question) -> None:
        when = self._twin.state.now, self._twin.log.next_id
        if question.kind != "invitation":
            self._latest[question.who, question.channel] = when
        if self.on_question:
            self.on_question(self._twin.state, question, when)

    def _record(self, row: Row) -> None:
        _, who, kind, action, fillers, *_, note = row
        id, decision = self._twin.log.next_id - 1, None
        if who and action and kind != "say":
            decision = self._decision_behind((who, self._twin.world.actions[action].channel), kind)
            if note and "asker" in note:
                decision, fillers = None, tuple(note["asker"] if f == who else f for f in fillers)
            if kind in ("finish", "refused"):
                done = deeds(action, fillers, refused=kind == "refused")
                self._pending += (Write(("history", who, d), None, None, 1.0, False) for d in done)
        if decision and self._pending:
            self.decided[id] = decision
        for write in self._pending:
            write.event = id
            self.writes[write.cell].append(write)
        self._pending.clear()

    def _decision_behind(self, lane: tuple[str, str], kind: str) -> When | None:
        if kind in ("travel", "start", "refused") and lane not in self._travelling:
            self._pursued[lane] = self._latest.get(lane)
        (self._travelling.add if kind == "travel" else self._travelling.discard)(lane)
        return self._pursued.get(lane)


class _Scribe(Evaluator):
    pending: list[Write]
    guards: dict[Node, tuple[Expr, ...]]
    #: What each condition read, the last time it was looked at.
    seen: dict[Expr, tuple[Reason, ...]]

    def value(self, expr: Expr) -> Value:
        if expr in self.seen:
            self.seen[expr] = tuple(reasons_in(self, expr))
        return super().value(expr)

    def wrote(self, cell: Cell, effect: Node, before: Value, after: Value) -> None:
        change, afresh = None, True
        if isinstance(effect, Assign) and effect.target.type == NUMBER:
            assert isinstance(effect.target, Read)
            change, variable = after - before, effect.target.variable
            # A grudge at its top was still built by all before; one spent to nothing was not.
            afresh = effect.operator == "=" or (change < 0 and after == variable.low)
        if before != after:
            because = tuple(r for guard in self.guards.get(effect, ()) for r in self.seen[guard])
            if isinstance(effect, Assign):
                because += tuple(r for r in reasons_in(self, effect.value) if r.cell != cell)
            self.pending.append(Write(cell, before, after, change, afresh, because))


class _TracingProgram(Program):
    """Decides with the compiled code, and walks the trees of effects so as to watch them."""

    def __init__(self, run: Run, pending: list[Write]) -> None:
        self._pending = pending
        self._triggers = {h.effects: h.when for h in run.world.events.values() if h.when}
        super().__init__(run.world)
        shared = Program.of(run.world)
        self.functions, self.rates = shared.functions, shared.rates

    def interpret(self, block: Block, state: StateData) -> None:
        self.compile_effects(block)(state, None)

    def compile_effects(self, block: Block) -> Function:
        trigger = self._triggers.get(block)
        guards = dict(_guards(block, (trigger,) if trigger else ()))
        conditions = {condition for enclosing in guards.values() for condition in enclosing}

        def run(*arguments: Value) -> None:
            scribe = _Scribe(*arguments)
            scribe.pending, scribe.guards = self._pending, guards
            scribe.seen = dict.fromkeys(conditions, ())
            if trigger:
                scribe.seen[trigger] = tuple(reasons_in(scribe, trigger))
            perform(block, scribe)

        return run


def _guards(node: Node, enclosing: tuple[Expr, ...]) -> Iterator[tuple[Node, tuple[Expr, ...]]]:
    yield node, enclosing
    inner = (*enclosing, node.condition) if isinstance(node, Branch) else enclosing
    for child in node.children():
        if not isinstance(child, Expr):
            yield from _guards(child, inner)
