"""Lists of effects as Python source."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from types import MappingProxyType

from agents.engine import faults
from agents.engine.bounds import bounds, is_finite
from agents.engine.compile.code import Code, compiled
from agents.engine.compile.drift import compile_drifted
from agents.engine.compile.expressions import Expressions, compile_perception, compile_sight
from agents.engine.evaluate import Evaluator
from agents.engine.knowledge.testimony import Testimony
from agents.engine.perform import perform_one
from agents.language import effects
from agents.language.symbols import NUMBER, Kind, Owner, Value, Variable
from agents.language.text import Text
from agents.language.tree import Expr, Read, is_me
from agents.model.world import World
from agents.state import stage
from agents.state.data import StateData
from agents.state.person import Person


def compile_effects(world: World, block: effects.Block) -> Callable[..., None]:
    return compiled(world, _write_effects, block)


def _write_effects(world: World, block: effects.Block) -> Code:
    writer = _Effects(world)
    writer.block(block)
    return writer.code


def _testimony(world: World) -> Testimony:
    return Testimony(world.derived(compile_sight))


def _interpret(
    effect: effects.Effect,
    state: StateData,
    me: Person | None,
    bound: tuple[Value, ...],
    here: str | None,
) -> None:
    perform_one(effect, Evaluator(state, me, bound, here))


class _Effects(Expressions):
    is_pure = False
    #: Whether the actor's stored values are sure to be current by this line.
    settled = False
    #: Whose motive or stat this line writes, and the local that holds them, already settled.
    _written: tuple[Expr | None, str] = None, ""
    _target: Read | None = None
    #: The locals that hold whose value this line writes, since they may have been drawn by lot.
    _names: Mapping[Expr, str] = MappingProxyType({})

    def name(self, subject: Expr) -> str:
        return self._names.get(subject) or super().name(subject)

    def person(self, subject: Expr) -> str:
        return self._written[1] if subject is self._written[0] else super().person(subject)

    def drifting(self, variable: Variable, person: str) -> str:
        return (
            self.stored(variable, person)
            if person == self._written[1]
            else super().drifting(variable, person)
        )

    def felt(self, read: Read) -> str:
        """`x += e` has its target as an operand, and there it is only the own part."""
        return self._read(read) if read is self._target else super().felt(read)

    def own(self, variable: Variable) -> str:
        return self.stored(variable, "me") if self.settled else super().own(variable)

    def block(self, block: effects.Block) -> None:
        settled = self.settled
        for effect in block.effects:
            self._effect(effect)
        self.settled = settled

    def _effect(self, effect: effects.Effect) -> None:
        code, constant = self.code, self.code.constant
        match effect:
            case effects.Assign(target=Read(variable=v)) if v.trait:
                self._interpreted(effect)  # which is an event
            case effects.Assign(target=target):
                with self._in_sight(effect):
                    if isinstance(target, Read):
                        self._assign(effect, target)
                    else:
                        thing, value = self.name(target.subject), self.emit(effect.value)
                        field = constant(target.name)
                        code.line(code.call(stage.relocate, "state", thing, field, value))
            case effects.Grant():
                person = self.person(effect.subject)
                action = constant(self.world.actions[effect.action])
                minutes = effect.minutes and self.finite(effect.minutes, self.emit(effect.minutes))
                code.line(f"state.grant({person}, {action}, {effect.gain}, {minutes})")
            case effects.Say(text=Text() as text, speaker=None):
                values = self.emit(text.values)
                code.line(f"state.say({constant(text)}, me, {self._bound()}, here, {values})")
            case effects.Branch():
                with code.block(f"if {self.emit(effect.condition)}"):
                    self.block(effect.then)
                with code.block("else"):
                    self.block(effect.otherwise)
            case effects.ForEach():
                with (
                    self.binding(effect.slot) as member,
                    code.block(f"for {member} in {self.members(effect.collection)}"),
                ):
                    if effect.where:
                        code.line(f"if not {self.emit(effect.where)}: continue")
                    self.block(effect.body)
            case effects.Learn():
                learner, secret = self.person(effect.subject), self.name(effect.secret)
                code.line(code.call(stage.learn, "state", "me", "roles", learner, secret))
            case effects.Direct():
                subject = self._kept(self.person(effect.subject)) if effect.subject else "None"
                argument = self.name(effect.argument) if effect.argument else "None"
                fillers = f"({''.join(f'{self.emit(each)}, ' for each in effect.fillers)})"
                direction = constant(effect.verb), subject, argument, fillers
                code.line(code.call(stage.direct, "state", "me", *direction))
                if effect.subject:
                    update = self.ask(compile_perception, "update", "state", subject)
                    code.line(f"if state.is_watched: {update}")
            case effects.Tell() | effects.Revise():
                code.line(self._revise(effect))
            case _:  # too rare to be worth compiling
                self._interpreted(effect)

    def _interpreted(self, effect: effects.Effect) -> None:
        given = self.code.constant(effect), "state", "me", self._bound(), "here"
        self.code.line(self.code.call(_interpret, *given))

    def _bound(self) -> str:
        """The roles' fillers, and the members of the loops that this line is in."""
        if not self.locals:
            return "roles"
        return f"(*roles[:{min(self.locals)}], {', '.join(self.locals.values())})"

    def _revise(self, effect: effects.Tell | effects.Revise) -> str:
        call = partial(self.ask, _testimony)
        if isinstance(effect, effects.Revise):
            revise = "forget" if effect.forgets else "find_out"
            return call(revise, "state", self.person(effect.subject), self.name(effect.matter))
        people = self.person(effect.teller), self.person(effect.hearer)
        given = "state", "me", *people, self.name(effect.matter)
        if effect.claim is None:
            return call("tell", *given)
        return call("claim", *given, self.code.constant(effect.field), self.emit(effect.claim))

    @contextmanager
    def _in_sight(self, effect: effects.Assign) -> Iterator[None]:
        """Shows what is assigned in the block to those who can see it."""
        code, target = self.code, effect.target
        variable, toward = None, None
        if isinstance(target, Read):
            variable, toward = target.variable, target.toward
        sight = self.world.derived(compile_sight) if self.world.beliefs else None
        if not (sight and sight.follows(variable)):
            yield
            return
        self._names = {p: self._kept(self.name(p)) for p in (target.subject, toward) if p}
        cell = self._kept(f"({self.cell(variable, target.subject, toward)})")
        was = self._kept(self.ask(compile_sight, "before_assigning", "state", cell))
        yield
        self._names = {}
        given = "state", cell, was, "me", "here", str(effect.unseen)
        code.line(self.ask(compile_sight, "after_assigning", *given))

    def _assign(self, effect: effects.Assign, target: Read) -> None:
        variable, self._target = target.variable, target
        cell, value = self._cell(target), self.emit(effect.value)
        if variable.who is not None:  # its luck is drawn either way
            value = self._kept(value)
        if variable.type == NUMBER:
            within = bounds(effect.value)
            value = self.clamped(variable, value, within)
            if not is_finite(within):
                value = self.guarded(faults.finite, effect.value, value)
        if variable.who is not None:
            who = self.bearers(variable.who, Kind.PERSON)
            value = f"{value} if {self._written[1]}.name in {who} else 0.0"
        self.code.line(f"{cell} = {value}")
        self._written = None, ""

    def _cell(self, target: Read) -> str:
        """Finds what is to be written before the value is worked out, as `perform` does."""
        variable, subject = target.variable, target.subject
        if subject is None:
            return self.emit(target)
        if variable.owner not in (Owner.MOTIVE, Owner.STAT, Owner.RELATION):
            return f"state.facts_of[{self._kept(self.name(subject))}][{variable.slot}]"
        person = self._kept(self.person(subject))
        if target.toward:
            other = self._kept(self.name(target.toward))
            cell = f"{person}.relations[{variable.slot}][{other}]"
            if variable.is_mutual:
                cell += f" = state.people[{other}].relations[{variable.slot}][{person}.name]"
            return cell
        if not (is_me(subject) and self.settled):
            with self.code.block(f"if {person}.stamp != {self.now()}"):
                drifted = self.code.call(self.world.derived(compile_drifted), person, "now")
                self.code.line(f"{person}.motives, {person}.stats = {drifted}")
                self.code.line(f"{person}.stamp = now")
            self.settled |= is_me(subject)
        self._written = subject, person
        return self.stored(variable, person)

    def _kept(self, source: str) -> str:
        if source.isidentifier():
            return source
        name = self.code.fresh()
        self.code.line(f"{name} = {source}")
        return name
