"""Moments that stand out for what people come to believe: lies, their exposure, and rumours."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from agents.explaining.naming import KEYS, Naming, naming
from agents.history.events import Event
from agents.language.symbols import Kind
from agents.model.world import World
from agents.state.truth import in_words
from agents.tools.sift.notable import Notable, opening
from agents.tools.sift.survey import Survey

#: Word is a rumour once it has reached this many, and some of them at second hand.
_FEWEST_HEARERS = 3


@dataclass(eq=False)
class _Word:
    """What one person began to say of a matter, and each telling of it that was taken."""

    author: str
    claim: str  # with keys, since two people may be called the same
    is_lie: bool
    tellings: list[Event] = field(default_factory=list)

    def in_prose(self, world: World) -> str:
        return claim_of(world, self.tellings[0], naming(world))


def hearsay(survey: Survey, events: Sequence[Event]) -> Iterator[Notable]:
    world = survey.run.world
    words: dict[tuple[str, str, bool], _Word] = {}
    held: dict[tuple[str, str], _Word] = {}  # by believer and matter
    for event in (event for event in events if event.event == "belief"):
        who, details = event.who or "", event.details
        matter, teller, is_lie = details["matter"], details["from"], details["lie"]
        claim = claim_of(world, event, KEYS)
        was = held.pop((who, matter), None)
        if was and was.is_lie and was.claim != claim and (who, event.t) in survey.undeceived:
            reason = _exposure(world, was, who, teller)
            yield Notable(_occasion(events, event), "lie found out", reason, 1.0)
        if teller != who:
            word = held.get((teller, matter))
            if is_lie or word is None or word.claim != claim:
                word = words.setdefault((teller, claim, is_lie), _Word(teller, claim, is_lie))
            word.tellings.append(event)
            held[who, matter] = word
    lies: Counter[str] = Counter()
    for word in words.values():
        yield from _lies(world, word, events, lies)
        yield from _reach(world, word, events)


def _exposure(world: World, lie: _Word, who: str, teller: str) -> str:
    names = naming(world)
    how = "at first hand" if teller == who else f"from {names(teller)}"
    told = f"{names(lie.author)} had lied that {lie.in_prose(world)}"
    return f"{told}, and {names(who)} learns better {how}"


def _deceit(world: World, lie: _Word, dupes: list[str]) -> str:
    names = naming(world)
    verb = "believes" if len(dupes) == 1 else "believe"
    told = f"{names(lie.author)} says that {lie.in_prose(world)}"
    return f"{told}, and {names.english.names(dupes)} {verb} it"


def _spread(world: World, word: _Word, count: int) -> str:
    what = f"{naming(world)(word.author)}’s {'lie' if word.is_lie else 'word'}"
    return f"{what} that {word.in_prose(world)} has now reached {count} people"


def _lies(
    world: World, word: _Word, events: Sequence[Event], lies: Counter[str]
) -> Iterator[Notable]:
    """One for each time that it is told, to however many. A habitual liar surprises less."""
    dupes: dict[int, list[str]] = defaultdict(list)
    for telling in word.tellings:
        if telling.details["lie"]:
            dupes[_occasion(events, telling).id].append(telling.who or "")
    for id, names in dupes.items():
        lies[word.author] += 1
        reason = _deceit(world, word, names)
        yield Notable(events[id], "lie", reason, 0.9 / lies[word.author] ** 0.5)


def _reach(world: World, word: _Word, events: Sequence[Event]) -> Iterator[Notable]:
    """On each day that it spreads, the telling that takes it furthest."""
    hearers: set[str | None] = set()
    furthest: dict[int, tuple[Event, int]] = {}
    is_passed_on = False
    for telling in word.tellings:
        is_passed_on |= telling.details["from"] != word.author
        if telling.who not in hearers:
            hearers.add(telling.who)
            if is_passed_on and len(hearers) >= _FEWEST_HEARERS:
                furthest[world.calendar.day(telling.t)] = telling, len(hearers)
    for telling, count in furthest.values():
        weight = 0.4 + 0.5 * count / len(world.characters)
        reason = _spread(world, word, count)
        yield Notable(_occasion(events, telling), "rumour", reason, weight)


def _occasion(events: Sequence[Event], belief: Event) -> Event:
    """The deed in which it was told or seen, if that has words; or else the `belief` itself."""
    index = belief.id
    while index and events[index].event in ("belief", "say"):
        index -= 1
    deed = events[index]
    if deed.t == belief.t and deed.who in (belief.who, belief.details["from"]):
        told = opening(events, deed)
        if told.event == "start" and told.text:
            return told
    return belief


def claim_of(world: World, belief: Event, names: Naming) -> str:
    """What someone comes to believe in a `belief` event, as a clause."""
    name, value = belief.details["matter"], belief.details["value"]
    matter = world.matters[name]
    if matter.kind == "secret":
        return f"“{world.narrator.secrets[name].removesuffix('.')}”"
    if matter.variable:
        is_shown = matter.variable.type.kind in (Kind.TIME, Kind.WEEKDAY)
        return (
            f"{names.matter(matter)} is {value}"
            if is_shown
            else in_words(names.english, matter, value)
        )
    if value in world.characters:
        return f"{names(value)} has {names(name)}"
    return f"{names(name)} is " + (f"at {names.place(str(value))}" if value else "nowhere")
