"""Any input gives a world that runs, or a located error.

Set STORYDAY_FUZZ to a number of rounds for a longer search.
"""

import os
import random
import re
from contextlib import suppress

import pytest

from agents import RunError, Simulation, WorldError, load, loads, steps

ROUNDS = range(int(os.environ.get("STORYDAY_FUZZ", "2")))
WORLD = """\
title: Fuzz
start: Friday 21:00
facts: {sky: {one of: [fair, rain]}, bell: 07:00}
stats: {coins: 3, pal: nobody, home: inn, awake: yes}
motives:
  thirst: {start: 0.5, range: 0..1, drift: if awake then 0.1 else 0}
relations: {trust: {range: [0, 1]}}
places:
  inn: {open: &late [Mon..Fri 09:00..02:00], facts: {ale: 2}}
  well:
    tags: [wet]
paths: {inn: {well: 10 min}}
things: {cup: {holder: Ida, facts: {full: no}}}
secrets: {the debt: {known by: Tom, text: "Tom owes: a lot"}}
types: {guest: {count: 2, personality: {drink: 2}, choice: {rethink: 20 min}}}
characters:
  Ida: {pronouns: she, relations: {trust: {guest: 0.5}}}
  Tom:
    like: guest
actions:
  drink:
    hours: *late
    means:
      - here.ale > 0   # a comment
      - weekday not in (Saturday, Sunday)
    motives: {thirst: {weight: 2, curve: sigmoid}}
    goal:
      at: inn
      takes: 45 min
      costs: here.ale -= 1
      effects:
        - if: chance(0.5)
          then: [thirst = 0, lose drink for 1 h]
          else:
            - for each: p in people here
              do: say $p.They ${laughs|laugh}.
      text:
        - $name drinks.
        - >
          $They ${drinks|drink} at ${time}.
  confide:
    roles: {friend: people here, matter: secrets}
    considerations: {known: knows(matter)}
    goal: {joins: {friend: {base: trust(asker)}}, effects: friend learns matter}
events:
  storm: {at: 22:00, effects: [sky = pick(fair, rain), move Tom to well]}
stories:
  told: {beats: [{action: confide, who: x}, drink], within: 1 day}
"""
SCRAPS = [
    *"-:,#&*!|>'\"%@`?[]{}()$\\.=\t\n é٣²İ\u0301\u2028\0",
    *(": ", "- ", "  ", "\n  ", "---\n", "<<: ", "*late", "&a ", "!!str ", "? ", "${", "[]", "{}"),
    *("null", "~", "''", "0", "-1", "1e999", "9" * 30, "0,5", "24:00", "nobody", "nowhere", "say "),
]
NUMBERS = ["0", "1", "2.5", "1e308", "1 h", "thirst", "coins", "hour", "travel", "since(drink)"]
PEOPLE = ["me", "pal", "Tom", "nobody", "cup.holder", "guest 1"]
GRAMMAR = {
    "N": [
        *(*NUMBERS, "N + N", "N - N", "N * N", "N / N", "N % N", "N ^ N", "-N", "(N)", "P.thirst"),
        *(
            "trust(P)",
            "L.ale",
            "min(N, N)",
            "floor(N)",
            "round(N)",
            "ramp(N, N, N)",
            "random(N, N)",
        ),
        *("gaussian(N, N, N)", "exponential(N, N)", "sigmoid(N)", "clamp(N, N, N)", "pick(N, N)"),
        *("(if B then N else N)", "count(q in people where B)", "times(confide, P)"),
    ],
    "B": [
        *("awake", "N < N", "N == N", "N <= N < N", "N in N..N", "N in (N, N)", "not B", "B and B"),
        *("B or B", "P is guest", "L is open", "L is wet", "P in people here", "chance(N)"),
        *("time in bell..bell + N * 1 h", "P.doing is drink", "P.knows(the debt)", "sky is rain"),
    ],
    "P": [*PEOPLE, "P.pal", "pick(P, P)"],
    "L": ["here", "home", "well", "nowhere", "P.place", "cup.place"],
    "E": [
        *("thirst += N", "P.coins = N", "pal = P", "home = L", "awake = B", "P.trust(P) *= N"),
        *("lose drink for N", "P must drink", "move P to L", "P leaves", "P enters", "interrupt P"),
        *("cup.holder = P", "cup.place = L", "P learns the debt", "say ${N} ${P.their} ${L} ${B}"),
    ],
}
WORDS = re.findall(r"\w+|\S", " ".join(rule for rules in GRAMMAR.values() for rule in rules))


