"""The lines of a test for one decision.

A test that sets the scene with `given` outlives changes to the rest of the day, so that is tried
first. But `given` cannot say what someone has done before, or is in the middle of; a decision that
turns on those is reached by living the story.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial

import yaml

from agents import steps
from agents.diagnostics import StorydayError
from agents.engine.state import State
from agents.explaining.decision import Decision, Mistake
from agents.explaining.memories import memory_effect
from agents.explaining.mistakes import mistake_about
from agents.explaining.why import decisions_at
from agents.history.run import Run
from agents.history.sentences import named
from agents.history.setup import Setting, read_line
from agents.language.symbols import NUMBER, PERSON, PLACE, Owner, Value, Variable, show_number
from agents.model.action import BODY
from agents.model.belief import Matter, matter_name
from agents.scheduling.interventions import outside_effect
from agents.state.minds import Beliefs
from agents.state.truth import is_same, truth

_MOST_GIVENS = 20  # more than this is no longer a scene that a writer can read
_MOST_BELIEFS = 1000  # characters × matters; past this, only the decider's own are given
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
    if decision.channel != BODY:
        head.append(f"channel: {quoted(decision.channel)}")
    seed = [f"seed: {run.seed}"] if run.seed else []
    expected = list(_expectations(decision))
    is_as_written = not any(isinstance(read_line(run.world, line), Setting) for line in run.setup)
    givens = _scene(run, decision) if is_as_written and decision.kind == "choice" else None
    if givens is not None:
        is_by_chance = any(0 < row.odds < 1 for row in decision.options)
        luck = seed if is_by_chance else []
        yield [f"at: {decision.when}", *luck, *_list("given", givens), *head, *expected]
    lived = [f"decision at: {decision.when}", *_which(run, decision), *seed]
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
            if change.effect is not None:
                lines.append(f"    effect: {quoted(change.effect)}")
            if change.seed is not None:
                lines.append(f"    seed: {change.seed}")
    return ["what if:", *lines] if lines else []


def _scene(run: Run, decision: Decision) -> list[str] | None:
    """The few effects that give the same options the same scores, by the same mistakes."""
    wanted = {row.label: row.score or 0.0 for row in decision.options if row.possible}
    who = decision.who
    mistakes = set(_mistakes(decision))
    read = cache(partial(outside_effect, run.world, actor=True))

    def arranged(givens: list[str]) -> State:
        state = steps.initialise(run.world, run.seed, at=decision.t)
        for effect in givens:
            state.perform(read(effect), who)  # as in a test, so they may see it done
        return state

    def will_do(givens: list[str]) -> bool:
        try:
            state = arranged(givens)
            options = steps.preselect(state, who, decision.channel)
            scores = {named(o.action, o.roles): steps.score(state, o) for o in options}
        except StorydayError:
            return False
        return (
            scores.keys() == wanted.keys()
            and all(abs(scores[label] - wanted[label]) < _NEAR for label in wanted)
            and all(_is_made(state, mistake) for mistake in mistakes)
        )

    start = set(_description(steps.initialise(run.world), who))
    givens = [e for e in _description(decision.state, who) if e not in start]
    if run.world.beliefs:
        with suppress(StorydayError):
            # Restaging what one person saw may be seen by others, so what they heard comes after.
            for restaged in _old_sighting, _news:
                for believer, matter in _believed_otherwise(arranged(givens), decision):
                    givens += restaged(decision.state, believer, matter)
    return _fewest(givens, will_do) if will_do(givens) else None


def _mistakes(decision: Decision) -> Iterator[Mistake]:
    """Those behind a possible option, and those without which one might have been possible."""
    for row in decision.options:
        if row.possible:
            yield from row.mistakes
        elif all(blocker.mistakes for blocker in row.blockers):
            yield from (mistake for blocker in row.blockers for mistake in blocker.mistakes)


def _is_made(state: State, mistake: Mistake) -> bool:
    made = mistake_about(state, state.people[mistake.who], mistake.matter)
    return made is not None and (made.value, made.truth) == (mistake.value, mistake.truth)


def _believed_otherwise(scene: State, decision: Decision) -> Iterator[tuple[str, Matter]]:
    """Who has yet to be given which belief. The decider, who sees the scene being set, is last."""
    real, world = decision.state, scene.world
    beliefs = world.derived(Beliefs)
    matters = [matter for matter in world.matters.values() if matter.topic]
    is_small = len(real.people) * len(matters) <= _MOST_BELIEFS
    others = [name for name in real.people if name != decision.who] if is_small else []
    for who in [*others, decision.who]:
        for matter in matters:
            values = (beliefs.value(each, each.people[who], matter) for each in (scene, real))
            sources = {
                beliefs.source(each, each.people[who], matter.name) for each in (scene, real)
            }
            if not is_same(*values) or len(sources) > 1:
                yield who, matter


def _old_sighting(state: State, who: str, matter: Matter) -> list[str]:
    """What they saw is put back for them to see, and then changed again."""
    beliefs, person = state.world.derived(Beliefs), state.people[who]
    now = truth(state, matter)
    seen = beliefs.value(state, person, matter)
    if beliefs.source(state, person, matter.name) != who or is_same(seen, now):
        return []
    effects = _making(matter, seen), f"{who} finds out {matter.name}", _making(matter, now)
    return list(effects) if all(effects) else []


def _news(state: State, who: str, matter: Matter) -> list[str]:
    beliefs, person, name = state.world.derived(Beliefs), state.people[who], matter.name
    source, value = beliefs.source(state, person, name), beliefs.value(state, person, matter)
    if source == who:
        return [f"{who} finds out {name}"] if is_same(value, truth(state, matter)) else []
    told = [f"{source} tells {who} that {_claim(matter, value)}"] if source else []
    return [f"{who} forgets {name}", *told]


def _making(matter: Matter, value: Value) -> str:
    """The effect that makes it so; empty for a character who is nowhere, since none does."""
    if matter.kind != "person":
        return _claim(matter, value)
    place, is_offstage = value
    return f"move {matter.name} to {place}" if place and not is_offstage else ""


def _claim(matter: Matter, value: Value) -> str:
    if matter.variable:
        return _assignment(matter.variable, matter.subject, matter.toward, value)
    return _whereabouts(matter.name, value[0], value[1] if matter.kind == "thing" else None)


def _assignment(variable: Variable, whose: str | None, toward: str | None, value: Value) -> str:
    shown = show_number(value, 4) if variable.type == NUMBER else variable.type.show(value)
    return f"{matter_name(variable, whose, toward)} = {shown}"


def _whereabouts(name: str, place: str | None, holder: str | None) -> str:
    where = f"holder = {PERSON.show(holder)}" if holder else f"place = {PLACE.show(place)}"
    return f"{name}.{where}"


def _fewest(givens: list[str], will_do: Callable[[list[str]], bool]) -> list[str] | None:
    """Drop them by halves, then quarters…: in a crowd, nearly all make no difference."""
    size = len(givens)
    while size:
        for start in reversed(range(0, len(givens), size)):
            fewer = givens[:start] + givens[start + size :]
            if will_do(fewer):
                givens = fewer
        if len(givens) > _MOST_GIVENS * (2 * size - 1):
            return None
        size //= 2
    return givens


def _description(state: State, who: str) -> Iterator[str]:
    """Effects that would make the truth as it is in this state, so far as effects can."""
    world, variables = state.world, state.world.variables
    yield from (_assignment(v, None, None, state.facts[v.slot]) for v in variables[Owner.WORLD])
    for owner, names in (
        (Owner.PLACE, world.places),
        (Owner.THING, world.things),
        (Owner.SECRET, world.secrets),
    ):
        for name in filter(None, names):
            facts = state.facts_of[name]
            yield from (_assignment(v, name, None, facts[v.slot]) for v in variables[owner])
    yield from (_whereabouts(name, *where) for name, where in state.whereabouts.items())
    for name, person in state.people.items():
        yield f"{name} {'enters' if person.onstage else 'leaves'}"
        if person.place:
            yield f"move {name} to {person.place}"
        for v in world.personal:
            value = person.own_part(v, state.now)
            if v.trait:
                yield f"{name} {'becomes' if value else 'stops being'} {v.trait}"
            else:
                yield _assignment(v, name, None, value)
        for v in variables[Owner.RELATION]:
            for other, value in person.relations[v.slot].items():
                yield _assignment(v, name, other, value)
        for memory in person.memories.held(state.now):
            yield memory_effect(name, "remembers", memory.name, memory.other)
        yield from (f"{name} learns {secret}" for secret in state.knows(name))
    held = state.actions(who)
    yield from (f"{who} {'gains' if a in held else 'loses'} {a}" for a in world.actions)
