import pytest

from agents import RunError, Simulation, loads
from agents.deciding.compile.bids import compile_bids
from tests.helpers import story, world


def faulty(line):
    return Simulation(
        world(f"""\
        facts: {{left: 2}}
        stats: {{crush: nobody, home: nowhere}}
        places: {{hall: {{facts: {{bread: 1}}}}}}
        characters: Ann
        actions:
          spend: {{goal: {{takes: 1 h, effects: left -= 1}}}}
          slip:
            {line}
    """)
    )


def test_dividing_by_zero_gives_the_place_the_character_and_the_time_and_keeps_the_story():
    simulation = faulty("base: -1 / left")
    with pytest.raises(RunError) as stop:
        simulation.run(1)
    (problem,) = stop.value.problems
    assert problem.message == "division by zero: `left` is 0 (for Ann, at day 1 08:00)"
    assert (problem.position.line, problem.position.column) == (8, 16)
    assert story(simulation)[-1] == "08:00 Ann finish spend"
    assert simulation.why("Ann").time == "day 1 07:00"
    with pytest.raises(RunError):
        simulation.step()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("means: crush.home is hall", "`crush` is nobody"),
        ("means: home.bread > 0", "`home` is nowhere"),
        ("base: 1 % (left - 2)", "division by zero"),
        ("base: (0 - left) ^ 0.5", "has no value for -2, 0.5"),
        ("base: 10 ^ (left * 500)", "has no value"),
        ("base: since(spend)", "not a finite number"),
        ("base: 0 - since(spend)", "not a finite number"),
        ("base: 0 * since(spend)", "not a finite number"),
        ("{base: 1, goal: {takes: since(spend)}}", "not a finite number"),
        ("{base: 1, goal: {effects: left = since(spend)}}", "not a finite number"),
    ],
)
def test_what_stops_a_story(line, cause):
    with pytest.raises(RunError, match=cause):
        faulty(line).run(1)


def test_roles_that_multiply_past_the_limit_are_refused_when_the_crowd_gathers():
    crowd = world("""
        places: [square, lane]
        characters: {Ann: , extra: {count: 110, place: lane}}
        actions:
          plot: {who: Ann, roles: {a: people here, b: people here, c: people here}}
        events:
          fair: {at: 06:15, effects: {for each: p in people, do: move p to square}}
    """)
    with pytest.raises(RunError, match="more than 1,000,000 ways"):
        Simulation(crowd).run(1)


def test_no_name_reaches_the_generated_code():
    name = "x');print('pwned"
    loaded = loads(
        f"""{{characters: ["{name}"], actions: {{"{name}!": {{means: "me is {name}"}}}}}}"""
    )
    code = compile_bids(loaded, "body", True).__code__
    assert "pwned" not in repr((code.co_consts, code.co_names, code.co_varnames))
    assert Simulation(loaded).step()[0].action == f"{name}!"
