"""The diary's first pass: which events deserve a line, with each character's repeats merged."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

from agents.clock import HOUR
from agents.history.events import Event
from agents.history.sentences import named, the
from agents.language.text import Text
from agents.language.tree import Constant, Context, Local
from agents.model.world import World

#: A `round` stands for several actions done by turns; a `setback` is thwarted, refused or cut off.
Kind = Literal["action", "journey", "idle", "round", "setback", "say", "event"]
Lane = tuple[str | None, str | None]

#: A journey shorter than this gets no line of its own, unless nothing comes of it.
_LONG_JOURNEY = HOUR


@dataclass(slots=True, eq=False)
class Draft:
    """A line that may yet be merged with others, or dropped."""

    kind: Kind
    t: int
    until: int | None
    lane: Lane
    doers: list[str]
    events: list[int]
    place: str | None
    words: str = ""
    #: In place of ``words``, what follows the names of one doer, and of several.
    phrase: tuple[str, str] | None = None
    #: Equal for lines that say the same thing, whoever does it. None: it is never merged.
    gist: Hashable = None
    label: str = ""
    guests: list[str] = field(default_factory=list)
    times: int = 1
    spoke: bool = False  # a `say` depends on it for its sense
    uneven: bool = False  # its doers did not keep at it equally long
    varied: bool = False  # the writer gave its text variants
    quiet: bool = False  # the writer gave it an empty text: it has no line, but it did happen
    dropped: bool = False
    is_written: bool = False

    @property
    def wording(self) -> str:
        """Its words, whoever they are about."""
        return self.words.replace(self.doers[0], "") if self.doers else self.words


class Drafter:
    def __init__(self, world: World) -> None:
        self.world = world
        self.drafts: list[Draft] = []
        self._latest: dict[Lane, Draft] = {}
        self._uses: dict[Text, set[str]] = {}

    def hand_over(self) -> list[Draft]:
        """The drafts so far. Nothing later is merged into them."""
        drafts, self.drafts = self.drafts, []
        self._latest.clear()
        return [draft for draft in drafts if not draft.dropped]

    def take(self, instant: list[Event]) -> None:
        """Draft all the events of one instant."""
        unbegun = _false_starts(instant)
        for event in instant:
            if event.id not in unbegun:
                self._take(event)

    def _take(self, event: Event) -> None:
        kind, lane = event.event, (event.who, event.channel)
        latest = self._latest.get(lane)
        if kind in ("say", "event"):
            if latest:
                latest.spoke = True
            self._add(event, "say" if kind == "say" else "event", event.t)
            return
        # An order that cannot be obeyed is thwarted without ending the action in hand.
        if latest and latest.until is None and (kind != "thwarted" or latest.kind != "action"):
            latest.until = event.t
        details = event.details
        if "asker" in details:
            self._as_guest(event, lane, details["asker"])
        elif kind == "start":
            self._start(event, lane, latest)
        elif kind == "idle":
            if not self._repeats(event, latest, "idle"):
                draft = self._latest[lane] = self._add(event, "idle", None, " waits.", " wait.")
                draft.gist, draft.label = "idle", "wait"
        elif kind == "travel":
            where = f" out for {the(event.place or '')}."
            draft = self._add(event, "journey", None, f" sets{where}", f" set{where}")
            draft.gist, self._latest[lane] = ("journey", event.place), draft
            draft.label = f"make for {the(event.place or '')}"
        elif kind == "finish" or _is_change_of_mind(event):
            if latest and latest.kind != "setback":
                latest.events.append(event.id)
        else:
            self._setback(event, lane, latest)

    def _start(self, event: Event, lane: Lane, latest: Draft | None) -> None:
        gist, label = self._gist(event), named(event.action or "", event.roles)
        if self._repeats(event, latest, gist):
            return
        journey = _fold_journey(event, latest)
        if text := self.world.actions[event.action or ""].goal.text:
            draft = self._add(event, "action", None)
            draft.varied = len(text.variants) > 1
        elif journey:
            where = " home" if event.place == "home" else f" to {the(event.place or '')}"
            draft = self._add(
                event, "action", None, f" goes{where}: {label}.", f" go{where}: {label}."
            )
        else:
            draft = self._add(event, "action", None, f": {label}.", f": {label}.")
        draft.events += journey
        draft.gist, draft.label, self._latest[lane] = gist, label, draft

    def _as_guest(self, event: Event, lane: Lane, asker: str) -> None:
        """The asker's line tells it for all."""
        self._latest.pop(lane, None)
        if shared := self._latest.get((asker, event.channel)):
            shared.events.append(event.id)
            if event.who and event.who not in shared.guests:
                shared.guests.append(event.who)

    def _setback(self, event: Event, lane: Lane, latest: Draft | None) -> None:
        label = named(event.action or "", event.roles)
        journey = _fold_journey(event, latest) if event.event != "interrupted" else []
        if event.event == "thwarted" and journey:
            rest = f"{the(event.place or '')} in vain: {label}."
            draft = self._add(event, "setback", event.t, f" reaches {rest}", f" reach {rest}")
            draft.gist = "in vain", label, event.place
        else:
            draft = self._add(event, "setback", event.t)
            draft.gist = event.event, label, event.who
        draft.events += journey
        draft.label = "turn aside" if "stopped_at" in event.details else f"{label}, {event.event}"
        draft.guests += event.details.get("refused_by", ())
        if not (latest and latest.until is None):
            self._latest[lane] = draft

    def _repeats(self, event: Event, latest: Draft | None, gist: Hashable) -> bool:
        if not (latest and latest.gist == gist and latest.until == event.t):
            return False
        latest.times, latest.until = latest.times + 1, None
        latest.events.append(event.id)
        return True

    def _add(self, event: Event, kind: Kind, until: int | None, *phrase: str) -> Draft:
        doers = [event.who] if event.who else []
        lane = event.who, event.channel
        draft = Draft(kind, event.t, until, lane, doers, [event.id], event.place)
        if phrase:
            draft.phrase = phrase[0], phrase[1]
        else:
            draft.words = (event.text or "").strip()
            draft.quiet, draft.is_written = not draft.words, event.is_written
        self.drafts.append(draft)
        return draft

    def _gist(self, event: Event) -> Hashable:
        """Variants of a text say the same thing; a text that quotes a value may not."""
        text = self.world.actions[event.action or ""].goal.text
        what = event.action, *event.roles.values()
        if text is None:
            return what, event.place
        if (uses := self._uses.get(text)) is None:
            uses = self._uses[text] = {
                item.name if isinstance(item, Context) else "value"
                for item in text.values.items
                if not isinstance(item, Local | Constant)
            }
        if "value" in uses:
            return what, event.place, (event.text or "").replace(event.who or "", "")
        return what, event.place if "here" in uses else None


def _false_starts(instant: list[Event]) -> set[int]:
    """Both events of whatever is broken off in the instant that it began."""
    found: set[int] = set()
    begun: dict[Lane, Event] = {}
    if any(event.event == "interrupted" for event in instant):
        for event in instant:
            lane = event.who, event.channel
            if event.event in ("start", "travel"):
                begun[lane] = event
            elif event.event == "interrupted" and lane in begun:
                found |= {begun.pop(lane).id, event.id}
    return found


def _is_change_of_mind(event: Event) -> bool:
    """One who breaks off an action to do something else: the next line shows as much."""
    if event.event != "interrupted" or event.is_written or "stopped_at" in event.details:
        return False
    reason: str = event.details["reason"]
    return reason.startswith((f"{event.who} would rather ", f"{event.who} joins ", "forced by "))


def _fold_journey(event: Event, latest: Draft | None) -> list[int]:
    """Drop the short journey that has just led to ``event``, and return its ids."""
    if not latest or latest.kind != "journey" or latest.place != event.place:
        return []
    if event.t - latest.t >= _LONG_JOURNEY:
        return []
    latest.dropped = True
    return latest.events
