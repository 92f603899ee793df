"""A day's highlights: the few moments that stand out, each with its reason."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from agents.diagnostics import RunError
from agents.history.events import Event
from agents.history.run import Run
from agents.tools.sift import notable
from agents.tools.sift.hearsay import hearsay
from agents.tools.sift.notable import Kind, Notable
from agents.tools.sift.survey import Survey

#: Each further highlight of a kind in one day, or of one action, counts for this much less.
_FAMILIARITY = 0.5
#: Below this a moment is ordinary, even on a day with nothing better.
_ORDINARY = 0.12


@dataclass(frozen=True)
class Highlight:
    event: int  # its id
    t: int
    who: str | None
    kind: Kind
    reason: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def highlights(run: Run, start: int = 0, end: int | None = None, most: int = 5) -> list[Highlight]:
    """Up to ``most`` for each day from ``start`` up to ``end`` (by default, so far), in order.

    The run does not move. If the story fails, they are of the story up to the fault.
    """
    end = run.reached if end is None else end
    if end > run.reached and not (run.ended or run.fault):
        run = run.fork(run.reached)
        with suppress(RunError):
            run.run_until(end)
    end = min(end, run.reached)
    if most <= 0 or start >= end:
        return []
    events = run.events
    past = events[: bisect_left(events, end, key=lambda event: event.t)]
    return highlights_in(Survey(run, start, end), past, most)


def highlights_in(survey: Survey, past: Sequence[Event], most: int) -> list[Highlight]:
    """``past`` is the events from the story's start to the survey's end."""
    run, start = survey.run, survey.start
    days: dict[int, list[Notable]] = defaultdict(list)
    for each in (
        *hearsay(survey, past),
        *notable.refusals(run.world, past),
        *notable.occasions(run.world, past),
        *notable.turning_points(survey, past),
        *notable.breaks_in_routine(run.world, past),
        *notable.firsts(run.world, past),
        *notable.close_calls(survey, past),
    ):
        event = each.event
        # An empty text is the writer calling it routine.
        if event.t >= start and each.weight >= _ORDINARY and (not event.is_written or event.text):
            days[run.world.calendar.day(event.t)].append(each)
    told: Counter[tuple[object, ...]] = Counter()
    chosen = [each for day in sorted(days) for each in _best(days[day], most, told)]
    chosen.sort(key=lambda each: each.event.id)
    return [Highlight(n.event.id, n.event.t, n.event.who, n.kind, n.reason) for n in chosen]


def _best(day: list[Notable], most: int, told: Counter[tuple[object, ...]]) -> Iterator[Notable]:
    """The weightiest, with an eye to variety. ``told`` carries over, so days differ too."""
    kinds: Counter[Kind] = Counter()
    subjects: Counter[str | None] = Counter()

    def weight(each: Notable) -> float:
        repeats = kinds[each.kind] / 2 + 2 * subjects[each.subject] + told[each.kind, each.subject]
        return each.weight * math.pow(_FAMILIARITY, repeats)

    for _ in range(most):
        best = max(day, key=weight, default=None)
        if best is None or weight(best) < _ORDINARY:
            return
        yield best
        kinds[best.kind] += 1
        subjects[best.subject] += 1
        told[best.kind, best.subject] += 1
        day = [each for each in day if each.event.id != best.event.id]
