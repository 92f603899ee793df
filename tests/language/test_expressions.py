"""Ann's view, in the kitchen with Bob, on Wednesday at 09:30."""

import math

import pytest

from agents import RunError, Simulation, WorldError, loads, steps
from agents.language.functions import WRITERS_FUNCTIONS


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        # Values
        (".5 + 1e1", 10.5),
        ("30 s", 0.5),
        ("45 min", 45),
        ("1 h 30 min", 90),
        ("2 days", 2880),
        ("20 mins + 1 hour + 90m", 170),
        ("2 * 1 h", 120),
        # Operators, and how tightly they bind
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("12 / 3 / 2", 2),
        ("2 * 7 % 4", 2),
        ("-2 ^ 2", -4),
        ("2 ^ 3 ^ 2", 512),
        ("2 ^ -1", 0.5),
        ("2 − 3 × 4 ÷ 6", 0),
        ("-7 % 3", 2),
        ("7 % -3", -2),
        ("if yes then 1 else 2 + 3", 1),
        ("if no then 1 else if no then 2 else 3", 3),
        # Functions
        ("min(3, 1, 2) + max(3, 1, 2)", 4),
        ("abs(-2.5)", 2.5),
        ("clamp(5, 0, 2) + clamp(-5, 1, 2)", 3),
        ("floor(0.3 / 0.1)", 3),
        ("floor(-0.5)", -1),
        ("round(2.5)", 3),
        ("round(-2.5)", -2),
        ("linear(1.7)", 1),
        ("quadratic(0.7)", 0.49),
        ("exponential(0.7)", 0.343),
        ("exponential(-1, power = 2)", 0),
        ("sigmoid(0.7)", 1 / (1 + math.exp(-2))),
        ("sigmoid(-1000000)", 0),
        ("sigmoid(2, center = 2)", 0.5),
        ("gaussian(0.7)", math.exp(-0.5)),
        ("ramp(3, 2, 6)", 0.25),
        ("ramp(3, 6, 2)", 0.75),
        # Names
        ("hunger pangs + hunger", 3.25),
        ("HUNGER_Pangs", 3),
        ("hunger  pangs", 3),
        ("bread and butter * 2", 4),
        ("ann's debt", 4),
        ("cafe\u0301 st. jean.bread", 0),
        ("sleep", 0.75),
        # The clock, the actor and others
        ("hour", 9.5),
        ("day", 1),
        ("travel", 0),
        ("Bob.hunger - me.hunger", 0.5),
        ("grudge(Bob)", 0.5),
        ("Bob.grudge(me)", 0.1),
        ("here.bread + kitchen.bread + Bob.place.bread + home.bread", 15),
        ("since(sleep)", math.inf),
        # Groups
        ("count(people)", 3),
        ("count(people here)", 1),
        ("count(places)", 3),
        ("count(p in people where p is goblin and p.hunger > 0.5)", 1),
        ("count(p in places where any(q in people where q.place is p))", 2),
        ("count(things) + count(secrets)", 3),
    ],
)
def test_numbers(state, expression, value):
    assert state.value(expression, "Ann") == pytest.approx(value)


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("yes and true", "no or false"),
        ("yes or no and no", "(yes or no) and no"),
        ("not no and yes", "not yes and no"),
        ("not 1 > 2", "not 1 < 2"),
        ("1 < 2 < 3", "1 < 3 < 2"),
        ("3 > 1 + 1 >= 2", "3 > 1 + 2 >= 2"),
        ("gold = 10", "gold != 10"),
        ("gold ≥ 10 and gold ≤ 10", "gold ≠ 10"),
        ("0.1 + 0.2 == 0.3", "0.1 + 0.2 > 0.3"),
        ("1 - 1e-10 >= 1", "1 - 1e-8 >= 1"),
        ("1 + 1e-10 <= 1", "1 - 1e-10 < 1"),
        ("gold in 0..10", "gold in 0..9.9"),
        ("gold in 10..20", "gold not in 10..20"),
        ("gold in (1, 5 + 5)", "gold in (1)"),
        ("time in 09:30..10:00", "time in 09:00..09:30"),
        ("time in 22:00..10am", "time in 22:00..06:00"),
        ("time < noon and time > wake time", "time == 9pm"),
        ("time + 30 min == 10:00", "time - 10 h < 23:30"),
        ("weekday is Wednesday", "weekday is not Wed"),
        ("weekday in Monday..Wednesday", "weekday in Thursday..Tuesday"),
        ("weekday in Sat..Wed", "weekday in (Saturday, Sunday)"),
        ("not day off", "day off"),
        ("weather is fair", "weather is light rain"),
        ("weather not in (light rain, storm)", 'weather is "storm"'),
        ("Bob is goblin", "me is goblin"),
        ("me is Ann", "me is not Ann"),
        ("Bob in (Ann, goblin)", "Zed in (Ann, goblin)"),
        ("place is warm", "home is warm"),
        ("kitchen is open", "old mill is open"),
        ("old mill is closed", "kitchen is not open"),
        ("crush is nobody", "crush is goblin"),
        ("doing is nothing", "doing is sleep"),
        ("Bob in people here", "Kit in people here"),
        ("any(people here)", "any(p in people here where p is Kit)"),
        ("all(p in people here where p is goblin)", "all(p in people where p is goblin)"),
        ("key.holder is Bob and key.place is kitchen", "lamp.holder is Bob"),
        ("lamp.lit", "key.lit"),
        ("Bob.knows(the will)", "knows(the will)"),
        ("crush is nobody or crush.hunger > 0", "crush is not nobody and crush.hunger > 0"),
        ("if yes then yes else 1 / 0 > 0", "if no then 1 / 0 > 0 else no"),
    ],
)
def test_conditions(state, holds, fails):
    assert state.value(holds, "Ann") is True
    assert state.value(fails, "Ann") is False


