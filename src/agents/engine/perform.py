"""Runs effects by walking their tree, as `evaluate` does expressions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import assert_never

from agents.clock import DAY, MAX_DAYS, MINUTE, to_seconds
from agents.engine import faults, remembering
from agents.engine.callables import call_host
from agents.engine.evaluate import Evaluator
from agents.engine.knowledge.perception import Perception
from agents.engine.knowledge.sight import Sight
from agents.engine.knowledge.testimony import Testimony
from agents.language import effects
from agents.language.intervals import OPERATORS
from agents.language.symbols import MATTER, NUMBER, PERSON, Owner
from agents.language.tree import Arithmetic, Property
from agents.language.variants import VariantList
from agents.model.belief import MatterKey
from agents.model.event import WorldEvent
from agents.model.world import World
from agents.state import appointments, stage
from agents.state.coming import News
from agents.state.data import StateData
from agents.state.person import Person

MAX_SCHEDULED = 10_000


def perform(block: effects.Block, evaluator: Evaluator) -> None:
    for effect in block.effects:
        perform_one(effect, evaluator)


def perform_one(effect: effects.Effect, evaluator: Evaluator) -> None:
    state, me, value = evaluator.state, evaluator.me, evaluator.value
    evaluator.performs(effect)
    match effect:
        case effects.Assign():
            _assign(effect, evaluator)
        case effects.Grant():
            person, action = evaluator.person(effect.subject), state.world.actions[effect.action]
            minutes = None
            if effect.minutes:
                minutes = faults.finite(state, me, effect.minutes, value(effect.minutes))
            state.grant(person, action, effect.gain, minutes)
        case effects.Say():
            _say(effect, evaluator)
        case effects.Rename():
            name = effect.name.render(0, value(effect.name.values), state.narrator)
            state.rename(evaluator.name(effect.subject), name)
        case effects.Branch():
            perform(effect.then if value(effect.condition) else effect.otherwise, evaluator)
        case effects.ForEach():
            for member in state.members(effect.collection, me, evaluator.here):
                with evaluator.binding(effect.slot, member):
                    if effect.where is None or value(effect.where):
                        perform(effect.body, evaluator)
        case effects.Learn():
            learner, secret = evaluator.person(effect.subject), evaluator.name(effect.secret)
            stage.learn(state, me, evaluator.roles, learner, secret)
        case effects.Direct():
            subject = effect.subject and evaluator.person(effect.subject)
            argument = effect.argument and evaluator.name(effect.argument)
            fillers = tuple(map(value, effect.fillers))
            stage.direct(state, me, effect.verb, subject, argument, fillers)
            if subject and state.is_watched:
                state.world.derived(_perception).update(state, subject)
        case effects.Tell() | effects.Revise():
            _revise(effect, evaluator)
        case effects.Remember():
            _remember(effect, evaluator)
        case effects.Schedule():
            _schedule(effect, evaluator)
        case effects.Cancel():
            appointments.cancel(state, effect.event, tuple(map(value, effect.fillers)))
        case effects.HostEffect(call=call):
            call_host(state, me, call, tuple(map(value, call.arguments)), True, evaluator)
        case _:
            assert_never(effect)


def _say(effect: effects.Say, evaluator: Evaluator) -> None:
    state, text = evaluator.state, effect.text
    given = evaluator.me, evaluator.locals, evaluator.here
    speaker = evaluator.person(effect.speaker) if effect.speaker else None
    if isinstance(text, VariantList):
        # By an evaluator that nobody watches: what a `when` reads is the cause of nothing.
        value = Evaluator(state, *given).value
        text, values = state.variants.rota.take(text, state.seed, state.now, value)
    else:
        values = evaluator.value(text.values)
    state.say(text, *given, values, speaker)


def _assign(effect: effects.Assign, evaluator: Evaluator) -> None:
    state, target = evaluator.state, effect.target
    if isinstance(target, Property):
        thing, value = evaluator.name(target.subject), evaluator.value(effect.value)
        with _in_sight(effect, evaluator, (None, thing, None)):
            stage.relocate(state, thing, target.name, value)
        return
    cell = variable, whose, _ = evaluator.cell(target)
    person = state.people.get(whose or "")
    if person and variable.owner is not Owner.RELATION:
        person.settle(state.world.personal, state.now)
    if (
        variable.memories
        and isinstance(change := effect.value, Arithmetic)
        and effect.operator != "="
    ):
        own = state.own_part(*cell)  # what memories add must not be added in for good
        value = OPERATORS[change.operator](own, evaluator.value(change.right))
    else:
        value = evaluator.value(effect.value)
    if person and not variable.applies_to(person.name, state.world.vocabulary):
        return
    if variable.type == NUMBER:
        value = faults.finite(state, evaluator.me, effect.value, variable.clamp(value))
    with _in_sight(effect, evaluator, cell):
        state.store(*cell, value)


def _remember(effect: effects.Remember, evaluator: Evaluator) -> None:
    state, holder = evaluator.state, evaluator.person(effect.subject)
    other = effect.other and evaluator.value(effect.other)
    if effect.forgets:
        if effect.other and other is None:
            return
        held = holder.memories.held(state.now)
        changing = [each for each in held if each.is_about(effect.memory, other)]
    else:
        changing = [remembering.formed(state, holder, state.world.memories[effect.memory], other)]
    with ExitStack() as stack:
        if state.world.beliefs:
            feelings = (feeling for each in changing for feeling, _ in each.amounts)
            for variable, toward in dict.fromkeys(feelings):
                stack.enter_context(_in_sight(effect, evaluator, (variable, holder.name, toward)))
        if effect.forgets:
            remembering.forget(state, holder, effect.memory, other)
        else:
            remembering.gain(state, holder, changing[0])


def _schedule(effect: effects.Schedule, evaluator: Evaluator) -> None:
    state, me, position = evaluator.state, evaluator.me, effect.span.position
    event, fillers = state.world.events[effect.event], tuple(map(evaluator.name, effect.fillers))
    if event.lasts and len(set(fillers)) < len(fillers):
        raise faults.fault(state, me, position, f"nothing may fill two roles of `{event.name}`")
    delay = 0
    if effect.minutes:
        minutes = faults.finite(state, me, effect.minutes, evaluator.value(effect.minutes))
        delay = to_seconds(min(max(minutes, 0), MAX_DAYS * DAY / MINUTE))
    news = _news_for(event, fillers, evaluator)
    appointments.schedule(state, (event.name, fillers), state.now + max(delay, 1), news)
    if len(state.scheduled) > MAX_SCHEDULED:
        cause = f"more than {MAX_SCHEDULED:,} events are pending at once"
        raise faults.fault(state, me, position, cause)


def _news_for(event: WorldEvent, fillers: tuple[str, ...], evaluator: Evaluator) -> News:
    """The actor's. With no actor, what is being carried, or else the first character's."""
    state, me = evaluator.state, evaluator.me
    sender = me or next((state.people[who] for who in event.filling(fillers, PERSON)), None)
    news = {}
    for name in filter(state.world.matters.__contains__, event.filling(fillers, MATTER)):
        if me is None and name in state.carried:
            news[name] = state.carried[name]
        elif sender:
            news[name] = Testimony(state.world.derived(_sight)).report(state, sender, name)
    return news


def _sight(world: World) -> Sight:
    return Sight(world, lambda expr: lambda *given: Evaluator(*given).value(expr))


def _perception(world: World) -> Perception:
    return Perception(world.derived(_sight) if world.has_sight else None)


def _in_sight(
    effect: effects.Assign | effects.Remember, evaluator: Evaluator, cell: MatterKey
) -> AbstractContextManager[None]:
    return in_sight(evaluator.state, cell, evaluator.me, evaluator.here, effect.unseen)


@contextmanager
def in_sight(
    state: StateData,
    cell: MatterKey,
    me: Person | None = None,
    here: str | None = None,
    unseen: bool = False,
) -> Iterator[None]:
    """Shows what is assigned in the block to those who can see it."""
    if not (state.world.beliefs and (sight := state.world.derived(_sight)).follows(cell[0])):
        yield
        return
    was = sight.before_assigning(state, cell)
    yield
    sight.after_assigning(state, cell, was, me, here, unseen)


def _revise(effect: effects.Tell | effects.Revise, evaluator: Evaluator) -> None:
    state, me = evaluator.state, evaluator.me
    testimony = Testimony(state.world.derived(_sight))
    if isinstance(effect, effects.Revise):
        revise = testimony.forget if effect.forgets else testimony.find_out
        revise(state, evaluator.person(effect.subject), evaluator.name(effect.matter))
        return
    teller, hearer = evaluator.person(effect.teller), evaluator.person(effect.hearer)
    matter = evaluator.name(effect.matter)
    if effect.claim:
        claim = evaluator.value(effect.claim)
        testimony.claim(state, me, teller, hearer, matter, effect.field, claim)
    else:
        testimony.tell(state, me, teller, hearer, matter)
