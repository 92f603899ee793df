"""A story test, and what comes of running one."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from agents.diagnostics import Position, Problem
from agents.explaining.decision import Decision
from agents.history.sentences import named
from agents.language.effects import Block
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.state.option import Option
from agents.telling.table import Line, table


@dataclass(frozen=True)
class Named:
    """An option as a test names it. With no ``fillers`` any will do; no ``action`` is `nothing`."""

    position: Position
    action: Action | None
    fillers: tuple[str, ...] = ()

    def __str__(self) -> str:
        return named(self.action.name, self.action.cast(self.fillers)) if self.action else "nothing"

    def matches(self, option: Option | None) -> bool:
        if option is None:
            return self.action is None
        return option.triplet is self.action and option.fillers[: len(self.fillers)] == self.fillers


@dataclass(frozen=True)
class Turn:
    """What is expected of one turn of the six steps."""

    who: str
    channel: str
    t: int
    #: Whether the story is lived up to ``t``, and which of that instant's decisions is meant.
    lived: bool
    which: int | None
    can: tuple[Named, ...]
    cannot: tuple[Named, ...]
    scores: tuple[tuple[Named, Decimal], ...]
    chooses: Named | None
    then: tuple[Expr, ...]
    has: tuple[Named, ...]
    lacks: tuple[Named, ...]
    #: The steps of a plan, in order; or one `nothing`.
    plans: tuple[Named, ...]


@dataclass(frozen=True)
class ExpectedStory:
    position: Position
    name: str
    wanted: bool


@dataclass(frozen=True)
class Runs:
    """What is expected of whole runs. Each claim is `eventually`, `always` or `never`."""

    end: int
    seeds: int
    share: Fraction
    who: str | None
    claims: tuple[tuple[str, Expr], ...]
    #: The same, of the world's stories.
    stories: tuple[ExpectedStory, ...]


@dataclass(frozen=True, eq=False)
class StoryTest:
    """Its public attributes are ``name``, ``position`` and ``world``."""

    name: str
    position: Position
    world: World
    seed: int
    given: Block
    what_if: tuple[Intervention, ...]
    turn: Turn | None
    runs: Runs | None
    #: About the file that it is in, and its world's.
    warnings: tuple[Problem, ...] = ()

    @property
    def setup(self) -> tuple[str, ...]:
        """`given` as `--set` takes it."""
        return tuple(effect.span.phrase.text for effect in self.given.effects)

    def __repr__(self) -> str:
        return f"StoryTest({self.name!r})"


@dataclass(frozen=True)
class StoryTestFailure:
    """One expectation that was not met. ``command`` opens the moment, or shows it again."""

    problem: Problem
    decision: Decision | None = None
    seed: int | None = None
    t: int | None = None
    command: str | None = None

    def to_json(self) -> dict[str, Any]:
        decision = self.decision.to_json() if self.decision else None
        where = {"seed": self.seed, "t": self.t, "command": self.command, "decision": decision}
        return self.problem.to_json() | where


@dataclass(frozen=True)
class StoryTestResult:
    test: StoryTest
    failures: tuple[StoryTestFailure, ...]

    @property
    def passed(self) -> bool:
        return not self.failures

    def lines(self) -> list[Line]:
        """Each failure. Those that share a motive table or a command show it once, after them."""
        lines = []
        for failure, following in zip(self.failures, [*self.failures[1:], None], strict=False):
            first, *rest = str(failure.problem).split("\n")
            lines += [Line(first, "failure"), *(Line(more, "option") for more in rest)]
            if failure.decision and not (following and following.decision is failure.decision):
                lines.append(Line("", "option"))
                lines += [
                    Line(f"  {text}".rstrip(), role) for text, role in table(failure.decision)
                ]
                lines.append(Line("", "option"))
            if failure.command and not (following and following.command == failure.command):
                lines.append(Line(f"  To see it: {failure.command}", "option"))
        return lines

    def __str__(self) -> str:
        return "\n".join(line.text for line in self.lines()).rstrip()

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.test.name,
            "file": self.test.position.file,
            "line": self.test.position.line,
            "passed": self.passed,
            "failures": [failure.to_json() for failure in self.failures],
        }