def test_other_kinds_of_value(state):
    asked = ["time", "weekday", "weather", "me", "place", "crush", "doing"]
    values = ["09:30", "Wednesday", "fair", "Ann", "kitchen", None, None]
    assert [state.value(expression, "Ann") for expression in asked] == values


def test_all_is_true_of_none(state):
    state.apply("move Bob to old mill")
    assert state.value("all(p in people here where no)", "Ann") is True


def test_history(state):
    for _ in range(16):  # finishing at 10:30, 11:30 … 23:30, 00:30 and 01:30
        (option,) = steps.preselect(state, "Ann")
        steps.inact(state, option)
    asked = ["times(sleep)", "today(sleep)", "since(sleep)", "Bob.times(sleep)", "day", "hour"]
    assert [state.value(expression, "Ann") for expression in asked] == [16, 2, 0, 0, 2, 1.5]


@pytest.mark.parametrize(
    ("expression", "column", "words"),
    [
        ("1 + hungr", 5, "Did you mean `hunger`?"),
        ("hunger pangz", 1, "Did you mean `hunger pangs`?"),
        ("Bob.stamna", 5, "Did you mean `stamina`?"),
        ("weather is stormy", 12, "Did you mean `storm`?"),
        ("times(slep)", 7, "Did you mean `sleep`?"),
        ("flor(1)", 1, "Did you mean `floor`?"),
        ("sigmoid(1, center = 1, steep = 2)", 24, "Did you mean `steepness`?"),
        ("bread > 1", 1, "`here.bread`"),
        ("grudge > 1", 1, "toward whom?"),
        ("goblin", 1, "is a tag"),
        ("kitchen is goblin", 12, "never of a place"),
        ("hunger and yes", 1, "`hunger > 0.5`"),
        ("1 + day off", 5, "`if day off then 1 else 0`"),
        ("time + 1", 1, "`hour`"),
        ("time > 9", 8, "`09:00`"),
        ("Bob > Ann", 1, "never more or less"),
        ("place is Bob", 10, "cannot compare"),
        ("if yes then 1 else Bob", 20, "needs a number"),
        ("if yes then 1", 13, "all three parts"),
        ("(1 + 2", 6, "A `)` is missing"),
        ("2 hunger", 3, "To multiply"),
        ("time > 25:00", 8, "no such time"),
        ("1e999", 1, "too large"),
        ("clamp(1, 2)", 1, "`high`"),
        ("min(1)", 1, "two or more"),
        ("all(people)", 1, "needs a claim"),
        ("count(gold in people)", 7, "already the name"),
        ("chance(0.5)", 1, "only in effects"),
        ("__import__('os')", 3, "no function"),
        ("me.__class__", 6, "has no `class`"),
        ("", 1, "nothing here"),
    ],
)
def test_mistakes_are_found_before_running(state, refusal, expression, column, words):
    problem = refusal(state.value, expression)
    assert words in f"{problem.message} {problem.hint}"
    assert problem.position.column == column


def test_with_no_actor_a_motive_needs_a_name(state, refusal):
    assert "`Ann.hunger`" in refusal(state.value, "hunger", None).hint


@pytest.mark.parametrize(
    ("expression", "words"),
    [("1 / (gold - 10)", "zero"), ("1 % 0", "zero"), ("crush.hunger", "nobody")],
)
def test_faults_are_found_on_running(state, expression, words):
    with pytest.raises(RunError, match=words):
        state.value(expression, "Ann")


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ("facts: {time: 1}", "is a keyword"),
        ("stats: {AND: 1}", "is a keyword"),
        ("facts: {ida: 1}", "already the name of a character"),
        ("stats: {luck: 1}\nmotives: {Luck: 1}", "already the name of a stat"),
    ],
)
def test_names_that_are_refused(sections, words):
    with pytest.raises(WorldError, match=words):
        loads(f"characters: Ida\nactions: wait\n{sections}")


def test_names_with_two_meanings_do_not_make_checking_exponential():
    state = steps.initialise(loads("characters: [No]\nactions: wait"))
    assert state.value("no == (" * 23 + "no" + ")" * 23) is True


@pytest.mark.parametrize("x", [-1e300, -2, 0, 0.5, 2, 1e300])
@pytest.mark.parametrize("name", WRITERS_FUNCTIONS)
def test_a_function_compiles_to_the_same_answer_or_the_same_fault(name, x):
    """Compiled code guards only those that are declared `partial`."""
    parameters = WRITERS_FUNCTIONS[name].parameters
    given = ["x", "1", "2"][: 2 if parameters is None else 1 + len(parameters)]
    base = f"{name}({', '.join(given)})"
    world = loads(f"facts: {{x: {x}}}\ncharacters: [Ann]\nactions: {{act: {{base: '{base}'}}}}")

    def outcome(work_out):
        try:
            answer = work_out()
        except RunError:
            return "fault"
        return answer if math.isfinite(answer) else "fault"

    compiled = outcome(lambda: Simulation(world).step()[0].score)
    assert compiled == outcome(lambda: steps.initialise(world).value(base))
