"""For an option that was impossible: each clause that failed, and what would make it true."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from agents.clock import DAY, HOUR, MINUTE
from agents.deciding.candidates import candidates, unmet_preconditions
from agents.deciding.question import Question
from agents.deciding.scoring import work_out
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining import plans
from agents.explaining.blockers import blockers_of, by_clause, factors_of
from agents.explaining.counterfactual.answer import Adjustment, Clause
from agents.explaining.counterfactual.levers import cells_read, value_levers, waiting
from agents.explaining.counterfactual.lost import MOST_LEVERS, crossings
from agents.explaining.counterfactual.remedies import remedies, wanted_by
from agents.explaining.counterfactual.revisions import revisions
from agents.explaining.counterfactual.search import Aim, about, by_effect, smallest_change
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.explain import explain
from agents.explaining.memories import changes_of_memory
from agents.explaining.target import Target
from agents.language.access import Aspect
from agents.language.intervals import EPSILON
from agents.language.symbols import Collection
from agents.language.tree import Expr
from agents.state.data import Cell

_MOST_EFFECTS = 12
#: How far ahead to look for a moment when it is clear: finely at first, and a little over a week.
_WAITS = (range(MINUTE, DAY, MINUTE), range(DAY, 8 * DAY, HOUR // 4))
#: With dates, it goes on by the hour for a year, and then by the day for ten.
_LONG_WAITS = (range(8 * DAY, 374 * DAY, HOUR), range(374 * DAY, 3660 * DAY, DAY))


def failing(decision: Decision, row: WeighedOption) -> Iterator[Blocker]:
    """A row's blockers, with each `a and b` taken apart."""
    for blocker in row.blockers:
        if row.option:
            yield from by_clause(decision.state, row.option, blocker)
        else:
            yield blocker


