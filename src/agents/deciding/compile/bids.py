"""Steps 1 and 2 for a whole channel as one function: every role loop, means and term, inlined.

It gives the same bids as `candidates`, `is_possible` and `score` do between them, less those that
cannot win, if those are not wanted, and with those that differ only in a piece of news as one
`Bundle`. When ``sampling``, such a bundle only shows that the score can be had. Work is skipped
only where it could not have faulted.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import chain, takewhile
from typing import Literal

from agents.clock import MINUTE, Hours
from agents.deciding.candidates import (
    count_fillings,
    must_stay,
    roles_before_place,
)
from agents.deciding.compile.action_bounds import (
    addends_of,
    can_bundle,
    can_test,
    destinations,
    is_of_the_clock,
    needs_place,
    product_bounds,
    roles_weighed,
    speaking_only_of,
    sum_bounds,
    uses_here,
)
from agents.deciding.compile.news import News, listener_in
from agents.deciding.compile.notes import Notes
from agents.deciding.scoring import personality, scaled
from agents.engine import faults
from agents.engine.bounds import (
    MANY,
    always_holds,
    bounds,
    combine,
    is_finite,
    is_safe,
)
from agents.engine.compile.code import Code, compiled
from agents.engine.compile.drift import compile_drifted
from agents.engine.compile.expressions import Expressions
from agents.engine.occasions import is_any_afoot
from agents.engine.program import Lazy
from agents.language.intervals import EPSILON
from agents.language.symbols import MATTER, PERSON, Collection, Owner, Variable
from agents.language.tree import Believed, Expr, Local, Read, conjuncts, is_me
from agents.model.action import WORTH_ATTENDING, Action
from agents.model.character import Character, Choice
from agents.model.world import World
from agents.state.option import Bid, Bundle

#: Every bid; only each that beats those before it; or at least all of the rank that competes.
Wanted = Literal["all", "leaders", "top rank"]
#: What gives a channel's bids, and whether the best simply wins, with no ranks and no luck.
Bidder = tuple[Callable[..., list[Bid]], bool]


class Bidders:
    """A world's bidding functions, each compiled when it is first needed."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.has_objectives = bool(world.objectives)
        self.bids: dict[tuple[str, Wanted], Callable[..., list[Bid]]] = Lazy(
            lambda key: self.compile_bids(*key)
        )
        #: For each character, by channel. Those who choose alike share one dict.
        alike: dict[tuple[Choice, ...], dict[str, Bidder]] = {}
        self.known = [
            alike.setdefault(tuple(c.choices.values()), {}) for c in world.characters.values()
        ]

    def compile_bids(self, channel: str, wanted: Wanted) -> Callable[..., list[Bid]]:
        return compile_bids(self.world, channel, wanted)

    def compile_all(self) -> None:
        for channel in self.world.channels:
            self.bids[channel, "all"]
            for character in self.world.characters.values():
                self.bidder(character, channel)

    def bidder(self, character: Character, channel: str) -> Bidder:
        known = self.known[character.index]
        if channel not in known:
            ranks = {a.rank for a in self.world.actions.values() if a.channel == channel}
            wanted: Wanted = "leaders"
            if len(ranks) > 1:
                wanted = "top rank"
            elif character.choices[channel].uses_chance:
                wanted = "all"
            known[channel] = self.bids[channel, wanted], wanted == "leaders"
        return known[channel]


def compile_bids(world: World, channel: str, wanted: Wanted) -> Callable[..., list[Bid]]:
    return compiled(world, _write_bids, channel, wanted)


def _write_bids(world: World, channel: str, wanted: Wanted) -> Code:
    writer = _BidWriter(world, wanted == "leaders")
    code = writer.code
    actions = [a for a in world.actions.values() if a.channel == channel and a.step != "only"]
    code.line("bids, here, seen = [], None, 0")
    code.line(f"top = {code.constant(-math.inf)}")
    if wanted == "top rank":
        writer.by_rank(actions, channel)
    else:
        for action in actions:
            writer.action(action)
    if world.best_first:
        code.line("if read is not None: read.append(seen)")
    code.line("return bids")
    return code


