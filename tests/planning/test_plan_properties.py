"""On generated worlds, plans are held to an exhaustive search over the reference steps."""

import heapq
import json
from functools import cache
from itertools import count
from random import Random

import pytest

from agents import RunError, Simulation, loads, steps
from agents.deciding.planning.planner import Plan
from agents.diagnostics import Phrase, Span
from agents.language.checker import read_expression
from tests.planning.armoury import inacted, outlook

WITHIN = 90 * 60
CONDITIONS = [
    *("lit", "not lit", "coins >= 1", "coins >= 2", "coins < 2", "cup.holder is me", "knows(lore)"),
    *(
        "cup.place is barn",
        "place is mill",
        "here.swept",
        "barn.swept",
        "trust(Ben) > 0",
        "vim > 0",
    ),
    *("Ben in people here", "times(a0) > 0", "count(t in things where t.holder is me) == 1"),
]
EFFECTS = [
    *("lit = yes", "lit = not lit", "coins += 1", "coins -= 1", "coins = 2", "cup.holder = me"),
    *("cup.holder = nobody", "here.swept = yes", "trust(Ben) = 1", "learn lore", "gain a1"),
    *("lose a2", "move me to mill", "move Ben to yard", "pot.holder = me", "vim = 1"),
    *("{if: lit, then: coins += 2, else: vim = 1}", "vim = 1 / coins"),
]


def generated(seed):
    """With no chance or drift, and each `effort` its `takes`, so that cost is time."""
    rng, actions = Random(seed), []
    for number in range(6):
        at = rng.choice(["", "", "at: yard, ", "at: barn, ", "at: mill, ", "at: cup.place, "])
        extra = rng.choice(["", "", "", "costs: coins -= 1, ", "during: {vim: 60}, "])
        effects = ", ".join(rng.sample(EFFECTS, rng.randint(1, 3)))
        means = ", ".join(rng.sample(CONDITIONS, rng.choice([0, 0, 1, 1, 2])))
        actions.append(
            f"  a{number}: {{STEP who: Ann, locked: {number == 1}, means: [{means}], "
            f"goal: {{{at}{extra}takes: {rng.randint(8, 25)}, effects: [{effects}]}}}}\n"
        )
    head = (
        "facts: {lit: no, coins: {range: 0..2}}\n"
        "stats: {vim: {range: 0..1}}\nrelations: {trust: 0}\n"
        "places: {yard: {facts: {swept: no}}, barn: , mill: }\nsecrets: {lore: }\n"
        "paths: {yard: {barn: 4, mill: 11}, barn: {mill: 5}}\n"
        "things: {cup: {place: mill}, pot: {place: yard}}\n"
        "characters: {Ann: , Ben: {place: barn}}\nactions:\n"
    )
    body = head + "".join(actions)
    plain = loads(body.replace("STEP", ""))
    goal = rng.sample(changed_by_a_ramble(plain, rng) + rng.sample(CONDITIONS, 2), 2)
    objective = (
        f"  win: {{who: Ann, base: 1, goal: {{achieve: [{', '.join(goal)}], within: 90}}}}\n"
    )
    return loads(body.replace("STEP", "step: only,") + objective), plain, goal


def changed_by_a_ramble(plain, rng):
    """So that most goals can be reached. Each is given twice, and so is twice as likely."""
    start = state = steps.initialise(plain)
    for _ in range(5):
        if options := steps.preselect(state, "Ann"):
            state = after(state, rng.choice(options)) or state
    return [c for c in CONDITIONS if holds(state, [c]) and not holds(start, [c])] * 2


@cache
def parsed(world, condition):
    return read_expression(Span.of(Phrase.typed(condition, "<test>")), world.scope(actor=True))


def holds(state, goal):
    return all(state.evaluate(parsed(state.world, condition), "Ann") for condition in goal)


def after(state, option):
    """None if it would be thwarted on arrival, or fault."""
    if option.journey:
        there = state.copy()
        there.put(there.people["Ann"], option.place)
        if option not in steps.preselect(there, "Ann"):
            return None
    try:
        return inacted(state.copy(), option)
    except RunError:
        return None


def soonest(plain, goal):
    order, seen = count(), set()
    queue = [(0, next(order), steps.initialise(plain))]
    while queue and queue[0][0] <= WITHIN:
        t, _, state = heapq.heappop(queue)
        if holds(state, goal):
            return t
        described = state.to_json() | {"t": 0, "time": holds(state, ["times(a0) > 0"])}
        described["characters"]["Ann"]["knows"] = None
        if (key := json.dumps(described)) not in seen:
            seen.add(key)
            for option in steps.preselect(state, "Ann"):
                if later := after(state, option):
                    heapq.heappush(queue, (later.t, next(order), later))
    return None


def time_taken(plain, actions, goal):
    state = steps.initialise(plain)
    for action in actions:
        option = next((o for o in steps.preselect(state, "Ann") if o.action == action), None)
        if not (state := option and after(state, option)):
            return None
    return state.t if holds(state, goal) else None


def test_a_plan_is_the_cheapest_has_no_needless_step_and_works(seeds=range(40)):
    lengths = []
    for seed in seeds:
        world, plain, goal = generated(seed)
        state = steps.initialise(world)
        before, plan, best = state.to_json(), outlook(state), soonest(plain, goal)
        assert (state.to_json(), state.draws, state.people["Ann"].plans) == (before, {}, {}), seed
        if not isinstance(plan, Plan):
            assert plan.kind == {None: "no plan", 0: "achieved"}.get(best), seed
            continue
        assert plan.cost * 60 == best, seed
        actions = [name for name, _ in plan.names]
        for index in range(len(actions)):
            without = time_taken(plain, actions[:index] + actions[index + 1 :], goal)
            assert without is None or without > best, seed
        simulation = Simulation(world)
        simulation.run(until=best + 1)
        told = [(e.event, e.t) for e in simulation.events if e.action == "win"]
        assert told == [("plan", 0), ("achieved", best)], seed
        lengths.append(len(actions))
    assert sum(length > 1 for length in lengths) >= 5


def test_a_plan_in_which_she_simply_goes_somewhere_works_and_beats_any_without():
    count = 0
    for seed in range(60, 104):
        world, plain, goal = generated(seed)
        plan = outlook(steps.initialise(world))
        if isinstance(plan, Plan) and any(step.goes_to for step in plan.steps):
            seconds, without = round(plan.cost * 60), soonest(plain, goal)
            assert without is None or without > seconds, seed
            simulation = Simulation(world)
            simulation.run(until=seconds + 1)
            told = [(e.event, e.t) for e in simulation.events if e.action == "win"]
            assert told == [("plan", 0), ("achieved", seconds)], seed
            count += 1
    assert count >= 2


@pytest.mark.parametrize("seed", range(8))
def test_neither_asking_nor_what_is_cached_changes_a_story(seed):
    def lived(world, asks):
        simulation = Simulation(world)
        for minute in range(10, 130, 10):
            simulation.run(until=60 * minute)
            if minute == 20:
                simulation.apply("coins = 1")
            if asks:
                simulation.why("Ann")
                steps.preselect(simulation.state, "Ann")
        return list(simulation.events)

    world = generated(seed)[0]
    assert (
        lived(world, asks=False) == lived(world, asks=True) == lived(generated(seed)[0], asks=True)
    )
