"""A replay that notes every write, and the event that it belongs to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from agents.engine.evaluate import Evaluator
from agents.engine.hearings import hearing
from agents.engine.perform import perform
from agents.engine.program import Function, Program
from agents.explaining.causes.reasons import (
    Reason,
    believing,
    reasons_in,
    reasons_to_trust,
    scheduling,
)
from agents.explaining.mistakes import show_value
from agents.explaining.naming import naming
from agents.history.run import Run
from agents.language.access import Aspect, own_writes
from agents.language.effects import Assign, Block, Branch, Effect, Remember, Schedule, Tell
from agents.language.symbols import Value, Variable
from agents.language.tree import Constant, Expr, Node
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.state.belief import Belief
from agents.state.data import Cell, StateData
from agents.state.kinds import kind_of
from agents.state.person import Person


@dataclass(slots=True)
class Write:
    cell: Cell
    after: Value
    #: How far it moved what is a matter of more or less; None for anything else.
    change: float | None = None
    #: Whether what came before it no longer counts: an `=`, or a number pushed to its limit.
    afresh: bool = True
    #: What it depended on: its own value, enclosing `if`s, and an event's `when`.
    because: tuple[Reason, ...] = ()
    event: int = -1
    t: int = 0
    #: A host's `set` is no event. ``event`` is then the last before it.
    is_the_hosts: bool = False

    def helps(self, direction: int) -> bool:
        return self.change is None or self.change * direction > 0


class Tracing:
    def __init__(self, world: World, explains: Callable[[Block], bool]) -> None:
        """``explains`` says which effects give their writes a ``because``, which is slow."""
        self._program = _TracingProgram(world, explains)

    def replay(self, run: Run, start: int, on_write: Callable[[Write], None]) -> Run:
        """As `Run.replay`. Only one of these may be under way at a time."""
        twin = run.replay(start, self._program)
        tracer = _Tracer(twin, self._program, on_write)
        twin.state.on_write = tracer.wrote
        twin.observers.events.append(tracer.logged)
        twin.observers.calls.append(tracer.called)
        return twin


class _Tracer:
    """A write belongs to the next event that is logged, but for those of a mind."""

    def __init__(self, twin: Run, program: _TracingProgram, done: Callable[[Write], None]) -> None:
        self._twin, self._program, self._done = twin, program, done
        self._pending: list[Write] = []
        #: By doer and action, the `start` of what is under way. A guest's is the asker's.
        self._starts: dict[tuple[str, str], int] = {}
        #: A false word that has been found out: until the belief is replaced, and then logged.
        self._exposed: Write | None = None
        self._corrections: list[tuple[Write, str, Belief]] = []

    def wrote(self, cell: Cell, before: Value, after: Value) -> None:
        if before == after:
            return
        aspect, kind, scribe = cell[0], kind_of(cell[0]), self._program.scribe
        change = kind.change(before, after)
        is_count = isinstance(after, int | float) and not isinstance(after, bool)
        write = Write(cell, after, change, afresh=not (is_count and after > before))
        if aspect is Aspect.SAW:
            self._saw(write)
        elif aspect is Aspect.MISLED:
            self._exposed = write
        elif scribe and scribe.declares(aspect):
            self._pending.append(scribe.account_for(write))
        elif aspect is Aspect.SPOKEN or not kind.is_incidental:
            self._pending.append(write)
        if aspect is Aspect.BELIEF and self._exposed:
            self._corrections.append((self._exposed, cell[2], before))
            self._exposed = None

    def logged(self, row: Row) -> None:
        t, who, kind, action, *_, note = row
        id = self._twin.log.next_id - 1
        if who and action and kind == "start":
            self._starts[who, action] = self._starts.get(
                ((note or {}).get("asker", ""), action), id
            )
        elif who and action and kind in ("finish", "interrupted"):
            self._starts.pop((who, action), None)
        elif who and note and kind == "belief":
            self._follow_learning(who, note["matter"])
            self._pending += self._corrected(who, note["matter"])
        for write in self._pending:
            write.event, write.t = id, t
            self._done(write)
        self._pending.clear()

    def called(self) -> None:
        values = [each for each in self._pending if isinstance(each.cell[0], Variable)]
        self._pending = [each for each in self._pending if not isinstance(each.cell[0], Variable)]
        for write in values:
            write.event, write.t = self._twin.log.next_id - 1, self._twin.state.now
            write.is_the_hosts = True
            self._done(write)

    def _follow_learning(self, who: str, name: str) -> None:
        """What an `on learning` has just written, it wrote because of the new belief."""
        state = self._twin.state
        if state.world.matters[name].topic in state.world.reactions:
            for write in self._pending:
                if write.cell[0] is not Aspect.BELIEF:
                    write.because += tuple(believing(state, state.people[who], name))

    def _saw(self, write: Write) -> None:
        """It is put down to the start of what was seen."""
        doer, action = doing = write.cell[2]
        lanes = (lane for lane in self._twin.agenda.lanes if lane.person.name == doer)
        acts = (lane.activity for lane in lanes if lane.activity and lane.activity.phase == "act")
        if doing in self._starts:
            write.event, write.t = self._starts[doing], self._twin.state.now
            self._done(write)
        elif not any(each.option and each.option.action == action for each in acts):
            self._pending.append(write)  # it is just starting

    def _corrected(self, who: str, name: str) -> Iterator[Write]:
        """What `misled` counts is put down to the `belief` event, and to the word before it."""
        state, names = self._twin.state, naming(self._twin.world)
        for correction in self._corrections:
            write, matter, old = correction
            if (write.cell[1], matter) == (who, name):
                self._corrections.remove(correction)
                what = state.world.matters[name]
                label = f"{names(who)} had believed {names.matter(what)} is "
                label += show_value(what, old.value, names)
                cell = Aspect.BELIEF, who, name
                error = Reason(cell, label, "yes", is_believed=True, belief=old)
                write.because = error, *believing(state, state.people[who], name)
                yield write
                return


class _Scribe(Evaluator):
    """Runs one list of effects, and knows at each write which of them made it, and why."""

    effect: Effect
    program: _TracingProgram
    #: By effect, the conditions around it. None unless writes are to be explained.
    guards: dict[Node, tuple[Expr, ...]] | None
    #: What each condition read, the last time that it was looked at.
    seen: dict[Expr, tuple[Reason, ...]]
    #: What the hearer's trust rested on, in the telling that is under way.
    trust: tuple[Reason, ...] = ()
    #: Of a scheduled event, its scheduling.
    origin: tuple[Reason, ...] = ()

    def performs(self, effect: Effect) -> None:
        self.effect, self.program.scribe = effect, self
        if self.guards is None:
            return
        if isinstance(effect, Branch):
            self.seen[effect.condition] = tuple(reasons_in(self, effect.condition))
        elif isinstance(effect, Tell):
            heard = hearing(self, effect)
            self.trust = tuple(reasons_to_trust(self.state, heard)) if heard else ()

    def declares(self, aspect: Variable | Aspect) -> bool:
        """Whether a write is the effect's own, and not what someone sees of it."""
        return any(write.aspect is aspect for write in own_writes(self.effect))

    def account_for(self, write: Write) -> Write:
        effect, variable = self.effect, write.cell[0]
        if isinstance(effect, Assign) and isinstance(variable, Variable) and write.change:
            # A grudge at its top was still built by all before; one spent to nothing was not.
            is_spent = write.change < 0 and write.after == variable.low
            write.afresh = effect.operator == "=" or is_spent
        elif isinstance(effect, Assign | Remember):
            write.afresh = True
        if self.guards is not None:
            guards = self.guards.get(effect, ())
            guarding = (reason for each in guards for reason in self.seen[each])
            write.because = *self.origin, *guarding, *self._reasons(write)
        return write

    def _reasons(self, write: Write) -> Iterator[Reason]:
        effect = self.effect
        if isinstance(effect, Assign):
            operand = effect.value if effect.operator == "=" else effect.value.children()[-1]
            if not isinstance(operand, Constant):
                yield from (r for r in reasons_in(self, effect.value) if r.cell != write.cell)
        elif isinstance(effect, Tell) and isinstance(heard := write.after, Belief) and heard.teller:
            is_made_up = heard.basis in ("lie", "hearsay") and len(heard.chain) == 1
            if not (is_made_up or write.cell[2] in self.state.carried):
                yield from believing(self.state, self.state.people[heard.teller], write.cell[2])
            yield from self.trust
        elif isinstance(effect, Schedule) and self.me:
            for matter in self.state.scheduled[write.cell[2]].news if write.after else ():
                yield from believing(self.state, self.me, matter)


