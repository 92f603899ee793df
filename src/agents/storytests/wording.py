"""What failures of both kinds of test say."""

from __future__ import annotations

from agents.diagnostics import Position, Problem, listed
from agents.engine.evaluate import Evaluator
from agents.engine.state import State
from agents.explaining.readings import seen
from agents.language.tree import Expr, Group
from agents.storytests.model import StoryTest
from agents.telling.command_lines import command_line, opening, short_name


def unmet(message: str, position: Position, hint: str | None = None) -> Problem:
    return Problem(message, position, hint, code="unmet")


def values(state: State, condition: Expr, who: str | None) -> str:
    """`hunger is 0.42 and bread is 0`: what a condition read."""
    if isinstance(condition, Group) and condition.where:
        return _members(state, condition, who)
    saw = seen(state, condition, who).items()
    return listed(f"{name} is {value}" for name, value in saw)


def _members(state: State, group: Group, who: str | None) -> str:
    """Of whom an `any` holds, or an `all` does not."""
    holds = group.quantifier == "any"
    me = state.people[who] if who else None
    here = me.place if me else None
    answers = Evaluator(state, me, (), here).matching(group.slot, group.collection, group.where)
    members = state.members(group.collection, me, here)
    # The engine stops at the first, and the rest may have no value.
    first = next((name for name, so in zip(members, answers, strict=True) if so == holds), None)
    return f"it is {'so' if holds else 'not so'} of {first}" if first else ""


def command(test: StoryTest, seed: int, t: int | None, who: str | None) -> str:
    line = opening(test.world, test.world.source.name, seed, test.setup, t, who)
    return f"{line}  # then make the test's what-ifs" if test.what_if else line


def alone(test: StoryTest) -> str:
    """A turn that is arranged is in no story, so only its test can show it."""
    return command_line("test", short_name(test.position.file), "--only", test.name)
