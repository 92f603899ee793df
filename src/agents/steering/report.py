"""What `storyday steer` prints: the beats in the world's own words, and what it took."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from agents.clock import DAY
from agents.diagnostics import RunError, counted
from agents.explaining.naming import Naming, naming
from agents.language.intervals import EPSILON
from agents.steering.findings import MadeNudge, Steering
from agents.telling.command_lines import command_line, short_name
from agents.telling.diary import Clock, hanging
from agents.telling.figures import BLANK
from agents.telling.sift import casting, held, told
from agents.telling.table import Line, number

_STOPPED = {"interrupted": " before it was interrupted", "worker lost": " before a worker was lost"}


def report(found: Steering, file: str | None, width: int | None = None) -> Iterator[Line]:
    """``file`` is where its take has been saved. ``width`` wraps long lines."""
    yield Line(_verdict(found), "heading")
    if found.cast:
        cast = casting(found.cast, naming(found.world).english)
        yield from _wrapped("", f"With {cast}.", "option", width)
    yield from _beats(found, width)
    if found.beats or found.nudges:
        yield from _nudges(found, width)
    if found.failure:
        yield BLANK
        for text, role in found.failure.lines():
            words = text.lstrip()
            yield from _wrapped(text.removesuffix(words), words, role, width)
    if found.days_lived:
        yield from (BLANK, Line(_work(found), "working"))
    if file:
        yield Line(f"Read it:  {_reading(found, file)}", "option")


def _verdict(found: Steering) -> str:
    if found.reached:
        return f"Found a telling of “{found.story}”."
    lead = f"No telling of “{found.story}” was found{_STOPPED.get(found.stopped or '', '')}."
    beats = counted(len(found.course.story.beats), "beat")
    return f"{lead} The furthest has {len(found.beats)} of {beats}." if found.beats else lead


def _beats(found: Steering, width: int | None) -> Iterator[Line]:
    if not found.beats:
        return
    run, clock = found.course.run(found.levers), Clock(found.world)
    with suppress(RunError):
        run.run_until(found.beats[-1].t + 1)
    events = run.events[:]
    for count, (beat, reached) in enumerate(
        zip(found.course.story.beats, found.beats, strict=False), 1
    ):
        t, words = reached.t, ""
        if reached.event is not None:
            t, words = told(events, reached.event, run.world)
        if beat.when:  # by the words of what turned it, if anything did
            t, words = reached.t, words or held(beat)
        yield from (BLANK, Line(f"{count}. {beat.label}", "chosen"))
        yield from _wrapped(f"   {clock.moment(t)}  ", words, "option", width)


def _nudges(found: Steering, width: int | None) -> Iterator[Line]:
    yield BLANK
    if not found.nudges:
        yield Line("Nobody is nudged.", "option")
        return
    yield Line(f"{counted(len(found.nudges), 'nudge')}:", "heading")
    names, clock = naming(found.world), Clock(found.world)
    for nudge in found.nudges:
        yield from _wrapped(
            f"   {clock.moment(nudge.t)}  ", told_nudge(nudge, names), "option", width
        )


def told_nudge(nudge: MadeNudge, names: Naming) -> str:
    """`Kitty says yes to Tom’s “propose”, though “read” appeals more (0.62 against 0.7).`"""
    if nudge.accept is None:
        taken = f"chooses “{names.doing(nudge.action, nudge.roles)}”"
    else:
        taken = f"says {'yes' if nudge.accept else 'no'} to {names(nudge.asker)}’s “{nudge.action}”"
    other = "saying yes" if nudge.accept is False else f"“{nudge.passed_over}”"
    if nudge.best - nudge.score > EPSILON:
        though = f"{other} appeals more ({number(nudge.score)} against {number(nudge.best)})"
    else:
        though = f"{other} would have won on a tie or by luck"
    return f"{names(nudge.who)} {taken}, though {though}."


def _work(found: Steering) -> str:
    days = counted(math.ceil(found.days_lived), "day")
    changes = len(found.levers.seeds)
    luck = f" The telling has {counted(changes, 'change')} of luck." if changes else ""
    return f"The search lived {days}.{luck}"


def _reading(found: Steering, file: str) -> str:
    """At least as far as the last beat, or as far as it was looked for."""
    end = found.beats[-1].t + 1 if found.reached else found.course.trial.end
    days = () if found.world.outlined_until >= end else ("--days", str(math.ceil(end / DAY)))
    return command_line("run", short_name(file), *days, "--format", "synopsis")


def _wrapped(lead: str, text: str, role: str, width: int | None) -> Iterator[Line]:
    return (Line(part, role) for part in hanging(lead, text, width))
