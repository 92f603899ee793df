"""What failures of both kinds of test say."""

from __future__ import annotations

from agents.analysis.blockers import seen
from agents.diagnostics import Position, Problem, listed
from agents.engine.state import State
from agents.language.tree import Expr
from agents.storytests.model import StoryTest
from agents.telling.sweep_seeds import opening


def unmet(message: str, position: Position, hint: str | None = None) -> Problem:
    return Problem(message, position, hint, code="unmet")


def values(state: State, condition: Expr, who: str | None) -> str:
    """`hunger is 0.42 and bread is 0`: what a condition read."""
    saw = seen(state, condition, who).items()
    return listed(f"{name} is {value}" for name, value in saw)


def command(test: StoryTest, seed: int, t: int | None, who: str | None) -> str:
    line = opening(test.world, test.world.source.name, seed, test.setup, t, who)
    return f"{line}  # then make the test's what-ifs" if test.what_if else line
