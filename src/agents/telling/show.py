"""A world's actions at a glance: the triplets, their scores as formulas, and the weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from agents.clock import show_duration
from agents.diagnostics import listed, some
from agents.explaining.naming import naming
from agents.language import effects, tree
from agents.language.symbols import show_number
from agents.language.tree import Expr
from agents.model.action import BODY, Action, Motives, Term
from agents.model.event import WorldEvent
from agents.model.world import World


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def formula(motives: Motives) -> str:
    """base + Σ dₘ·dₚ, as in `0.5 + hunger × 1.5 − dominion × 0.2`."""
    base = motives.base
    is_zero = isinstance(base, tree.Constant) and not base.value
    parts = [] if is_zero and motives.terms else [_operand(base, loosest="+-")]
    for term in motives.terms:
        weight, sign = _operand(term.weight), "+"
        if isinstance(term.weight, tree.Constant) and term.weight.value < 0:
            weight, sign = show_number(-term.weight.value, 9), "−"
        parts.append(f"{sign} {_motive(term)} × {weight}")
    text = " ".join(parts)
    return text.removeprefix("+ ") if not text.startswith("− ") else f"−{text[2:]}"


def score(action: Action) -> str:
    """The formula, and the considerations that multiply it."""
    total = formula(action.motives)
    if not action.considerations:
        return total
    factors = [f"[{consideration.label}]" for consideration in action.considerations]
    bare = not action.motives.terms and isinstance(action.motives.base, tree.Constant)
    return " × ".join([total if bare else f"({total})", *factors])


def holders(world: World, action: Action) -> list[str]:
    return [name for name, c in world.characters.items() if action.name in c.actions]


def means(action: Action, occasion: WorldEvent | None = None) -> list[str]:
    found = [" ".join(str(role).split()) for role in action.named_roles]
    unwritten = {*action.implied, *action.narrowing}
    if occasion:
        found = [*_roles(occasion), f"guests: {occasion.guest_list}"]
        unwritten.update(filter(None, [occasion.guests]))
    if action.hours:
        found.append(f"hours {action.hours}")
    return found + [_written(each) for each in action.means if each not in unwritten]


def goal(action: Action) -> list[str]:
    goal = action.goal
    takes = f"until {_written(goal.takes)}" if goal.until else _written(goal.takes)
    found = [f"at {_written(goal.at)}"] if goal.at else []
    if action.is_objective:
        found += [f"achieve {_written(condition)}" for condition in goal.achieve]
        found.append(f"within {show_duration(goal.within)}")
    else:
        is_bare_number = takes.replace(".", "").isdecimal()
        found.append(f"takes {takes} min" if is_bare_number else f"takes {takes}")
    if action.effort:
        found.append(f"effort {_written(action.effort)}")
    if goal.only_while:
        found.append(f"while {_written(goal.only_while)}")
    if goal.stop_when:
        found.append(f"stop when {_written(goal.stop_when)}")
    found += [f"joined by {action.roles[join.slot].name}" for join in goal.joins]
    found += [f"costs {line}" for line in _effects(goal.costs)]
    found += [f"during: {v.name} {_written(rate)}/h" for v, rate in goal.during.items()]
    found += _effects(goal.effects)
    for name, setback in ("interrupted", goal.interrupted), ("refused", goal.refused):
        if setback:
            found += [f"if {name}: {line}" for line in _effects(setback.effects)]
    return found


def happening(event: WorldEvent) -> list[str]:
    """When and where it happens, for how long, and what comes of it."""
    found = ["once scheduled"] if event.locked else []
    if event.at:
        found.append(f"at {event.times}")
    if event.when:
        found.append(f"when {_written(event.when)}")
    if event.where and _written(event.where):
        found.append(f"where: {_written(event.where)}")
    if event.lasts:
        found.append(f"lasts {show_duration(event.lasts)}")
    return [*found, *_effects(event.effects)]


def scheduled_events(world: World) -> Table:
    """Those that an effect may schedule. Occasions are among the triplets."""
    found = (event for event in world.events.values() if event.locked and not event.lasts)
    rows = [[each.name, "\n".join(_roles(each)), "\n".join(happening(each))] for each in found]
    return Table(["event", "roles", "happens"], rows)


def _roles(event: WorldEvent) -> list[str]:
    return [f"{role.name}: {role.collection.value}" for role in event.roles]


def triplets(world: World, actions: Sequence[Action]) -> Table:
    rows = []
    for action in actions:
        occasion = world.occasions.get(action.name)
        notes = ["(an occasion)" if occasion else f"({_who(world, action)})"]
        if action.rank:
            notes.append(f"rank {show_number(action.rank)}")
        if action.channel != BODY:
            notes.append(f"channel {action.channel}")
        if action.step and not occasion:
            notes.append(f"step: {action.step}")
        needs = means(action, occasion) or ["always"]
        aim = happening(occasion) if occasion else goal(action)
        columns = [action.name, *notes], needs, _scoring(world, action), aim
        rows.append(["\n".join(lines) for lines in columns])
    return Table(["action", "means", "motives", "goal"], rows)


def definitions(world: World) -> Table:
    found = world.vocabulary.definitions.values()
    rows = [[each.heading, " ".join(each.body.text.split())] for each in found]
    return Table(["definition", "meaning"], rows)


def weights(actions: Sequence[Action]) -> Table:
    """A row for each action, and a column for each motive that any of them weighs."""
    columns: dict[str, dict[str, list[str]]] = {}
    for action in actions:
        for term in action.motives.terms:
            cell = _written(term.weight) + (f" ({_written(term.curve)})" if term.curve else "")
            column = columns.setdefault(term.motive.variable.name, {})
            column.setdefault(action.name, []).append(cell)
    rows = [
        [
            a.name,
            _written(a.motives.base),
            *("\n".join(c.get(a.name, ())) for c in columns.values()),
        ]
        for a in actions
    ]
    return Table(["action", "base", *columns], rows)


def to_json(world: World, action: Action) -> dict[str, Any]:
    """One entry of `storyday show --format json`."""
    occasion = world.occasions.get(action.name)
    return {
        "action": action.name,
        "file": action.position.file,
        "line": action.position.line,
        "who": holders(world, action),
        "channel": action.channel,
        "rank": action.rank,
        "step": None if occasion else action.step,
        "means": means(action, occasion),
        "formula": score(action),
        "base": _written(action.motives.base),
        "terms": [
            {
                "motive": _written(term.motive),
                "weight": _written(term.weight),
                "curve": term.curve and _written(term.curve),
            }
            for term in action.motives.terms
        ],
        "considerations": {c.label: _written(c.factor) for c in action.considerations},
        "goal": happening(occasion) if occasion else goal(action),
        **({"occasion": True} if occasion else {}),
    }


def _scoring(world: World, action: Action) -> list[str]:
    lines = [score(action)]
    lines += [f"[{c.label}] = {_written(c.factor)}" for c in action.considerations]
    bearers: dict[str, list[str]] = {}
    for name, character in world.characters.items():
        for each in character.factors_on(action.name):
            whom = f"the {each.trait.trait}" if each.trait else naming(world)(name)
            factor = _operand(each.factor)
            if each.trait and isinstance(each.factor, tree.If):  # which asks for the trait
                factor = _operand(each.factor.then)
            if whom not in bearers.setdefault(factor, []):
                bearers[factor].append(whom)
    lines += [f"× {factor} for {some(names)}" for factor, names in bearers.items()]
    for join in action.goal.joins:
        if join.motives:
            conditions = listed(map(_written, join.means))
            guest = naming(world)(action.roles[join.slot].label)
            answer = f"{guest} weighs it at {formula(join.motives)}"
            lines.append(f"{answer}, if {conditions}" if conditions else answer)
    return lines


def _who(world: World, action: Action) -> str:
    names = naming(world).each(holders(world, action))
    if not names:
        return "nobody at first"
    return "everyone" if len(names) == len(world.characters) > 1 else some(names)


def _effects(block: effects.Block) -> Iterator[str]:
    for effect in block.effects:
        if isinstance(effect, effects.Branch) and effect.span is effect.then.span:
            yield _written(effect)  # one line, such as `becomes`, that stands for several
        elif isinstance(effect, effects.Branch):
            yield f"if {_written(effect.condition)}:"
            yield from (f"  {line}" for line in _effects(effect.then))
            if effect.otherwise.effects:
                yield "else:"
                yield from (f"  {line}" for line in _effects(effect.otherwise))
        elif isinstance(effect, effects.ForEach):
            yield f"for each {_written(effect)}:"
            yield from (f"  {line}" for line in _effects(effect.body))
        else:
            yield _written(effect)


def _motive(term: Term) -> str:
    motive = _written(term.motive)
    return f"({motive} → {_written(term.curve)})" if term.curve else motive


def _operand(expr: Expr, loosest: str = "") -> str:
    """In brackets where it would otherwise run into its neighbours."""
    is_loose = isinstance(expr, tree.Arithmetic) and expr.operator in set("+-%") - set(loosest)
    return f"({_written(expr)})" if is_loose or isinstance(expr, tree.If) else _written(expr)


def _written(node: tree.Node) -> str:
    return " ".join(node.span.text.split())
