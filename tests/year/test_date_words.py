"""`date`, `month`, `year` and `age`, for each of those who read an expression."""

import random

import pytest

import agents
from agents import Simulation
from agents.clock import DAY
from agents.deciding.compile.bids import Bidders
from agents.diagnostics import Phrase, Position, Span
from agents.engine.evaluate import Evaluator
from agents.engine.program import Program
from agents.history.run import Run
from agents.language.checker import read_expression
from agents.language.symbols import KitSource
from agents.model.parameters import parameters
from tests.engine.test_properties import Walked, WalkedBidders
from tests.helpers import lived, state_of, world

WORLD = """
    start: 1 September 1811
    idle: 5 days
    characters:
      Ann: {born: 29 February 1792}
      May: {}
    definitions:
      lady day: 25 March 1812
      keen: if date >= lady day then 0.8 else 0.1
    actions:
      rest: {locked: yes}
"""


def read(story, text):
    phrase = Phrase(text, next(iter(story.characters.values())).position)
    return read_expression(Span.of(phrase), story.scope(actor=True))


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ("month in (May, June)", "30 June 23:59", "1 July"),
        ("month is May", "1 May", "30 April"),
        ("month is not Sept", "1 October", "30 September"),
        ("month in November..February", "29 February", "1 March"),
        ("month >= June", "31 December", "1 January"),
        ("date in 1 December..6 January", "6 January 1815 23:59", "7 January"),
        ("date not in 1 Dec..6 Jan 1812", "1 December 1812", "1 December 1811"),
        ("date in May", "31 May 1813", "1 June"),
        ("date in May..June 1812", "30 June", "30 June 1813"),
        ("date in (May 1, 3 June, July)", "3 June", "2 June"),
        ("date >= 25 March 1812", "25 March", "24 March 23:59"),
        ("date >= 25 March", "1 January 1813", "31 December"),
        ("1812-03-25 < date <= March 27, 1812", "27 March 23:59", "25 March 23:59"),
        ("date > May 1812", "1 June", "31 May"),
        ("date is the 25th of December", "25 December 1814", "26 December"),
        ("date != lady day", "25 March 1813", "25 March 1812"),
        ("year == 1812", "1 January", "31 December 23:59"),
        ("age == 20", "29 February 1812", "28 February 1812 23:59"),
        ("age == 21", "1 March 1813", "28 February 1813 23:59"),
        ("any(p in people where p.age == 30) and May.age > Ann.age", "1 May", "1 March 1822"),
    ],
)
def test_a_condition_holds_compiled_and_interpreted(condition, holds, fails):
    state = state_of(WORLD)
    story, ann = state.world, state.people["Ann"]
    expr = read(story, condition)
    compiled = Program.of(story).functions[expr]
    for moment, wanted in (holds, True), (fails, False):
        state.now = story.calendar.resolve(moment)
        assert state.evaluate(expr, "Ann") is wanted
    luck = random.Random(condition)
    for state.now in (luck.randrange(10**8) for _ in range(100)):
        interpreted = Evaluator(state, ann, (), ann.place).value(expr)
        assert compiled(state, ann, (), ann.place, 0.0) == interpreted


def test_a_when_turns_at_midnight_and_a_text_has_the_words():
    text = f"""{WORLD}
    events:
      birthday: {{when: Ann.age >= 21, text: "$date: $month, $year, $Ann.age"}}
    phrases: {{march: mars, date: "le $day $month $year"}}
    """
    (event,) = (e for e in lived(text, "1 May 1813").events if e.event == "event")
    assert (event.when, event.text) == ("1 March 1813 00:00", "le 1 mars 1813: mars, 1813, 21")


def test_a_worlds_own_names_keep_their_meaning():
    state = state_of("""
        start: 1 May 1811
        stats: {age: 7}
        facts: {year: 3, month: 9}
        characters: {June: {born: 3 May 1790}, May: {count: 2}}
        actions: [rest]
    """)
    assert (
        state.evaluate(read(state.world, "age + June.age + year + month + May 1.age"), "June") == 33
    )
    assert state.evaluate(read(state.world, "month is May and me is June"), "June") is True


def test_tune_takes_no_date_for_a_number():
    found = parameters(world(WORLD + "      pick: {base: keen}"))
    assert [each.value for name, each in found.items() if "number" in name] == [0.8, 0.1]


def test_why_shows_dates_and_never_their_numbers():
    simulation = Simulation(world(WORLD + "      pick: {base: 1, means: date >= lady day}"))
    simulation.run(days=1)
    decision = simulation.why("Ann", at=0)
    (blocker,) = next(row for row in decision.options if row.action == "pick").blockers
    assert blocker.saw == {"date": "1 September 1811", "lady day": "25 March 1812"}


