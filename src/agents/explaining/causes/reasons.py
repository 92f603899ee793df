"""The values that a decision or a condition rested on, and which way each one helped."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from agents.deciding.candidates import as_asked
from agents.deciding.question import Question
from agents.diagnostics import RunError
from agents.engine.evaluate import Evaluator
from agents.engine.hearings import Hearing, hearings
from agents.engine.recording import Reading, ReadRecorder, evaluator_for
from agents.engine.state import State
from agents.explaining.blockers import factors_of
from agents.explaining.memories import recalled
from agents.explaining.mistakes import mistake_about, show_value
from agents.explaining.naming import naming
from agents.explaining.readings import show_seen
from agents.language.access import Aspect
from agents.language.symbols import NUMBER, YES_NO, Value, Variable, show_number
from agents.language.tree import (
    Age,
    Arithmetic,
    Believed,
    Call,
    Compare,
    Constant,
    Context,
    Draw,
    Expr,
    History,
    If,
    Knows,
    Local,
    Logic,
    Not,
    Read,
    Tagged,
    Within,
)
from agents.model.action import Motives
from agents.model.belief import Matter
from agents.model.event import EventName
from agents.state.appointments import matching
from agents.state.belief import Belief
from agents.state.data import Cell, StateData
from agents.state.kinds import kind_of
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Person
from agents.state.recollection import HeldMemory, name_and_other
from agents.state.truth import truth

_FAR, _NEAR = 1e6, 0.01
#: These read no cell.
_INERT = (Age, Constant, Local, Context, Arithmetic, Compare, Within, Tagged, Not, Logic, If, Call)


class Reason(NamedTuple):
    cell: Cell
    label: str
    value: str
    #: 1 if more of a number helps, and -1 if less does.
    direction: int = 1
    #: `possible` or `attractive`.
    made_it: str = "possible"
    #: Whether only what was written since midnight counts, as for `today(…)`.
    is_daily: bool = False
    #: Whether it is a believed value; and then what was held, which is None for an assumption.
    is_believed: bool = False
    belief: Belief | None = None
    #: Whether it is worth giving only if some event brought it about.
    needs_event: bool = False


def _result(evaluator: Evaluator, parts: tuple[Expr, ...]) -> float | None:
    with suppress(RunError):
        values = [evaluator.value(part) for part in parts]
        return math.prod(values) if parts[0].type in (NUMBER, YES_NO) else None
    return None


def _nudged(like: Evaluator, parts: tuple[Expr, ...], cell: Cell, by: float) -> float | None:
    """The result if one cell were more."""

    def suppose(reading: Reading) -> Value:
        is_it = reading.cell == cell and isinstance(reading.value, int | float)
        return reading.value + by if is_it else reading.value

    return _result(ReadRecorder(like, suppose), parts)


def reasons_in(evaluator: Evaluator, *parts: Expr, made_it: str = "possible") -> Iterator[Reason]:
    """What a condition, or a product of numbers, rests on. Nothing is changed or drawn."""
    if not _has_reasons(parts):
        return
    recorder = ReadRecorder(evaluator)
    result = _result(recorder, parts)
    for reading in recorder.first_readings().values():
        if direction := _direction(evaluator, parts, reading, result):
            for reason in _reasons_at(evaluator.state, reading):
                yield reason._replace(direction=direction, made_it=made_it)
            for reason in _memories_at(recorder, reading, direction):
                yield reason._replace(made_it=made_it)


def _reasons_at(state: StateData, reading: Reading) -> Iterator[Reason]:
    cell, expr, value, _ = reading
    aspect, who, which = cell
    if aspect is Aspect.BELIEF and not isinstance(expr, Knows):
        yield from believing(state, state.people[who], str(which))
    elif aspect is Aspect.SAW:  # one for each action, since it may ask about a tag
        doer, actions = which
        for seen in ((aspect, who, (doer, action)) for action in sorted(actions)):
            if count := kind_of(aspect).value(state, seen):
                yield Reason(seen, _label(state, seen, expr), str(count))
    elif aspect is Aspect.SCHEDULED:
        yield from (scheduling(state, name) for name in matching(state, *which))
    elif aspect is Aspect.MEMORY:
        pass  # these are for `_memories_at`
    elif isinstance(aspect, Variable) and aspect.trait and not value:
        label = f"{naming(state.world)(who)} is not {aspect.trait}"
        yield Reason(cell, label, "yes", needs_event=True)
    elif (
        isinstance(aspect, Variable)
        and aspect.memories
        and value != state.own_part(aspect, who, which)
    ):
        label = f"{_label(state, cell, expr)}, memories aside,"
        yield Reason(cell, label, show_number(state.own_part(aspect, who, which)), needs_event=True)
    elif is_traced(cell) and (value or aspect is not Aspect.SPOKEN):  # a talk never had is no cause
        is_daily = isinstance(expr, History) and expr.measure == "today"
        shown = show_seen(expr, value, naming(state.world))
        yield Reason(cell, _label(state, cell, expr), shown, is_daily=is_daily)


def _memories_at(recorder: ReadRecorder, reading: Reading, direction: int) -> Iterator[Reason]:
    """Each memory that helped, or the want of one."""
    state, (what, who, which), expr = recorder.state, reading.cell, reading.expr
    if isinstance(expr, Believed) and isinstance(expr.fact, Read):
        what, whose, which = recorder.where(reading).cell(expr.fact)
        if whose != who:  # one knows only one's own feelings for what they are
            return
    helping: list[HeldMemory] = []
    if isinstance(what, Variable) and what.memories:
        parts = state.people[who].memories.behind((what, which), state.now)
        helping = [memory for memory, amount in parts if amount * direction > 0]
    elif what is Aspect.MEMORY:
        name, other = name_and_other(which)
        if reading.value and direction > 0:
            helping = [
                m for m in state.people[who].memories.held(state.now) if m.is_about(name, other)
            ]
        elif not reading.value and (direction < 0 or expr.type == YES_NO):
            words = _label(state, reading.cell, expr)
            yield Reason(
                reading.cell, words.replace(" remembers ", " does not remember ", 1), "yes", -1
            )
    for memory in helping:
        label = f"{naming(state.world)(who)} remembers: {recalled(memory, state.now)}"
        yield Reason((Aspect.MEMORY, who, (memory.name, memory.other, memory.t)), label, "yes")


def scheduling(state: StateData, name: EventName) -> Reason:
    cell = Aspect.SCHEDULED, None, name
    return Reason(cell, str(kind_of(Aspect.SCHEDULED).words(cell, state.world.narrator)), "yes")


def is_traced(cell: Cell) -> bool:
    """Where people are, and what they are at, is left to `turning`."""
    kind = kind_of(cell[0])
    return kind.is_of_a_mind or not kind.is_incidental


def _label(state: StateData, cell: Cell, expr: Expr) -> str:
    """With names in place of roles, since the tree speaks of many actions at once."""
    return kind_of(cell[0]).words(cell, state.world.narrator) or expr.span.text


def true_cell(matter: Matter) -> Cell:
    if matter.variable:
        return matter.variable, matter.subject, matter.toward
    return Aspect.WHEREABOUTS if matter.kind == "thing" else Aspect.PLACE, matter.name, None


def believing(state: StateData, person: Person, name: str) -> Iterator[Reason]:
    """What someone takes a matter to be, as a reason, if it is worth giving."""
    matter, beliefs = state.world.matters.get(name), state.world.derived(Beliefs)
    names, cell = naming(state.world), (Aspect.BELIEF, person.name, name)
    if matter is None:  # common knowledge
        if name in state.whereabouts:
            yield Reason((Aspect.WHEREABOUTS, name, None), f"{names(name)} is where it is", "yes")
    elif matter.topic is None:
        if name in person.beliefs:
            yield Reason(cell, f"{names(person.name)} knows {name}", "yes")
    else:
        held, wrong = beliefs.held(state, person, name), mistake_about(state, person, name)
        what, shown = (
            names.matter(matter),
            show_value(matter, beliefs.value(state, person, matter), names),
        )
        if name in person.in_sight and matter.variable in state.world.rates:
            yield Reason(true_cell(matter), what, shown)
        elif matter.kind != "person" or wrong or (held and held.chain):
            label = f"{names(person.name)} {'believes' if held else 'assumes'} {what} is {shown}"
            if wrong:
                label += f" (in truth {show_value(matter, truth(state, matter), names)})"
            yield Reason(cell, label, "yes", is_believed=True, belief=held)


@lru_cache(maxsize=4096)
def _has_reasons(parts: tuple[Expr, ...]) -> bool:
    nodes = [node for part in parts for node in part.walk()]
    return not any(isinstance(node, Draw) for node in nodes) and not all(
        isinstance(node, _INERT) for node in nodes
    )


def _direction(
    like: Evaluator, parts: tuple[Expr, ...], reading: Reading, result: float | None
) -> int:
    """1 if more of what was read helps, -1 if less does, and 0 if it makes no difference."""
    cell, expr, value, _ = reading
    is_test = parts[0].type == YES_NO
    if expr.type == YES_NO and parts[0].type == NUMBER:  # would the opposite have scored less?
        opposite = _nudged(like, parts, cell, -1 if value else 1)
        return int(opposite is None or result is None or opposite < result)
    if expr.type != NUMBER:
        return 1
    step = _FAR if is_test else _NEAR
    less, more = _nudged(like, parts, cell, -step), _nudged(like, parts, cell, step)
    if less is None or more is None:
        return 0
    if not is_test:
        way = (more > less) - (more < less)
    elif less != result:  # a value held between two limits was brought there from below, as a rule
        way = 1
    else:
        way = -1 if more != result else 0
    # Doing a thing again makes the time since it less.
    return -way if isinstance(expr, History) and expr.measure == "since" else way


def behind_drift(state: State, reason: Reason) -> Iterator[Reason]:
    """A window left open is a cause of the chill, though no effect wrote that."""
    variable, whose = reason.cell[:2]
    if isinstance(variable, Variable) and isinstance(whose, str) and whose in state.people:
        person = state.people[whose]
        if drift := person.character.drifts.get(variable):
            owner = Evaluator(state, person, (), person.place)
            for cause in reasons_in(owner, drift, made_it=reason.made_it):
                yield cause._replace(direction=cause.direction * reason.direction)


def standing(state: State, option: Option) -> list[Reason]:
    """What every option needs: to be held, and to have its cast in the story."""
    who, action, names = option.who, option.action, naming(state.world)
    found = [Reason((Aspect.REPERTOIRE, who, action), f"{names(who)} has {action}", "yes")]
    for name in filter(state.people.__contains__, (who, *option.fillers)):
        found.append(Reason((Aspect.ONSTAGE, name, None), f"{names(name)} is in the story", "yes"))
    if option.triplet.supplied == "attend":
        found.append(scheduling(state, option.name))
    return found


def grounds(
    state: State, option: Option, means: tuple[Expr, ...], motives: Motives
) -> Iterator[tuple[tuple[Expr, ...], str]]:
    """Each means, term and factor, with whether it makes the option possible or attractive."""
    action = option.triplet
    yield from (((clause,), "possible") for clause in means if clause not in action.implied)
    factors = factors_of(state, option, motives is action.motives)
    products = [(term.value, term.weight) for term in motives.terms]
    for parts in (*products, (motives.base,), *((factor,) for _, _, factor in factors)):
        yield parts, "attractive"
    me = state.people[option.who]
    borne = me.factors_on(action.name)
    for each in me.character.factors_on(action.name):
        if each not in borne:  # to have lost a trait may be what helped
            yield (each.factor,), "attractive"


def reasons_of_step(state: State, step: Option) -> list[Reason]:
    """What made a step of a plan possible. Its own motives had no say."""
    evaluator, action = evaluator_for(state, step), step.triplet
    written = (means for means in action.means if means not in action.implied)
    found = standing(state, step) + [r for means in written for r in reasons_in(evaluator, means)]
    heard = hearings(evaluator, action.goal.costs, action.goal.effects)
    return found + [reason for each in heard for reason in reasons_to_trust(state, each)]


def reasons_to_trust(state: StateData, hearing: Hearing) -> Iterator[Reason]:
    """What `trusted when` rests on, if it holds."""
    evaluator = hearing.evaluator(state)
    if hearing.trust and _result(evaluator, (hearing.trust,)):
        yield from reasons_in(evaluator, hearing.trust, made_it="credible")


def reasons_to_obey(state: State, option: Option) -> list[Reason]:
    label = f"{naming(state.world)(option.who)} is forced"
    found = [Reason((Aspect.ORDER, option.who, option.action), label, "yes")]
    if option.triplet.supplied == "attend":
        found.append(scheduling(state, option.name))
    return found


def reasons_to_refuse(state: State, question: Question) -> list[Reason]:
    """A guest's terms that were not met; or if all were, what weighed against saying yes."""
    assert question.invitation
    option, join = question.invitation
    if join.motives is None or question.is_under_orders:
        return []
    evaluator = evaluator_for(state, as_asked(option, join))
    for means in join.means:
        if not _result(evaluator, (means,)):
            return [*reasons_in(evaluator, means, made_it="refused")]
    against = Constant(join.motives.base.span, NUMBER, -1.0)
    products = [*((term.value, term.weight) for term in join.motives.terms), (join.motives.base,)]
    return [
        r for each in products for r in reasons_in(evaluator, *each, against, made_it="refused")
    ]


def reasons_for(
    state: State, option: Option, means: tuple[Expr, ...], motives: Motives
) -> list[Reason]:
    """What made an option possible, and what made it attractive."""
    evaluator, found = evaluator_for(state, option), standing(state, option)
    for parts, made_it in grounds(state, option, means, motives):
        found += reasons_in(evaluator, *parts, made_it=made_it)
    found += [cause for reason in found for cause in behind_drift(state, reason)]
    if at := option.triplet.goal.at:  # they go where they believe it to be
        found += (reason for reason in reasons_in(evaluator, at) if reason.is_believed)
    merged: dict[tuple[Cell, int], Reason] = {}
    for reason in found:
        first = merged.setdefault((reason.cell, reason.direction), reason)
        if first.made_it != reason.made_it:
            merged[reason.cell, reason.direction] = first._replace(
                made_it="possible and attractive"
            )
    return list(merged.values())
