"""Steps 1 and 2 for a whole channel as one function: every role loop, means and term, inlined.

It gives the same bids as `options.candidates`, `options.obstacle` and `scoring.score` do between
them. With ``leaders_only`` it drops any bid that is no better than an earlier one, which cannot
change who wins a plain choice, and so skips a role's loop when nothing in it could lead.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import ExitStack

from agents.engine import faults
from agents.engine.bounds import Bounds, bounds, combine, is_finite, is_safe, roles_used
from agents.engine.compile.expressions import Expressions
from agents.engine.option import Bid
from agents.engine.options import count_fillings, journey, ready, roles_before_place
from agents.engine.scoring import personality, scaled
from agents.language.functions import EPSILON
from agents.language.symbols import PERSON, Owner, Variable
from agents.language.tree import Context, Expr, Local
from agents.model.action import Action
from agents.model.world import World


def compile_bids(world: World, channel: str, leaders_only: bool) -> Callable[..., list[Bid]]:
    writer = _Bids(world, leaders_only)
    code = writer.code
    code.line("bids, here = [], None")
    code.line(f"top = {code.constant(-math.inf)}")
    for action in world.actions.values():
        if action.channel == channel:
            writer.action(action)
    code.line("return bids")
    return code.function()


class _Bids(Expressions):
    def __init__(self, world: World, leaders_only: bool) -> None:
        super().__init__(world, "state, me")
        self.leaders_only = leaders_only
        traits = {
            trait for character in world.characters.values() for trait in character.personality
        }
        self.with_traits = {name for trait in traits for name in trait.actions}
        self.persons: dict[int, str] = {}  # for each role filled by a character
        self.blocks = ExitStack()
        self.seconds = "0"
        self.place = self.code.hoist("place", "me.place")

    def own(self, variable: Variable) -> str:
        """Nothing changes during a decision, so the actor's values are read once."""
        lists = self.code.hoist(
            "own",
            f"(me.motives, me.stats) if me.stamp == {self.now()} "
            "else state.program.drifted(me, now)",
        )
        index = int(variable.owner is Owner.STAT)
        names = [f"{'ms'[index]}{v.slot}" for v in self.world.variables[variable.owner]]
        self.code.hoist(f"[{', '.join(names)}]", f"{lists}[{index}]")
        return names[variable.slot]

    def person(self, subject: Expr) -> str:
        if isinstance(subject, Local) and self.locals.get(subject.slot) == f"r{subject.slot}":
            return self.persons[subject.slot]
        return super().person(subject)

    def context(self, name: str) -> str:
        return self.code.hoist("name", "me.name") if name == "me" else super().context(name)

    def action(self, action: Action) -> None:
        count = len(action.roles)
        self.locals, self.persons = {}, {}
        placed_at = roles_before_place(action)
        waiting = list(action.means)
        with ExitStack() as self.blocks:
            self._if(
                f"{self.code.hoist('has', f'me.repertoire.held({self.now()})')}[{action.index}]"
            )
            if count > 1:
                self.code.line(
                    self.code.call(count_fillings, "state", "me", self.code.constant(action))
                )
            for filled in range(count + 1):
                if filled == placed_at:
                    self._place(action, filled)
                if filled >= placed_at:
                    # A means is tested once its roles are filled, unless that could be noticed.
                    ready_now = []
                    while waiting and (
                        filled == count
                        or (is_safe(waiting[0]) and roles_used(waiting[0], count) <= filled)
                    ):
                        ready_now.append(self.emit(waiting.pop(0)))
                    if filled < count and (ceiling := self._ceiling(action, filled, waiting)):
                        ready_now.append(f"{ceiling} > top")
                    self._if(*ready_now)
                if filled < count:
                    self._fill(action, filled, placed=filled >= placed_at)
            self._bid(action)

    def _if(self, *conditions: str) -> None:
        if conditions:
            self.blocks.enter_context(self.code.block(f"if {' and '.join(conditions)}"))

    def _place(self, action: Action, filled: int) -> None:
        code, at, triplet = self.code, action.goal.at, self.code.constant(action)
        if at is None:
            self.seconds, self.travel = "0", "0.0"
            if _uses_here(action) or action.name in self.with_traits:
                code.line("here = place")
            if action.hours:
                self._if(code.call(ready, "state", triplet, "place", "0"))
            return
        if is_safe(at):
            code.line(f"here = {self.emit(at)}")
        else:
            code.line(f"try: here = {self.emit(at)}")
            code.line(f"except {code.constant(faults.Nobody)}: here = None")
        self.seconds, self.travel = "seconds", "(seconds / 60)"
        reachable = f"(seconds := {code.call(journey, 'state', 'place', 'here')}) is not None"
        early = [
            f"r{slot} in {self.members(role.collection)}"
            for slot, role in enumerate(action.roles[:filled])
            if role.collection.is_local
        ]
        self._if(*early, reachable, code.call(ready, "state", triplet, "here", "seconds"))

    def _fill(self, action: Action, slot: int, placed: bool) -> None:
        collection, filler = action.roles[slot].collection, f"r{slot}"
        if not placed:  # `here` is not known yet: go through them all, and sift them later
            collection = collection.everywhere
        taken = [
            f"r{i}"
            for i, role in enumerate(action.roles[:slot])
            if role.collection.member == collection.member
        ]
        members = self.members(collection)
        if collection.member == PERSON:
            members = "state.present[here]" if collection.is_local else "state.onstage"
            taken.append(self.context("me"))
        self.blocks.enter_context(self.code.block(f"for {filler} in {members}"))
        self._if(*(f"{filler} != {other}" for other in taken))
        self.locals[slot] = filler
        if collection.member == PERSON:
            self.persons[slot] = f"p{slot}"
            self.code.line(f"p{slot} = {self.code.hoist('people', 'state.people')}[{filler}]")

    def _ceiling(self, action: Action, filled: int, means: list[Expr]) -> str | None:
        """The most that any filling of the remaining roles could score, where that is known."""
        addends = _addends(action)
        if not self.leaders_only or self._has_factors(action) or not is_finite(_total(action)):
            return None
        if not all(map(is_safe, [*means, *(part for parts in addends for part in parts)])):
            return None
        sources = []
        for parts in addends:
            known = all(roles_used(part, len(action.roles)) <= filled for part in parts)
            sources.append(
                " * ".join(map(self.emit, parts))
                if known
                else self.code.constant(_product(parts)[1])
            )
        return " + ".join(sources)

    def _has_factors(self, action: Action) -> bool:
        return bool(action.considerations) or action.name in self.with_traits

    def _bid(self, action: Action) -> None:
        code, triplet = self.code, self.code.constant(action)
        here = "here" if action.goal.at else "place"
        score = " + ".join(" * ".join(map(self.emit, parts)) for parts in _addends(action))
        if self._has_factors(action):
            code.line("factor = 1.0")
            factors = [self.emit(consideration.factor) for consideration in action.considerations]
            tests = [
                f"(f := {f}) > {EPSILON} and (factor := factor * f) is factor" for f in factors
            ]
            if action.name in self.with_traits:
                traits = code.call(personality, "state", "me", triplet, here, self.travel)
                tests.append(f"(f := {traits}) and (factor := factor * f) is factor")
            self._if(*tests)
            score = code.call(scaled, score, "factor")
        if self._has_factors(action) or not is_finite(_total(action)):
            score = self.guarded(faults.finite_score, action, score)
        fillers = "".join(f"r{slot}, " for slot in range(len(action.roles)))
        if self.leaders_only:
            self._if(f"(score := {score}) > top")
            code.line("top = score")
            score = "score"
        code.line(f"bids.append(({score}, {triplet}, ({fillers}), {here}, {self.seconds}))")


def _addends(action: Action) -> list[tuple[Expr, ...]]:
    """The base and each term, as the numbers to multiply."""
    motives = action.motives
    return [(motives.base,), *((term.value, term.weight) for term in motives.terms)]


def _product(parts: tuple[Expr, ...]) -> Bounds:
    return bounds(parts[0]) if len(parts) == 1 else combine("*", *map(bounds, parts))


def _total(action: Action) -> Bounds:
    total = (0.0, 0.0)
    for parts in _addends(action):
        total = combine("+", total, _product(parts))
    return total


def _uses_here(action: Action) -> bool:
    parts = [*action.means, *(c.factor for c in action.considerations)]
    parts += [part for addend in _addends(action) for part in addend]
    return bool(action.roles) or any(
        hasattr(node, "collection") or (isinstance(node, Context) and node.name == "here")
        for part in parts
        for node in part.walk()
    )
