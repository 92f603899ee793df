"""How much an incident weighs: by the size and rarity of its changes, and by what came of it.

One change weighs from 0 to 1. Several add up as a harmonic series, so that many small things never
outweigh one large one.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from agents.clock import DAY, HOUR
from agents.language.symbols import YES_NO, Owner
from agents.model.world import World
from agents.tools.scenes.changes import Change, Kind
from agents.tools.scenes.incidents import Cause, Incident
from agents.tools.scenes.scales import Scales

_SIZES: dict[Kind, float] = {
    "trait": 1.0,
    "stage": 1.0,
    "value": 0.8,
    "belief": 0.5,
    "objective": 0.5,
    "arrangement": 0.4,
    "thing": 0.3,
    "memory": 0.3,
}
_OPENING = 1.0
_LIE, _ENDING, _OCCASION, _REFUSAL, _BEAT = 1.0, 1.0, 0.6, 0.4, 1.0
_ONE_OFF = 0.3
#: A story's first happening outweighs all else, and so in turn do its causes.
_PINNED = 10.0
#: A number's change is large from this share of its range, and no larger past twice the next.
_LARGE, _HUGE = 0.08, 0.6
#: How much of its weight an incident passes back to its causes.
_INHERITED = 0.5
#: Below this an incident is small talk.
SLIGHTEST = 0.06
#: Routine is what happens to the same value more than a few times, and this often.
_FEW_TIMES, _OFTEN = 4, 10 * DAY
#: A change that is undone sooner than this, or than a third of the story, weighs less.
_LASTING = 30 * DAY
_YEAR, _USUAL_CAST = 365 * DAY, 6


class Tally:
    """How often each sort of thing happens, in a story of a given ``length``."""

    def __init__(self, world: World, length: int) -> None:
        self._length = length
        self._most = max(_FEW_TIMES, length / _OFTEN)
        #: A longer story, or a larger cast, has more of everything.
        self._scale = max(1, length / _YEAR) * max(1, len(world.characters) / _USUAL_CAST)
        #: By sort, or by sort and whose; and then by order of size.
        self._counts: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
        self.scales = Scales(world)
        self._counted: dict[Hashable, int] = {}
        #: By matter and value, when each who has come to believe it did.
        self._hearers: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._totals: Counter[Hashable] = Counter()
        self._times: Counter[Hashable] = Counter()
        self._world = world

    def add(self, change: Change) -> bool:
        """Returns whether it may yet prove not to be routine."""
        sort, order = self._sort(change), _order(change)
        if change.kind == "belief":  # news is one thing, however many have it
            self._hearers[change.cell[2], change.after].append(change.t)
            self._counts[sort][order] += len(self._hearers[change.cell[2], change.after]) == 1
        elif self._counted.get(sort) != change.t:  # a wedding is one thing, though it changes two
            self._counts[sort][order] += 1
            self._counted[sort] = change.t
        own = self._counts[sort, _whose(change)]
        own[order] += 1
        if change.kind == "number":
            self.scales.see(change.variable, change.before)
            self.scales.see(change.variable, change.after)
        return own[order] <= self._most

    def count(self, incident: Incident) -> None:
        self._totals[incident.name] += 1
        if incident.kind != "start":
            self._times[_likeness(incident)] += 1

    def is_routine(self, incident: Incident) -> bool:
        return self._times[_likeness(incident)] > self._most

    def of_incident(self, incident: Incident) -> float:
        """For being a refusal, an occasion, or an event that comes once, whatever it changes."""
        if incident.kind == "event" and not incident.opens_an_occasion:
            is_written = bool(incident.opening and incident.opening.is_written)
            return _ONE_OFF if is_written and self._totals[incident.name] == 1 else 0.0
        if self.is_routine(incident) or not (incident.is_refusal or incident.opens_an_occasion):
            return 0.0
        size = _REFUSAL if incident.is_refusal else _OCCASION
        return size * self.rarity(self._totals[incident.name])

    def rarity(self, count: float) -> float:
        return math.sqrt(min(1, self._scale / max(count, 1)))

    def of_change(self, change: Change) -> float:
        sort, order = self._sort(change), _order(change)

        def alike(counts: Counter[int]) -> int:
            return sum(count for each, count in counts.items() if each >= order - 1)

        if alike(self._counts[sort, _whose(change)]) > self._most:
            return 0.0
        return self._size(change) * self.rarity(alike(self._counts[sort])) * self._lasting(change)

    def _size(self, change: Change) -> float:
        if change.kind == "number":
            share = abs(change.after - change.before) / self.scales.of(change.variable)
            is_personal = change.variable.owner in (Owner.RELATION, Owner.STAT)
            return 0.0 if share < _LARGE else min(1, share / _HUGE) * (1 if is_personal else 0.5)
        size = _LIE if change.misled_by else _SIZES[change.kind]
        if change.kind == "belief":
            size *= 0.5 if self._world.matters[change.cell[2]].kind == "thing" else 1
            size /= 1 + bisect_left(self._hearers[change.cell[2], change.after], change.t)
        return size * 0.6 if _is_minor(change, self._world) else size

    def _lasting(self, change: Change) -> float:
        held = change.until - change.t
        if change.memory and change.after and change.memory.steps_down:
            held = change.memory.steps_down[-1] - change.t
        if change.kind == "objective":  # to be achieved is what it is for
            return 1.0
        return min(1.0, held / max(HOUR, min(_LASTING, self._length / 3)))

    def _sort(self, change: Change) -> Hashable:
        what, _, which = change.cell
        if change.kind == "belief":
            return what, self._world.matters[which].topic or which, change.misled_by is None
        if change.kind in ("memory", "arrangement", "objective"):
            return what, which[0], change.after
        return what


def _is_minor(change: Change, world: World) -> bool:
    """Of its kind."""
    if change.kind == "arrangement":
        return change.cell[2][0] not in world.occasions
    if change.kind == "belief":
        return change.is_at_first_hand and not change.misled_by
    return change.kind == "value" and change.variable.type == YES_NO


def _whose(change: Change) -> Hashable:
    _, who, which = change.cell
    return (who, which[:2]) if change.kind == "memory" else (who, which)


def _order(change: Change) -> int:
    """Of a number: changes of the same order are within twice one another."""
    return math.frexp(change.after - change.before)[1] if change.kind == "number" else 0


def harmonic(weights: Iterable[float]) -> float:
    return sum(each / rank for rank, each in enumerate(sorted(weights, reverse=True), 1))


def weigh(incidents: list[Incident], tally: Tally) -> None:
    """They are in order, so each has all that it inherits before it passes any back."""
    lies = Counter(lie.teller for each in incidents for lie in each.lies[:1])
    repeats: Counter[Hashable] = Counter()
    beats = Counter(beat for each in incidents for beat in each.beats)
    for incident in incidents:
        for change in incident.changes:
            change.weight = 0.0 if incident.sets_the_stage else tally.of_change(change)
        parts = _parts(incident.changes, tally.scales)
        parts += (_LIE * tally.rarity(lies[lie.teller]) ** 0.5 for lie in incident.lies[:1])
        parts += tally.of_incident(incident), _OPENING * incident.sets_the_stage
        if incident.is_quiet and not _is_too_much_to_hide(incident):
            parts = []
        repeats[_likeness(incident)] += 1
        weight = harmonic(parts) / repeats[_likeness(incident)] ** 0.25
        weight = weight if weight >= SLIGHTEST else 0.0
        weight += max((_BEAT / beats[beat] for beat in incident.beats), default=0)
        incident.own_weight = weight + _ENDING * incident.ends_the_story
    _pass_back(incidents)


def _parts(changes: list[Change], scales: Scales) -> list[float]:
    """What is done to many people at once counts as one thing and a little more; as do sums."""
    alike: defaultdict[Hashable, list[float]] = defaultdict(list)
    for change in changes:
        what, _, which = change.cell
        is_a_sum = change.kind == "number" and scales.is_amount(change.variable)
        sort = "sum" if is_a_sum else (what, which if change.kind == "belief" else None)
        alike[sort].append(change.weight)
    return [max(each) + min(harmonic(each) - max(each), max(each)) / 2 for each in alike.values()]


def _likeness(incident: Incident) -> Hashable:
    return incident.kind, incident.name, *incident.people


def _is_too_much_to_hide(incident: Incident) -> bool:
    large = (each for each in incident.changes if each.kind in ("trait", "stage") and each.weight)
    return bool(incident.lies or any(large) or any(each.exposed for each in incident.changes))


def _pass_back(incidents: list[Incident]) -> None:
    inherited: defaultdict[Incident, list[float]] = defaultdict(list)
    for incident in reversed(incidents):
        weight = incident.own_weight + harmonic(inherited.pop(incident, ()))
        weight += _PINNED * incident.is_pinned
        incident.shares = _shares(incident)
        for cause, share in incident.shares:
            inherited[cause.incident].append(_INHERITED * share * weight)
        incident.weight = weight if incident.own_weight else 0.0


def _shares(incident: Incident) -> list[tuple[Cause, float]]:
    """The strongest cause from each earlier incident. Slight ones cannot add up to the whole."""
    strongest: dict[Incident, tuple[Cause, float]] = {}
    for cause in incident.causes:
        strength, earlier = _strength(cause), cause.incident
        if earlier is not incident and strength > strongest.get(earlier, (cause, 0.0))[1]:
            strongest[earlier] = cause, strength
    whole = max(0.5, sum(strength for _, strength in strongest.values()))
    found = [(cause, strength / whole) for cause, strength in strongest.values()]
    return sorted(found, key=lambda each: -each[1])


def _strength(cause: Cause) -> float:
    change, earlier = cause.change, cause.incident
    if earlier.sets_the_stage:
        return 0.0
    if change is None:  # that it was done at all, or done to them
        return min(earlier.own_weight, 1.0) / 2
    if change.memory:
        felt = {(variable, change.who, toward) for (variable, toward), _ in change.memory.amounts}
        return harmonic(
            each.weight for each in earlier.changes if each is change or each.cell in felt
        )
    return change.weight
