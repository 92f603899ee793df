"""A novelist's first draft loads after only the mends that its errors spell out."""

import re
from pathlib import Path

import yaml

from agents import WorldError, check, loads

DRAFT = Path(__file__).with_name("first-try.yaml").read_text(encoding="utf-8")
#: Dates, occasions and things to come, put another way.
STAND_INS = {
    "start: 1 September 1811": "start: Sunday 06:00",
    "29 September": "day 29",
    "every 3 months": "day 90",
    "1 December": "day 92",
    "1 month": "30 days",
    "during the ball": "day == 29",
    " in 3 days": "",
}


def mended(text, problem):
    """Does just what the hint says."""
    at = problem.position
    index = sum(len(line) + 1 for line in text.split("\n")[: at.line - 1]) + at.column - 1
    if declare := re.fullmatch(r"Declare `(.+)` under `(\w+:)` at the top.*", problem.hint):
        return f"{text}\n{declare[2]}\n  {declare[1]}\n"
    if number := re.match(r"Write (\d+)", problem.hint):
        return text[:index] + text[index:].replace(problem.message.split("`")[1], number[1], 1)
    words = re.match(r"Write `(.+?)`", problem.hint)[1]
    scalars = (token for token in yaml.scan(text) if isinstance(token, yaml.ScalarToken))
    value = next(token for token in scalars if token.end_mark.index > index)
    return text[: value.start_mark.index] + words + text[value.end_mark.index :]


def revised():
    """The world, and how many errors there were in each round."""
    text, rounds = DRAFT, []
    for typed, stand_in in STAND_INS.items():
        text = text.replace(typed, stand_in)
    for _ in range(5):
        try:
            return loads(text), rounds
        except WorldError as refusal:
            rounds.append(len(refusal.problems))
            for problem in reversed(refusal.problems):  # from the end, so that positions hold
                text = mended(text, problem)
    raise AssertionError(f"it still does not load:\n{text}")


def test_it_loads_after_one_round_of_mends():
    world, rounds = revised()
    assert rounds == [5]  # sister, 10,000, personality, after, called
    starts = {v.name: value for v, value in world.characters["Mr Thorne"].starts.items()}
    assert starts["money"] == 10000
    assert world.warnings == ()


def test_check_then_finds_what_passed_in_silence():
    problems = check(revised()[0])

    def named(code):
        return [problem.message.split("`")[1] for problem in problems if problem.code == code]

    repeats = ["slight her", "slander", "propose", "write to Harriet", "marry"]
    assert named("endless-repeat") == repeats
    assert named("never-asked") == ["dance", "marry"]
