"""What led to the decision at the cursor, with a way to each cause."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from agents.explaining.decision import Decision
from agents.history.run import Run
from agents.telling.table import Line
from agents.tui.panes.pane import Pane, PaneHost
from agents.tui.widgets.row_list import ListRow

Branches = list[tuple[Line, int | None, str | None]]
_TWIGS = " │├└─"
_STYLES = {"heading": "bold", "option": "link"}


def _trace(decision: Decision, run: Run) -> Branches:
    from agents.explaining.causes import causes
    from agents.telling.causes import lines

    return list(lines(causes(run, decision)))


class CausesPane(Pane):
    IS_OMNISCIENT = True

    def __init__(self, host: PaneHost) -> None:
        super().__init__(host, "causes")
        self._decision: Decision | None = None
        self._branches: Branches | None = None
        #: Where this pane last sent the cursor. The tree stays while the cursor is there.
        self._visit: object = None

    def subject(self, width: int) -> object:
        desk = self.desk
        is_visiting = self._visit == (desk.take, desk.t, desk.lane.who)
        decision = self._decision if is_visiting else desk.decision
        if decision is not self._decision:
            self._decision = decision
            self._branches = self._visit = None
            self.host.jobs.cancel("causes")
            if decision:
                self.host.jobs.start("causes", "", iter(()), self._trace, wait=0.1)
        return id(self._decision), id(self._branches), "causes" in self.host.jobs.running

    def _trace(self) -> None:
        assert self._decision
        work = self.desk.take.on_a_fork(partial(_trace, self._decision))
        self.host.jobs.in_thread("causes", "Tracing causes", work, self._traced)

    def _traced(self, branches: Branches) -> None:
        self._branches = branches
        self.host.changed()

    def build(self, width: int) -> Iterator[ListRow]:
        if self._branches is None:
            busy = "causes" in self.host.jobs.running
            yield ListRow(
                "Tracing its causes…" if busy else "Step to a decision with ← →.", "muted"
            )
        for number, (line, t, who) in enumerate(self._branches or ()):
            text = line.text.lstrip(_TWIGS)
            twigs = line.text.removesuffix(text)
            key = None if t is None else (id(self._branches), number)
            go = partial(self._go, t, who)
            yield ListRow(text, _STYLES.get(line.role, ""), [(twigs, "rule")], key, go)

    def _go(self, t: int | None, who: str | None) -> None:
        self._visit = self.desk.take, t, who or self.desk.lane.who
        self.host.jump(t, who)
