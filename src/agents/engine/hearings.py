"""What a `tell` would put to its hearer, for those who explain why it is believed or is not."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from agents.diagnostics import RunError
from agents.engine.evaluate import Evaluator
from agents.engine.knowledge.testimony import Testimony
from agents.engine.program import Program
from agents.language.effects import Block, Tell
from agents.language.symbols import Value
from agents.language.tree import Draw, Expr
from agents.model.belief import Matter
from agents.state.data import StateData


class Hearing(NamedTuple):
    teller: str
    hearer: str
    matter: Matter
    value: Value
    #: The matter's `trusted when`, and what its names stand for.
    trust: Expr | None
    terms: tuple[Value, ...]

    def evaluator(self, state: StateData) -> Evaluator:
        """For ``trust``."""
        hearer = state.people[self.hearer]
        return Evaluator(state, hearer, self.terms, hearer.place)


def hearing(like: Evaluator, tell: Tell) -> Hearing | None:
    """As things stand. None for a secret or common knowledge, or if it is up to luck."""
    state, sight = like.state, Program.of(like.state.world).sight
    if sight is None or any(isinstance(node, Draw) for node in tell.walk()):
        return None
    plain = Evaluator(state, like.me, like.locals, like.here, like.travel)
    testimony = Testimony(sight)
    with suppress(RunError):
        teller, hearer = plain.person(tell.teller), plain.person(tell.hearer)
        matter = state.world.matters.get(plain.name(tell.matter))
        if matter and matter.topic and hearer is not teller:
            believer = None if matter.name in state.carried else teller
            value = sight.beliefs.value(state, believer, matter)
            if tell.claim:
                claimed = plain.value(tell.claim)
                value = testimony.as_value(state, teller, matter, tell.field, claimed)
            terms = testimony.terms(state, teller, hearer, matter, value)
            return Hearing(
                teller.name, hearer.name, matter, value, matter.topic.trusted_when, terms
            )
    return None


def hearings(like: Evaluator, *blocks: Block) -> Iterator[Hearing]:
    """Of the tellings that stand outside any `if` or `for each`."""
    for block in blocks:
        for effect in block.children():
            if isinstance(effect, Tell) and (found := hearing(like, effect)):
                yield found
