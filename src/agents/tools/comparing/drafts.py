"""What `storyday diff` finds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from agents.clock import days_to_seconds
from agents.diagnostics import RunError
from agents.explaining.decision import Decision
from agents.explaining.why import decisions_at
from agents.history.events import Event
from agents.history.run import Run
from agents.model.action import BODY
from agents.tools.comparing.alignment import Alignment, counts
from agents.tools.comparing.beliefs import (
    EntryChange,
    MistakeChange,
    entry_changes,
    mistake_changes,
)
from agents.tools.sweep import Frequency, Sweep, sweep
from agents.tools.sweep.workers import Progress

DecisionPair = tuple[Decision | None, Decision | None]


class HoursChange(NamedTuple):
    """The mean hours in a run that someone spends on something, in each draft."""

    who: str
    kind: str
    action: str | None
    old: float
    new: float


class OddsChange(NamedTuple):
    """A condition or a story, in each draft that has it."""

    name: str
    old: Frequency | None
    new: Frequency | None

    def to_json(self) -> dict[str, Any]:
        old, new = (side and side.to_json() for side in (self.old, self.new))
        return {"name": self.name, "old": old, "new": new}


@dataclass(frozen=True)
class Diff:
    """Each pair is of the old draft and the new. They are aligned on their first seeds."""

    alignment: Alignment
    decisions: DecisionPair
    #: Of the character with whom they part, at that moment.
    mistakes: list[MistakeChange]
    sweeps: tuple[Sweep, Sweep]

    @property
    def entries(self) -> list[EntryChange]:
        return entry_changes(*self.alignment.worlds)

    @property
    def hours(self) -> list[HoursChange]:
        """Only those that differ: in cast order, and each character's largest change first."""
        if not all(each.cases[0].finished for each in self.sweeps):
            return []
        old, new = (
            {(row.who, row.kind, row.action): row.hours for row in each.cases[0].hours}
            for each in self.sweeps
        )
        rows = [HoursChange(*key, old.get(key, 0.0), new.get(key, 0.0)) for key in old | new]
        cast = {who: n for n, who in enumerate(dict.fromkeys(row.who for row in rows))}
        changed = (row for row in rows if row.old != row.new)
        return sorted(changed, key=lambda row: (cast[row.who], -abs(row.new - row.old)))

    @property
    def asks(self) -> list[OddsChange]:
        return _paired(*(each.cases[0].asks for each in self.sweeps))

    @property
    def stories(self) -> list[OddsChange]:
        return _paired(*(each.cases[0].stories for each in self.sweeps))

    def to_json(self) -> dict[str, Any]:
        """What `storyday diff --format json` prints."""
        alignment, t = self.alignment, self.alignment.t
        sides = zip(self.sweeps, alignment.divergence or (None, None), self.decisions, strict=True)
        old, new = (
            {
                "title": swept.world.title,
                "seed": swept.seed,
                "finished": swept.cases[0].finished,
                "faults": swept.cases[0].to_json()["faults"],
                "event": event and event.to_json(),
                "decision": decision and decision.to_json(),
            }
            for swept, event, decision in sides
        )
        return {
            "parts_at": t,
            **alignment.calendar.to_json(t),
            "who": alignment.who,
            "reworded_at": alignment.reworded and alignment.reworded.t,
            "days": self.sweeps[0].days,
            "seeds": self.sweeps[0].seeds,
            "old": old,
            "new": new,
            "mistakes": [row.to_json() for row in self.mistakes],
            "beliefs": [row._asdict() for row in self.entries],
            "hours": [row._asdict() for row in self.hours],
            "asks": [row.to_json() for row in self.asks],
            "stories": [row.to_json() for row in self.stories],
        }


def diff(
    old: Run,
    new: Run,
    days: float,
    seeds: int = 1,
    ask: Sequence[str] = (),
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Diff:
    """Neither run moves. ``seeds`` are numbered from each one's own."""

    def swept(run: Run) -> Sweep:
        found = sweep(
            run.world,
            seeds=seeds,
            days=days,
            seed=run.seed,
            ask=ask,
            setup=run.setup,
            interventions=run.interventions,
            answers=tuple(run.script.answers.items()),
            executor=executor,
            progress=progress,
            explain=False,
        )
        if found.stopped == "interrupted":
            raise KeyboardInterrupt
        return found

    sweeps = swept(old), swept(new)
    end = days_to_seconds(days)
    alignment = Alignment(old.world, new.world)
    for pair in zip_longest(_story(old, end), _story(new, end)):
        if not alignment.agree(*pair):
            break
    decisions = _decisions(alignment, old, new)
    return Diff(alignment, decisions, _mistakes(alignment, decisions, old, new), sweeps)


def _story(run: Run, end: int) -> Iterator[Event]:
    with suppress(RunError):  # the sweep has reported it
        yield from filter(counts, run.replay(0).stream(end))


def _decisions(alignment: Alignment, old: Run, new: Run) -> DecisionPair:
    """The first decision of that instant to go another way, be it a guest's answer."""
    t = alignment.t or 0
    pairs: list[DecisionPair] = []
    for at, event in alignment.next_events:
        if at == t and event.who:
            lane = event.who, event.channel or BODY
            ours, theirs = _made(old, t, *lane), _made(new, t - alignment.shift, *lane)
            pairs += zip(ours, theirs, strict=False)
            if bool(ours) != bool(theirs):
                pairs.append((next(iter(ours), None), next(iter(theirs), None)))
    return next((p for p in pairs if _outcome(p[0]) != _outcome(p[1])), (None, None))


def _mistakes(
    alignment: Alignment, decisions: DecisionPair, old: Run, new: Run
) -> list[MistakeChange]:
    """As they decide; or if no decision differs, as that instant begins."""
    ours, theirs = decisions
    if ours and theirs:
        return mistake_changes(ours.who, ours.state, theirs.state)
    t, who = alignment.t, alignment.who
    if t is None or t < alignment.shift or not who or not (old.world.beliefs or new.world.beliefs):
        return []
    with suppress(RunError):
        before, after = old.replay(t).state, new.replay(t - alignment.shift).state
        before.now, after.now = t, t - alignment.shift
        return mistake_changes(who, before, after)
    return []


def _made(run: Run, t: int, who: str, channel: str) -> list[Decision]:
    if t < 0 or who not in run.world.characters or channel not in run.world.channels:
        return []
    with suppress(RunError):
        return [each for own in decisions_at(run, who, t, channel) for each in (own, *own.answers)]
    return []


def _outcome(decision: Decision | None) -> tuple[object, ...] | None:
    if decision is None:
        return None
    chosen = decision.chosen
    step = chosen.plan.steps[0] if chosen and chosen.plan else None
    return decision.who, *((each.label, each.place) for each in (chosen, step) if each)


def _paired(old: Sequence[Frequency], new: Sequence[Frequency]) -> list[OddsChange]:
    before, after = ({each.name: each for each in side} for side in (old, new))
    return [OddsChange(name, before.get(name), after.get(name)) for name in before | after]
