import pytest

from agents import Simulation, loads, steps


@pytest.mark.parametrize(
    ("effect", "expression", "value"),
    [
        ("gold = 3", "gold", 3),
        ("gold += 1 + 2", "gold", 13),
        ("gold -= 1 + 2", "gold", 7),
        ("gold *= 1 + 2", "gold", 30),
        ("hunger += 5", "hunger", 1),
        ("hunger = -5", "hunger", -1),
        ("Bob.hunger −= 0.5", "Bob.hunger", 0.25),
        ("grudge(Bob) += 0.25", "grudge(Bob)", 0.75),
        ("Bob.grudge(me) = 9", "Bob.grudge(Ann) + Bob.grudge(Kit)", 1.1),
        ("here.bread -= 1", "kitchen.bread", 4),
        ("day off = gold = 10", "day off", True),
        ("weather = light rain", "weather", "light rain"),
        ("wake time = 6:15pm", "wake time", "18:15"),
        ("crush = Bob", "crush.hunger", 0.75),
        ("home = nowhere", "home", None),
        ("move count += 1", "move count", 1),
        ("key.holder = Kit", "key.place", "old mill"),
        ("move Bob to home", "Bob.place", "old mill"),
        ("learn the will", "knows(the will)", True),
        ("Kit learns the will", "Kit.knows(the will)", True),
        ("Bob leaves", "count(people)", 2),
        ("day off = chance(1)", "day off", True),
        ("day off = chance(0)", "day off", False),
        ("gold = random(2, 3)", "gold in 2..3", True),
        ("weather = pick(storm, light rain)", "weather is fair", False),
    ],
)
def test_effects(state, effect, expression, value):
    state.apply(effect, "Ann")
    assert state.value(expression, "Ann") == value


def test_ten_tenths_make_one(state):
    state.apply("gold = 0")
    for _ in range(10):
        state.apply("gold += 0.1")
    assert state.value("gold >= 1")


@pytest.mark.parametrize(
    ("effects", "now", "after_an_hour"),
    [
        (["gain gloat"], ["sleep", "gloat"], ["sleep", "gloat"]),
        (["Ann loses sleep"], [], []),
        (["gain wait for dawn for 1 h"], ["sleep", "wait for dawn"], ["sleep"]),
        (["lose sleep for 61 min"], [], []),
        (["lose sleep for 2 h", "lose sleep for 30 min"], [], ["sleep"]),
        (["gain gloat for 1 h", "gain gloat"], ["sleep", "gloat"], ["sleep", "gloat"]),
    ],
)
def test_gaining_and_losing(state, effects, now, after_an_hour):
    for effect in effects:
        state.apply(effect, "Ann")
    assert state.actions("Ann") == now
    steps.inact(state, steps.preselect(state, "Bob")[0])
    assert state.actions("Ann") == after_an_hour


def test_a_list_runs_top_to_bottom_through_its_branches_and_loops():
    simulation = Simulation(
        loads("""
facts: {n: 1}
characters: [Ida, Tom, Una]
actions:
  add:
    who: Ida
    goal:
      costs:
        - n += 1
        - if: n == 2
          then:
            - n *= 10
            - if: [n > 5, n < 10]
              then: n = 0
              else: n += 3
          else: n = -1
        - for each: p in people where p is not Tom
          do: [n += 100, say $p sees $n.]
""")
    )
    said = [event.text for event in simulation.step() if event.event == "say"]
    assert said == ["Una sees 123."]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("gold", "An effect changes something"),
        ("gold == 3", "An effect changes something"),
        ("gold =+ 3", "`+=`"),
        ("gold =- 3", "`-=`"),
        ("gold = Bob", "needs a number"),
        ("day off += 1", "needs a number"),
        ("weather = kitchen", "one of fair, light rain, storm"),
        ("hour = 3", "cannot be changed"),
        ("place = kitchen", "`move NAME to PLACE`"),
        ("gain glaot", "Did you mean `gloat`?"),
        ("lose sleep for -1 h", "less than no time"),
        ("kitchen gains gloat", "needs a character"),
        ("day off = chance(30)", "0.3"),
        ("pick(Ann, Bob).hunger += 1", "chance cannot choose"),
    ],
)
def test_mistakes(state, refusal, effect, words):
    problem = refusal(state.apply, effect)
    assert words in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize("effect", ["gold = -3", "gold=-3"])
def test_a_negative_value_is_no_slip(state, effect):
    state.apply(effect)
    assert state.value("gold") == -3
