"""What stood in the way of an aim in one run, followed back from cause to cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from agents.diagnostics import Position, RunError, listed, times
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.explain import explain
from agents.explaining.naming import Naming, naming
from agents.explaining.readings import seen, show_values
from agents.explaining.target import Target
from agents.explaining.why_not import beaten_by, row_for
from agents.language.access import CLOCK, aspects
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.story import Beat, Story
from agents.model.world import World
from agents.tools.misses.prerequisites import Aim, Link
from agents.tools.misses.probe import Miss, Probe, Stage
from agents.tools.sift import StalledStory

_DEEPEST = 4
_WIDEST = 3  # ways to meet one clause
_MOST_NAMED = 3

#: Puts a blocker of a row into words, in place of its own message.
Wording = Callable[[Decision, WeighedOption, Blocker], str]


@dataclass(frozen=True)
class Hindrance:
    """A link in the chain from an aim back to the blockers behind it.

    It is a clause or a beat that failed; or an action or event that could have helped, and how
    that fared at its nearest ``miss``.
    """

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

    def without_states(self) -> Hindrance:
        """Small enough to keep, or to send to another process."""
        return replace(self, miss=None, causes=tuple(c.without_states() for c in self.causes))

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
    tracer = Tracer(world, probe)
    if not isinstance(aim, Story):
        miss = probe.misses.get(aim)
        return list(tracer.clauses(miss, 0, with_values=True)) if miss else []
    found = []
    for stall in (stall for stall in stalls if stall.name == aim.name):
        beat = aim.beats[stall.beat - 1]
        message = f"it stalls at beat {stall.beat}: {stall.reason}"
        found.append(Hindrance("beat", beat.label, message, causes=tracer.enablers(beat, 0)))
    return found


class Tracer:
    def __init__(self, world: World, probe: Probe, word: Wording | None = None) -> None:
        self._fate = partial(fate, word=word)
        self.world = world
        self.names = naming(world)
        self.probe = probe
        self.told: set[Link] = set()

    def clauses(self, miss: Miss, depth: int, with_values: bool = False) -> Iterator[Hindrance]:
        for clause, _ in miss.unmet:
            message = f"`{clause.span.text}` does not hold"
            if with_values and miss.state:
                with suppress(RunError):
                    if saw := seen(miss.state, clause, None, self.names, self.probe.needed.fillers):
                        message += f": {show_values(saw)}"
            is_barren = clause in self.probe.needed.barren and aspects(clause).isdisjoint(CLOCK)
            if is_barren:
                message += "; no action or event brings it about"
            causes = self.enablers(clause, depth)
            if with_values or causes or is_barren:  # an action's own line has said the rest
                yield Hindrance("clause", clause.span.text, message, t=miss.t, causes=causes)

    def enablers(self, key: Expr | Beat | Link, depth: int) -> tuple[Hindrance, ...]:
        """Those that came nearest, each told once."""
        if depth >= _DEEPEST:
            return ()
        fresh = (link for link in self.probe.needed.enablers.get(key, ()) if link not in self.told)
        kept = sorted(fresh, key=self._nearness)[:_WIDEST]
        self.told.update(kept)
        return tuple(
            self._event(link, depth + 1) if link.kind == "event" else self._action(link, depth + 1)
            for link in kept
        )

    def _nearness(self, link: Link) -> tuple[float, float]:
        miss = self.probe.misses.get(link)
        if link in self.probe.done:
            return Stage.BLOCKED - 0.5, 0
        return (miss.stage, miss.amount) if miss else (len(Stage) + 1, 0)

    def _event(self, link: Link, depth: int) -> Hindrance:
        miss, done = self.probe.misses.get(link), self.probe.done[link]
        position = self.world.events[link.name].position
        lead = f"the event “{link.name}”"
        if done or not miss:
            outcome = f"happens {times(done)}" if done else "never happens"
            return Hindrance("event", link.name, f"{lead} {outcome}", position)
        message = f"{lead} never happens; it is nearest at {self.world.calendar.show(miss.t)}"
        causes = tuple(self.clauses(miss, depth, with_values=True))
        return Hindrance("event", link.name, message, position, miss.t, None, causes, miss)

    def _action(self, link: Link, depth: int) -> Hindrance:
        miss, done = self.probe.misses.get(link), self.probe.done[link]
        action = self.world.actions[link.name]
        name, position, by = action.name, action.position, _by(link, self.names)
        if not done and link in self.probe.begun:
            return Hindrance("action", name, f"“{name}” is never finished{by}", position)
        lead = f"“{name}” is done {times(done)}{by}" if done else f"“{name}” is never done{by}"
        if not miss or not miss.question or (done and miss.stage > Stage.LOST):
            return Hindrance("action", name, lead, position)
        if miss.stage is Stage.NOT_HELD:
            if action.step == "only":
                cause = "it is only ever a step of a plan"
            elif link.who:
                cause = "they do not have it when choosing"
            else:
                cause = "nobody has it when choosing"
            givers = self.enablers(link, depth)
            return Hindrance("action", name, f"{lead}: {cause}", position, causes=givers)
        who = miss.question.who
        when = self.world.calendar.show(miss.t)
        message = (
            f"{lead}. At {when} {self.names(who)} {self._fate(miss, target_of(link, action, miss))}"
        )
        causes = tuple(self.clauses(miss, depth))
        return Hindrance("action", name, message, position, miss.t, who, causes, miss)


def _by(link: Link, names: Naming) -> str:
    others = f" with {listed(names.each(link.named.values()))}" if link.named else ""
    if not link.who or len(link.who) > _MOST_NAMED:
        return others
    return f" by {listed(names.each(sorted(link.who)), 'or')}{others}"


def target_of(link: Link, action: Action, miss: Miss) -> Target:
    if link.roles and miss.option:
        return Target(action, miss.option.roles)
    return Target(action, {action.roles[slot].name: name for slot, name in link.named.items()})


def weighed(miss: Miss, target: Target) -> tuple[Decision, WeighedOption]:
    """The motive table of a miss, and its row for the action."""
    assert miss.state
    assert miss.question
    decision = explain(miss.state.copy(), miss.question)
    is_refusal = miss.stage is Stage.REFUSED
    return decision, decision.invitation_row if is_refusal else row_for(decision, target)


def fate(miss: Miss, target: Target, word: Wording | None = None) -> str:
    """What that row says, to follow the name of whoever decided."""
    decision, row = weighed(miss, target)
    is_refusal = miss.stage is Stage.REFUSED
    if winner := beaten_by(decision, row):
        return f"refuses, and prefers {winner}" if is_refusal else f"prefers {winner}"
    verb = "refuses" if is_refusal else "cannot do it"
    reasons = "; ".join(word(decision, row, b) if word else b.message for b in row.blockers)
    return f"{verb}: {reasons}" if reasons else verb
