"""A replay that notes every write, and the event that it belongs to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from agents.engine.evaluate import Cell, Evaluator
from agents.engine.hearings import hearing
from agents.engine.perform import perform
from agents.engine.program import Function, Program
from agents.explaining.causes.reasons import Reason, believing, reasons_in, reasons_to_trust
from agents.explaining.causes.talks import Talks, asks_who_told
from agents.explaining.mistakes import show_value
from agents.explaining.naming import naming
from agents.history.run import Run
from agents.language.effects import Assign, Block, Branch, Tell
from agents.language.symbols import NUMBER, Value
from agents.language.tree import Constant, Expr, Node, Read
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.state.data import StateData
from agents.state.person import Person, deeds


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
    t: int = 0

    def helps(self, direction: int) -> bool:
        was_a_loss = self.cell[0] == "has" and not self.after
        return not was_a_loss and (self.change is None or self.change * direction > 0)


class Tracing:
    def __init__(self, world: World, *, explained: bool) -> None:
        """``explained`` gives each write its ``because``, which is slow."""
        self._pending: list[Write] = []
        self._program = _TracingProgram(world, self._pending, explained)

    def replay(self, run: Run, start: int, on_write: Callable[[Write], None]) -> Run:
        """As `Run.replay`. Only one of these may be under way at a time."""
        twin, pending = run.replay(start, self._program), self._pending
        log = twin.log
        pending.clear()
        witnessing = _Witnessing(twin) if twin.world.vocabulary.witnessed else None
        undeceiving = _Undeceiving(twin.state) if twin.world.beliefs else None
        talks = Talks(twin.state) if twin.world.derived(asks_who_told) else None

        def record(row: Row) -> None:
            t, who, kind, action, fillers, _, _, _, note = row
            if action and kind in ("finish", "achieved", "refused"):
                if note and "asker" in note:
                    fillers = tuple(note["asker"] if each == who else each for each in fillers)
                for deed in deeds(action, fillers, refused=kind == "refused"):
                    pending.append(Write(("history", who, deed), None, None, 1.0, False))
            if undeceiving and kind == "belief" and who and note:
                pending.extend(undeceiving.at_news(who, note["matter"], note["true"]))
            for cell in talks.since_last() if talks else ():
                pending.append(Write(cell, False, True, None, True))
            if pending:
                event = log.next_id - 1
                for write in pending:
                    write.event, write.t = event, t
                    on_write(write)
                pending.clear()
            if witnessing and kind not in ("belief", "say"):  # which may come ahead of a start
                for write in witnessing.since_last(t):
                    on_write(write)

        twin.observers.events.append(record)
        return twin


class _Witnessing:
    """No effect writes what `saw` counts. It is put down to the start of what was seen."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._counts = {name: person.saw for name, person in run.state.people.items()}

    def since_last(self, t: int) -> Iterator[Write]:
        for name, person in self._run.state.people.items():
            old, self._counts[name] = self._counts.get(name, {}), person.saw
            for doing, count in person.saw.items() if person.saw is not old else ():
                if count != (was := old.get(doing, 0)) and (id := self._start(*doing)) is not None:
                    yield Write(("saw", name, *doing), was, count, count - was, False, (), id, t)

    def _start(self, who: str, action: str) -> int | None:
        log = self._run.log
        for option, _ in self._run.state.under_way.values():
            if option.action == action and who in option.guests:  # whose own start comes later
                who = option.who
                break
        for index in reversed(range(len(log.rows))):
            if log.rows[index][1:4] == (who, "start", action):
                return log.first_id + index
        return None


class _Undeceiving:
    """No effect writes what `misled` counts. It is put down to the `belief` event."""

    def __init__(self, state: StateData) -> None:
        self._state = state
        self._counts = {name: dict(person.misled) for name, person in state.people.items()}
        self._held = {name: dict(person.beliefs) for name, person in state.people.items()}

    def at_news(self, who: str, name: str, is_true: bool) -> Iterator[Write]:
        person, counts = self._state.people[who], self._counts[who]
        old, new = self._held[who].pop(name, None), person.beliefs.get(name)
        if new is None:
            return
        self._held[who][name] = new
        if not (old and old.is_false_word and old.teller and (is_true or new.basis == "absence")):
            return
        if (was := counts.get(old.teller, 0)) < person.misled.get(old.teller, 0):
            counts[old.teller] = was + 1
            world = self._state.world
            matter = world.matters[name]
            names = naming(world)
            shown = show_value(matter, old.value, names)
            label = f"{names(who)} had believed {names.matter(matter)} is {shown}"
            error = Reason(("belief", who, name), label, "yes", belief=old)
            because = error, *believing(self._state, person, name)
            yield Write(("misled", who, old.teller), was, was + 1, 1.0, False, because)


