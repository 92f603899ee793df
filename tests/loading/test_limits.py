"""Past a limit, a clear refusal; up to it, a world that runs."""

import re
from pathlib import Path

import pytest

from agents import Simulation, WorldError, load, loads
from agents.language import lexer, parser, symbols
from agents.loading import actions, cast, maps, motives, reader, roles
from agents.loading.document import compose, decoding
from agents.model.world import MAX_OPTIONS
from benchmarks.loading import HOSTILE
from tests.loading.worlds import HEAD, in_action, in_goal, only_problem, problems

WORDS = {
    "a huge file": "at most 2 MB",
    "a million values": "at most 200,000 keys and values",
    "deep brackets": "more than 50 deep",
    "deep indentation": "more than 50 deep",
    "aliases of aliases": "`*alias` counts",
    "a long text, repeated": "`*alias` counts",
    "aliases that deepen": "more than 50 deep",
    "a long value": "at most 20,000 characters",
    "a long expression": "at most 4,000 characters",
    "a deep expression": "nested more than",
    "a huge crowd": "at most 10,000 characters",
    "roles that multiply": "1,000,000 ways to fill its roles",
    "groups in groups": "too many to go through",
    "loops in loops": "too many to go through",
    "a group for every option": "too many to go through",
    "a crowd's relations": "at most 5,000,000 values",
    "a crowd's actions": "at most 5,000,000 values",
    "a channel each": "at most 40 channels",
    "errors without end": "mend these 100 first",
}


@pytest.mark.parametrize("name", HOSTILE)
def test_refusals(name):
    found = problems(HOSTILE[name]())
    assert WORDS[name] in f"{found[-1].message} {found[-1].hint}"
    assert len(found) == (101 if name == "errors without end" else 1)


def test_a_huge_file_is_not_read_whole(tmp_path):
    with (path := tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(2**31)
    with pytest.raises(WorldError, match="at most 2 MB"):
        load(path)


def test_an_alias_cannot_hold_itself():
    assert "nothing before it" in only_problem(in_goal("effects: &e [*e]")).message


@pytest.mark.parametrize(("size", "loads_"), [(1001, True), (1002, False)])
def test_options_are_counted_without_the_actor(size, loads_):
    text = f"characters: {{ant: {{count: {size}}}}}\n"
    text += "actions: {meet: {roles: {a: people, b: people}}}"
    assert (problems(text) == ()) == loads_


def deepest(build):
    """The world with the most levels that loads, having checked that more are refused."""

    def errors(levels):
        return [problem for problem in problems(build(levels)) if problem.severity == "error"]

    low, high = 1, 400
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if errors(middle) else (middle, high)
    assert re.search("at most|more than|too many", errors(high)[0].message)
    assert low >= 5
    return loads(build(low))


def nest(pattern, core, levels):
    for level in range(levels):
        core = pattern.replace("#", str(level)).replace("@", core)
    return core


DEEP_HEAD = HEAD.replace("stats:", "relations: {liking: {range: 0..1}}\nstats:\n  pal: Tom")


@pytest.mark.parametrize(
    ("pattern", "core", "use"),
    [
        ("(@)", "thirst", "@"),
        ("-@", "thirst", "@"),
        ("@ + thirst", "1", "@"),
        ("@ % 7", "thirst", "@"),
        ("@ / coins", "thirst", "@"),
        ("@ * 1 % 2", "thirst", "@"),
        ("thirst ^ @", "1", "@"),
        ("1 / (1 + @)", "thirst", "@"),
        ("sigmoid(@)", "thirst", "@"),
        ("if door open then 1 else @", "thirst", "@"),
        ("not @", "door open", "if @ then 1 else 0"),
        ("@.pal", "me", "@.thirst"),
        ("(if @.thirst > 0 then pal else me)", "me", "@.thirst"),
        ("(if liking(@) == 0 then pal else me)", "me", "liking(@)"),
        ("(if 0 < @ + 1 < 9 then 1 else 0)", "thirst", "@"),
        ("(if @ + 1 in (1, 2) then 1 else 0)", "thirst", "@"),
        ("count(t# in things where @ > 0)", "thirst", "@"),
    ],
)
def test_the_deepest_expression_that_loads_also_runs(pattern, core, use):
    def build(levels):
        number = use.replace("@", nest(pattern, core, levels))
        action = f"roles: {{friend: people}}\nbase: {number}\ngoal:\n  effects: thirst += {number}"
        return in_action(action).replace(HEAD, DEEP_HEAD)

    simulation = Simulation(deepest(build))
    assert simulation.run(0.05)
    assert simulation.why("Ida")


@pytest.mark.parametrize(
    "pattern",
    ["{if: not door open, then: @}", "{for each: t# in things, do: {if: coins > 0, then: @}}"],
)
def test_the_deepest_effects_that_load_also_run(pattern):
    effect = f'"coins = {nest("abs(@)", "7", 20)}"'

    def build(levels):
        return "things: [cup]\n" + in_goal(f"effects: {nest(pattern, effect, levels)}")

    simulation = Simulation(deepest(build))
    simulation.run(0.03)
    assert simulation.state.value("Ida.coins") == 7


def test_the_most_roles_and_motives_run():
    names = [f"urge {n}" for n in range(motives.MAX_TERMS)]
    filled = ", ".join(f"r{n}: {'places' if n < 4 else 'things'}" for n in range(roles.MAX_ROLES))
    world = loads(f"""
motives: {{{", ".join(f"{name}: 1" for name in names)}}}
places: [a, b, c, d]
things: [e, f, g, h]
characters: Ida
actions:
  sort: {{roles: {{{filled}}}, motives: {{{", ".join(f"{name}: 2" for name in names)}}}}}
""")
    assert Simulation(world).step()[0].score == 200


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\| ([\d,]+)\b[^|]* \|$", page, re.MULTILINE))
    modules = (
        lexer,
        parser,
        symbols,
        actions,
        maps,
        roles,
        cast,
        motives,
        reader,
        compose,
        decoding,
    )
    limits = {v for module in modules for k, v in vars(module).items() if k.startswith("MAX_")}
    assert {f"{limit:,}" for limit in (*limits, MAX_OPTIONS)} <= stated