class _BidWriter(Expressions):
    def __init__(self, world: World, leaders_only: bool) -> None:
        super().__init__(world, "state, me, read=None, sampling=False")
        self.leaders_only = leaders_only
        self.notes = Notes(world, self.code)
        self.personal_factors: dict[str, list[Expr]] = Lazy(world.factors_on)
        self.persons: dict[int, str] = {}  # for each role filled by a character
        self.blocks = ExitStack()
        self.seconds = "0"
        self.timetables: dict[Hours | tuple[int, ...], str] = {}
        self.place = self.code.hoist("place", "me.place")

    def own(self, variable: Variable) -> str:
        """Nothing changes during a decision, so the actor's values are read once."""
        lists = self.code.hoist(
            "own",
            f"(me.motives, me.stats) if me.stamp == {self.now()} "
            f"else {self.code.call(self.world.derived(compile_drifted), 'me', 'now')}",
        )
        prefix, index = ("s", 1) if variable.owner is Owner.STAT else ("m", 0)
        names = [f"{prefix}{each.slot}" for each in self.world.variables[variable.owner]]
        self.code.hoist(f"[{', '.join(names)}]", f"{lists}[{index}]")
        return names[variable.slot]

    def believed(self, expr: Believed) -> str:
        """What they think of their own values, and of the world's facts, is read once too."""
        source, fact = super().believed(expr), expr.fact
        is_own = is_me(expr.holder) and (fact.subject is None or is_me(fact.subject))
        if is_own and isinstance(fact, Read) and not fact.toward:
            return self.code.hoist(f"b{self.code.constant(fact.variable)}", source)
        return source

    def person(self, subject: Expr) -> str:
        if isinstance(subject, Local) and self.locals.get(subject.slot) == f"r{subject.slot}":
            return self.persons[subject.slot]
        return super().person(subject)

    def context(self, name: str) -> str:
        return self.code.hoist("name", "me.name") if name == "me" else super().context(name)

    def by_rank(self, actions: list[Action], channel: str) -> None:
        """From the highest rank down, until a bid that needs no plan passes the threshold."""
        code = self.code
        code.line(f"least = me.character.choices[{code.constant(channel)}].threshold + {EPSILON}")
        code.line("unsettled = True")
        for rank in sorted({action.rank for action in actions}, reverse=True):
            for action in actions:
                if action.rank == rank:
                    self.action(action, "unsettled" if self._cannot_fault(action) else None)
            with code.block("for bid in bids"):
                code.line("if bid[0] > least and not bid[1].goal.achieve: unsettled = False")
        code.line(f"if unsettled: bids.sort(key={code.constant(_file_order)})")

    def _cannot_fault(self, action: Action) -> bool:
        factors = [consideration.factor for consideration in action.considerations]
        factors += self.personal_factors[action.name]
        parts = [*action.means, *chain(*addends_of(action))]
        if action.goal.at:
            parts.append(action.goal.at)
        product = sum_bounds(action)
        for factor in factors:
            product = combine("*", product, bounds(factor))
        is_small = not self.world.may_have_too_many(action)
        is_tame = max(map(abs, product)) < MANY and len(factors) < 30  # a factor may be a divisor
        return is_small and is_tame and all(map(is_safe, [*parts, *factors]))

    def action(self, action: Action, guard: str | None = None) -> None:
        """Each test and each role's loop opens a block, and all the rest goes inside it."""
        code, at, count = self.code, action.goal.at, len(action.roles)
        placed_at, is_bundled = roles_before_place(action), can_bundle(action)
        self.locals, self.persons = {}, {}
        untested = [means for means in conjuncts(action.means) if not always_holds(means)]
        with ExitStack() as self.blocks:
            if guard:
                self._if(guard)
            if action.supplied == "attend" and action.roles:  # most of the time there is none
                self._if(*self.notes.reading(action, *action.narrowing))
                self._if(code.call(is_any_afoot, "state", code.constant(action.name)))
            if not at or is_safe(at):  # the clock is the cheapest thing to ask
                self._test_early(action, untested, is_of_the_clock)
            held = code.hoist("has", f"me.repertoire.held({self.now()})")
            self._if(f"{held}[{action.index}]")
            if count > 1 and self.world.may_have_too_many(action):
                code.line(code.call(count_fillings, "state", "me", code.constant(action)))
            if at and is_safe(at):
                self._if(*self._could_lead(action, untested, 0, placed=False))
            for filled in range(count):
                if filled == placed_at:
                    self._place(action, filled)
                if filled >= placed_at:
                    self._test_early(
                        action, untested, partial(can_test, filled=filled, roles=count)
                    )
                    self._if(*self._could_lead(action, untested, filled, placed=True))
                if is_bundled and not filled:
                    self._gather_news(action, untested)
                if is_bundled and filled == count - 1:
                    self._bundle(action, untested)
                else:
                    self._fill(action, filled, filled >= placed_at)
            if placed_at == count:
                self._place(action, count)
            self._test(action, untested)
            self._bid(action, is_bundled)

    def _test_early(
        self, action: Action, untested: list[Expr], is_due: Callable[[Expr], bool]
    ) -> None:
        """Takes means out of their order, but none past one that may fault."""
        due = [means for means in takewhile(is_safe, untested) if is_due(means)]
        untested[:] = [means for means in untested if means not in due]
        self._test(action, due)

    def _gather_news(self, action: Action, untested: list[Expr]) -> None:
        slot = len(action.roles) - 1
        own = speaking_only_of(slot, untested, slot + 1)
        untested[:] = [means for means in untested if means not in own]
        self._if(*self.notes.members(action, Collection.NEWS), *self.notes.reading(action, *own))
        self.code.line(f"news = {self.code.call(News, 'state', 'me', self._lambda(slot, own))}")
        self.code.line("sift = news.sample if sampling else news.untold")

    def _bundle(self, action: Action, untested: list[Expr]) -> None:
        """Sifts the last role by the means that are left, and fills it with the first to pass."""
        slot, listener = len(action.roles) - 1, "None"
        self._if(*self.notes.reading(action, *untested))
        for means in untested:
            if other := listener_in(means, slot):
                untested.remove(means)
                listener = self.emit(other)
                break
        given = listener, self._lambda(slot, untested), *self.locals.values()
        untested.clear()
        self._if(f"(lasts := sift({', '.join(given)}))")
        self.code.line(f"r{slot} = lasts[0]")

    def _lambda(self, slot: int, means: list[Expr]) -> str:
        with self.binding(slot) as member:
            return f"lambda {member}: {' and '.join(map(self.emit, means))}" if means else "None"

    def _test(self, action: Action, means: list[Expr]) -> None:
        # What cannot fault may be asked in any order, and the format's own means seldom fail.
        safe = list(takewhile(is_safe, means))
        means = sorted(safe, key=action.implied.__contains__) + means[len(safe) :]
        tests = []
        for each in means:
            tests += [*self.notes.reading(action, each), self.emit(each)]
        self._if(*tests)

    def _clock(self) -> str:
        return self.code.hoist("clock", f"{self.now()} + {self.world.calendar.start}")

    def _in_hours_now(self, hours: Hours) -> str:
        """Actions that keep the same hours share the answer."""
        key = tuple(hours.edges) if hours.edges == hours.sure_edges else hours
        name = self.timetables.setdefault(key, self.code.fresh("open"))
        return self.code.hoist(name, self.code.call(hours.include, self._clock()))

    def _if(self, *conditions: str) -> None:
        if conditions:
            self.blocks.enter_context(self.code.block(f"if {' and '.join(conditions)}"))

    def _place(self, action: Action, filled: int) -> None:
        code, at = self.code, action.goal.at
        if at is None:
            self.seconds, self.travel = "0", "0.0"
            if uses_here(action) or self.personal_factors[action.name]:
                code.line("here = place")
            if action.hours:
                self._if(self._in_hours_now(action.hours))
            return
        self._if(*self.notes.reading(action, at))
        if is_safe(at):
            code.line(f"here = {self.emit(at)}")
        else:
            code.line(f"try: here = {self.emit(at)}")
            code.line(f"except {code.constant(faults.Nobody)}: here = None")
        self.seconds, self.travel = "seconds", f"(seconds / {MINUTE})"
        code.hoist("routes", "state.world.routes[place]")
        tests = ["(seconds := routes.get(here)) is not None"]
        if self.world.occasions:
            stays = code.call(must_stay, "state", "me", code.constant(action))
            tests.append(f"not (seconds and me.attending and {stays})")
        if action.hours:
            tests.append(code.call(action.hours.include, f"{self._clock()} + seconds"))
        if any(place.open for place in destinations(self.world, at)):
            tests.append("state.is_open(here, seconds)")
        early = [
            f"r{slot} in {self.members(role.collection)}"
            for slot, role in enumerate(action.roles[:filled])
            if role.collection.is_local
        ]
        if early:
            self._if(*self.notes.here())
        self._if(*early, *tests)

    def _fill(self, action: Action, slot: int, placed: bool) -> None:
        collection, filler = action.roles[slot].collection, f"r{slot}"
        if not placed:  # `here` is not known yet: go through them all, and sift them later
            collection = collection.everywhere
        self._if(*self.notes.members(action, collection))
        taken = [
            f"r{i}"
            for i, role in enumerate(action.roles[:slot])
            if role.collection.member == collection.member
            or MATTER in (role.collection.member, collection.member)  # one may be a thing's name
        ]
        members = self.members(collection)
        if collection.everywhere is Collection.PEOPLE:
            members = self.people(collection)
            taken.append(self.context("me"))
        self.blocks.enter_context(self.code.block(f"for {filler} in {members}"))
        self._if(*(f"{filler} != {other}" for other in taken))
        self.locals[slot] = filler
        if collection.member == PERSON:
            self.persons[slot] = f"p{slot}"
            self.code.line(f"p{slot} = {self.code.hoist('people', 'state.people')}[{filler}]")

    def _could_lead(
        self, action: Action, means: list[Expr], filled: int, placed: bool
    ) -> list[str]:
        """A test of the most that the action could score, where skipping it would go unnoticed."""
        addends = addends_of(action)
        if not self.leaders_only or self._has_factors(action) or not is_finite(sum_bounds(action)):
            return []
        if not all(map(is_safe, [*means, *chain(*addends)])):
            return []
        sources: list[str] = []
        read: list[Expr] = []
        for parts in addends:
            known = all(can_test(part, filled, len(action.roles)) for part in parts)
            if known and (placed or not any(map(needs_place, parts))):
                sources.append(" * ".join(map(self.emit, parts)))
                read += parts
            else:
                sources.append(self.code.constant(product_bounds(parts)[1]))
        return [*self.notes.reading(action, *read), f"{' + '.join(sources)} > top"]

    def _has_factors(self, action: Action) -> bool:
        return bool(action.considerations or self.personal_factors[action.name])

    def _bid(self, action: Action, is_bundled: bool) -> None:
        code, triplet = self.code, self.code.constant(action)
        here = "here" if action.goal.at else "place"
        considered = [consideration.factor for consideration in action.considerations]
        self._if(*self.notes.reading(action, *chain(*addends_of(action)), *considered))
        self._if(*self.notes.reading(None, *self.personal_factors[action.name]))
        score = " + ".join(" * ".join(map(self.emit, parts)) for parts in addends_of(action))
        if self._has_factors(action):
            code.line("factor = 1.0")
            factors = map(self.emit, considered)
            tests = [
                f"(f := {f}) > {EPSILON} and (factor := factor * f) is factor" for f in factors
            ]
            if self.personal_factors[action.name]:
                own = code.call(personality, "state", "me", triplet, here, self.travel)
                tests.append(f"(f := {own}) and (factor := factor * f) is factor")
            self._if(*tests)
            score = code.call(scaled, score, "factor")
        if self._has_factors(action) or not is_finite(sum_bounds(action)):
            score = self.guarded(faults.finite_score, action, score)
        if action.is_objective:
            self._if(*self.notes.everything())
        fillers = "".join(f"r{slot}, " for slot in range(len(action.roles)))
        if action.supplied == "attend":
            self._if(f"(score := {score}) > {WORTH_ATTENDING + EPSILON}")
            score = "score"
        if self.leaders_only:
            self._if(f"(score := {score}) > top")
            if not action.is_objective:  # which may turn out to have no plan
                code.line("top = score")
            score = "score"
        self._if(*self.notes.fillers(action))
        bid = f"({score}, {triplet}, ({fillers}), {here}, {self.seconds})"
        code.line(f"bids.append({code.call(Bundle.of, bid, 'lasts') if is_bundled else bid})")
        if is_bundled and roles_weighed(action) < len(action.roles) - 1:
            code.line("if sampling: break")  # nor does it matter who the listener is


def _file_order(bid: Bid) -> int:
    return bid[1].index
