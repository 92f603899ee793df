"""One character while the story runs: their D, their A, and their share of Ω."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from agents.clock import MINUTE
from agents.language.symbols import Owner, Value, Variable
from agents.model.character import Character, Factor
from agents.model.world import World
from agents.state.belief import Belief
from agents.state.coming import Gathering
from agents.state.option import Option, OptionName
from agents.state.recollection import NO_MEMORIES


class Repertoire(NamedTuple):
    """A. Each tuple has a place for every action of the world; a change makes a new repertoire."""

    for_good: tuple[bool, ...]
    #: By action: whether it is held for the while, and when that while is over.
    whiles: dict[int, tuple[bool, int]]

    def held(self, now: int) -> Sequence[bool]:
        if not self.whiles:
            return self.for_good
        held = list(self.for_good)
        for index, (has, until) in self.whiles.items():
            if now < until:
                held[index] = has
        return held

    def may_hold(self, index: int) -> bool:
        """Now, or when some while is over."""
        return self.for_good[index] or index in self.whiles

    def changed(self, index: int, has: bool, now: int, until: int | None) -> Repertoire:
        whiles = {
            i: lasting for i, lasting in self.whiles.items() if i != index and now < lasting[1]
        }
        if until is not None:
            return Repertoire(self.for_good, whiles | {index: (has, until)})
        return Repertoire((*self.for_good[:index], has, *self.for_good[index + 1 :]), whiles)

    def merged(self, before: Repertoire, after: Repertoire) -> Repertoire:
        """This one, with the changes that turned ``before`` into ``after``."""
        held = zip_longest(self.for_good, before.for_good, after.for_good)  # it may have grown
        changed = {
            i for i in before.whiles | after.whiles if before.whiles.get(i) != after.whiles.get(i)
        }
        whiles = {i: lasting for i, lasting in self.whiles.items() if i not in changed}
        whiles |= {i: lasting for i, lasting in after.whiles.items() if i in changed}
        return Repertoire(tuple(now if old == new else new for now, old, new in held), whiles)


#: An action's name; or whether it was refused, its name, and some of those in its roles.
Deed = str | tuple[bool | str, ...]


def deeds(action: str, others: tuple[str, ...], refused: bool) -> list[Deed]:
    """An action alone, and with each in a role. A refusal is kept for the whole option too."""
    found: list[Deed] = [(True, action) if refused else action]
    for other in others:
        found.append((refused, action, other))
    return [*found, (refused, action, *others)] if refused and len(others) > 1 else found


def _starting(world: World, actions: frozenset[str]) -> Repertoire:
    """A crowd shares one."""
    if (_starting, actions) not in world.cache:
        world.cache[_starting, actions] = Repertoire(tuple(a in actions for a in world.actions), {})
    repertoire: Repertoire = world.cache[_starting, actions]
    return repertoire


class Backoff(NamedTuple):
    """A search that was given up is not made again before ``until``, on the same values."""

    digest: str
    until: int
    #: When a whole search is next made, and how many have been given up.
    due: int
    times: int = 0
    #: When the work of the lesser searches in between will have been made good.
    repaid: int = 0


class KeptStep(NamedTuple):
    """A step of a plan. One with no `at` may have a place that they mean to go to for it."""

    name: OptionName
    goes_to: str | None = None


class Undertaking(NamedTuple):
    """What an action that has been set about has to do with its actor's objectives."""

    step_toward: OptionName | None
    #: The others that it may bring about, none of which was so when it was set about.
    may_achieve: tuple[OptionName, ...]


class Outlook(NamedTuple):
    """How someone stood when their sight was last brought up to date."""

    place: str | None
    onstage: bool
    is_aware: bool