@pytest.mark.parametrize(
    ("keys", "is_possible"),
    [
        ("means: [month is May, date in 20 April..1 May, year > 1830, age > 60]", True),
        ("means: [date in 1 December..6 January, month is January]", True),
        ("means: [hall is closed, time in 10:00..11:00]", True),
        ("hours: May 10:00..11:00, means: hall is open", True),
        ("means: date < 1 August 1811", False),
        ("means: [month is May, month is June]", False),
        ("means: [date > 3 May, date < 2 May]", False),
        ("means: age < 19", False),
        ("hours: May 10:00..11:00, means: time > 12:00", False),
    ],
)
def test_check_knows_what_can_happen(keys, is_possible):
    text = f"{WORLD}      pick: {{base: keen, {keys}}}\n    places: {{hall: {{open: May..June}}}}"
    warnings = [str(each) for each in agents.check(world(text)) if "`pick` can never" in str(each)]
    assert (not warnings) == is_possible
    assert "18110" not in "".join(warnings)


def test_actions_with_the_same_hours_on_other_dates_do_not_share_them():
    text = f"""{WORLD.replace("5 days", "1 day")}
      sow: {{base: 1, once: yes, hours: 3 September}}
      reap: {{base: 1, once: yes, hours: 9 September}}
      hum: {{base: 1, once: yes, hours: 12 September, channel: voice}}
    """
    events = lived(text, "1 October").events
    found = [(e.action, e.date) for e in events if e.event == "start" and e.who == "Ann"]
    assert found == [("sow", "1811-09-03"), ("reap", "1811-09-09"), ("hum", "1811-09-12")]


def test_a_plan_waits_for_a_place_to_open_on_its_date():
    text = """
        start: 1 September 1811
        idle: 1 h
        places: {home: {}, fair: {open: 3 September 10:00..12:00}}
        paths: {home: {fair: 30 min}}
        stats: {ribbons: 0}
        characters: [Ann]
        actions:
          buy: {step: only, goal: {at: fair, effects: ribbons += 1}}
          dress up: {base: 1, goal: {achieve: ribbons > 0}}
    """
    events = lived(text, "5 September").events
    assert [e.date for e in events if (e.event, e.action) == ("start", "buy")] == ["1811-09-03"]


@pytest.mark.parametrize("seed", range(6))
def test_the_compiler_and_the_interpreter_live_the_same_dated_story(seed):
    luck = random.Random(seed)

    def date():
        return f"{luck.randint(1, 4)} {luck.choice(['Thaw', 'Frost'])}"

    def condition():
        sign = luck.choice(["<", "<=", ">", ">=", "is", "is not"])
        dated = f"date in {date()}..{date()}", f"date {sign} {date()} 3"
        return luck.choice([*dated, f"month {sign} Frost", f"year {sign} 3", f"Ann.age {sign} 2"])

    actions = "".join(
        f"""
          act {n}:
            base: 0.2 + age / 100 + (if {condition()} then 0.3 else 0)
            means: {condition()} or {condition()}
            hours: [{date()}..{date()} 20:00..09:00, Friday]
            channel: {"voice" if n == 4 else "body"}
            goal:
              stop when: {condition()} and time is 00:00
              takes: 9 h
              {"at: fair" if n < 2 else ""}"""
        for n in range(5)
    )
    story = world(f"""
        calendar: {{Thaw: 4, Frost: 5}}
        start: 2 Thaw 2
        idle: 2 h
        turns: {luck.choice(["cast", "best first"])}
        places: {{home: {{}}, fair: {{open: {date()}..{date()}}}}}
        paths: {{home: {{fair: 3 h}}}}
        characters: {{Ann: {{born: {date()} 1}}, Bo: {{}}}}
        events: {{news: {{when: {condition()}}}}}
        actions:{actions}
    """)
    walked = story.overriding(Program, Walked(story)).overriding(Bidders, WalkedBidders(story))
    runs = Run(story), Run(walked)
    for run in runs:
        run.run_until(27 * DAY)
    assert any(event.event == "start" for event in runs[0].events)
    assert list(runs[0].log.rows) == list(runs[1].log.rows)


def test_in_a_kit_everyone_is_30_in_a_world_with_no_dates():
    state = state_of("stats: {age: 7}\ncharacters: [Ann]\nactions: [rest]")
    phrase = Phrase("age + Ann.age", Position(KitSource("society.yaml", "")))
    expr = read_expression(Span.of(phrase), state.world.scope(actor=True))
    assert state.evaluate(expr, "Ann") == 60
