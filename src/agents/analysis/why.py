"""Finds a decision in a run, by living its instant again."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from agents.analysis.decision import Decision
from agents.analysis.explain import explain
from agents.choosing.question import Question
from agents.diagnostics import RunError, misuse
from agents.history.events import Event
from agents.history.run import Run
from agents.model.action import BODY


def why(run: Run, who: str, t: int, channel: str = BODY) -> Decision:
    """A character's last decision at or before ``t``. The run itself does not move."""
    who, channel = run.world.character(who).name, run.world.channel(channel)
    if t >= run.reached and not (run.ended or run.fault):
        run = run.fork(run.reached)
        run.run_until(t + 1)
    times = run.decision_times(who, channel)
    if not (count := bisect_right(times, t)):
        raise misuse(f"{who} has decided nothing by {run.world.calendar.show(t)}")
    *earlier, last = decisions_at(run, who, times[count - 1], channel)
    return replace(last, earlier=tuple(earlier))


def refusal(run: Run, event: Event) -> Decision:
    """The table of the first guest who said no, for a `refused` event."""
    last = why(run, event.details["refused_by"][0], event.t)
    answers = (*last.earlier, last)
    return next(each for each in answers if each.accepted is False and each.asker == event.who)


def decisions_at(run: Run, who: str, t: int, channel: str = BODY) -> list[Decision]:
    """Every decision a character made in one instant, each with the answers of those it asked."""
    twin = run.replay(t)
    with noting_decisions(twin, who, channel) as found, suppress(RunError):
        twin.run_until(t + 1)  # what was decided before a fault can still be explained
    return found


@contextmanager
def noting_decisions(twin: Run, who: str, channel: str) -> Iterator[list[Decision]]:
    """A list that gains each of a character's decisions as the run goes on."""
    found: list[Decision] = []

    def note(question: Question) -> None:
        own = (question.who, question.channel) == (who, channel)
        asked = question.invitation[0] if question.invitation else None
        chosen = found[-1].chosen if found else None
        if own or (asked and chosen and chosen.option == asked and not question.is_taken_along):
            decision = replace(explain(twin.state.copy(), question), next_event=twin.log.next_id)
            if own:
                found.append(decision)
            else:
                found[-1] = replace(found[-1], answers=(*found[-1].answers, decision))

    twin.observers.questions.append(note)
    yield found
    twin.observers.questions.clear()  # or the twin would wait for the garbage collector