class FailingClause:
    """One failing clause of one row."""

    def __init__(
        self, decision: Decision, target: Target, row: WeighedOption, blocker: Blocker
    ) -> None:
        self.decision = decision
        self.target = target
        self.row = row
        self.blocker = blocker
        self.cells: dict[Cell, Expr] = {}
        if row.option and blocker.expr:
            self.cells = cells_read(decision.state, row.option, [blocker.expr])
        if row.option and blocker.kind == "reluctant":
            factors = (factor for _, _, factor in factors_of(decision.state, row.option))
            weighed = [*row.option.triplet.motives.roots(), *factors]
            self.cells = cells_read(decision.state, row.option, weighed)
        for option, expr in blocker.grounds:
            self.cells |= cells_read(decision.state, option, [expr])
        self.levers = value_levers(decision, self.cells)[:MOST_LEVERS]

    def clause(self) -> Clause:
        blocker = self.blocker
        wanted = wanted_by(self.decision, self.row, blocker)
        aim = Aim(self._seems_clear, self._is_cleared, self.target.would_win)
        changes = [
            smallest_change(lever, aim, crossings(self.decision, self.row, lever))
            for lever in self.levers
        ]
        changes += [by_effect(self.decision, aim, *change) for change in self._effects()]
        if blocker.kind == "waiting":
            changes.append(self._when_plan_resumes())
        elif blocker.may_pass or any(need.aspect is Aspect.TIME for need in wanted):
            changes.append(self._by_waiting())
        return Clause(
            blocker.kind,
            blocker.clause,
            blocker.message,
            blocker.line,
            file=blocker.file,
            changes=tuple(filter(None, changes)),
            remedies=remedies(self.decision.state.world, wanted),
        )

    def _is_cleared(self, state: State, question: Question) -> bool:
        if self.blocker.kind in plans.STALLS or self.target.action.step == "only":
            return self._seems_clear(state, question)
        decision = explain(state, question)
        same = Target(self.target.action, self.row.roles or self.target.roles)
        rows = [row for row in same.rows(decision) if row.option or not self.row.option]
        return any(
            (self.blocker.kind, self.blocker.clause)
            not in {(other.kind, other.clause) for other in failing(decision, row)}
            and (self.row.option is None or self._seems_clear(decision.state, decision.question))
            for row in rows
        )

    def _seems_clear(self, state: State, question: Question) -> bool:
        kind, expr, action = self.blocker.kind, self.blocker.expr, self.target.action
        me, option = state.people[question.who], self.row.option
        if option is None:
            return kind == "not held" and me.repertoire.held(state.now)[action.index]
        if kind == "not planned":
            return any(map(self.target.is_planned_by, explain(state, question).options))
        if kind in plans.STALLS:
            return plans.is_past(state, option, kind)
        if self.row.standing == "option":  # the change may have moved its place
            same = (o for o in candidates(state, me, action) if o.fillers == option.fillers)
            if (renewed := next(same, None)) is None:
                return False
            option = renewed
        if kind in ("untimely", "unscheduled"):
            return all(blocker.kind != kind for blocker in blockers_of(state, option))
        if expr is None or kind == "unreachable":
            return all(unmet != kind for unmet in unmet_preconditions(state, option))
        return bool(work_out(state, option, expr) > EPSILON)

    def _effects(self) -> list[tuple[str, str]]:
        """Changes that are not the setting of a value, each with its kind."""
        state, who, action = self.decision.state, self.decision.who, self.target.action
        found = []
        if self.blocker.kind == "not held":
            found.append(("action", f"{who} gains {action.name}"))
        for what, name, which in self.cells:
            if what is Aspect.BELIEF and which in state.world.secrets:
                found.append(("secret", f"{name} learns {which}"))
            elif what is Aspect.WHEREABOUTS:
                found.append(("place", f"{name}.holder = {who}"))
            elif what is Aspect.PLACE and name == who:
                found += [
                    ("place", f"move {who} to {place}") for place in state.world.places if place
                ]
        here = self.row.option.here if self.row.option else self._usual_place()
        is_absent = self.blocker.expr in action.implied or self.blocker.kind == "unfilled"
        if here and is_absent:
            roles = [r for r in action.roles if r.collection.everywhere is Collection.PEOPLE]
            cast = self.row.roles or self.target.roles
            others = [cast[r.name] for r in roles if r.name in cast]
            if roles and not others:
                others = list(state.onstage)
            found += [("place", f"move {other} to {here}") for other in others if other != who]
        beliefs = [("belief", each) for each in revisions(state, self.cells)]
        memories = [("memory", each) for each in changes_of_memory(state, self.cells)]
        return found[:_MOST_EFFECTS] + beliefs + memories

    def _usual_place(self) -> str | None:
        state, who = self.decision.state, self.decision.who
        if (at := self.target.action.goal.at) is None:
            return state.people[who].place
        with suppress(RunError, IndexError):  # `at` may speak of a role, and none is filled
            place: str | None = state.evaluate(at, who)
            return place
        return None

    def _when_plan_resumes(self) -> Adjustment | None:
        assert self.row.plan
        first = self.row.plan.steps[0]
        state = waiting(self.decision)
        state.now = first.t - first.option.journey
        question = Question("choice", self.decision.who)
        with suppress(RunError):
            if self._is_cleared(state, question):
                return self._later(state, question)
        return None

    def _later(self, state: State, question: Question) -> Adjustment:
        start = self.decision.t
        message = f"at {state.when}, which is {about(state.now - start)} later"
        wins = self.target.would_win(state, question)
        return Adjustment("time", "time", message, None, wins, start, state.now)

    def _by_waiting(self) -> Adjustment | None:
        state = waiting(self.decision)
        question = self.decision.question
        if question.kind == "rethink":
            question = Question("choice", question.who, question.channel)

        def is_clear(seconds: int) -> bool:
            state.now = self.decision.t + seconds
            return self._seems_clear(state, question)

        before = 0
        with suppress(RunError):
            for seconds in chain(*_WAITS, *(_LONG_WAITS if state.world.calendar.months else ())):
                if is_clear(seconds):
                    between = range(before + 1, seconds + 1)
                    if len(between) >= HOUR:  # too many to try each
                        between = between[bisect_left(between, True, key=is_clear) :]
                    first = next(filter(is_clear, between))
                    state.now = self.decision.t + first
                    is_cleared = self._is_cleared(state, question)
                    return self._later(state, question) if is_cleared else None
                before = seconds
        return None
