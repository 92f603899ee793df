"""Answers every question: what to do, whether to carry on, whether to accept, and how to obey."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from agents.deciding import picking, scoring
from agents.deciding.candidates import UNREACHABLE, as_asked, can_join, candidates
from agents.deciding.compile.bids import Bidders
from agents.deciding.nudging import Nudge, within_slack
from agents.deciding.objectives import Stalled, contest_of_the_ready
from agents.deciding.question import Question
from agents.deciding.scoring import work_out
from agents.diagnostics import RunError
from agents.language.intervals import EPSILON
from agents.model.action import BODY, Action, Join, Motives
from agents.model.character import Choice
from agents.state.activity import Activity
from agents.state.data import StateData
from agents.state.option import Bid, Bundle, Option, bid_for, unbundled
from agents.state.person import Person


@dataclass
class Deliberation:
    """Bids are known by their index."""

    bids: list[Bid]
    contest: picking.Contest | None = None
    unfinished: int | None = None
    inertia: float = 0.0
    commitment: float = 0.0
    invited: int | None = None
    #: Both meant to ask the other, so the answer is yes whatever the invitation scores.
    mutual: bool = False
    stalled: Stalled = field(default_factory=list)
    #: What the question's nudge has them take, if it fits and they would not have taken it anyway.
    nudged: int | None = None

    @property
    def winner(self) -> int | None:
        return self.unnudged if self.nudged is None else self.nudged

    @property
    def unnudged(self) -> int | None:
        if self.mutual:
            return self.invited
        return self.contest.winner if self.contest else None

    @property
    def passed_over(self) -> int | None:
        """By a nudge: the best of the bids; or if it is to the best, what luck had picked."""
        if self.nudged is None:
            return None
        best = max(scores := self.competing(), key=scores.__getitem__)
        return self.unnudged if best == self.nudged else best

    @property
    def accepts(self) -> bool:
        return self.invited is not None and self.winner == self.invited

    def score(self, index: int) -> float:
        """As it competed: with inertia and commitment, if it is what is unfinished."""
        bonus = self.inertia + self.commitment if index == self.unfinished else 0.0
        return self.bids[index][0] + bonus

    def competing(self) -> dict[int, float]:
        """The scores of the winning rank."""
        return (
            {index: self.score(index) for index in self.contest.competing} if self.contest else {}
        )

    def nudges(self, question: Question, slack: float) -> Iterator[tuple[Nudge, int]]:
        """Each that would change the decision, with the bid that it has them take; best first."""
        if question.kind == "forced" or question.is_taken_along or self.mutual or not self.contest:
            return
        scores, would = self.competing(), self.unnudged
        for index in sorted(within_slack(scores, slack), key=lambda index: -scores[index]):
            if question.invitation is None and index != would:
                _, action, fillers, _, _ = self.bids[index]
                yield Nudge(action.name, action.cast(fillers), slack), index
            elif question.invitation and (index == self.invited) != (would == self.invited):
                asked = question.invitation[0]
                yield Nudge(asked.action, asked.roles, slack, index == self.invited), index
                return  # whatever they would rather do, the answer is the same

    def is_as_nudged(self, question: Question, nudge: Nudge) -> bool:
        """Whether it comes out as the nudge would have it, with its help or without."""
        if question.invitation:
            asked = question.invitation[0]
            return Nudge(asked.action, asked.roles, nudge.slack, self.accepts) == nudge
        if self.winner is None:
            return False
        _, action, fillers, _, _ = self.bids[self.winner]
        return Nudge(action.name, action.cast(fillers), nudge.slack) == nudge


def choose(state: StateData, question: Question) -> Bid | None:
    """What is to be done or joined. None is to wait, carry on, refuse or be thwarted."""
    if question.kind == "choice" and not (question.spent or question.nudge):
        return decide(state, state.people[question.who], question.channel)
    result = deliberate(state, question, thorough=False)
    winner = result.winner
    if winner is None or winner == result.unfinished:
        return None
    if question.invitation:
        return result.bids[winner] if result.accepts else None
    assert result.contest
    return result.contest.winning(result.bids) if result.nudged is None else result.bids[winner]


def deliberate(state: StateData, question: Question, thorough: bool = True) -> Deliberation:
    """Make a decision with every bid in view, changing nothing.

    Unless ``thorough``, an objective that cannot win stays among the bids, plan or no plan, and
    a `Bundle` stays whole.
    """
    me, thorough = state.people[question.who], thorough or question.nudge is not None
    choice = me.character.choices[question.channel]
    if question.kind == "forced":
        return _obey(state, me, question)
    activity = question.activity
    if question.invitation and question.is_taken_along:
        option = question.invitation[0]
        if question.is_under_orders:
            return Deliberation([])
        bids = [bid_for(option, scoring.score(state, option))]
        return Deliberation(bids, picking.UNOPPOSED, invited=0)
    if question.invitation:
        choice = _without_luck(choice)
        result = Deliberation([] if activity else _own_bids(state, me, question, thorough))
        if not question.is_under_orders and (bid := _invitation_bid(state, *question.invitation)):
            # It goes first, and so wins a tie: an offer in hand beats an equal plan.
            result.bids.insert(0, bid)
            result.invited = 0
    else:
        result = Deliberation(_own_bids(state, me, question, thorough))
    if activity:
        _add_unfinished(state, me, activity, result)
    bids, bonus = result.bids, result.inertia + result.commitment
    if state.world.objectives and question.channel == BODY:
        result.contest = contest_of_the_ready(
            state, me, bids, result.stalled, bool(activity), bonus, choice, thorough
        )
        result.unfinished = len(bids) - 1 if activity else None
    elif bids:
        result.contest = picking.contest(
            state, me, question.channel, bids, result.unfinished, bonus, choice
        )
    result.mutual = _is_mutual(question, result)
    if question.nudge:
        result.nudged = dict(result.nudges(question, question.nudge.slack)).get(question.nudge)
    return result


def decide(
    state: StateData, me: Person, channel: str = BODY, read: list[int] | None = None
) -> Bid | None:
    """Steps 1 and 2 in one pass of compiled code: the option `select` would give, and its score.

    Under `best first`, the mask of what it depended on is added to ``read``. The score is then all
    that can be relied on of a `Bundle`: a crowd bids many times for each that it acts.
    """
    bidders = state.world.derived(Bidders)
    bidder, plain = bidders.known[me.index].get(channel) or bidders.bidder(me.character, channel)
    choice = me.character.choices[channel]
    sampling = read is not None and choice.pick == "best"
    bids = bidder(state, me, read, sampling)
    if not bids:
        return None
    if bidders.has_objectives and channel == BODY:
        contest = contest_of_the_ready(state, me, bids, [])
    elif plain:
        return picking.best(bids)
    elif not choice.uses_chance:
        return picking.best_by_rank(bids, choice.threshold)
    else:
        contest = picking.contest(state, me, channel, bids)
    if contest and sampling:
        for index in contest.odds:
            if isinstance(bids[index], Bundle):
                return bids[index]
    return contest.winning(bids) if contest else None


def as_unfinished(state: StateData, me: Person, activity: Activity) -> tuple[Option, Motives]:
    """What a character is in the middle of, and the motives by which they weigh it."""
    option = activity.option
    assert option
    for join in option.triplet.goal.joins:
        if option.fillers[join.slot] == me.name and join.motives:
            return as_asked(option, join), join.motives
    if option.objective and option.who == me.name:
        return replace(option.objective, here=me.place), option.objective.triplet.motives
    left = activity.journey_left(state.now)
    rest = Option(option.who, option.triplet, option.fillers, option.here, left)
    return rest, option.triplet.motives


def guest_score(state: StateData, asked: Option, motives: Motives) -> float | None:
    """A guest's own sum and personality; None if that rules it out."""
    factor = scoring.personality(state, state.people[asked.who], asked.triplet, asked.here, 0.0)
    if not factor and scoring.is_personality_waived(state, asked):
        factor = 1.0
    total = scoring.weighted_sum(state, asked, motives)
    return scoring.shaped(state, asked, total, factor) if factor else None


