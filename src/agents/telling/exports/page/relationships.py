"""The map of relationships: which ties are drawn, and all of them in words."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from agents.language.narrator import Narrator
from agents.telling.exports.page.map_drawing import Drawing
from agents.telling.exports.plot.layout import positions
from agents.telling.exports.plot.ties import Tie

MOST_PEOPLE = 30
#: There may be an arrow for each person, and so many more.
_SPARE_ARROWS = 8
#: How many ties an arrow may name, and how many of one person's are put in words.
_MOST_ON_AN_ARROW, _MOST_IN_WORDS = 2, 12
#: Ill will is the rarer, and makes more of a plot.
_ILL_WILL = 1.5


class Link(NamedTuple):
    """The ties of one kind from one person to another; and back, if those are the same."""

    kind: str
    ties: list[Tie]
    returned: list[Tie]

    @property
    def ends(self) -> tuple[str, str]:
        return self.ties[0].who, self.ties[0].other

    @property
    def strength(self) -> float:
        return max(tie.strength for tie in (*self.ties, *self.returned))


class RelationshipMap(NamedTuple):
    drawing: Drawing
    left_out: int
    #: Each person's name, and sentences.
    in_words: list[tuple[str, list[str]]]


def relationship_map(ties: list[Tie], cast: list[str], narrator: Narrator) -> RelationshipMap:
    """``ties`` come the strongest first. Only those of the ``cast`` who have one are in it."""
    links = _chosen(_links(ties))
    tied = {who for link in links for who in link.ends}
    people = [who for who in cast if who in tied]
    places = positions(people, [tie for link in links for tie in (*link.ties, *link.returned)])
    drawing = Drawing(places, {who: narrator.name(who) for who in people})
    drawn: set[Tie] = set()
    for link in links:
        own = [*link.ties, *link.returned]
        label = narrator.series(tie.label for tie in link.ties)
        title = " ".join(dict.fromkeys(tie.text for tie in own))
        if drawing.add(*link.ends, link.kind, label, title, link.strength, bool(link.returned)):
            drawn.update(own)
    return RelationshipMap(drawing, len(ties) - len(drawn), _in_words(ties, drawn, cast, narrator))


def _links(ties: list[Tie]) -> list[Link]:
    grouped: defaultdict[tuple[str, str, str], list[Tie]] = defaultdict(list)
    for tie in ties:
        kind = "ill" if tie.is_ill else "good" if tie.is_feeling else "bond"
        if len(own := grouped[tie.who, tie.other, kind]) < _MOST_ON_AN_ARROW:
            own.append(tie)
    links: dict[tuple[str, str, str], Link] = {}
    for (who, other, kind), own in grouped.items():
        back = links.get((other, who, kind))
        if back and {tie.label for tie in back.ties} == {tie.label for tie in own}:
            back.returned.extend(own)
        else:
            links[who, other, kind] = Link(kind, own, [])
    return [*links.values()]


def _chosen(links: list[Link]) -> list[Link]:
    """The strongest; but each that someone has already counts against their next."""
    seen: Counter[str] = Counter()
    ranked = []
    for link in sorted(links, key=lambda each: -_interest(each)):
        crowding = min(seen[who] for who in link.ends)
        ranked.append((_interest(link) / (1 + crowding / 2), link))
        seen.update(link.ends)
    chosen: list[Link] = []
    people: set[str] = set()
    most = min(len(seen), MOST_PEOPLE) + _SPARE_ARROWS
    for _, link in sorted(ranked, key=lambda each: -each[0]):
        if len(chosen) < most and len(people.union(link.ends)) <= MOST_PEOPLE:
            chosen.append(link)
            people.update(link.ends)
    return chosen


def _interest(link: Link) -> float:
    return link.strength * (_ILL_WILL if link.kind == "ill" else 1)


def _in_words(
    ties: list[Tie], drawn: set[Tie], cast: list[str], narrator: Narrator
) -> list[tuple[str, list[str]]]:
    """All that are drawn, and the strongest of the rest."""
    by_person: defaultdict[str, list[Tie]] = defaultdict(list)
    for tie in ties:
        by_person[tie.who].append(tie)
    found = []
    for who in (each for each in cast if each in by_person):
        own = by_person[who]
        said = [tie.text for n, tie in enumerate(own) if n < _MOST_IN_WORDS or tie in drawn]
        if left := len(own) - len(said):
            said.append(narrator.counted("lesser", left))
        found.append((narrator.name(who), said))
    return found
