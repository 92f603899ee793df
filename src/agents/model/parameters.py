"""A world's weights, bases, drifts, starts and defined numbers, by name; and it with others.

One run gets a world with its numbers written in, so all that explains it is exact. Many runs get
one world in which those numbers are facts, so it is compiled once whatever their values.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from agents.diagnostics import Phrase, Span
from agents.language.expansions import Mention
from agents.language.intervals import Interval
from agents.language.names import fold
from agents.language.symbols import NUMBER, PERSON, Definition, Owner, Variable
from agents.language.tree import Arithmetic, Constant, Expr, If, Read
from agents.model.action import Action, Motives
from agents.model.character import Written
from agents.model.defined_numerals import defined_numerals, with_defined
from agents.model.world import World


@dataclass(frozen=True, eq=False)
class ParameterFact(Variable):
    """Stands in for a numeral. Its range has every value that it will be given."""

    numeral: Constant = field(kw_only=True)


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    kind: Literal["weight", "base", "drift", "start", "number", "amount"]
    #: The numeral, or the fact that stands in for it.
    node: Constant | Read
    #: The motive that it weighs, or the value that it starts or moves.
    variable: Variable | None = None
    action: str | None = None
    #: For a start or a drift, where it is written.
    written: Written | None = None
    #: For a number, the definition that it is in.
    definition: Definition | None = None

    @property
    def fact(self) -> ParameterFact | None:
        return stands_in(self.node)

    @property
    def numeral(self) -> Constant:
        numeral = self.fact.numeral if self.fact else self.node
        assert isinstance(numeral, Constant)
        return numeral

    @property
    def value(self) -> float:
        return float(self.numeral.value)


def stands_in(expr: Expr) -> ParameterFact | None:
    variable = expr.variable if isinstance(expr, Read) else None
    return variable if isinstance(variable, ParameterFact) else None


def parameters(world: World) -> dict[str, Parameter]:
    """By folded name. For `World.derived`."""
    found = [each for action in world.actions.values() for each in _of_action(action)]
    written = dict.fromkeys(world.written)
    drifts = {}
    usual = {each.variable: each for each in written if each.key == "drift"}
    for character in world.characters.values():
        written |= dict.fromkeys(character.written.values())
        for variable, rate in character.drifts.items():
            if where := character.written.get((variable, "drift", None), usual.get(variable)):
                drifts[where] = rate
    for where, rate in drifts.items():
        found += _named(where.name, "drift", rate, where.variable, written=where)
    for where in written:
        # A start is given by assignment, which would not change what people assume of it.
        is_plain = where.variable.type == NUMBER and where.variable not in world.beliefs
        if where.key == "start" and is_plain:
            found += _named(where.name, "start", where.expr, where.variable, written=where)
    for memory in world.memories.values():
        for feeling, amount in memory.feelings.items():
            found += _named(f"{memory.name}.{feeling.name}", "amount", amount, feeling)
    for definition, nodes in defined_numerals(world).items():
        for count, node in enumerate(nodes, 1):
            assert isinstance(node, Constant | Read)
            name = f"{definition.name}.number" + (f"({count})" if len(nodes) > 1 else "")
            found.append(Parameter(name, "number", node, definition=definition))
    return {fold(each.name): each for each in found}


def _of_action(action: Action) -> Iterator[Parameter]:
    if action.supplied == "mingle":
        return
    sums = [(action.name, action.motives)]
    for join in action.goal.joins:
        if join.motives:
            sums.append((f"{action.name}.{action.roles[join.slot].name}", join.motives))
    for owner, motives in sums:
        yield from _named(owner, "base", motives.base, action=action.name)
        for term in motives.terms:
            name = f"{owner}.{term.motive.span.text}"
            yield from _named(name, "weight", term.weight, term.motive.variable, action.name)


def _named(
    owner: str,
    kind: Literal["weight", "base", "drift", "start", "amount"],
    expr: Expr,
    variable: Variable | None = None,
    action: str | None = None,
    written: Written | None = None,
) -> Iterator[Parameter]:
    """The numerals of a formula are numbered from the left. A start is never a formula."""
    found = list(numerals(expr))
    if found == [expr]:
        yield Parameter(f"{owner}.{kind}", kind, found[0], variable, action, written)
    elif kind != "start":
        for count, node in enumerate(found, 1):
            yield Parameter(f"{owner}.{kind}({count})", kind, node, variable, action, written)


def numerals(expr: Expr) -> Iterator[Constant | Read]:
    """Those that are added or multiplied into its value. No other value of one can fault."""
    if isinstance(expr.span, Mention):  # a definition's are its own
        return
    if isinstance(expr, Constant) or (isinstance(expr, Read) and stands_in(expr)):
        yield expr
    for part in _parts(expr).values():
        if part.span != expr.span:  # not the -1 by which `-x` is multiplied
            yield from numerals(part)


def _parts(expr: Expr) -> dict[str, Expr]:
    match expr:
        case Arithmetic(operator="+" | "-" | "*"):
            return {"left": expr.left, "right": expr.right}
        case Arithmetic(operator="/"):
            return {"left": expr.left}
        case If():
            return {"then": expr.then, "otherwise": expr.otherwise}
    return {}


def takers(world: World, written: Written) -> list[str]:
    """The characters who have a start or a drift from there."""
    if written.variable.owner not in (Owner.MOTIVE, Owner.STAT, Owner.RELATION):
        return []
    if written.variable.owner is Owner.RELATION:
        return list(dict.fromkeys(who for who, _ in _pairs(world, written)))
    key = written.variable, written.key, None
    own = written if written.owner else None
    names = (name for name, each in world.characters.items() if each.written.get(key) is own)
    return [name for name in names if written.variable.applies_to(name, world.vocabulary)]


def _pairs(world: World, written: Written) -> Iterator[tuple[str, str]]:
    own = written if written.owner else None
    for name, character in world.characters.items():
        for other in world.vocabulary.named(written.variable.toward):
            if character.written.get((written.variable, "start", other)) is own:
                yield name, other


def cells(world: World, parameter: Parameter) -> list[Read]:
    """What a run assigns to, to give it a value: none for a numeral that is written in."""
    span, variable, written = parameter.node.span, parameter.variable, parameter.written
    if parameter.kind != "start" or not (variable and written):
        return [parameter.node] if isinstance(parameter.node, Read) else []

    def read(*names: str) -> Read:
        types = (world.vocabulary.entities.get(fold(name), ("", PERSON))[1] for name in names)
        subjects = (Constant(span, type, name) for name, type in zip(names, types, strict=True))
        return Read(span, NUMBER, variable, *subjects)

    if variable.owner is Owner.RELATION:
        return [read(*pair) for pair in _pairs(world, written)]
    if variable.owner in (Owner.MOTIVE, Owner.STAT):
        return [read(name) for name in takers(world, written)]
    return [read(written.owner) if written.owner else read()]


def with_values(world: World, values: Mapping[Parameter, float]) -> World:
    """As if its file had these weights, bases and drifts."""
    swaps: dict[Parameter, Expr] = {
        each: Constant(Span.of(Phrase(typed(value), each.node.span.position)), NUMBER, value)
        for each, value in values.items()
    }
    return _substituted(world, swaps)


def with_facts(world: World, ranges: Mapping[Parameter, Interval]) -> World:
    """With a fact for each of these weights, bases and drifts. It tells the same stories."""
    facts = list(world.variables[Owner.WORLD])
    swaps: dict[Parameter, Expr] = {}
    for each, (low, high) in ranges.items():
        if each.kind != "start":
            start, span = each.value, each.node.span
            fact = ParameterFact(
                name=each.name,
                owner=Owner.WORLD,
                slot=len(facts),
                type=NUMBER,
                start=start,
                position=span.phrase.position,
                low=min(low, start),
                high=max(high, start),
                numeral=each.numeral,
            )
            facts.append(fact)
            swaps[each] = Read(span, NUMBER, fact)
    if not swaps:
        return world
    variables = world.variables | {Owner.WORLD: tuple(facts)}
    return _substituted(replace(world, variables=variables), swaps)


def typed(value: float) -> str:
    """A number as a writer would type it, to the last digit."""
    from decimal import Decimal

    return f"{Decimal(repr(value + 0.0)).normalize():f}"


def _substituted(world: World, swaps: Mapping[Parameter, Expr]) -> World:
    world = _in_scores(world, {each.node: new for each, new in swaps.items()})
    defined = {each.numeral.span: new for each, new in swaps.items() if each.definition}
    return with_defined(world, defined)


def _in_scores(world: World, swaps: Mapping[Expr, Expr]) -> World:
    @cache  # so that characters who shared a drift still do
    def swap(expr: Expr) -> Expr:
        parts = {key: new for key, part in _parts(expr).items() if (new := swap(part)) is not part}
        return replace(expr, **parts) if parts else swaps.get(expr, expr)  # type: ignore[arg-type]

    def in_sum(motives: Motives) -> Motives:
        terms = tuple(replace(term, weight=swap(term.weight)) for term in motives.terms)
        return replace(motives, base=swap(motives.base), terms=terms)

    def in_action(action: Action) -> Action:
        joins = (replace(j, motives=j.motives and in_sum(j.motives)) for j in action.goal.joins)
        goal = replace(action.goal, joins=tuple(joins))
        return replace(action, motives=in_sum(action.motives), goal=goal)

    return replace(
        world,
        actions={name: in_action(action) for name, action in world.actions.items()},
        memories={
            name: replace(each, feelings={v: swap(amount) for v, amount in each.feelings.items()})
            for name, each in world.memories.items()
        },
        characters={
            name: replace(each, drifts={v: swap(rate) for v, rate in each.drifts.items()})
            for name, each in world.characters.items()
        },
    )
