"""A novelist's first draft loads after only the mends that its errors spell out."""

import re
from functools import cache
from pathlib import Path

import yaml

from agents import WorldError, check, loads

DRAFT = Path(__file__).with_name("first-try.yaml").read_text(encoding="utf-8")


def mended(text, problem):
    """Does just what the hint says."""
    at = problem.position
    index = sum(len(line) + 1 for line in text.split("\n")[: at.line - 1]) + at.column - 1
    advice = problem.hint or problem.message
    if length := re.match(r"Give the event `(.+?)` a length, such as `(.+?)`", advice):
        return text.replace(f"  {length[1]}:\n", f"  {length[1]}:\n    {length[2]}\n")
    if number := re.match(r"Write (\d+)", advice):
        return text[:index] + text[index:].replace(problem.message.split("`")[1], number[1], 1)
    if words := re.search(r"(?:Write|as in) `(.+?)`", advice):
        scalars = (token for token in yaml.scan(text) if isinstance(token, yaml.ScalarToken))
        value = next(token for token in scalars if token.end_mark.index > index)
        text = text[: value.start_mark.index] + words[1] + text[value.end_mark.index :]
    if declare := re.search(r"Declare `(.+)` under `(\w+:)` at the top", advice):
        heading = f"\n{declare[2]}\n"
        text += "" if heading in text else heading
        text = text.replace(heading, f"{heading}  {declare[1]}\n")
    return text


@cache
def revised():
    """The world, and how many errors were left before each mend."""
    text, errors = DRAFT, []
    for _ in range(12):
        try:
            return loads(text), errors
        except WorldError as refusal:
            errors.append(len(refusal.problems))
            text = mended(text, refusal.problems[0])
    raise AssertionError(f"it still does not load:\n{text}")


def test_each_mend_clears_one_error_and_brings_no_other():
    world, errors = revised()
    assert errors == [8, 7, 6, 5, 4, 3, 2, 1]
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
