"""Expressions as Python source. A property test holds this equal to `evaluate`, bit for bit."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import assert_never

from agents import clock
from agents.engine import faults
from agents.engine.bounds import ANY, Bounds, always_holds, bounds, is_finite, is_safe
from agents.engine.callables import call_host
from agents.engine.compile.code import Code, compiled
from agents.engine.evaluate import aggregated, best_of, drawn, occasions_of
from agents.engine.knowledge.awareness import is_aware
from agents.engine.knowledge.perception import Perception
from agents.engine.knowledge.sight import Sight
from agents.language import dating, tree
from agents.language.functions import FUNCTIONS, nearly_equal
from agents.language.intervals import EPSILON, remainder
from agents.language.symbols import NUMBER, THING, TIME, Collection, Kind, Owner, Value, Variable
from agents.language.tree import Expr, is_me, is_present
from agents.model.belief import matter_name
from agents.model.world import World
from agents.state.appointments import is_scheduled
from agents.state.minds import Beliefs
from agents.state.stage import place_of

#: What every compiled expression and list of effects is called with.
PARAMETERS = "state, me, roles=(), here=None, travel=0.0"
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_FIXED = (Collection.PLACES, Collection.SECRETS)
_TOLERANCE = {"<": -EPSILON, "<=": EPSILON, ">": EPSILON, ">=": -EPSILON}


class Expressions:
    """Whatever `emit` returns can stand as an operand without more brackets."""

    #: Whether the state stays as it is while the function runs.
    is_pure = True

    def __init__(self, world: World, parameters: str = PARAMETERS) -> None:
        self.world, self.code = world, Code(parameters)
        self.locals: dict[int, str] = {}  # the Python variable for each slot that is bound
        self.travel = "travel"

    def emit(self, expr: Expr) -> str:
        code, emit = self.code, self.emit
        match expr:
            case tree.Constant():
                return code.constant(expr.value)
            case tree.Local():
                return self.locals.get(expr.slot) or f"roles[{expr.slot}]"
            case tree.Context():
                return self.context(expr.name)
            case tree.Read() if expr.variable.memories:
                return self.felt(expr)
            case tree.Read():
                return self._read(expr)
            case tree.Property():
                return self._property(expr)
            case tree.Age():
                calendar = code.constant(self.world.calendar)
                return f"{self.person(expr.subject)}.character.age({calendar}, {self.now()})"
            case tree.History():
                return self._history(expr)
            case tree.Knows():
                return f"{self.person(expr.subject)}.beliefs.__contains__({emit(expr.secret)})"
            case tree.Remembered():
                return self._remembered(expr)
            case tree.Scheduled():
                fillers = f"({''.join(f'{emit(each)}, ' for each in expr.fillers)})"
                return code.call(is_scheduled, "state", code.constant(expr.event), fillers)
            case tree.OfOccasion():
                ask = getattr(self.world.derived(occasions_of), expr.name)
                guest = self.person(expr.subject) if expr.subject else "None"
                given = code.constant(expr.occasion), guest
                return code.call(ask, "state", *given, *map(emit, expr.arguments))
            case tree.Tagged():
                bearers = self.bearers(expr.bearers, expr.subject.type.kind)
                return f"({emit(expr.subject)} in {bearers})"
            case tree.Among():
                return self._among(expr)
            case tree.Group():
                return self._group(expr)
            case tree.Aggregate():
                return self._aggregate(expr)
            case tree.Distance():
                return code.call(self.world.routes.minutes, emit(expr.first), emit(expr.second))
            case tree.Nearest():
                nearest = cache(partial(self.world.routes.nearest, places=expr.places))
                return code.call(nearest, emit(expr.origin))
            case tree.Arithmetic():
                return self._arithmetic(expr)
            case tree.Compare():
                return self._compare(expr)
            case tree.Within():
                inside = clock.in_time_window if expr.first.type == TIME else clock.in_weekdays
                return code.call(inside, emit(expr.subject), emit(expr.first), emit(expr.last))
            case tree.Logic():
                needed = [e for e in expr.operands if expr.operator == "or" or not always_holds(e)]
                return f"({f' {expr.operator} '.join(map(emit, needed)) or True})"
            case tree.Not():
                return f"(not {emit(expr.operand)})"
            case tree.If():
                return f"({emit(expr.then)} if {emit(expr.condition)} else {emit(expr.otherwise)})"
            case tree.Let():
                value = emit(expr.value)
                with self.binding(expr.slot) as name:
                    return f"({emit(expr.body)} if ({name} := {value}) is {name} else None)"
            case tree.Call():
                function, arguments = FUNCTIONS[expr.name], map(emit, expr.arguments)
                if function.partial and not is_safe(expr):
                    return self.guarded(
                        faults.checked, expr, code.constant(function.apply), *arguments
                    )
                return code.call(function.apply, *arguments)
            case tree.Draw():
                name = code.constant(expr.name)
                return code.call(drawn, name, "state.draw(me)", *map(emit, expr.arguments))
            case tree.StateCall():
                return self.guarded(call_host, expr, f"({', '.join(map(emit, expr.arguments))})")
            case tree.HostCall():
                return self.guarded(faults.ask_host, expr, *map(emit, expr.arguments))
            case tree.Believed():
                return self.believed(expr)
            case tree.MatterOf():
                return code.call(matter_name, self.cell(expr.variable, expr.subject, expr.toward))
            case tree.Recall():
                holder = self._holder(expr.holder)
                return self.ask(Beliefs, expr.name, "state", holder, *map(emit, expr.arguments))
            case tree.Row():
                return f"({''.join(f'{emit(item)}, ' for item in expr.items)})"
            case _:
                assert_never(expr)

    # Parts that effects and choosers share

    @contextmanager
    def binding(self, slot: int) -> Iterator[str]:
        outer, self.locals = self.locals, self.locals | {slot: self.code.fresh("v")}
        yield self.locals[slot]
        self.locals = outer

    def ask(self, make: Callable[[World], object], method: str, *arguments: str) -> str:
        """A call to something derived from the world, which knows its cast and its things."""
        found = self.code.of_world(lambda world: getattr(world.derived(make), method))
        return f"{found}({', '.join(arguments)})"

    def bearers(self, names: frozenset[str], kind: Kind) -> str:
        return self.code.of_world(lambda world: world.vocabulary.bearers(names, kind))

    def guarded(self, check: Callable[..., object], subject: object, *arguments: str) -> str:
        """A call to one of `faults`, which needs to know where it is."""
        return self.code.call(check, "state", "me", self.code.constant(subject), *arguments)

    def finite(self, expr: Expr, source: str) -> str:
        return source if is_finite(bounds(expr)) else self.guarded(faults.finite, expr, source)

    def now(self) -> str:
        return self.code.hoist("now", "state.now")

    def context(self, name: str) -> str:
        hoist, start = self.code.hoist, self.world.calendar.start
        match name:
            case "me":
                return "me.name"
            case "here":
                return "here"
            case "travel":
                return self.travel
            case "time":
                return hoist("time", f"({self.now()} + {start}) % {clock.DAY}")
            case "hour":
                return hoist("hour", f"{self.context('time')} / {clock.HOUR}")
            case "day":
                return hoist("day", f"({self.now()} + {start % clock.DAY}) // {clock.DAY} + 1.0")
            case "weekday":
                return hoist("weekday", f"({self.now()} + {start}) // {clock.DAY} % 7")
        date = hoist("date", self.code.call(self.world.calendar.date, self.now()))
        return self.code.call(dating.READINGS[name], date)

    def name(self, subject: Expr) -> str:
        """A character, place or thing that must be there."""
        if is_present(subject):
            return self.emit(subject)
        found, absent = self.code.fresh(), self.guarded(faults.absent, subject)
        return f"({absent} if ({found} := {self.emit(subject)}) is None else {found})"

    def person(self, subject: Expr) -> str:
        if is_me(subject):
            return "me"
        return f"{self.code.hoist('people', 'state.people')}[{self.name(subject)}]"

    def _holder(self, subject: Expr | None) -> str:
        return "None" if subject is None or tree.is_nobody(subject) else self.person(subject)

    def cell(self, variable: Variable | None, subject: Expr | None, toward: Expr | None) -> str:
        """Three arguments: a variable, whose it is, and toward whom."""
        names = (self.name(part) if part else "None" for part in (subject, toward))
        return ", ".join([self.code.constant(variable), *names])

    def members(self, collection: Collection) -> str:
        if collection in _FIXED:
            return self.code.constant(tuple(self.world.vocabulary.named(collection.member.kind)))
        return f"state.members({self.code.constant(collection)}, me, here)"

    def people(self, collection: Collection) -> str:
        """`people` or `people here`, with the actor not left out."""
        return "state.present[here]" if collection.is_local else "state.onstage"

    def clamped(self, variable: Variable, source: str, within: Bounds = ANY) -> str:
        """Only the ends of the range that a value ``within`` those bounds could pass are tested."""
        low, high = self.code.constant(variable.low), self.code.constant(variable.high)
        value = self.code.fresh()
        kept = f"({value} := {source})"
        may_sink, may_rise = within[0] < variable.low, within[1] > variable.high
        if may_sink and may_rise:
            return f"({low} if {kept} < {low} else {high} if {value} > {high} else {value})"
        if may_sink:
            return f"({low} if {kept} < {low} else {value})"
        if may_rise:
            return f"({high} if {kept} > {high} else {value})"
        return f"({source})"

    def drifted_within(self, variable: Variable) -> Bounds:
        """A value that only ever rises cannot drift below its range."""
        key = Expressions.drifted_within, variable
        if key not in self.world.cache:
            lows, highs = zip(*map(bounds, self.world.rates[variable]), strict=True)
            low = -math.inf if min(lows) < 0 else variable.low
            self.world.cache[key] = low, math.inf if max(highs) > 0 else variable.high
        found: Bounds = self.world.cache[key]
        return found

    def stored(self, variable: Variable, person: str) -> str:
        values = "motives" if variable.owner is Owner.MOTIVE else "stats"
        return f"{person}.{values}[{variable.slot}]"

    def rate_slot(self, variable: Variable) -> int:
        before = 0 if variable.owner is Owner.MOTIVE else len(self.world.variables[Owner.MOTIVE])
        return before + variable.slot

    def own(self, variable: Variable) -> str:
        """The actor's motive or stat."""
        return self.drifting(variable, "me")

    def drifting(self, variable: Variable, person: str) -> str:
        if variable not in self.world.rates:
            return self.stored(variable, person)
        first = person
        if not person.isidentifier():
            person = self.code.fresh()
            first = f"({person} := {first})"
        change = f"{person}.rates[{self.rate_slot(variable)}] * ({self.now()} - {person}.stamp)"
        value = f"{self.stored(variable, first)} + {change}"
        return self.clamped(variable, value, self.drifted_within(variable))

    # One kind of node each

    def _read(self, read: tree.Read) -> str:
        variable = read.variable
        if read.subject is None:
            return f"{self.code.hoist('facts', 'state.facts')}[{variable.slot}]"
        if read.toward is not None:
            toward = f"{self.name(read.toward)}, {self.code.constant(variable.start)}"
            return f"{self.person(read.subject)}.relations[{variable.slot}].get({toward})"
        if variable.owner not in (Owner.MOTIVE, Owner.STAT):
            return f"state.facts_of[{self.name(read.subject)}][{variable.slot}]"
        if is_me(read.subject):
            return self.own(variable)
        return self.drifting(variable, self.person(read.subject))

    def felt(self, read: tree.Read) -> str:
        """`Person.read`, of a number that memories add to. It is in most choices, so is inlined."""
        assert read.subject
        code, variable, now = self.code, read.variable, self.now()
        constant = code.constant(variable)
        holder, stretch, toward = code.fresh(), code.fresh(), "None"
        person = f"({holder} := {self.person(read.subject)})"
        if read.toward:
            toward, start = code.fresh(), code.constant(variable.start)
            given = f"({toward} := {self.name(read.toward)}), {start}"
            own = f"{person}.relations[{variable.slot}].get({given})"
        else:
            own = self.drifting(variable, person)
        if self.is_pure and is_me(read.subject):
            every = code.hoist("remembered", f"me.memories.at({now}).added")
            sums = code.hoist(f"remembered_{constant}", f"{every}[{constant}]")
        else:
            is_current = f"({stretch} := {holder}.memories.stretch).start <= {now} < {stretch}.end"
            sums = f"({stretch} if {is_current} else {holder}.memories.at({now})).added[{constant}]"
        total = f"{own} + {sums}.get({toward}, 0.0)"
        return self.clamped(variable, total, (-math.inf, math.inf))

    def _remembered(self, expr: tree.Remembered) -> str:
        # No memory is about "", which is what nobody is asked about as.
        other = f'{self.emit(expr.other)} or ""' if expr.other else "None"
        given = f"{self.code.constant(expr.memory)}, {other}, {self.now()}"
        count = f"{self.person(expr.subject)}.memories.count({given})"
        return count if expr.type == NUMBER else f"({count} > 0)"

    def _property(self, expr: tree.Property) -> str:
        if expr.name == "open":
            return f"state.is_open({self.emit(expr.subject)})"
        if expr.subject.type == THING:
            thing = self.name(expr.subject)
            held = f"state.whereabouts[{thing}][1]"
            return held if expr.name == "holder" else self.code.call(place_of, "state", thing)
        person = self.person(expr.subject)
        if expr.name == "aware":
            return self.code.call(is_aware, person)
        if expr.name == "offstage":
            return f"(not {person}.onstage)"
        if expr.name == "place":
            return f"{person}.place"
        pursuit = self.code.fresh()
        return f"(({pursuit} := {person}.pursuit) and {pursuit}.triplet.name)"

    def believed(self, expr: tree.Believed) -> str:
        if expr.holder is None:
            return self.emit(expr.fact)
        fact, ask = expr.fact, partial(self.ask, Beliefs)
        given = "state", self._holder(expr.holder)
        if isinstance(fact, tree.Read):
            return ask("variable", *given, self.cell(fact.variable, fact.subject, fact.toward))
        if isinstance(fact, tree.Property):
            return ask(fact.name, *given, self.name(fact.subject))
        collection = self.code.constant(fact.collection)
        return ask("among", *given, self.emit(fact.subject), collection, "me", "here")

    def _history(self, expr: tree.History) -> str:
        person, deed = self.person(expr.subject), self.code.constant(expr.action)
        if expr.refused or expr.others:
            deed = f"({', '.join([str(expr.refused), deed, *map(self.emit, expr.others)])})"
        if expr.measure == "times":
            return f"{person}.times({deed})"
        if expr.measure == "today":
            return f"{person}.today({deed}, {self.context('day')})"
        # `Person.since`, inlined: most means ask it.
        record, never = self.code.fresh(), self.code.constant(math.inf)
        minutes = f"({self.now()} - {record}[1]) / {clock.MINUTE}"
        return f"({minutes} if ({record} := {person}.history.get({deed})) else {never})"

    def _among(self, expr: tree.Among) -> str:
        subject = self.emit(expr.subject)
        if expr.collection is not Collection.PEOPLE_HERE:
            return f"({subject} in {self.members(expr.collection)})"
        name = self.code.fresh()
        return f"(({name} := {subject}) in state.present[here] and {name} != (me and me.name))"

    def _group(self, group: tree.Group) -> str:
        call = self.code.call
        with self.binding(group.slot) as member:
            loop = self._loop(member, group.collection)
            where = self.emit(group.where) if group.where else "True"
        match group.quantifier:
            case "list":
                return f"[{member} {loop} if {where}]"
            case "count":
                return f"({call(len, f'[1 {loop} if {where}]')} + 0.0)"
            case "any":  # the generator yields once at most, which is quicker than for each member
                return call(any, f"True {loop} if {where}")
        return call(all, f"False {loop} if not {where}")

    def _aggregate(self, expr: tree.Aggregate) -> str:
        with self.binding(expr.slot) as member:
            loop = self._loop(member, expr.collection)
            where = self.emit(expr.where) if expr.where else "True"
            value = self.emit(expr.value)
        if expr.function == "best":
            return self.code.call(best_of, f"[({member}, {value}) {loop} if {where}]")
        values = f"[{value} {loop} if {where}]"
        return self.code.call(aggregated, self.code.constant(expr.function), values)

    def _loop(self, member: str, collection: Collection) -> str:
        """The `for` of a comprehension. People are gone through where they are, with no copy."""
        if collection.everywhere is not Collection.PEOPLE:
            return f"for {member} in {self.members(collection)}"
        actor = self.code.hoist("actor", "me and me.name")
        return f"for {member} in {self.people(collection)} if {member} != {actor}"

    def _arithmetic(self, expr: tree.Arithmetic) -> str:
        operator, left, right = expr.operator, self.emit(expr.left), self.emit(expr.right)
        if operator == "^":
            return self.guarded(faults.checked, expr, self.code.constant(math.pow), left, right)
        if operator in "/%":
            low, high = bounds(expr.right)
            if low <= 0 <= high:
                right = f"({right} or {self.guarded(faults.zero, expr.right)})"
        if operator == "%":
            return self.code.call(remainder, left, right)
        # Python allows only so many brackets, and a long sum would use them up.
        inner = expr.left.operator if isinstance(expr.left, tree.Arithmetic) else None
        if _PRECEDENCE.get(inner or "", 0) >= _PRECEDENCE[operator]:
            left = left[1:-1]
        return f"({left} {operator} {right})"

    def _compare(self, expr: tree.Compare) -> str:
        operator, left, right = expr.operator, self.emit(expr.left), self.emit(expr.right)
        if expr.left.type != NUMBER:
            return f"({left} {operator} {right})"
        if operator in _TOLERANCE:
            tolerance = _TOLERANCE[operator]
            limit = f"{right} + {tolerance}"  # Python folds the sum where the right is a numeral
            if self.code.is_hoisted(right):  # as in `6 <= hour`
                limit = self.code.hoist(f"{right}_{'high' if tolerance > 0 else 'low'}", limit)
            return f"({left} {operator} {limit})"
        equal = self.code.call(nearly_equal, left, right)
        return equal if operator == "==" else f"(not {equal})"


def compile_expression(world: World, expr: Expr) -> Callable[..., Value]:
    return compiled(world, _write_expression, expr)


def _write_expression(world: World, expr: Expr) -> Code:
    writer = Expressions(world)
    writer.code.line(f"return {writer.emit(expr)}")
    return writer.code


def compile_sight(world: World) -> Sight:
    return Sight(world, cache(partial(compile_expression, world)))


def compile_perception(world: World) -> Perception:
    return Perception(world.derived(compile_sight) if world.has_sight else None)