class Person:
    """``motives`` and ``stats`` are as they stood at ``stamp``; they drift on at ``rates``."""

    __slots__ = (
        *("character", "name", "index", "place", "last_place", "onstage", "pursuit"),
        *("motives", "stats", "stamp", "rates", "steady", "relations", "repertoire", "history"),
        *("stays_unaware", "plans", "backoffs", "undertaken"),
        *("beliefs", "in_sight", "unnoticed", "spoken", "misled", "saw", "outlook", "revised"),
        *("memories", "reacted", "attending"),
    )

    def __init__(self, character: Character, world: World) -> None:
        variables = world.variables
        self.character, self.name, self.index = character, character.name, character.index
        self.onstage = not character.offstage
        self.place = character.place if self.onstage else None
        self.last_place = character.place
        #: The option being carried out by the body, from its start through its effects.
        self.pursuit: Option | None = None
        #: The occasion that they last came to. See `staying_at`.
        self.attending: Gathering | None = None
        #: Within an instant: an `unaware` action has ended, and another is about to begin.
        self.stays_unaware = False
        self.motives: list[Value] = [character.starts[v] for v in variables[Owner.MOTIVE]]
        self.stats: list[Value] = [character.starts[v] for v in variables[Owner.STAT]]
        self.stamp = 0
        #: Per second, for the motives and then the stats.
        self.rates = (0.0,) * len(world.personal)
        #: Whether working the usual rates out again would only give these.
        self.steady = False
        self.relations = [dict(character.relations.get(v, {})) for v in variables[Owner.RELATION]]
        self.repertoire = _starting(world, character.actions)
        #: How many times, when last, on which day, and how many times that day.
        self.history: dict[Deed, tuple[int, int, int, int]] = {}
        #: By objective, the steps that are left. These three are replaced, and never changed.
        self.plans: dict[OptionName, tuple[KeptStep, ...]] = {}
        self.backoffs: dict[OptionName, Backoff] = {}
        self.undertaken: dict[str, Undertaking] = {}  # by channel

        #: By matter, secrets included. What is not here is merely assumed.
        self.beliefs: dict[str, Belief] = {}
        # The rest are replaced, and never changed.
        #: Of the matters that drift or fade, those before their eyes.
        self.in_sight: frozenset[str] = frozenset()
        #: Matters that an `unseen` action has changed, and that they have not looked at since.
        self.unnoticed: frozenset[str] = frozenset()
        #: By matter, whom they have spoken of it with since their belief last changed.
        self.spoken: dict[str, frozenset[str]] = {}
        self.misled: dict[str, int] = {}
        self.saw: dict[tuple[str, str], int] = {}  # by doer and action
        self.outlook = Outlook(None, False, False)
        #: Dirty bits, for a cache to clear: the `mind_flags` of whatever has changed in these.
        self.revised = 0
        self.memories = NO_MEMORIES
        #: An instant, and the matters whose `on learning` has run in it.
        self.reacted: tuple[int, frozenset[str]] = 0, frozenset()

    def copy(self) -> Person:
        """Slot by slot: a search makes millions, and a loop over the slots takes twice as long."""
        twin = Person.__new__(Person)
        twin.character, twin.name, twin.index = self.character, self.name, self.index
        twin.onstage, twin.place, twin.last_place = self.onstage, self.place, self.last_place
        twin.pursuit, twin.attending = self.pursuit, self.attending
        twin.stays_unaware = self.stays_unaware
        twin.motives, twin.stats = self.motives.copy(), self.stats.copy()
        twin.stamp, twin.rates, twin.steady = self.stamp, self.rates, self.steady
        twin.relations = [*map(dict.copy, self.relations)]
        twin.repertoire, twin.history = self.repertoire, self.history.copy()
        twin.plans, twin.backoffs, twin.undertaken = self.plans, self.backoffs, self.undertaken
        twin.beliefs = self.beliefs.copy()
        twin.in_sight, twin.unnoticed, twin.outlook = self.in_sight, self.unnoticed, self.outlook
        twin.spoken, twin.misled, twin.saw = self.spoken, self.misled, self.saw
        twin.revised, twin.memories, twin.reacted = self.revised, self.memories, self.reacted
        return twin

    @property
    def doing(self) -> str | None:
        return self.pursuit.action if self.pursuit else None

    @property
    def traits(self) -> list[str]:
        return [v.trait for v in self.character.starts if v.trait and self.stats[v.slot]]

    def staying_at(self, now: int) -> Gathering | None:
        """The occasion that they have come to, if it is not over and they are still there."""
        gathering = self.attending
        is_there = gathering and now < gathering.ends and self.place == gathering.place
        return gathering if is_there else None

    def factors_on(self, action: str) -> list[Factor]:
        """Those of their own personality, and of the traits that they have now."""
        factors = self.character.factors_on(action)
        return [each for each in factors if not each.trait or self.stats[each.trait.slot]]

    def read(self, variable: Variable, now: int, toward: str | None = None) -> Value:
        """A motive, stat or relation at ``now``. Reading changes nothing."""
        own = self.own_part(variable, now, toward)
        return self.memories.felt(own, (variable, toward), now) if variable.memories else own

    def own_part(self, variable: Variable, now: int, toward: str | None = None) -> Value:
        """Without what memories add. It is this that drifts, and that is assigned."""
        if variable.owner is Owner.RELATION:
            return self.relations[variable.slot].get(toward or "", variable.start)
        if variable.owner is Owner.MOTIVE:
            value, rate = self.motives[variable.slot], self.rates[variable.slot]
        else:
            value, rate = self.stats[variable.slot], self.rates[len(self.motives) + variable.slot]
        return variable.clamp(value + rate * (now - self.stamp)) if rate else value

    def settle(self, variables: Sequence[Variable], now: int) -> None:
        """Store the drift so far. ``variables`` are the motives and then the stats."""
        if self.stamp == now:
            return
        values = [self.own_part(variable, now) for variable in variables]
        count = len(self.motives)
        self.motives, self.stats, self.stamp = values[:count], values[count:], now

    def times(self, deed: Deed) -> float:
        return float(self.history.get(deed, NEVER)[0])

    def today(self, deed: Deed, day: int) -> float:
        _, _, last_day, today = self.history.get(deed, NEVER)
        return float(today) if day == last_day else 0.0

    def since(self, deed: Deed, now: int) -> float:
        record = self.history.get(deed)
        return (now - record[1]) / MINUTE if record else math.inf


NEVER = (0, 0, 0, 0)
