"""Warnings about a world: those proved from its file, and those observed by running it.

`static` is the way in to the proofs, and `observed` to the rest.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agents.arguments import many, public
from agents.clock import days_to_seconds
from agents.diagnostics import Problem
from agents.history.run import Run
from agents.history.setup import prepare
from agents.loading.additions import people
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import outside_effect
from agents.tools.check.kits import is_spare_part
from agents.tools.check.wording import RepeatedText

__all__ = ["CheckReport", "check", "examine"]


class CheckReport(NamedTuple):
    problems: list[Problem]
    #: False if the world was too large for every proof to be tried.
    complete: bool
    #: From a run. They are no warnings, since any long story repeats itself.
    repeated: Sequence[RepeatedText] = ()


@public
def check(
    world: World,
    days: float = 0,
    seed: int = 0,
    setup: Iterable[str] | str = (),
    players: Iterable[str] | str = (),
) -> list[Problem]:
    """A world's warnings, in the order of its file.

    With ``days`` it is run as well; a fault that stops the story is then among them, as an error.
    ``setup`` is effects to run before the start, which the proofs allow for, as they do for
    ``players``, who may choose what never scores best.
    """
    return examine(Run(world, seed, many(setup)), days, players).problems


def examine(run: Run, days: float = 0, players: Iterable[str] | str = ()) -> CheckReport:
    """As `check`, for a run with whatever interventions it has. The run itself does not move."""
    from agents.tools.check.static import Proofs  # SymPy is slow to import

    world, end = run.world, days_to_seconds(days)
    what_ifs = (outside_effect(world, each.effect) for each in run.interventions if each.effect)
    cast = people(world, players)
    proofs = Proofs(world, (*prepare(world, run.setup)[1], *what_ifs), players=cast)
    problems = [*world.warnings, *proofs.problems]
    repeated: list[RepeatedText] = []
    if end:
        from agents.tools.check.observed import observe

        known = {(problem.code, problem.position) for problem in problems}
        own = {a for who in cast for a in world.characters[who].actions}
        excused = proofs.dead | {a for a in own if world.actions[a].channel == BODY}
        observed, repeated = observe(run, end, excused)
        problems += (p for p in observed if (p.code, p.position) not in known)
    problems = [problem for problem in problems if not is_spare_part(world, problem)]
    files = {source: number for number, source in enumerate(world.sources)}

    def order(problem: Problem) -> tuple[int, ...]:
        at = problem.position
        return (files.get(at.source, 0), at.line, at.column) if at else ()

    problems.sort(key=order)
    return CheckReport(problems, proofs.complete, repeated)
