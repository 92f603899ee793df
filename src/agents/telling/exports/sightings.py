"""What one character sees of others, apart from their events: on arriving, waking or passing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.history.events import Event
from agents.history.run import Run
from agents.knowledge.awareness import is_aware, is_in_view
from agents.language.symbols import MATTER, SECRET
from agents.model.action import BODY, Action
from agents.scheduling.observers import Row
from agents.state.option import Option
from agents.telling.diary import Company, DiaryEntry, Movement

#: A chapter names up to this many people together, and counts a larger crowd.
MOST_NAMED = 12


def is_noticeable(action: Action) -> bool:
    """Whether an onlooker is told that this is what someone is doing."""
    goal = action.goal
    return not (goal.unseen or (goal.text and goal.text.is_quiet))


class Sightings:
    """``in_full`` tells who comes and goes, and what people are doing in the writer's words."""

    def __init__(self, run: Run, who: str, in_full: bool) -> None:
        self._run, self._who, self._in_full = run, who, in_full
        self._narrator, self._me = run.world.narrator, run.state.people[who]
        self._company = self._others(self._me.place)
        #: Those here who have had no line yet, with when they came if it was after the watcher.
        self._unmentioned: dict[str, int | None] = dict.fromkeys(self._company)
        self._left: set[str] = set()  # since the watcher came
        self._begun: dict[str, Event] = {}  # each body's latest journey or action

    def note(self, row: Row) -> None:
        event = Event(0, row, self._run.world)
        if event.who and event.event in ("start", "travel") and event.channel == BODY:
            self._begun[event.who] = event

    def was_on_the_road(self, name: str) -> bool:
        return name in self._begun and self._begun[name].event == "travel"

    def look_about(self, t: int, place: str | None) -> list[DiaryEntry]:
        """A diary leaves those who are between actions to the line of their next."""
        self._company, self._left = self._others(place), set()
        found = [name for name in self._company if self._in_full or self._is_busy(name, t)]
        self._unmentioned = {name: None for name in self._company if name not in found}
        if not found:
            return []
        if not self._in_full:
            words = self._narrator.sentence("finds", [self._who], others=self._labelled(found, t))
            return [DiaryEntry(t, t, (self._who, *found), words, "", (), place, "sight")]
        kind: Company = "found" if all(self._was_there(n, t) for n in found) else "company"
        company = DiaryEntry(t, t, tuple(found), self._narrator.names(found), "", (), place, kind)
        return [company, *self._doings(found, t, place)]

    def entrances(self, row: Row, place: str | None, is_known: bool) -> Iterator[DiaryEntry]:
        """A diary needs them only for someone who is in view, but whose doings are not."""
        t, actor, kind, *_ = row
        company = self._others(place)
        come = [name for name in company if name not in self._company]
        gone = [name for name in self._company if name not in company]
        self._company = company
        if self._in_full:
            yield from self._movements(t, place, come, gone)
            return
        self._unmentioned |= dict.fromkeys(come, t)
        if actor in self._unmentioned and kind in ("start", "travel", "idle", "thwarted"):
            since = self._unmentioned.pop(actor)
            if actor in company and not is_known:
                say, others = self._narrator.sentence, self._narrator.name(actor)
                is_new = since == t
                words = (
                    say("comes in", [actor])
                    if is_new
                    else say("is with", [self._who], others=others)
                )
                yield DiaryEntry(t, t, (self._who, actor), words, "", (), place, "sight")

    def _movements(
        self, t: int, place: str | None, come: list[str], gone: list[str]
    ) -> Iterator[DiaryEntry]:
        """One who goes offstage may have died, so that is for the writer to tell."""
        people = self._run.state.people
        moved: dict[Movement, list[str]] = {
            "leaves": [name for name in gone if people[name].onstage],
            "comes back": [name for name in come if name in self._left],
            "comes in": [name for name in come if name not in self._left],
        }
        self._left.update(moved["leaves"])
        for key, names in moved.items():
            if names:
                words = self._narrator.sentence(key, names)
                yield DiaryEntry(t, t, tuple(names), words, "", (), place, key)

    def glimpse(self, traveller: str, place: str) -> Iterator[DiaryEntry]:
        state, t, narrator = self._run.state, self._run.state.now, self._narrator
        if not is_aware(self._me):
            return
        if traveller == self._who and (found := self._others(place)):
            others = (
                narrator.names(found, MOST_NAMED) if self._in_full else self._labelled(found, t)
            )
            words = narrator.sentence(
                "glimpses", [traveller], others=others, place=narrator.place(place)
            )
            yield DiaryEntry(t, t, (traveller, *found), words, "", (), place, "glimpse")
            if self._in_full:
                yield from self._doings(found, t, None)
        elif traveller != self._who and is_in_view(state, self._me, place, traveller):
            words = narrator.sentence("passes", [traveller])
            yield DiaryEntry(t, t, (traveller, self._who), words, "", (), place, "glimpse")

    def _others(self, place: str | None) -> list[str]:
        return [name for name in self._run.state.present[place] if name != self._who]

    def _is_busy(self, name: str, t: int) -> bool:
        person = self._run.state.people[name]
        activity, option = self._run.agenda.lane(person).activity, person.pursuit
        is_together = option and self._who in (option.who, *option.guests)
        return bool(activity and activity.until > t and not is_together)

    def _was_there(self, name: str, t: int) -> bool:
        """Whether they are plainly at something here that they began before now."""
        person = self._run.state.people[name]
        activity, option = self._run.agenda.lane(person).activity, person.pursuit
        is_settled = activity and option and activity.began < t and option.here == person.place
        return bool(is_settled) and self._is_busy(name, t)

    def _seen_doing(self, name: str, t: int) -> Option | None:
        """Not an action about a secret or some news, which one who comes late has not heard."""
        option = self._run.state.people[name].pursuit
        if not (option and self._is_busy(name, t) and is_noticeable(option.triplet)):
            return None
        is_talk = any(role.collection.member in (SECRET, MATTER) for role in option.triplet.roles)
        return None if is_talk else option

    def _by_doing(self, people: Sequence[str], t: int) -> dict[str, list[str]]:
        """By the plain name of what they are seen to do; "" for nothing."""
        found: dict[str, list[str]] = {}
        for name in people:
            label = ""
            if option := self._seen_doing(name, t):
                label = self._narrator.doing(option.action, () if option.guests else option.fillers)
            found.setdefault(label, []).append(name)
        return found

    def _labelled(self, people: Sequence[str], t: int) -> str:
        narrator = self._narrator
        return narrator.listed(
            narrator.phrase("busy", who, action=label) if label else narrator.names(who)
            for label, who in self._by_doing(people, t).items()
        )

    def _doings(self, people: Sequence[str], t: int, place: str | None) -> Iterator[DiaryEntry]:
        """In the writer's words, where there are any."""
        told: dict[str, list[str]] = {}
        unwritten = []
        for name in people:
            option = self._seen_doing(name, t)
            if option and (begun := self._begun.get(option.who)) and begun.is_written:
                told.setdefault((begun.text or "").strip(), []).append(name)
            else:
                unwritten.append(name)
        for label, who in self._by_doing(unwritten, t).items():
            if label:
                told[self._narrator.sentence("has begun", who, action=label)] = who
        for words, who in told.items():
            yield DiaryEntry(t, t, tuple(who), words, "", (), place, "sight")