class _Scribe(Evaluator):
    pending: list[Write]

    def wrote(self, cell: Cell, effect: Node, before: Value, after: Value) -> None:
        change, afresh = None, True
        if isinstance(effect, Assign) and effect.target.type == NUMBER:
            assert isinstance(effect.target, Read)
            change, variable = after - before, effect.target.variable
            # A grudge at its top was still built by all before; one spent to nothing was not.
            afresh = effect.operator == "=" or (change < 0 and after == variable.low)
        if before != after:
            self.pending.append(Write(cell, before, after, change, afresh, self._why(cell, effect)))

    def _why(self, cell: Cell, effect: Node) -> tuple[Reason, ...]:
        return ()


class _ExplainingScribe(_Scribe):
    guards: dict[Node, tuple[Expr, ...]]
    #: What each condition read, the last time it was looked at.
    seen: dict[Expr, tuple[Reason, ...]]
    #: By their `matter`, which is read just before the hearer makes up their mind.
    tellings: dict[Expr, Tell]
    #: What the hearer's trust rested on, in the telling that is under way.
    trust: tuple[Reason, ...] = ()

    def value(self, expr: Expr) -> Value:
        if tell := self.tellings.get(expr):
            heard = hearing(self, tell)
            self.trust = tuple(reasons_to_trust(self.state, heard)) if heard else ()
        if expr in self.seen:
            self.seen[expr] = tuple(reasons_in(self, expr))
        return super().value(expr)

    def _why(self, cell: Cell, effect: Node) -> tuple[Reason, ...]:
        because = tuple(r for guard in self.guards.get(effect, ()) for r in self.seen[guard])
        if isinstance(effect, Assign):
            operand = effect.value if effect.operator == "=" else [*effect.value.children()][-1]
            if not isinstance(operand, Constant):
                because += tuple(r for r in reasons_in(self, effect.value) if r.cell != cell)
        if isinstance(effect, Tell):
            teller, name = self.person(effect.teller), str(cell[2])
            heard = self.state.people[str(cell[1])].beliefs.get(name)
            if not (heard and heard.basis in ("lie", "hearsay") and len(heard.chain) == 1):
                because += tuple(believing(self.state, teller, name))
            because += self.trust
        return because


class _TracingProgram(Program):
    """Decides with the compiled code, and walks the trees of effects so as to watch them."""

    def __init__(self, world: World, pending: list[Write], explained: bool) -> None:
        self._pending, self._explained = pending, explained
        self._triggers = {h.effects: h.when for h in world.events.values() if h.when}
        shared = Program.of(world)
        super().__init__(world)
        self.functions, self.rates = shared.functions, shared.rates

    def interpret(self, block: Block, state: StateData, me: Person | None = None) -> None:
        self.compile_effects(block)(state, me, (), me.place if me else None)

    def compile_effects(self, block: Block) -> Function:
        trigger = self._triggers.get(block)
        guards = dict(_guards(block, (trigger,) if trigger else ()))
        conditions = {condition for enclosing in guards.values() for condition in enclosing}
        tellings = {node.matter: node for node in guards if isinstance(node, Tell)}

        def run(*arguments: Value) -> None:
            scribe = _Scribe(*arguments)
            scribe.pending = self._pending
            perform(block, scribe)

        def explain(*arguments: Value) -> None:
            scribe = _ExplainingScribe(*arguments)
            scribe.pending, scribe.guards, scribe.tellings = self._pending, guards, tellings
            scribe.seen = dict.fromkeys(conditions, ())
            if trigger:
                scribe.seen[trigger] = tuple(reasons_in(scribe, trigger))
            perform(block, scribe)

        return explain if self._explained else run


def _guards(node: Node, enclosing: tuple[Expr, ...]) -> Iterator[tuple[Node, tuple[Expr, ...]]]:
    yield node, enclosing
    inner = (*enclosing, node.condition) if isinstance(node, Branch) else enclosing
    for child in node.children():
        if not isinstance(child, Expr):
            yield from _guards(child, inner)