@lru_cache(maxsize=256)
def _without_luck(choice: Choice) -> Choice:
    return replace(choice, pick="best", ties="first")


def _own_bids(state: StateData, me: Person, question: Question, thorough: bool) -> list[Bid]:
    if question.spent:
        return []
    bidders = state.world.derived(Bidders)
    if question.invitation and not thorough:
        bidder, plain = bidders.bidder(me.character, question.channel)
        if not plain:
            return bidder(state, me)
    bids = bidders.bids[question.channel, "all"](state, me)
    return [each for bid in bids for each in unbundled(bid)] if thorough else bids


def _invitation_bid(state: StateData, option: Option, join: Join) -> Bid | None:
    assert join.motives
    if not can_join(state, option, join):
        return None
    asked = as_asked(option, join)
    score = guest_score(state, asked, join.motives)
    return None if score is None else bid_for(asked, score)


def _add_unfinished(state: StateData, me: Person, activity: Activity, result: Deliberation) -> None:
    """A started option stays possible: only its score is looked at again."""
    option, motives = as_unfinished(state, me, activity)
    action, roles = option.triplet, len(option.triplet.roles)
    if motives is action.motives:
        score = scoring.score(state, option)
    else:
        score = guest_score(state, option, motives) or 0.0
    if result.invited is None:
        result.bids = _without(result.bids, action, option.fillers[:roles])
    result.unfinished = len(result.bids)
    result.bids.append(bid_for(option, score))
    choice = me.character.choices[action.channel]
    result.inertia = choice.inertia
    committed = action.goal.committed or (
        activity.option and activity.option.triplet.goal.committed
    )
    if committed or state.now - activity.began < choice.commit_for:
        result.commitment = choice.commitment


def _without(bids: list[Bid], action: Action, fillers: tuple[str, ...]) -> list[Bid]:
    others = []
    for bid in bids:
        if bid[1] is action:
            others += [each for each in unbundled(bid) if each[2] != fillers]
        else:
            others.append(bid)
    return others


def _is_mutual(question: Question, result: Deliberation) -> bool:
    if not question.invitation or question.activity or result.invited is None or not result.contest:
        return False
    option, bids = question.invitation[0], result.bids
    wish = bids[result.contest.winner][0] - EPSILON
    return any(
        index != result.invited
        and bids[index][0] >= wish
        and bids[index][1] is option.triplet
        and any(bids[index][2][join.slot] == option.who for join in option.triplet.goal.joins)
        for index in result.contest.competing
    )


def _obey(state: StateData, me: Person, question: Question) -> Deliberation:
    """The best roles, from among those that suit the means if any do."""
    assert question.order
    action = question.order.action
    found = candidates(state, me, action, question.order.fillers)
    options = [option for option in found if option.journey != UNREACHABLE]
    if len(options) > 1:
        options = [option for option in options if _suits(state, option)] or options
    bids = [bid_for(option, scoring.score(state, option)) for option in options]
    if not bids:
        return Deliberation(bids)
    winner = bids.index(picking.best(bids))
    return Deliberation(bids, picking.Contest(winner, range(len(bids)), {winner: 1.0}))


def _suits(state: StateData, option: Option) -> bool:
    """A `must` holds whatever the means, even those that cannot be read."""
    with suppress(RunError):
        return all(work_out(state, option, means) for means in option.triplet.means)
    return False
