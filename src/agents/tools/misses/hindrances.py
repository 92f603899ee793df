"""What stood in the way of an aim in one run, followed back from cause to cause."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from agents.diagnostics import Position, RunError, listed, times
from agents.explaining.blockers import seen, show_values
from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.explain import explain
from agents.explaining.naming import Naming, spliced, worded
from agents.language.access import CLOCK, aspects
from agents.language.symbols import show_number
from agents.language.tree import Expr
from agents.model.story import Beat, Story
from agents.model.world import World
from agents.tools.misses.prerequisites import Aim, Link
from agents.tools.misses.probe import Miss, Probe, Stage
from agents.tools.sift import StalledStory

_DEEPEST = 4
_WIDEST = 3  # ways to meet one clause


@dataclass(frozen=True)
class Hindrance:
    """A clause that failed; or an action or event that could have helped, and how it fared."""

    #: clause, beat, action or event.
    kind: str
    name: str
    message: str
    position: Position | None = None
    t: int | None = None
    who: str | None = None
    causes: tuple[Hindrance, ...] = ()
    miss: Miss | None = field(default=None, repr=False, compare=False)

    def walk(self, depth: int = 0) -> Iterator[tuple[int, Hindrance]]:
        yield depth, self
        for cause in self.causes:
            yield from cause.walk(depth + 1)

    def to_json(self) -> dict[str, Any]:
        at = self.position
        return {
            **{name: getattr(self, name) for name in ("kind", "name", "message", "t", "who")},
            "file": at and at.file,
            "line": at and at.line,
            "causes": [cause.to_json() for cause in self.causes],
        }


def hindrances(
    world: World, probe: Probe, aim: Aim, stalls: Sequence[StalledStory]
) -> list[Hindrance]:
    """From a probe that was explaining, once its run is over."""
    tracer = _Tracer(world, probe)
    if not isinstance(aim, Story):
        miss = probe.misses.get(aim)
        return list(tracer.clauses(miss, 0, with_values=True)) if miss else []
    found = []
    for stall in (stall for stall in stalls if stall.name == aim.name):
        beat = aim.beats[stall.beat - 1]
        message = spliced(": ", (f"it stalls at beat {stall.beat}", stall.reason))
        found.append(Hindrance("beat", beat.label, message, causes=tracer.enablers(beat, 0)))
    return found


def row_of(miss: Miss, action: str) -> tuple[Decision, WeighedOption | None]:
    """The motive table of a miss, and the action's best row in it."""
    assert miss.state
    assert miss.question
    decision = explain(miss.state.copy(), miss.question)
    standing = "invitation" if miss.question.invitation else "option"
    rows = (row for row in decision.ranked if (row.action, row.standing) == (action, standing))
    return decision, min(rows, key=lambda row: len(row.blockers), default=None)


class _Tracer:
    def __init__(self, world: World, probe: Probe) -> None:
        self.world, self.probe, self.told = world, probe, set[Link]()

    def clauses(self, miss: Miss, depth: int, with_values: bool = False) -> Iterator[Hindrance]:
        for clause, _ in miss.unmet:
            message, saw = f"`{clause.span.text}` does not hold", {}
            if with_values and miss.state:
                with suppress(RunError):
                    saw = seen(miss.state, clause)
            saw.pop(clause.span.text, None)
            if saw:
                message = spliced(": ", (message, show_values(saw)))
            is_barren = clause in self.probe.needed.barren and aspects(clause).isdisjoint(CLOCK)
            if is_barren:
                message = spliced("; ", (message, "no action or event brings it about"))
            causes = self.enablers(clause, depth)
            if with_values or causes or is_barren:  # an action's own line has said the rest
                yield Hindrance("clause", clause.span.text, message, t=miss.t, causes=causes)

    def enablers(self, key: Expr | Beat | Link, depth: int) -> tuple[Hindrance, ...]:
        """Those that came nearest, each told once."""
        links: Iterable[Link] = self.probe.needed.enablers.get(key, ()) if depth < _DEEPEST else ()
        fresh = sorted((link for link in links if link not in self.told), key=self._nearness)
        self.told.update(kept := fresh[:_WIDEST])
        return tuple(self._link(link, depth + 1) for link in kept)

    def _nearness(self, link: Link) -> tuple[float, float]:
        miss = self.probe.misses.get(link)
        if link in self.probe.done:
            return Stage.BLOCKED - 0.5, 0
        return (miss.stage, miss.amount) if miss else (len(Stage) + 1, 0)

    def _link(self, link: Link, depth: int) -> Hindrance:
        miss, done = self.probe.misses.get(link), self.probe.done[link]
        if link.kind == "event":
            position, lead = self.world.events[link.name].position, f"the event “{link.name}”"
            if done or not miss:
                fate = f"happens {times(done)}" if done else "never happens"
                return Hindrance("event", link.name, f"{lead} {fate}", position)
            message = f"{lead} never happens; it is nearest at {self.world.calendar.show(miss.t)}"
            causes = tuple(self.clauses(miss, depth, with_values=True))
            return Hindrance("event", link.name, message, position, miss.t, None, causes, miss)
        position = self.world.actions[link.name].position
        by = worded(self.world, partial(_by, link))
        fate = f"is done {times(done)}" if done else "is never done"
        if not done and link in self.probe.begun:
            message = spliced("", (f"“{link.name}” is never finished", by))
            return Hindrance("action", link.name, message, position)
        lead = spliced("", (f"“{link.name}” {fate}", by))
        if not miss or not miss.question or (done and miss.stage > Stage.LOST):
            return Hindrance("action", link.name, lead, position)
        if miss.stage is Stage.NOT_HELD:
            cause = f"{'they do not have' if link.who else 'nobody has'} it when choosing"
            if self.world.actions[link.name].step == "only":
                cause = "it is only ever a step of a plan"
            message = spliced(": ", (lead, cause))
            return Hindrance(
                "action", link.name, message, position, causes=self.enablers(link, depth)
            )
        fate = worded(self.world, partial(_fate, miss, *row_of(miss, link.name)))
        message = spliced("", (lead, f". At {self.world.calendar.show(miss.t)} ", fate))
        causes = tuple(self.clauses(miss, depth))
        who = miss.question.who
        return Hindrance("action", link.name, message, position, miss.t, who, causes, miss)


def _by(link: Link, names: Naming) -> str:
    is_few = link.who and len(link.who) < 4
    return f" by {listed(names.each(sorted(link.who or ())), 'or')}" if is_few else ""


def _fate(miss: Miss, decision: Decision, row: WeighedOption | None, names: Naming) -> str:
    who, winner = names(decision.who), decision.chosen
    if row is None or row.score is None or winner is None or winner.score is None:
        reasons = "; ".join(names.text(blocker.message) for blocker in row.blockers) if row else ""
        verb = "refuses" if miss.stage is Stage.REFUSED else "cannot do it"
        return f"{who} {verb}" + f": {reasons}" * bool(reasons)
    lead = f"{who} {'refuses, and ' * (miss.stage is Stage.REFUSED)}prefers “{winner.words(names)}”"
    if row.outranked:
        return f"{lead}, which is of another rank"
    scores = f"{show_number(winner.score)} to {show_number(row.score)}"
    return f"{lead}, by {scores}" + " and the luck of the draw" * bool(row.odds)
