"""Fields that join one entry to others: a home, kin, feelings and journeys."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from agents.editing.fields import Line, Pairs, Ticks, key_of
from agents.editing.manuscript import Manuscript, Revision
from agents.editing.plain import KeyPath, Plain, as_dict, spelling
from agents.language.names import fold
from agents.language.symbols import TRUTHS, Kind

USUAL_JOURNEY = "15 min"
_FELT = "0.4"
KIN, ATTRACTION, GRUDGE = (("relations", name) for name in ("kin", "attraction", "grudge"))


def hub(manuscript: Manuscript) -> str | None:
    """The place with the most paths, or else the first."""
    paths = as_dict(manuscript.value(("paths",)))
    ends = (
        end
        for start, others in paths.items()
        for other in as_dict(others)
        for end in (start, other)
    )
    places = [name for name, _ in Counter(ends).most_common(1)]
    return next(iter(places or manuscript.world.vocabulary.named(Kind.PLACE)), None)


class Home(Line):
    """A place that the world lacks is added to it."""

    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: str) -> Iterator[Revision]:
        if self._is_new(manuscript, typed):
            yield Revision(("places", typed), {"tags": "home"})
            if centre := hub(manuscript):
                yield Revision(("paths", centre, typed), USUAL_JOURNEY)
        yield from super().revisions(manuscript, entry, typed)

    def covers(self, entry: KeyPath, path: KeyPath) -> bool:
        return path[:1] in [("places",), ("paths",)] or super().covers(entry, path)

    def note(self, manuscript: Manuscript, typed: str) -> str:
        if not self._is_new(manuscript, typed):
            return ""
        centre = hub(manuscript)
        if centre is None:
            return "This is the world’s first place, so everyone will start there."
        return f"A new place, {USUAL_JOURNEY} from {manuscript.world.narrator.name(centre)}."

    def _is_new(self, manuscript: Manuscript, typed: str) -> bool:
        """Where moving takes no time, a first path would cut the other places off."""
        world = manuscript.world
        places = world.vocabulary.named(Kind.PLACE)
        can_be_joined = not world.grid and (len(places) < 2 or manuscript.has(("paths",)))
        return bool(typed) and can_be_joined and not spelling(key_of(world, typed), [*places])


def _lists(manuscript: Manuscript, who: str, other: str) -> bool:
    kin = as_dict(manuscript.value(("characters", who, *KIN)))
    name = spelling(other, kin)
    return name is not None and TRUTHS.get(fold(str(kin[name])), True)


def kin_of(manuscript: Manuscript, who: str, others: list[str]) -> list[str]:
    return [
        each for each in others if _lists(manuscript, who, each) or _lists(manuscript, each, who)
    ]


class Kin(Ticks):
    """Either of two may list the other."""

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[str]
    ) -> Iterator[Revision]:
        who = str(entry[-1])
        before = kin_of(manuscript, who, list(self.choices))
        lost = [name for name in before if name not in typed]
        yield _relisted(manuscript, who, [name for name in typed if name not in before], lost)
        for other in lost:
            if _lists(manuscript, other, who):
                yield _relisted(manuscript, other, [], [who])


def _relisted(manuscript: Manuscript, who: str, gained: list[str], lost: list[str]) -> Revision:
    path = ("characters", who, *KIN)
    old = manuscript.value(path)
    kept = {name: v for name, v in as_dict(old).items() if not spelling(name, [*gained, *lost])}
    is_ambiguous = any(fold(name) in TRUTHS for name in gained)  # someone called No
    if any(kept.values()) or isinstance(old, dict) or is_ambiguous:
        kept = {name: value or "yes" for name, value in kept.items()}
        return Revision(path, kept | dict.fromkeys(gained, "yes") or None)
    return Revision(path, [*kept, *gained] or None)


class Feeling(Ticks):
    """How much, for those who are ticked already, is left as it is."""

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[str]
    ) -> Iterator[Revision]:
        path = (*entry, *self.keys)
        for name in self.choices:
            if (name in typed) != manuscript.has((*path, name)):
                yield Revision((*path, name), _FELT if name in typed else None)


def journeys_from(manuscript: Manuscript, place: str) -> list[tuple[str, Plain]]:
    paths = as_dict(manuscript.value(("paths",)))
    inward = {start: manuscript.value(("paths", start, place)) for start in paths}
    outward = as_dict(manuscript.value(("paths", place)))
    return [(other, time) for other, time in (inward | outward).items() if time]


class Journeys(Pairs):
    """A path goes both ways, and is changed at whichever end it is written."""

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[tuple[str, Plain]]
    ) -> Iterator[Revision]:
        here = str(entry[-1])
        old = dict(journeys_from(manuscript, here))
        new = self.checked(manuscript.world, ("paths", here), typed)
        times = {other: None for other in old if not spelling(other, new)} | new
        for other, time in times.items():
            if time != old.get(other):
                ways = ("paths", here, other), ("paths", other, here)
                for way in [each for each in ways if manuscript.has(each)] or ways[:1]:
                    yield Revision(way, time)

    def covers(self, entry: KeyPath, path: KeyPath) -> bool:
        return path[:1] == ("paths",)


def untied(manuscript: Manuscript, entry: KeyPath) -> Iterator[Revision]:
    """Takes away what these fields have written of a character or a place."""
    section, name = entry[0], str(entry[-1])
    if section == "places":
        for other, _ in journeys_from(manuscript, name):
            ways = ("paths", name, other), ("paths", other, name)
            yield from (Revision(way, None) for way in ways if manuscript.has(way))
    if section == "characters":
        for other in as_dict(manuscript.value(("characters",))):
            if manuscript.has(("characters", other, *KIN, name)):
                yield _relisted(manuscript, other, [], [name])
            felt = (("characters", other, *feeling, name) for feeling in (ATTRACTION, GRUDGE))
            yield from (Revision(path, None) for path in felt if manuscript.has(path))
