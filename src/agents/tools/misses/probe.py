"""Watches a run, and keeps the nearest miss of each aim and of each thing that it waits on."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from statistics import fmean
from typing import NamedTuple

from agents.deciding.candidates import as_asked, candidates, fillings, unmet_preconditions
from agents.deciding.chooser import Deliberation, deliberate
from agents.deciding.question import Question
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining.target import shortfall
from agents.history.run import Run
from agents.language.intervals import EPSILON
from agents.language.tree import Expr
from agents.model.action import BODY, Action
from agents.model.story import Beat, Story
from agents.scheduling.observers import Row
from agents.state.option import Option
from agents.tools.misses.distance import distance, is_graded, squashed
from agents.tools.misses.prerequisites import Link, Prerequisites, parts_of
from agents.tools.sift import StalledStory

Unmet = tuple[tuple[Expr, float], ...]


class Stage(IntEnum):
    """How far something got, the furthest first."""

    REFUSED = 1
    LOST = 2
    BLOCKED = 3
    NOT_HELD = 4


class Miss(NamedTuple):
    stage: Stage
    #: The margin of a loss, or the sum of the distances of what was in the way.
    amount: float
    t: int
    #: The clauses that failed, each with its distance.
    unmet: Unmet = ()
    #: Kept only by a probe that is to explain.
    state: State | None = None
    question: Question | None = None
    option: Option | None = None


class Probe:
    """With ``explaining`` it keeps the state at each miss, and follows actions already done.

    It looks for misses only while ``is_looking``, but counts what is done at any time.
    """

    def __init__(
        self,
        run: Run,
        needed: Prerequisites,
        *,
        explaining: bool = False,
        is_looking: Callable[[], bool] = lambda: True,
    ) -> None:
        self.needed = needed
        self._is_looking = is_looking
        self._state = run.state
        self._explaining = explaining
        self.misses: dict[Link | Expr, Miss] = {}
        self.done: Counter[Link] = Counter()
        self.begun: set[Link] = set()
        world = run.world
        self._named: dict[tuple[str, str], list[Link]] = {}
        self._actions: dict[str, list[tuple[Link, Action]]] = {name: [] for name in world.channels}
        self._aims = [(aim, parts_of(aim)) for aim in needed.aims if not isinstance(aim, Story)]
        #: The others are a plain yes or no, and one look at them says all that any could.
        self._graded = [each for each in self._aims if is_graded(each[0])]
        self._events: list[tuple[Link, list[Expr]]] = []
        for link in needed.links:
            self._named.setdefault((link.kind, link.name), []).append(link)
            if link.kind == "action":
                action = world.actions[link.name]
                self._actions[action.channel].append((link, action))
            elif (event := world.events[link.name]).when and not (event.at or event.locked):
                self._events.append((link, parts_of(event.when)))
        self._parts = cache(parts_of)
        run.observers.instants.append(self._before_instant)
        run.observers.endings.append(self._after_endings)
        run.observers.events.append(self._after_row)
        has_side_channel = any(links for name, links in self._actions.items() if name != BODY)
        asked = run.observers.questions if has_side_channel else run.observers.body_questions
        asked.append(self._after_question)

    def gaps(self, stalls: Sequence[StalledStory]) -> tuple[float, ...]:
        """For each aim, from 0 to 1: how much would have to be different, had it not come true."""
        known: dict[Link, float] = {}

        def of_enablers(key: Expr | Beat | Link, otherwise: float) -> float:
            links = self.needed.enablers.get(key)
            return fmean(map(of_link, links)) if links else otherwise

        def of_clauses(miss: Miss) -> float:
            return squashed(miss.amount + sum(of_enablers(clause, 0) for clause, _ in miss.unmet))

        def of_link(link: Link) -> float:
            if link not in known:
                known[link] = 1.0  # as it stands in a circle
                if link in self.done:
                    known[link] = 0.0
                elif link in self.begun:
                    known[link] = 0.1
                elif miss := self.misses.get(link):
                    is_absent = miss.stage is Stage.NOT_HELD
                    within = of_enablers(link, 1) if is_absent else of_clauses(miss)
                    known[link] = (miss.stage + within) / (len(Stage) + 1)
            return known[link]

        def of_aim(aim: Expr | Story) -> float:
            if not isinstance(aim, Story):
                return of_clauses(self.misses[aim]) if aim in self.misses else 1.0
            beat = next((stall.beat for stall in stalls if stall.name == aim.name), None)
            if beat is None:
                return 0.0
            return (len(aim.beats) - beat + of_enablers(aim.beats[beat - 1], 1)) / len(aim.beats)

        return tuple(map(of_aim, self.needed.aims))

    def _before_instant(self, t: int) -> None:
        """What drifts is at its furthest just before something ends."""
        now, self._state.now = self._state.now, t
        if self._is_looking():
            self._look(self._aims)
        self._state.now = now

    def _after_endings(self) -> None:
        if not self._is_looking():
            return
        self._look(self._aims)
        self._aims = self._graded
        self._look(each for each in self._events if each[0] not in self.done)

    def _look(self, conditions: Iterable[tuple[Link | Expr, list[Expr]]]) -> None:
        for key, parts in conditions:
            unmet = self._unmet(parts, None, self._to_beat(key))
            self._offer(key, Stage.BLOCKED, _total(unmet), unmet)

    def _after_row(self, row: Row) -> None:
        _, who, kind, action, fillers, *_, note = row
        if kind == "event" and note:
            self.done.update(self._named.get(("event", note.get("name", "")), ()))
        for link in self._named.get(("action", action or ""), ()):
            asker = note and note.get("asker")  # a shared action counts once
            is_theirs = (who in link.who and asker not in link.who) if link.who else not asker
            if is_theirs and link.takes(fillers):
                if kind in ("finish", "achieved"):
                    self.done[link] += 1
                elif kind in ("start", "thwarted", "interrupted", "plan"):
                    self.begun.add(link)

    def _after_question(self, question: Question) -> None:
        is_weighed = not (question.kind == "forced" or question.is_taken_along or question.player)
        if not (is_weighed and self._actions[question.channel] and self._is_looking()):
            return
        state = self._state
        asked = question.invitation[0] if question.invitation else None
        held = state.people[question.who].repertoire.held(state.now)
        result = None
        for link, action in self._actions[question.channel]:
            actor = asked.who if asked else question.who
            if (link.who and actor not in link.who) or (asked and asked.triplet is not action):
                continue
            if asked and not link.takes(asked.fillers):
                continue
            if not self._explaining and (link in self.done or link in self.begun):
                continue
            if not (asked or (held[action.index] and action.step != "only")):
                if link not in self.misses:
                    self._offer(link, Stage.NOT_HELD, 0, (), question)
                continue
            with suppress(RunError):
                if asked:
                    self._answer(link, question, deliberate(state, question))
                elif self._is_possible(link, action, question):
                    result = result or deliberate(state, question)
                    self._choice(link, action, question, result)

    def _answer(self, link: Link, question: Question, result: Deliberation) -> None:
        assert question.invitation
        if result.invited is None:
            means = (part for each in question.invitation[1].means for part in self._parts(each))
            unmet = self._unmet(means, as_asked(*question.invitation))
            self._offer(link, Stage.REFUSED, 1 + _total(unmet), unmet, question)
        elif not result.accepts:
            self._offer(link, Stage.REFUSED, _margin(result, [result.invited]), (), question)

    def _choice(self, link: Link, action: Action, question: Question, result: Deliberation) -> None:
        bids = result.bids
        if own := [i for i, bid in enumerate(bids) if bid[1] is action and link.takes(bid[2])]:
            if result.winner not in own:
                option = Option(question.who, *bids[max(own, key=result.score)][1:])
                self._offer(link, Stage.LOST, _margin(result, own), (), question, option)
        else:  # an objective with no plan, say
            self._offer(link, Stage.BLOCKED, 1, (), question)

    def _is_possible(self, link: Link, action: Action, question: Question) -> bool:
        """If not, what blocks its nearest option is noted."""
        nearest: tuple[float, Unmet] = len(action.means) + 2.0, ()  # with no way to fill its roles
        closest = None
        # Where its people are given, a role's `where` is one more thing in their way.
        ways = fillings if link.roles else candidates
        for option in ways(self._state, self._state.people[question.who], action):
            if not link.takes(option.fillers):
                continue
            found = self._blocking(option, self._to_beat(link))
            if not found[0]:
                return True
            if found[0] < nearest[0]:
                nearest, closest = found, option
        self._offer(link, Stage.BLOCKED, *nearest, question, closest)
        return False

    def _to_beat(self, key: Link | Expr) -> float:
        miss = self.misses.get(key)
        if not miss or miss.stage > Stage.BLOCKED:
            return math.inf
        return miss.amount if miss.stage is Stage.BLOCKED else 0

    def _blocking(self, option: Option, limit: float) -> tuple[float, Unmet]:
        amount = 0.0
        unmet: Unmet = ()
        with suppress(RunError):  # a later means may rely on an earlier to be readable
            for failed in unmet_preconditions(self._state, option):
                parts = self._parts(failed) if isinstance(failed, Expr) else []
                more = self._unmet(parts, option)
                amount += _total(more) or 1
                unmet += more
                if amount >= limit:
                    break
        return amount, unmet

    def _unmet(
        self, parts: Iterable[Expr], option: Option | None, limit: float = math.inf
    ) -> Unmet:
        """It stops once their distances add up to more than ``limit``."""
        found = []
        for part in parts:
            if amount := distance(self._state, part, option, self.needed.fillers):
                found.append((part, amount))
                limit -= amount
                if limit < -EPSILON:
                    break
        return tuple(found)

    def _offer(
        self,
        key: Link | Expr,
        stage: Stage,
        amount: float,
        unmet: Unmet,
        question: Question | None = None,
        option: Option | None = None,
    ) -> None:
        if key not in self.misses or (stage, amount) < self.misses[key][:2]:
            state = self._state.copy() if self._explaining else None
            self.misses[key] = Miss(stage, amount, self._state.now, unmet, state, question, option)


def _total(unmet: Unmet) -> float:
    return sum(amount for _, amount in unmet)


def _margin(result: Deliberation, own: list[int]) -> float:
    """How far the best of these bids was behind; 1 more if its rank had no say."""
    is_outranked, behind = shortfall(result, own)
    return max(behind, 0) + (1 if is_outranked else 0)
