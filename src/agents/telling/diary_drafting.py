"""The diary's first pass: which events deserve a line, with each character's repeats merged."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from agents.clock import HOUR
from agents.history.events import Event
from agents.history.holdings import opened_by
from agents.history.sentences import attendance
from agents.history.stints import Stint, Tracker
from agents.language.narrator import ADVERBS, Narrator
from agents.language.text import Text
from agents.language.tree import Constant, Context, Local, Row
from agents.language.variants import Variant, is_silence
from agents.model.action import BODY
from agents.model.event import EventName
from agents.model.world import World
from agents.scheduling.reasons import is_for_another_action
from agents.telling.redaction import RedactedEvent

#: A `round` stands for several actions done by turns; a `setback` is thwarted, refused or cut off.
Kind = Literal["action", "journey", "idle", "round", "setback", "say", "speech", "event"]
Lane = tuple[str | None, str | None]

#: A journey shorter than this gets no line of its own, unless nothing comes of it.
_LONG_JOURNEY = HOUR
_SETBACKS = ("thwarted", "interrupted", "refused")


@dataclass(slots=True, eq=False)
class Draft:
    """A line that may yet be merged with others, or dropped."""

    kind: Kind
    t: int
    since: int  # ``t``, or the start of the short journey that led to it
    until: int | None
    lane: Lane
    doers: list[str]
    events: list[int]
    place: str | None
    narrator: Narrator
    words: str = ""
    wording: str = ""  # its words, whoever they are about
    #: In place of ``words``, the key of a phrase, and all that fills it but the doers' names.
    phrase: tuple[str, dict[str, str]] | None = None
    stint: Stint | None = None  # the latest that it tells of
    #: Equal for lines that say the same thing, whoever does it. None: it is never merged.
    gist: Hashable = None
    label: str = ""  # what follows "to" where it is summed up
    guests: list[str] = field(default_factory=list)
    times: int = 1
    spoke: bool = False  # a `say` depends on it for its sense
    uneven: bool = False  # its doers did not keep at it equally long
    varied: bool = False  # the writer gave its text variants
    quiet: bool = False  # the writer gave it an empty text: it has no line, but it did happen
    dropped: bool = False
    is_written: bool = False
    occasion: EventName | None = None  # the one that it opens, or that its doers come to


class Viewpoint(Protocol):
    """Whose diary it is."""

    def knows(self, event: Event) -> bool:
        """Whether to tell it. The other events only show where the telling has gaps."""

    def looks_about(self, event: Event) -> bool:
        """Whether a line comes between it and the journey that led to it, so that both are told."""


class Drafter:
    def __init__(self, world: World, view: Viewpoint | None = None) -> None:
        self.world, self.narrator, self._view = world, world.narrator, view
        self.drafts: list[Draft] = []
        self._tracker = Tracker(world)
        self._latest: dict[Lane, Draft] = {}
        self._uses: dict[Text, set[str]] = {}
        #: By dupe and matter, who told the lie and what it was.
        self._lies: dict[tuple[str | None, str], tuple[str, object]] = {}

    def hand_over(self) -> list[Draft]:
        """The drafts so far. Nothing later is merged into them."""
        drafts, self.drafts = self.drafts, []
        self._latest.clear()
        return [draft for draft in drafts if not draft.dropped]

    def take(self, instant: list[Event]) -> None:
        """Draft all the events of one instant: only at its end is a false start known for one."""
        for event, lane, ended, stint in list(map(self._track, instant)):
            if self._view and not self._view.knows(event):
                if ended or event.event == "idle":
                    self._latest.pop(lane, None)
                continue
            latest = self._latest.get(lane)
            if latest and ended and latest.stint is ended:
                latest.until = ended.end
            if not (stint and stint.is_false_start):
                self._take(event, lane, latest, stint)

    def _track(self, event: Event) -> tuple[Event, Lane, Stint | None, Stint | None]:
        """With the stint that the event ends, and the one that it is about."""
        ended, begun = self._tracker.take(event)
        lane = event.who, event.channel or BODY
        if event.event == "idle":
            return event, lane, ended, self._tracker.current[lane]
        if event.event == "interrupted":
            return event, lane, ended, ended
        return event, lane, ended, begun

    def _take(self, event: Event, lane: Lane, latest: Draft | None, stint: Stint | None) -> None:
        kind, self.narrator = event.event, event.narrator
        draft = None
        if kind == "achieved" and self.world.actions[event.action or ""].goal.text:
            return  # as with `finish`: the writer tells it, and plain words would name it
        if kind == "belief":  # only a lie is worth a line, and only to a reader who knows all
            if not self._view:
                self._belief(event)
            return
        if kind == "memory":  # the line of what caused it has told it
            return
        if kind not in ("start", "idle", "travel", "finish", *_SETBACKS):
            if latest and not _is_silent(event):
                latest.spoke = True
            moment = self._add_moment(event, "event" if kind == "event" else "say")
            if occasion := opened_by(event, self.world):
                moment.occasion = occasion, event.row[4]
        elif asker := event.details.get("asker"):
            self._as_guest(event, lane, asker)
        elif kind == "start":
            draft = self._start(event, latest)
        elif kind == "idle":
            draft = self._wait(event, latest, stint)
        elif kind == "travel":
            place = self.narrator.place(event.place)
            draft = self._add(event, "journey", "sets out", place=place)
            draft.gist = "journey", event.place
            draft.label = self.narrator.phrase("make for", place=place)
        elif kind == "finish" or _needs_no_line(event):
            if latest and latest.kind != "setback":
                latest.events.append(event.id)
        else:
            draft = self._setback(event, latest, stint)
            if latest and latest.until is None:  # an order that cannot be obeyed ends nothing
                return
        if draft:
            draft.stint = stint
            self._latest[lane] = draft

    def _belief(self, event: Event) -> None:
        details = event.details
        key = event.who, details["matter"]
        if details["lie"]:
            teller = self.narrator.name(details["from"])
            draft = self._add_moment(event, "say", "is deceived", teller=teller)
            if not draft.quiet:  # or its undoing would give it away
                self._lies[key] = teller, details["value"]
        elif key in self._lies and self._lies[key][1] != details["value"]:
            teller, _ = self._lies.pop(key)
            self._add_moment(event, "say", "is undeceived", teller=teller)

    def _start(self, event: Event, latest: Draft | None) -> Draft:
        gist, label = self._gist(event), self._label(event)
        if latest and (latest.gist, latest.until, latest.place) == (gist, event.t, event.place):
            latest.times += 1
            latest.until = None
            latest.events.append(event.id)
            return latest
        journey = self._short_journey(event, latest)
        cover = event.cover if isinstance(event, RedactedEvent) else None
        if told := event.row[7]:
            draft = self._add(event, "action")
            draft.varied = isinstance(told[0], Variant) or len(told[0].variants) > 1
        elif cover and cover.action is None:
            key, words = cover.speaking(self.narrator)
            draft = self._add(event, "action", key, **words)
        elif event.action in self.world.occasions:
            occasion = self.narrator.place(event.action)
            draft = self._add(event, "action", attendance(event.details), occasion=occasion)
            draft.occasion = event.action, event.row[4]
        elif journey:
            place = self.narrator.place(event.place)
            key = "goes home" if place in ADVERBS else "goes to"
            draft = self._add(event, "action", key, place=place, action=label)
        else:
            draft = self._add(event, "action", "begins", action=label)
        draft.gist, draft.label = gist, label
        return _folding(journey, draft)

    def _wait(self, event: Event, latest: Draft | None, stint: Stint | None) -> Draft:
        if latest and latest.stint is stint:
            latest.events.append(event.id)
            return latest
        draft = self._add(event, "idle", "waits")
        draft.gist, draft.label = "idle", self.narrator.phrase("wait")
        return draft

    def _as_guest(self, event: Event, lane: Lane, asker: str) -> None:
        """The asker's line tells it for all."""
        self._latest.pop(lane, None)
        if shared := self._latest.get((asker, lane[1])):
            shared.events.append(event.id)
            if event.event == "start" and event.who and event.who not in shared.guests:
                shared.guests.append(event.who)

    def _setback(self, event: Event, latest: Draft | None, stint: Stint | None) -> Draft:
        label, details = self._label(event), event.details
        journey = self._short_journey(event, latest) if event.event != "interrupted" else None
        if event.event == "thwarted" and journey:
            place = self.narrator.place(event.place)
            draft = self._add(event, "setback", "in vain", place=place, action=label)
            draft.gist = "in vain", label, event.place
        else:
            draft = self._add(event, "setback")
            draft.gist = event.event, label, event.who
        draft.until = event.t
        draft.label = self.narrator.phrase("try", action=label)
        draft.guests += details.get("refused_by", ())
        text = self.world.actions[event.action or ""].goal.text
        is_quiet = (text and text.is_quiet) or (stint and _is_silent(stint.event))
        if is_quiet and not (event.is_written or "stopped_at" in details):
            draft.quiet = True  # plain words would name it
        if "stopped_at" in details:
            draft.place = details["stopped_at"]
            draft.label = self.narrator.phrase("turn aside")
        elif event.event == "interrupted" or not (latest and latest.place == event.place):
            draft.place = None  # the event's is where the action would be, and they may not be
        return _folding(journey, draft)

    def _add(self, event: Event, kind: Kind, phrase: str | None = None, **words: str) -> Draft:
        doers = [event.who] if event.who else []
        lane = event.who, event.channel
        draft = Draft(
            kind, event.t, event.t, None, lane, doers, [event.id], event.place, self.narrator
        )
        if phrase:
            draft.phrase = phrase, words
            draft.quiet = not self.narrator.template(phrase)
        else:
            draft.words = event.prose
            if event.speaker:
                draft.kind = "speech"
                draft.guests.append(event.speaker)
            draft.quiet = not draft.words
            draft.is_written = event.is_written
            draft.wording = draft.words.replace(self.narrator.name(event.who or ""), "")
        self.drafts.append(draft)
        return draft

    def _add_moment(
        self, event: Event, kind: Kind, phrase: str | None = None, **words: str
    ) -> Draft:
        """For what takes no time."""
        draft = self._add(event, kind, phrase, **words)
        draft.until = event.t
        return draft

    def _short_journey(self, event: Event, latest: Draft | None) -> Draft | None:
        """The one that has just led to ``event``, if it needs no line of its own."""
        if not latest or latest.kind != "journey" or (self._view and self._view.looks_about(event)):
            return None
        has_led_here = (latest.until, latest.place) == (event.t, event.place)
        return latest if has_led_here and event.t - latest.t < _LONG_JOURNEY else None

    def _label(self, event: Event) -> str:
        if isinstance(event, RedactedEvent) and event.cover:
            return event.cover.label(self.narrator)
        return self.narrator.doing(event.action or "", event.row[4])  # guests by name too

    def _gist(self, event: Event) -> Hashable:
        """Variants of a text say the same thing; a text that quotes a value may not."""
        if (told := event.row[7]) is None:
            return self._label(event), event.place
        text, _, _ = told
        what = event.action, *event.roles.values(), _circumstance(text)
        if (uses := self._uses.get(text)) is None:
            uses = self._uses[text] = {
                node.name if isinstance(node, Context) else "value"
                for node in text.values.walk()
                if not isinstance(node, Local | Constant | Row)
            }
        if uses & {"value", "travel"}:
            name = self.narrator.name(event.who or "")
            return what, event.place, (event.text or "").replace(name, "")
        return what, event.place if "here" in uses else None


def _circumstance(text: Text) -> Hashable:
    """A line that rests, or has a `when`, must not be lost in a merge with the one before it."""
    if not isinstance(text, Variant):
        return None
    return text if text.rest or text.is_quiet else text.when


def _is_silent(event: Event) -> bool:
    told = event.row[7]
    return told is not None and is_silence(told[0])


def _needs_no_line(event: Event) -> bool:
    """Of one who breaks off an action to do something else, the next line shows as much."""
    if event.event != "interrupted" or event.is_written:
        return False
    if event.plain_text is None:
        return True
    is_on_the_way = "stopped_at" in event.details
    return not is_on_the_way and is_for_another_action(event.details["reason"], event.who or "")


def _folding(journey: Draft | None, draft: Draft) -> Draft:
    """Let ``draft`` stand for the journey too."""
    if journey:
        journey.dropped = True
        draft.since = journey.t
        draft.events += journey.events
    return draft
