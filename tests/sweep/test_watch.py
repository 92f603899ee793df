"""No moment at which a condition holds is missed, and none is made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents import Simulation, loads
from agents.diagnostics import Phrase, Span
from agents.engine.program import Program
from agents.history.run import Run
from agents.language.checker import read_expression
from agents.tools.sweep import sweep
from agents.tools.watch import Lookout, Watch
from tests.generate import world_text
from tests.helpers import world

HOUR = 3600
#: Ann is on the road until 07:00 and eats until 17:00. Bob sleeps until 12:00, and then idles.
DAY = world("""
    facts: {bread: 1, crumbs: 0}
    motives:
      hunger: {range: 0..2, drift: 0.1}
      calm: {start: 1, range: 0.25..1, drift: -0.2}
    places: {hall: , kitchen: , cellar: {open: 10:00..10:01}}
    paths: {hall: {kitchen: 1 h}}
    characters:
      Ann: {actions: eat}
      Bob: {actions: sleep, motives: {hunger: {drift: 0}}}
    actions:
      eat:
        means: bread > 0
        goal: {at: kitchen, takes: 10 h, costs: bread = 0, effects: [hunger = 0, crumbs = 3]}
      sleep: {means: time < 12:00 and day == 1, goal: {takes: until 12:00}}
    events:
      mice: {when: crumbs > 0, effects: crumbs = 0}
""")


def first(condition, world=DAY, days=1):
    return sweep(world, seeds=1, days=days, ask=condition).cases[0].asks[0].times.get(0)


@pytest.mark.parametrize(
    ("condition", "t"),
    [
        ("bread == 1", 0),
        ("Ann.hunger == 0.5", 5 * HOUR),
        ("0.5 < Ann.hunger < 0.50005", 5 * HOUR + 1),
        ("Ann.hunger == Ann.calm", 12_000),  # 0.1h = 1 − 0.2h
        ("any(p in people where abs(p.hunger - 0.7) < 0.00001)", 7 * HOUR),
        ("sigmoid(Ann.hunger) == 0.5", 5 * HOUR),
        ("time in 03:10..03:11", 21 * HOUR + 600),
        ("day == 2", 18 * HOUR),
        ("cellar is open", 4 * HOUR),
        ("Bob.since(sleep) == 7", 6 * HOUR + 420),
        ("Ann.place is kitchen and bread == 1", HOUR),  # arrived, and not yet started
        ("Ann.hunger >= 1.1", 11 * HOUR),  # as the meal ends, before its effects
        ("crumbs == 3", 11 * HOUR),  # after its effects, before the mice
        ("Ann.hunger > 1.3", None),
        ("Bob.doing is sleep and time >= 12:00", None),
        ("day == 2 and time == 06:00", None),  # the end is not part of the run
    ],
)
def test_the_first_second_at_which_it_holds(condition, t):
    assert first(condition) == t


def test_a_shared_action_starts_and_ends_for_all_at_once():
    ball = world("""
        characters: [Ann, Bob]
        actions:
          dance: {who: Ann, roles: {p: people here}, goal: {joins: {p: always}, takes: 1 h}}
        events:
          bell: {at: 08:30, effects: interrupt Bob}
    """)
    assert first("Bob.doing is dance", ball) == 0
    assert first("(Ann.doing is dance) != (Bob.doing is dance)", ball) is None


def test_a_condition_with_no_value_between_instants_is_a_fault():
    (case,) = sweep(DAY, ask="1 / round(Ann.calm) > 5").cases
    assert "day 1 08:30:01" in case.faults[0].message


def lookout(world, text):
    return Lookout(read_expression(Span.of(Phrase.typed(text, "")), world.scope(actor=False)))


#: Quick drift, both ways, into limits; and nothing happens for a day.
STILL = world("""
    start: 23:45
    motives:
      a: {range: 0..1, drift: 3}
      b: {start: 1, range: 0.2..1, drift: -2}
    places: {hall: {open: 23:55..00:05}}
    characters: {Ann: , Bob: {motives: {a: {start: 0.5, drift: -1}}}}
    actions: {wait: {goal: {takes: 1 day}}}
""")
numbers = st.recursive(
    st.sampled_from(["Ann.a", "Ann.b", "Bob.a", "0.25", "0.5", "0.75", "(hour / 24)", "day"])
    | st.just("count(p in people where p.a > 0.4)"),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({} + {})", "({} - {})", "({} * {})", "({} / (1 + abs({})))", "min({}, {})"),
                *("max({}, {})", "(round({} * 4) / 4)", "({} % 0.3)", "gaussian({})"),
                "(if Ann.b < 0.6 then {} else {})",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=3,
)
comparisons = st.builds(
    "{} {} {}".format, numbers, st.sampled_from(["<", "<=", "==", "!=", ">", ">="]), numbers
)
conditions = st.recursive(
    comparisons | st.sampled_from(["hall is open", "time in 23:58..00:02", "weekday is Tuesday"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["({} and {})", "({} or {})", "(not {})"]), inner, inner
    ),
    max_leaves=3,
)


@given(conditions)
def test_it_agrees_with_looking_at_every_second(text):
    condition, run = lookout(STILL, text).condition, Run(STILL)
    lookouts = [Lookout(condition, True), Lookout(condition, False)]
    watch = Watch(run, lookouts)
    watch.run_until(HOUR // 2)
    expected = {}
    for run.state.now in range(HOUR // 2):
        holds = Program.of(run.state.world).functions[condition](run.state, None)
        expected.setdefault(Lookout(condition, holds), run.state.now)
    assert watch.found == expected


@pytest.mark.parametrize("seed", range(6))
def test_watching_changes_nothing(seed):
    generated = loads(world_text(seed, extras=seed % 2))
    run = Run(generated, seed)
    Watch(run, [lookout(generated, "any(p in people where p.hunger > 99 + hour)")]).run_until(
        86_400
    )
    assert run.events == Simulation(generated, seed).run()
