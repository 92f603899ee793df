"""Finds a decision in a run, by living its instant again."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from operator import attrgetter

from agents.clock import MINUTE
from agents.deciding.question import Pending, Question
from agents.diagnostics import RunError, misuse
from agents.explaining.decision import Decision
from agents.explaining.explain import explain
from agents.explaining.naming import naming
from agents.history.events import Event
from agents.history.run import Run
from agents.model.action import BODY


def why(run: Run, who: str, t: int, channel: str = BODY) -> Decision:
    """A character's last decision at or before ``t``. The run itself does not move."""
    who = run.world.character(who).name
    channel = run.world.channel(channel)
    if (pending := pending_decision(run, who, channel)) and t == run.reached:
        return pending
    if not _has_lived(run, t) and decides_once(run) and not run.agenda.question:
        fork = run = run.fork(run.reached)
        fork.run_until(t + 1, pause=lambda: fork.decision_times(who, channel)[-1:] == [t])
    else:
        run = past(run, t)
    times = run.decision_times(who, channel)
    if not (count := bisect_right(times, t)):
        show = run.world.calendar.show
        hint = f"What came before {show(run.earliest)} is forgotten." if run.earliest else None
        raise misuse(f"{naming(run.world)(who)} has decided nothing by {show(t)}", hint)
    last = times[count - 1]
    *earlier, decision = decisions_at(run, who, last, channel, count - bisect_left(times, last))
    return replace(decision, earlier=tuple(earlier))


def pending_decision(run: Run, who: str, channel: str) -> Decision | None:
    """The table of the question that their player has yet to answer, if there is one."""
    question = run.agenda.question
    if not question or (question.who, question.channel) != (who, channel):
        return None
    decision = explain(run.state.copy(), question._replace(player=Pending.PENDING))
    return replace(decision, next_event=run.log.next_id)


def _has_lived(run: Run, t: int) -> bool:
    """An instant that waits for a player counts, as far as it has got."""
    if run.ended or run.fault is not None:
        return True
    return t <= run.reached if run.agenda.question else t < run.reached


def why_then(run: Run, who: str, t: int, channel: str = BODY) -> Decision:
    """As `why`, with what they began on other channels then. A diary's time is a whole minute."""
    if len(run.world.channels) == 1 or (run.agenda.question and t == run.reached):
        return why(run, who, t, channel)
    run = past(run, t)
    decision = why(run, who, t, channel)
    end = t + 1 if t % MINUTE else t + MINUTE
    with suppress(RunError):
        run = past(run, end - 1)
    events = run.events
    others = {}
    first, last = (bisect_left(events, edge, key=attrgetter("t")) for edge in (t, end))
    for event in events[first:last]:
        is_begun = event.who == decision.who and event.event in ("start", "travel")
        if is_begun and event.channel != decision.channel:
            behind = _behind(run, event)
            others[behind.channel, behind.next_event] = behind
    return replace(decision, meanwhile=tuple(others.values()))


def _behind(run: Run, event: Event) -> Decision:
    """The last decision before an event, on its channel."""
    assert event.who and event.channel
    last = why(run, event.who, event.t, event.channel)
    if before := [each for each in (*last.earlier, last) if each.next_event <= event.id]:
        return replace(before[-1], earlier=())
    return why(run, event.who, event.t - 1, event.channel)  # a journey lay between


def decides_once(run: Run) -> bool:
    """Whether nobody can decide twice in an instant, so that later turns need not be lived."""
    return run.world.is_core and not (run.interventions or run.setup or any(run.host))


def past(run: Run, t: int) -> Run:
    """The run if ``t`` is in its past; otherwise a fork that has gone that far."""
    if not _has_lived(run, t):
        run = run.clone() if run.agenda.question else run.fork(run.reached)
        run.run_until(t + 1)
    return run


def refusal(run: Run, event: Event) -> Decision:
    """The table of the first guest who said no, for a `refused` event."""
    last = why(run, event.details["refused_by"][0], event.t)
    answers = (*last.earlier, last)
    return next(each for each in answers if each.accepted is False and each.asker == event.who)


def decisions_at(
    run: Run, who: str, t: int, channel: str = BODY, most: float = math.inf
) -> list[Decision]:
    """A character's decisions in one instant, each with the answers of those it asked."""
    twin = run.replay(t)
    # What was decided before a fault can still be explained.
    with noting_decisions(twin, who, channel) as found, suppress(RunError):
        twin.run_until(t + 1, pause=lambda: len(found) >= most and not twin.agenda.invitation)
    return found


@contextmanager
def noting_decisions(twin: Run, who: str, channel: str) -> Iterator[list[Decision]]:
    """A list that gains each of a character's decisions as the run goes on."""
    found: list[Decision] = []
    outset = twin.twin()

    def note(question: Question) -> None:
        own = (question.who, question.channel) == (who, channel)
        asked = question.invitation[0] if question.invitation else None
        chosen = found[-1].chosen if found else None
        if own or (asked and chosen and chosen.option == asked and not question.is_taken_along):
            decision = explain(twin.state.copy(), question)
            decision = replace(decision, next_event=twin.log.next_id, outset=outset)
            if own:
                found.append(decision)
            else:
                found[-1] = replace(found[-1], answers=(*found[-1].answers, decision))

    twin.observers.questions.append(note)
    yield found
    twin.observers.questions.clear()  # or the twin would wait for the garbage collector
