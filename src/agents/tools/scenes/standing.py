"""How a company stands at one moment: what each wants and feels, and who knows what."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agents.deciding.planning.keeping import plans_in_hand
from agents.engine.state import State
from agents.explaining.claims import Claim, claim
from agents.language.symbols import NUMBER, Kind, Owner, Value, Variable
from agents.model.belief import Matter
from agents.state.minds import Beliefs, confidants
from agents.state.option import OptionName
from agents.state.recollection import HeldMemory
from agents.state.truth import is_same, truth


class Feeling(NamedTuple):
    """A motive, or a relation toward someone."""

    who: str
    variable: Variable
    toward: str | None
    value: float
    #: The one that does most to make it so.
    memory: HeldMemory | None


class Knowledge(NamedTuple):
    """What one person holds of a matter, where not all in the company are alike."""

    who: str
    claim: Claim
    teller: str | None
    #: None where the one whose story it is could not tell.
    is_true: bool | None
    #: If it is true, those here who do not have it so; if that is not known, those not spoken to.
    others: tuple[str, ...]
    truth: Claim | None = None


def objectives(state: State, who: str) -> list[OptionName]:
    return [*plans_in_hand(state, state.people[who])]


def motives(state: State, who: str, believer: str | None) -> Iterator[Feeling]:
    for variable in state.world.variables[Owner.MOTIVE]:
        if variable.applies_to(who, state.world.vocabulary):
            yield feeling(state, who, variable, None, believer)


def feelings(
    state: State, who: str, others: Sequence[str], believer: str | None
) -> Iterator[Feeling]:
    relations = state.world.variables[Owner.RELATION]
    for variable in (v for v in relations if v.type == NUMBER and v.toward is Kind.PERSON):
        yield from (feeling(state, who, variable, each, believer) for each in others if each != who)


def believed(
    state: State, who: str, variable: Variable, toward: str | None, believer: str | None
) -> Value:
    """With no ``believer``, the truth."""
    holder = state.people[believer] if believer else None
    return state.world.derived(Beliefs).variable(state, holder, variable, who, toward)


def feeling(
    state: State, who: str, variable: Variable, toward: str | None, believer: str | None
) -> Feeling:
    value = believed(state, who, variable, toward, believer)
    behind = state.people[who].memories.behind((variable, toward), state.now)
    memory = next((memory for memory, amount in behind if amount * value > 0), None)
    return Feeling(who, variable, toward, value, memory)


def knowledge(state: State, cast: Sequence[str]) -> Iterator[Knowledge]:
    """What each has right that another has not, and what each has wrong, not merely missing."""
    beliefs = state.world.derived(Beliefs)
    for matter in _worth_knowing(state):
        real = truth(state, matter)
        held = {who: beliefs.held(state, state.people[who], matter.name) for who in cast}
        if not any(held.values()):
            continue
        values = {who: beliefs.value(state, state.people[who], matter) for who in cast}
        wrong = [who for who in cast if not is_same(values[who], real)]
        if matter.kind == "secret":
            wrong = [who for who in cast if not held[who]]
        for who, belief in held.items():
            if not (belief and wrong):
                continue
            own = claim(state, who, matter, values[who])
            if who not in wrong:
                yield Knowledge(who, own, belief.teller, True, tuple(wrong))
            elif belief.chain or not (belief.basis == "absence" or belief.value in (None, False)):
                yield Knowledge(who, own, belief.teller, False, (), claim(state, who, matter, real))


def own_knowledge(state: State, who: str, cast: Sequence[str]) -> Iterator[Knowledge]:
    """What they hold, other than by mere assumption, and who here has not had it from them."""
    beliefs, me = state.world.derived(Beliefs), state.people[who]
    for matter in _worth_knowing(state):
        belief = beliefs.held(state, me, matter.name)
        if belief and not is_same(belief.value, beliefs.assumed(matter.name)):
            spoken = {who, *confidants(state, me, matter.name)}
            own = claim(state, who, matter, beliefs.value(state, me, matter))
            yield Knowledge(
                who, own, belief.teller, None, tuple(n for n in cast if n not in spoken)
            )


def _worth_knowing(state: State) -> Iterator[Matter]:
    """Everyone is a little out of date on where people are, and on what drifts."""
    for matter in state.world.matters.values():
        is_onstage = matter.kind == "person" and state.people[matter.name].onstage
        if not is_onstage and matter.variable not in state.world.rates:
            yield matter
