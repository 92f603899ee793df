"""Decisions that come from outside: what players are asked and have answered, and nudges."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from agents import steps
from agents.deciding import scoring
from agents.deciding.candidates import as_asked, can_join, candidates, is_possible
from agents.deciding.chooser import Deliberation, deliberate, guest_score
from agents.deciding.nudging import Nudge
from agents.deciding.question import Pending, Played, Question
from agents.engine.state import State
from agents.model.action import BODY
from agents.scheduling.agenda import Agenda
from agents.state.activity import Order
from agents.state.option import Option, bid_for
from agents.state.person import Person


class Cue(NamedTuple):
    """Names a question: when, to whom, and how many they had had before it in that instant."""

    t: int
    who: str
    earlier: int = 0
    #: Given for a nudge, which counts every decision on a channel. A player is asked only some.
    channel: str | None = None


@dataclass(frozen=True)
class Answer:
    """An action and its roles, by name; or with ``accept``, a reply to an invitation to one."""

    action: str
    roles: dict[str, str] = field(default_factory=dict, hash=False)
    accept: bool | None = None

    def names(self, option: Option) -> bool:
        return self.action == option.action and self.roles == option.roles


def options_for(state: State, question: Question) -> list[Option]:
    """What a player may choose or accept. With none, there is nothing to ask them."""
    if question.invitation:
        option, join = question.invitation
        if question.is_taken_along or question.is_under_orders:
            return []
        return [option] if can_join(state, option, join) else []
    if question.spent:
        return []
    me = state.people[question.who]
    held = map(state.world.actions.__getitem__, state.actions(me.name))
    mere_steps = [
        option
        for action in held
        if action.step == "only"
        for option in candidates(state, me, action)
        if is_possible(state, option)
    ]
    own = [option for option in steps.preselect(state, me.name) if option.triplet.step != "only"]
    return sorted(own + mere_steps, key=lambda option: option.triplet.index)


def attempted(state: State, me: Person, order: Order) -> Played | None:
    """None unless it is possible."""
    option = next(candidates(state, me, order.action, order.fillers), None)
    if option is None or not steps.possible(state, option):
        return None
    return Played(bid_for(option, scoring.score(state, option)))


@dataclass
class Script:
    """An input of a run. Where it has no answer that fits, and no player, the character decides."""

    #: None leaves it to the character.
    answers: dict[Cue, Answer | Nudge | None] = field(default_factory=dict)
    #: Who is asked when there is no answer yet, and from what time on.
    players: dict[str, int] = field(default_factory=dict)
    #: The answers that have fitted their questions.
    used: set[Cue] = field(default_factory=set)
    #: For each nudge that came to its decision and did not fit, why not.
    misfits: dict[Cue, str] = field(default_factory=dict, kw_only=True)
    #: A search's, which is asked at each decision that has no nudge.
    nudger: Callable[[State, Question, Cue], Nudge | None] | None = None

    def __bool__(self) -> bool:
        return bool(self.answers or self.players or self.nudger)

    def between(self, start: float, end: float) -> Script:
        """A separate script, with the answers from one time up to another."""
        answers = {cue: answer for cue, answer in self.answers.items() if start <= cue.t < end}
        misfits = {cue: why for cue, why in self.misfits.items() if cue in answers}
        return Script(answers, self.players, self.used & answers.keys(), misfits=misfits)

    def answer(self, state: State, agenda: Agenda, question: Question) -> Played | Pending | None:
        if question.channel != BODY or question.kind not in ("choice", "invitation"):
            return None
        played = None
        cue = cue_of(agenda, question)
        if isinstance(answer := self.answers.get(cue), Answer):
            if played := _played(state, question, answer):
                self.used.add(cue)
        elif cue not in self.answers and self._is_asked(state, question):
            return Pending.PENDING
        agenda.asked[question.who] = cue.earlier + 1
        return played

    def nudged(self, state: State, agenda: Agenda, question: Question) -> Question:
        """With its nudge, if it has one that fits. Ask once of each decision."""
        lane = question.who, question.channel
        earlier = agenda.decided.get(lane, 0)
        agenda.decided[lane] = earlier + 1
        if question.player:
            return question
        cue = Cue(agenda.reached, question.who, earlier, question.channel)
        nudge = self.answers.get(cue) or (self.nudger and self.nudger(state, question, cue))
        if not isinstance(nudge, Nudge):
            return question
        nudged = question._replace(nudge=nudge)
        result = deliberate(state, nudged)
        if result.is_as_nudged(question, nudge):
            self.used.add(cue)
        else:
            self.misfits[cue] = _misfit(question, result, nudge)
        return question if result.nudged is None else nudged

    def _is_asked(self, state: State, question: Question) -> bool:
        since = self.players.get(question.who)
        return since is not None and since <= state.now and bool(options_for(state, question))


def cue_of(agenda: Agenda, question: Question) -> Cue:
    return Cue(agenda.reached, question.who, agenda.asked.get(question.who, 0))


def _misfit(question: Question, result: Deliberation, nudge: Nudge) -> str:
    asked = question.invitation[0] if question.invitation else None
    if (asked is None) != (nudge.accept is None):
        return "there was no such decision then"
    if asked and not Answer(nudge.action, nudge.roles).names(asked):
        return "the invitation then was to something else"
    if question.kind == "forced" or question.is_taken_along or result.mutual:
        return "there was no choice in it"
    wanted = {
        index
        for index, (_, action, fillers, _, _) in enumerate(result.bids)
        if (
            (index == result.invited) == nudge.accept
            if asked
            else (action.name, action.cast(fillers)) == (nudge.action, nudge.roles)
        )
    }
    if not wanted:
        return "it was not possible then"
    if not wanted & result.competing().keys():
        return "it was outranked then"
    return f"it fell short by more than its slack, {nudge.slack:g}"


def _played(state: State, question: Question, answer: Answer) -> Played | None:
    """None if it does not fit, as after the world has been edited."""
    option = next(filter(answer.names, options_for(state, question)), None)
    if option is None or (answer.accept is None) != (question.invitation is None):
        return None
    if not question.invitation:
        return Played(bid_for(option, scoring.score(state, option)))
    _, join = question.invitation
    if not (answer.accept and join.motives):
        return Played(None)
    asked = as_asked(*question.invitation)
    return Played(bid_for(asked, guest_score(state, asked, join.motives) or 0.0))
