"""What one run shows of a world's texts: which are worn out, and which cannot be worked out."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from agents.diagnostics import Position, Problem, RunError
from agents.history.run import Run
from agents.language.text import Text
from agents.language.variants import Variant
from agents.scheduling.observers import Row
from agents.tools.check.warning import warning

_MOST_LISTED = 5
_FEWEST_TIMES = 3  # for each of its wordings


class RepeatedText(NamedTuple):
    """A text, or a plain list of them. A variant with rules counts by itself."""

    position: Position
    text: str  # its first wording, as typed
    times: int
    wordings: int

    def to_json(self) -> dict[str, Any]:
        at = self.position
        where = {"file": at.file, "line": at.line, "column": at.column}
        return where | {"text": self.text, "times": self.times, "wordings": self.wordings}


class WordingWatch:
    """Follows ``run`` from where it stands."""

    def __init__(self, run: Run) -> None:
        self._told: Counter[Text] = Counter()
        #: The first at each position.
        self.faults: dict[Position, Problem] = {}
        run.observers.events.append(self._count)
        run.state.variants.rota.on_fault = self._note

    def most_repeated(self) -> list[RepeatedText]:
        """By how often each wording comes round, the worst first."""
        found = [
            RepeatedText(text.span.position, text.span.text, times, len(text.variants))
            for text, times in self._told.items()
            if times >= _FEWEST_TIMES * len(text.variants)
        ]
        return sorted(found, key=lambda each: -each.times / each.wordings)[:_MOST_LISTED]

    def _count(self, row: Row) -> None:
        if told := row[7]:
            text, variant, _ = told
            if text.variants[variant] != ("",):
                self._told[text] += 1

    def _note(self, variant: Variant, fault: RunError) -> None:
        cause = fault.problems[0]
        position = cause.position or variant.span.position
        if position not in self.faults:
            message = f"a variant is passed over: {cause.message}"
            hint = "Guard it in its `when`, as in `when: [chief is not nobody, chief is shy]`."
            self.faults[position] = warning("faulty-variant", message, position, hint)
