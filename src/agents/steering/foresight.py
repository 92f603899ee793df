"""A state as it will be on a day to come, if nothing happens but drift, fading and cooling down."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

from agents.diagnostics import RunError
from agents.engine.program import Program
from agents.engine.state import State
from agents.language.access import Aspect, aspects, writes
from agents.language.effects import Assign
from agents.language.symbols import Owner, Variable
from agents.model.action import Action
from agents.model.story import Story
from agents.model.world import World
from agents.state.person import Person
from agents.steering.aims import Mood, is_once


@contextmanager
def as_it_will_be(state: State, story: Story, index: int, soon: int) -> Iterator[None]:
    """In the middle of a beat's dates; or ``soon`` after they open, if they are wide."""
    opens = max(state.now, story.beats[index].first)
    middle = opens + max(0, min(story.deadline(index) - opens, 3 * soon)) // 2
    with at(state, middle), on_an_average_day(state):
        yield


@contextmanager
def at(state: State, t: float) -> Iterator[None]:
    now, state.now = state.now, int(t)
    try:
        yield
    finally:
        state.now = now


@contextmanager
def on_an_average_day(state: State) -> Iterator[None]:
    """Today's throw of the dice says nothing of a day to come, nor does it that they are asleep."""
    redrawn, rates = state.world.derived(moods), Program.of(state.world).rates
    real = [(person, person.stats, person.rates) for person in state.people.values()]
    try:
        for person, stats, _ in real:
            person.stats = stats.copy()
            for stat in redrawn:
                person.stats[stat.slot] = person.character.starts[stat]
            if person.onstage and not person.steady:
                with suppress(RunError):
                    person.rates = rates[person.character, None](state, person, (), person.place)
        yield
    finally:
        for person, stats, own in real:
            person.stats, person.rates = stats, own


@contextmanager
def in_a_mood(person: Person, mood: Mood) -> Iterator[None]:
    real = person.stats
    person.stats = [mood.get(slot, each) for slot, each in enumerate(real)]
    try:
        yield
    finally:
        person.stats = real


def first_draws(state: State, who: str | None, seeds: Iterable[int]) -> dict[int, float]:
    """What someone's next number would be, with each of those seeds."""
    trial, draws = state.copy(), {}
    for seed in seeds:
        trial.seed, trial.draws = seed, state.draws.copy()
        draws[seed] = trial.draw(trial.people[who] if who else None)
    return draws


def chancy(world: World) -> set[str]:
    """The actions that have luck in their effects. By name, since a set-up makes them anew."""
    actions = world.actions.items()
    return {name for name, action in actions if Aspect.LUCK in aspects(action.goal.effects)}


def redrawing(world: World) -> dict[Action, set[Variable]]:
    """The actions by which people draw stats afresh for themselves, such as a mood on waking."""
    found = defaultdict(set)
    for action in world.actions.values():
        for write in () if action.roles or is_once(action) else writes(action.goal.effects):
            stat, node = write.aspect, write.node
            is_drawn = isinstance(node, Assign) and aspects(node.value) == {Aspect.LUCK}
            if is_drawn and isinstance(stat, Variable) and stat.owner is Owner.STAT:
                found[action].add(stat)
    return dict(found)


def moods(world: World) -> frozenset[Variable]:
    return frozenset(chain(*world.derived(redrawing).values()))
