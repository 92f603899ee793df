"""A day's highlights: its weightiest incidents, each with why it counts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any, Literal

from agents.diagnostics import counted, some
from agents.explaining.claims import Claim
from agents.explaining.naming import naming
from agents.history.sentences import the
from agents.telling.state_words import StateWords
from agents.tools.scenes import Chronicle
from agents.tools.scenes.changes import Change
from agents.tools.scenes.incidents import Incident

Kind = Literal["lie", "lie found out", "rumour", "refusal", "occasion", "turning point"]
#: Word is a rumour once it has reached this many, and some of them at second hand.
_FEWEST_HEARERS = 3


@dataclass(frozen=True)
class Highlight:
    event: int  # its id
    t: int
    who: str | None
    kind: Kind
    reason: str

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def highlights(chronicle: Chronicle, most: int = 5, start: int = 0) -> list[Highlight]:
    """Up to ``most`` for each day from ``start`` on, in order."""
    days: defaultdict[int, list[Incident]] = defaultdict(list)
    for each in chronicle.incidents:
        if each.weight and each.events and start <= each.start < chronicle.end:
            days[chronicle.world.calendar.day(each.start)].append(each)
    best = (each for day in days.values() for each in sorted(day, key=lambda i: -i.weight)[:most])
    reasons = _Reasons(chronicle)
    found = [(each.events[0], *reasons.of(each)) for each in best]
    found.sort(key=lambda each: each[0].id)
    return [Highlight(event.id, event.t, event.who, kind, reason) for event, kind, reason in found]


class _Reasons:
    """In English, as all that storyday says about a story is."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._names = naming(chronicle.world)
        self._english = self._names.english
        self._words = StateWords(chronicle.world, self._english, chronicle.scales)
        self._led_to: defaultdict[Incident, int] = defaultdict(int)
        #: By matter and value, each time that someone took another's word for it.
        self._tellings: defaultdict[object, list[Change]] = defaultdict(list)
        for incident in chronicle.incidents:
            for cause, _ in incident.shares if incident.weight else ():
                self._led_to[cause.incident] += 1
            for change in incident.changes:
                if change.belief and change.belief.chain:
                    self._tellings[change.cell[2], change.after].append(change)

    def of(self, incident: Incident) -> tuple[Kind, str]:
        if incident.lies:
            return "lie", self._of_lie(incident)
        for change in incident.changes:
            if change.exposed and change.exposed.basis == "lie":
                return "lie found out", self._of_exposure(change)
        if incident.is_refusal:
            refusers = incident.events[0].details["refused_by"]
            verb, asker = "turns" if len(refusers) == 1 else "turn", incident.people[0]
            return "refusal", f"{self._english.names(refusers)} {verb} {self._names(asker)} down"
        if incident.opens_an_occasion:
            came = some(self._names.each(incident.present)) if incident.present else "nobody"
            return "occasion", f"{came} came to {the(incident.name)}"
        if rumour := next(filter(None, map(self._of_rumour, incident.changes)), None):
            return "rumour", rumour
        return "turning point", self._of_turn(incident)

    def _of_lie(self, incident: Incident) -> str:
        lie = incident.lies[0]
        dupes = [
            each.who for each in incident.changes if each.claim and each.claim[:2] == lie.claim[:2]
        ]
        told = f"{self._names(lie.teller)} says that {self._words.claim(lie.claim)}"
        verb = "believe" if len(dupes) > 1 else "believes"
        return f"{told}, and {self._english.names(dupes) or 'nobody'} {verb} it"

    def _of_exposure(self, change: Change) -> str:
        assert change.exposed
        names, teller = self._names, change.belief and change.belief.teller
        earlier = (
            each.claim for each in self._tellings[change.cell[2], change.before] if each.claim
        )
        lie = next(earlier, Claim(self._words.world.matters[change.cell[2]], change.before))
        told = f"{names(change.exposed.chain[-1])} had lied that {self._words.claim(lie)}"
        how = f"from {names(teller)}" if teller else "at first hand"
        return f"{told}, and {names(change.who)} learns better {how}"

    def _of_rumour(self, change: Change) -> str:
        if not (change.claim and change.belief and len(change.belief.chain) > 1):
            return ""
        author = change.belief.chain[-1]
        tellings = (
            e for e in self._tellings[change.cell[2], change.after] if e.event <= change.event
        )
        hearers = {each.who for each in tellings if each.belief and each.belief.chain[-1] == author}
        if len(hearers) < _FEWEST_HEARERS:
            return ""
        what = f"{self._names(author)}’s {'lie' if change.belief.basis == 'lie' else 'word'}"
        return (
            f"{what} that {self._words.claim(change.claim)} has now reached {len(hearers)} people"
        )

    def _of_turn(self, incident: Incident) -> str:
        parts = [f"it is a beat of “{story}”" for story, _ in incident.beats[:1]]
        change = max(incident.changes, key=lambda each: each.weight, default=None)
        if change and change.weight:
            parts.append(f"afterwards {self._words.change(change)}")
        if count := self._led_to[incident]:
            parts.append(f"it leads to {counted(count, 'later turn')}")
        if incident.ends_the_story:
            parts.append("it ends the story")
        return "; ".join(parts) or "it opens the story"
