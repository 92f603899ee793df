"""The wrong beliefs that an expression reads."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from agents.diagnostics import RunError
from agents.engine.evaluate import Evaluator
from agents.engine.recording import ReadRecorder, evaluator_for
from agents.explaining.decision import Mistake
from agents.explaining.naming import KEYS, Naming, naming
from agents.language.symbols import Value
from agents.language.tree import Believed, Expr
from agents.model.belief import Matter
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Person
from agents.state.truth import is_same, truth

_BEGINNINGS = {
    "lie": "a lie of {}’s",
    "assumption": "a guess of {}’s",
    "hearsay": "only said in {}’s name",
}


def show_value(matter: Matter, value: Value, names: Naming = KEYS) -> str:
    if matter.variable:
        return names.value(matter.variable.type, value)
    place, other = value
    if other:
        return f"held by {names(other)}" if matter.kind == "thing" else "offstage"
    return "nowhere" if place is None else f"at {names.place(place)}" if place else "here"


def show_origin(state: StateData, belief: Belief | None, names: Naming = KEYS) -> str:
    if belief is None:
        return "assumed"
    when = state.world.calendar.show(belief.t)
    if not belief.chain:
        return f"{'found missing' if belief.basis == 'absence' else 'seen'} {when}"
    chain = names.each(belief.chain)
    beginning = _BEGINNINGS.get(belief.basis, "").format(chain[-1])
    return ", ".join(filter(None, (f"told by {' from '.join(chain)}", when, beginning)))


def mistake_about(state: StateData, person: Person, name: str) -> Mistake | None:
    """None if they have it right."""
    matter, beliefs = state.world.matters.get(name), state.world.derived(Beliefs)
    if matter is None or matter.topic is None or name == person.name:
        return None
    value, real = beliefs.value(state, person, matter), truth(state, matter)
    if is_same(value, real):
        return None
    names = naming(state.world)
    origin = show_origin(state, beliefs.held(state, person, name), names)
    belief = f"{names.matter(matter)} is {show_value(matter, value, names)}"
    really = f"in truth {show_value(matter, real, names)}; {origin}"
    return Mistake(
        person.name,
        matter.name,
        show_value(matter, value),
        show_value(matter, real),
        beliefs.source(state, person, name),
        origin,
        f"{names(person.name)} believes {belief} ({really})",
    )


def mistakes_read(recorder: ReadRecorder, actual: StateData | None = None) -> tuple[Mistake, ...]:
    """Each belief that gave something other than the truth would.

    Where the recorder's state is only imagined, ``actual`` is the world as it is.
    """
    state = actual or recorder.state
    me = recorder.me and state.people[recorder.me.name]
    found: list[Mistake] = []
    for (_, who, name), expr, value, locals in recorder.readings:
        if not isinstance(expr, Believed) or name is None:
            continue
        plain = Evaluator(state, me, locals, recorder.here, recorder.travel)
        try:
            # What was imagined to have changed since is no longer the belief.
            is_belief = not actual or plain.value(expr) == value
            if not is_belief or plain.value(expr.fact) == value:
                continue
        except RunError:  # the truth has no answer, as when it asks about nobody
            continue
        person = state.people[who]
        mistake = mistake_about(state, person, name)
        if not mistake and name in state.whereabouts:  # it is its holder who is misplaced
            mistake = mistake_about(state, person, state.whereabouts[name][1] or "")
        if mistake and mistake not in found:
            found.append(mistake)
    return tuple(found)


def mistakes_in(
    state: StateData, option: Option, exprs: Iterable[Expr | None], actual: StateData | None = None
) -> tuple[Mistake, ...]:
    if not state.world.beliefs:
        return ()
    recorder = ReadRecorder(evaluator_for(state, option))
    for expr in filter(None, exprs):
        with suppress(RunError):
            recorder.value(expr)
    return mistakes_read(recorder, actual)
