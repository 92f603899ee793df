"""The lines of a test for one decision.

A test that sets the scene with `given` outlives changes to the rest of the day, so that is tried
first. But `given` cannot say what someone has done before, or is in the middle of; a decision that
turns on those is reached by living the story.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import cache, partial

import yaml

from agents import steps
from agents.analysis.decision import Decision
from agents.analysis.why import decisions_at
from agents.diagnostics import StorydayError
from agents.engine.state import State
from agents.history.run import Run
from agents.history.sentences import named
from agents.history.setup import Setting, read_line
from agents.language.symbols import NUMBER, PERSON, PLACE, Owner, Value, Variable, show_number
from agents.model.action import BODY
from agents.scheduling.interventions import outside_effect

_MOST_GIVENS = 20  # more than this is no longer a scene that a writer can read
_NEAR = 5e-4


def quoted(text: str) -> str:
    """As a YAML scalar, with quotes only if it needs them."""
    try:
        is_plain = yaml.load(f"{text}: {text}", yaml.CBaseLoader) == {text: text}
    except yaml.YAMLError:
        is_plain = False
    is_plain = is_plain and text not in ("", "~", "null")
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())


def drafts(run: Run, decision: Decision) -> Iterator[list[str]]:
    """The best first. The caller keeps the first that passes."""
    head = [f"who: {quoted(decision.who)}"]
    head += [f"channel: {quoted(decision.channel)}"] * (decision.channel != BODY)
    seed = [f"seed: {run.seed}"] * bool(run.seed)
    expected = list(_expectations(decision))
    is_as_written = not any(isinstance(read_line(run.world, line), Setting) for line in run.setup)
    if (
        is_as_written
        and decision.kind == "choice"
        and (givens := _scene(run, decision)) is not None
    ):
        lucky = any(0 < row.odds < 1 for row in decision.options)
        yield [f"at: {decision.time}", *seed * lucky, *_list("given", givens), *head, *expected]
    lived = [f"decision at: {decision.time}", *_which(run, decision), *seed]
    yield [*lived, *_list("given", list(run.setup)), *_what_ifs(run, decision.t), *head, *expected]


def _list(key: str, items: list[str]) -> list[str]:
    return [f"{key}:", *(f"  - {quoted(item)}" for item in items)] if items else []


def _expectations(decision: Decision) -> Iterator[str]:
    def label(action: str, roles: dict[str, str]) -> str:
        is_readable = len(roles) < 2 or not any("," in name for name in roles.values())
        return quoted(named(action, roles) if is_readable else action)

    chosen, rival = decision.chosen, decision.runner_up
    scores = {label(r.action, r.roles): r.score for r in (rival, chosen) if r and r.option}
    if scores:
        yield "scores:"
        yield from (f"  {name}: {score:.2f}" for name, score in reversed(scores.items()))
    yield f"chooses: {label(chosen.action, chosen.roles) if chosen else 'nothing'}"


def _which(run: Run, decision: Decision) -> list[str]:
    *earlier, last = decisions_at(run, decision.who, decision.t, decision.channel)

    def same(other: Decision) -> bool:
        return (other.next_event, other.options) == (decision.next_event, decision.options)

    found = [f"which: {number}" for number, other in enumerate(earlier, 1) if same(other)]
    return [] if same(last) else found[:1]


def _what_ifs(run: Run, t: int) -> list[str]:
    lines = []
    for change in run.interventions:
        if change.t <= t:
            lines.append(f"  - at: {run.world.calendar.show(change.t)}")
            lines += [f"    effect: {quoted(change.effect)}"] if change.effect is not None else []
            lines += [f"    seed: {change.seed}"] if change.seed is not None else []
    return ["what if:", *lines] if lines else []


def _scene(run: Run, decision: Decision) -> list[str] | None:
    """The few effects that give the same options the same scores, if there are such."""
    wanted = {row.label: row.score or 0.0 for row in decision.options if row.possible}

    read = cache(partial(outside_effect, run.world))

    def will_do(givens: list[str]) -> bool:
        state = steps.initialise(run.world, run.seed, at=decision.t)
        try:
            for effect in givens:
                state.perform(read(effect))
            options = steps.preselect(state, decision.who, decision.channel)
            scores = {named(o.action, o.roles): steps.score(state, o) for o in options}
        except StorydayError:
            return False
        same = scores.keys() == wanted.keys()
        return same and all(abs(scores[label] - wanted[label]) < _NEAR for label in wanted)

    start = set(_description(steps.initialise(run.world), decision.who))
    givens = [e for e in _description(decision.state, decision.who) if e not in start]
    return _fewest(givens, will_do) if will_do(givens) else None


def _fewest(givens: list[str], will_do: Callable[[list[str]], bool]) -> list[str] | None:
    """Drop them by halves, then quarters…: in a crowd, nearly all make no difference."""
    size = len(givens)
    while size:
        for start in reversed(range(0, len(givens), size)):
            if will_do(fewer := givens[:start] + givens[start + size :]):
                givens = fewer
        if len(givens) > _MOST_GIVENS * (2 * size - 1):
            return None
        size //= 2
    return givens


def _description(state: State, who: str) -> Iterator[str]:
    """Effects that would make a state as this one is, so far as effects can."""
    variables = state.world.variables

    def assign(target: str, variable: Variable, value: Value) -> str:
        shown = show_number(value, 4) if variable.type == NUMBER else variable.type.show(value)
        return f"{target} = {shown}"

    yield from (assign(v.name, v, state.facts[v.slot]) for v in variables[Owner.WORLD])
    world = state.world
    for owner, names in (
        (Owner.PLACE, world.places),
        (Owner.THING, world.things),
        (Owner.SECRET, world.secrets),
    ):
        for name in filter(None, names):
            facts = state.facts_of[name]
            yield from (assign(f"{name}.{v.name}", v, facts[v.slot]) for v in variables[owner])
    for name, (place, holder) in state.whereabouts.items():
        where = f"holder = {PERSON.show(holder)}" if holder else f"place = {PLACE.show(place)}"
        yield f"{name}.{where}"
    for name, person in state.people.items():
        yield f"{name} {'enters' if person.onstage else 'leaves'}"
        if person.place:
            yield f"move {name} to {person.place}"
        for v in world.personal:
            yield assign(f"{name}.{v.name}", v, person.read(v, state.now))
        for v in variables[Owner.RELATION]:
            for other, value in person.relations[v.slot].items():
                yield assign(f"{name}.{v.name}({other})", v, value)
        yield from (f"{name} learns {secret}" for secret in state.knows(name))
    held = state.actions(who)
    yield from (f"{who} {'gains' if a in held else 'loses'} {a}" for a in world.actions)