def check(read, *arguments):
    """Whether it loaded."""
    try:
        world = read(*arguments)
    except WorldError as error:
        assert any(problem.severity == "error" for problem in error.problems)
        assert error.problems[0].position
        assert str(error)
        return False
    with suppress(RunError):
        simulation = Simulation(world)
        for _ in range(12):
            simulation.step()
        assert all(isinstance(event.text or "", str) for event in simulation.events)
    return True


def mistype(text, dice):
    lines = text.split("\n")
    number, at = dice.randrange(len(lines)), dice.randrange(len(text) + 1)
    match dice.randrange(6):
        case 0:
            return text[:at] + dice.choice(SCRAPS) + text[at:]
        case 1:
            return text[:at] + text[at + dice.choice([1, 1, 2, 9]) :]
        case 2 | 3:
            value = dice.choice(list(re.finditer(r"(?<=: )[^\n,{}\[\]]+|\w+", text)))
            return text[: value.start()] + dice.choice(SCRAPS + WORDS) + text[value.end() :]
        case 4:
            lines[number] = dice.choice(["  ", "- ", ""]) + lines[number].removeprefix("  ")
        case _:
            lines.insert(dice.randrange(len(lines)), lines.pop(number))
    return "\n".join(lines)


def derive(symbol, dice, depth=3):
    rules = GRAMMAR[symbol]
    rule = dice.choice(rules if depth else [r for r in rules if not re.search(r"\b[NBPL]\b", r)])
    return re.sub(r"\b[NBPL]\b", lambda part: derive(part[0], dice, depth - 1), rule)


@pytest.mark.parametrize("seed", ROUNDS)
def test_mistyped_worlds(seed):
    dice, outcomes = random.Random(seed), set()
    for _ in range(100):
        text = WORLD
        for _ in range(dice.choice([1, 1, 2, 4])):
            text = mistype(text, dice)
        outcomes.add(check(loads, text))
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", ROUNDS)
def test_scraps_and_bytes(seed, tmp_path):
    dice, path = random.Random(seed), tmp_path / "noise.yaml"
    for _ in range(200):
        text = "".join(dice.choices([*SCRAPS, "text: ", "a"], k=dice.randrange(12)))
        assert not check(loads, text)
    for _ in range(30):
        path.write_bytes(
            dice.choice([b"", b"\xff\xfe", b"a: "]) + dice.randbytes(dice.randrange(40))
        )
        assert not check(load, path)


@pytest.mark.parametrize("seed", ROUNDS)
def test_well_formed_effects(seed):
    dice, outcomes = random.Random(seed), set()
    for _ in range(40):
        effect, takes = derive("E", dice), derive("N", dice, 1)
        base = derive("N", dice, 2)
        action = f'  try: {{base: "9 + {base}", goal: {{takes: "{takes}", costs: "{effect}"}}}}\n'
        outcomes.add(check(loads, WORLD.replace("events:", f"{action}events:")))
    assert True in outcomes


@pytest.mark.parametrize("seed", ROUNDS)
def test_jumbled_expressions(seed):
    dice, state = random.Random(seed), steps.initialise(loads(WORLD))
    for _ in range(500):
        words = derive(dice.choice("NBE"), dice, 2).split(" ")
        words.insert(dice.randrange(len(words) + 1), dice.choice(WORDS + SCRAPS))
        try:
            dice.choice([state.value, state.copy().apply])(
                " ".join(words), dice.choice(["Ida", None])
            )
        except (WorldError, RunError) as error:
            assert error.problems[0].position and str(error)
