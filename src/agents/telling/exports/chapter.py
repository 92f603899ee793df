"""One character's days as paragraphs of plain text, a scene to each, with no clock."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from agents.diagnostics import clean, misuse, one_line
from agents.language.narrator import ADVERBS, Narrator, capitalised
from agents.telling.diary import Entry, Movement
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.scenes import time_of_day
from agents.telling.exports.witness import PointOfView

#: A scene with more lines than this takes a new paragraph at its next moment.
_LONG_PARAGRAPH = 8


@dataclass
class _Paragraph:
    place: str | None
    day: str
    hour: str  # the time of day
    entries: list[Entry] = field(default_factory=list)


def render(excerpt: Excerpt) -> Iterator[str]:
    who, narrator = excerpt.who, excerpt.narrator
    if who is None:
        raise misuse("a chapter is one character's", "Say whose, with --who NAME.")
    yield f"{clean(one_line(excerpt.world.title))}\n{clean(excerpt.point_of_view)}\n"
    before = None
    for paragraph in _paragraphs(excerpt, who):
        if before and before.day != paragraph.day:
            yield f"\n{clean(paragraph.day)}\n"
        sentences = [*_opening(narrator, who, before, paragraph)]
        sentences += (entry.words for entry in paragraph.entries)
        yield f"\n{clean(' '.join(_with_pronouns(narrator, list(filter(None, sentences)))))}\n"
        before = paragraph
    if excerpt.ended and (end := narrator.sentence("the end")):
        yield f"\n{clean(end)}\n"


def _paragraphs(excerpt: Excerpt, who: str) -> list[_Paragraph]:
    found: list[_Paragraph] = []
    for place, entry in PointOfView(excerpt, who, "chapter").lines():
        if entry.kind in ("idle", "journey") and who not in entry.who:
            continue  # another is seen to leave, but not where for
        day, hour = excerpt.clock.day(entry.t), time_of_day(excerpt, entry.t)
        if entry.kind == "glimpse" and entry.who[0] == who:
            place = None
        last = found[-1] if found else None
        if last is None:
            last = _Paragraph(place, day, hour)
        elif place is not None and place != last.place:
            _close_scene(found, place)
            last = _Paragraph(place, day, hour)
        elif _is_repeat(entry, last) and day == last.day:
            continue
        elif (day, hour) != (last.day, last.hour) or (
            len(last.entries) >= _LONG_PARAGRAPH and entry.t > last.entries[-1].t
        ):
            last = _Paragraph(last.place, day, hour)
        if not last.entries:
            found.append(last)
        _append(excerpt.narrator, last.entries, entry)
        if not last.entries:  # someone left and was back in the same instant
            found.pop()
    return found


def _close_scene(found: list[_Paragraph], next_place: str) -> None:
    """Cut its last departures: the next scene's opening says as much."""
    while found:
        entries = found[-1].entries
        last = entries[-1]
        if last.kind != "leaves" and (last.kind, last.place) != ("journey", next_place):
            return
        entries.pop()
        if not entries:
            found.pop()


def _append(narrator: Narrator, entries: list[Entry], entry: Entry) -> None:
    """Comings and goings with nothing between them make one sentence."""
    last = entries[-1] if entries else None
    if last and last.kind == entry.kind in get_args(Movement):
        who = last.who + entry.who
        entries.pop()
        _append(
            narrator, entries, entry._replace(who=who, words=narrator.sentence(entry.kind, who))
        )
    elif last and (last.kind, entry.kind, last.who) == ("leaves", "comes back", entry.who):
        entries.pop()
        if last.t < entry.t:
            words = narrator.sentence("steps out", entry.who)
            entries.append(entry._replace(kind="sight", words=words))
    elif last and (last.kind, entry.kind, last.who) == ("comes in", "leaves", entry.who):
        words = narrator.sentence("comes and goes", entry.who)
        entries[-1] = entry._replace(kind="sight", words=words)
    else:
        entries.append(entry)


def _is_repeat(entry: Entry, paragraph: _Paragraph) -> bool:
    """Whether the last that was told of these people is just the same."""
    theirs = [each.words for each in paragraph.entries if each.who == entry.who]
    return entry.kind in ("action", "idle", "round") and theirs[-1:] == [entry.words]


def _opening(
    narrator: Narrator, who: str, before: _Paragraph | None, paragraph: _Paragraph
) -> Iterator[str]:
    """When and where, as far as they have changed and the first sentence does not say."""
    hour, place = narrator.phrase(paragraph.hour), narrator.place(paragraph.place)
    if before is None or (before.day, before.hour) != (paragraph.day, paragraph.hour):
        is_first = before is None or before.day != paragraph.day
        yield narrator.sentence("it is" if is_first else "time passes", time=hour)
    first_sentence = paragraph.entries[0].words.partition(". ")[0]
    if paragraph.place and place.casefold() not in first_sentence.casefold():
        if before is None and place not in ADVERBS:
            yield narrator.sentence("is in", [who], place=place)
        elif before and before.place != paragraph.place:
            yield narrator.sentence("goes" if place in ADVERBS else "reaches", [who], place=place)


def _with_pronouns(narrator: Narrator, sentences: list[str]) -> Iterator[str]:
    """`She` for a name that opened the last sentence too, if nobody else could be meant.

    Only `he` and `she` take the same verbs as a name.
    """
    subjects = {narrator.name(name): each.they for name, each in narrator.pronouns.items()}
    last, earlier = None, ""
    for words in sentences:
        opening = (name for name in subjects if words.startswith(f"{capitalised(name)} "))
        name = max(opening, key=len, default=None)
        rest = words[len(name or "") :]
        if name and name == last and subjects[name] in ("he", "she"):
            rivals = (n for n, they in subjects.items() if n != name and they == subjects[name])
            is_clear = not any(rival.casefold() in earlier for rival in rivals)
            if is_clear and narrator.speaks("en") and not rest.startswith(" and "):
                words = capitalised(subjects[name]) + rest
        is_carried_on = last and words.startswith(f"{capitalised(subjects[last])} ")
        last, earlier = name or (last if is_carried_on else None), words.casefold()
        yield words
