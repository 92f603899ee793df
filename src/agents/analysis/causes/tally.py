"""Which events the most later decisions rest on."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from agents.analysis.causes.graph import MOST_PER_VALUE
from agents.analysis.causes.ledger import Ledger, When
from agents.analysis.causes.reasons import reasons_for
from agents.choosing.chooser import deliberate
from agents.choosing.question import Question
from agents.engine.state import State
from agents.history.run import Run
from agents.state.option import Option


def influence(run: Run, start: int, end: int) -> dict[int, int]:
    """By event id, how many decisions from ``start`` to ``end`` were helped by what it wrote."""
    ledger = Ledger(run, start)
    counts: Counter[int] = Counter()

    def note(state: State, question: Question, when: When) -> None:
        if question.kind == "invitation":
            return
        result = deliberate(state, question)
        if result.winner is None or result.winner == result.unfinished:
            return
        option = Option(question.who, *result.bids[result.winner][1:])
        reasons = reasons_for(state, option, option.triplet.means, option.triplet.motives)
        writes = (islice(ledger.behind(reason, when[1]), MOST_PER_VALUE) for reason in reasons)
        counts.update({write.event for found in writes for write in found})

    ledger.on_question = note
    ledger.follow(end)
    return dict(counts)