class _TracingProgram(Program):
    """Decides with the compiled code, and walks the trees of effects so as to watch them."""

    def __init__(self, world: World, explains: Callable[[Block], bool]) -> None:
        self._explains = explains
        self._triggers = {each.effects: each.when for each in world.events.values() if each.when}
        self._locked = {each.effects: name for name, each in world.events.items() if each.locked}
        #: While effects are running.
        self.scribe: _Scribe | None = None
        shared = Program.of(world)
        super().__init__(world)
        self.functions, self.rates = shared.functions, shared.rates

    def interpret(self, block: Block, state: StateData, me: Person | None = None) -> None:
        self.compile_effects(block)(state, me, (), me.place if me else None)

    def compile_effects(self, block: Block) -> Function:
        trigger, guards = None, None
        if self._explains(block):
            trigger = self._triggers.get(block)
            guards = dict(_guards(block, (trigger,) if trigger else ()))

        def run(*arguments: Value) -> None:
            scribe = _Scribe(*arguments)
            scribe.program, scribe.guards = self, guards
            scribe.seen = {trigger: tuple(reasons_in(scribe, trigger))} if trigger else {}
            if event := self._locked.get(block):
                scribe.origin = (scheduling(scribe.state, (event, scribe.roles)),)
            try:
                perform(block, scribe)
            finally:
                self.scribe = None

        return run


def _guards(node: Node, enclosing: tuple[Expr, ...]) -> Iterator[tuple[Node, tuple[Expr, ...]]]:
    yield node, enclosing
    inner = (*enclosing, node.condition) if isinstance(node, Branch) else enclosing
    for child in node.children():
        if not isinstance(child, Expr):
            yield from _guards(child, inner)
