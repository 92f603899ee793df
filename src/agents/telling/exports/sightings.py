"""What one character sees of others, apart from their events: on arriving, waking or passing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.history.perceptions import Happening, Perceptions, View
from agents.history.run import Run
from agents.language.variants import is_silence
from agents.model.action import Action
from agents.scheduling.observers import Row
from agents.state.data import Told
from agents.state.option import Option
from agents.telling.diary import Company, DiaryEntry, Movement
from agents.telling.exports.redactor import Redactor
from agents.telling.exports.retelling import Reteller
from agents.telling.redaction import Cover

#: A chapter names up to this many people together, and counts a larger crowd.
MOST_NAMED = 12


def is_noticeable(action: Action, told: Told | None) -> bool:
    """Whether an onlooker is told that this is what someone is doing. ``told`` is of its start."""
    goal = action.goal
    if goal.seen_as or (told and is_silence(told[0])):
        return False
    return not (goal.unseen or (goal.text and goal.text.is_quiet))


class Sightings:
    """``in_full`` tells who comes and goes, and what people are doing in the writer's words.

    Those who appear are told of only at `catch_up`, so that all who come together share a line.
    """

    def __init__(
        self,
        run: Run,
        record: Perceptions,
        redactor: Redactor,
        reteller: Reteller,
        who: str,
        in_full: bool,
    ) -> None:
        self._run, self._record, self._redactor = run, record, redactor
        self._reteller = reteller
        self._who, self._in_full = who, in_full
        self._narrator = run.world.narrator
        self._place, self._company = self._settled(record.views[who])
        #: Still to be told: that they have come to this place, or that others have; and when.
        self._has_arrived = False
        self._newcomers: list[str] = []
        self._t = 0
        #: Those here who have had no line yet, with when they came if it was after the watcher.
        self._unmentioned: dict[str, int | None] = dict.fromkeys(self._company)
        self._left: set[str] = set()  # since the watcher came
        #: The lines for a passing, which wait until it is plain that the traveller has not stopped.
        self._glimpse: list[DiaryEntry] = []
        self._passers: frozenset[str] = frozenset()
        self._glimpsed: set[tuple[int, str | None, str]] = set()

    def see(self, view: View) -> list[DiaryEntry]:
        """Their view has changed."""
        t = self._run.state.now
        place, company = self._settled(view)
        lines = self._end_passing()
        gone = [name for name in self._company if name not in company]
        if place != self._place:
            lines += self.catch_up()
            self._place, self._company = place, company
            self.look_again(t)
        else:
            if gone:
                lines += self.catch_up() + self._departures(t, gone)
            self._newcomers += [name for name in company if name not in self._company]
            self._company, self._t = company, t
        if view.passers and view.is_aware:
            lines += self.catch_up()
            self._passers, self._glimpse = view.passers, self._passing(t, view)
        return lines

    def look_again(self, t: int) -> None:
        self._has_arrived = self._place is not None
        self._t = t

    def catch_up(self) -> list[DiaryEntry]:
        has_arrived, newcomers = self._has_arrived, self._newcomers
        self._has_arrived, self._newcomers = False, []
        if has_arrived:
            return self._look_about(self._t)
        return self._entrances(self._t, newcomers) if newcomers else []

    def notice(self, row: Row, is_known: bool) -> list[DiaryEntry]:
        """After an event. A diary needs an entrance only for one whose doings are not seen."""
        t, actor, kind, *_ = row
        lines = self.catch_up() if actor in self._company else []
        if self._in_full or actor not in self._unmentioned:
            return lines
        if kind not in ("start", "travel", "idle", "thwarted"):
            return lines
        since = self._unmentioned.pop(actor)
        if is_known or actor not in self._company:
            return lines
        say = self._narrator.sentence
        if since == t:
            words = say("comes in", [actor])
        else:
            words = say("is with", [self._who], others=self._narrator.name(actor))
        return [*lines, DiaryEntry(t, t, (self._who, actor), words, "", (), self._place, "sight")]

    def _settled(self, view: View) -> tuple[str | None, list[str]]:
        """The place that they are aware of, and who else is there, passings aside."""
        if self._who in view.passers or not view.is_aware:
            return None, []
        return view.place, [n for n in view.people if n != self._who and n not in view.passers]

    def _look_about(self, t: int) -> list[DiaryEntry]:
        """A diary leaves those who are between actions to the line of their next."""
        place = self._place
        self._left = set()
        found = [name for name in self._company if self._in_full or self._is_busy(name, t)]
        self._unmentioned = {name: None for name in self._company if name not in found}
        if not found:
            return []
        if not self._in_full:
            words = self._narrator.sentence("finds", [self._who], others=self._labelled(found))
            return [DiaryEntry(t, t, (self._who, *found), words, "", (), place, "sight")]
        kind: Company = "found" if all(self._was_there(n, t) for n in found) else "company"
        company = DiaryEntry(t, t, tuple(found), self._narrator.names(found), "", (), place, kind)
        return [company, *self._doings(found, t, place)]

    def _entrances(self, t: int, names: list[str]) -> list[DiaryEntry]:
        if not self._in_full:
            self._unmentioned |= dict.fromkeys(names, t)
            return []
        back = [name for name in names if name in self._left]
        new = [name for name in names if name not in self._left]
        return self._movement(t, "comes back", back) + self._movement(t, "comes in", new)

    def _departures(self, t: int, names: list[str]) -> list[DiaryEntry]:
        """One who goes offstage may have died, so that is for the writer to tell."""
        leaving = [name for name in names if self._record.views[name].is_onstage]
        self._left.update(leaving)
        return self._movement(t, "leaves", leaving) if self._in_full else []

    def _movement(self, t: int, key: Movement, names: list[str]) -> list[DiaryEntry]:
        if not names:
            return []
        words = self._narrator.sentence(key, names)
        return [DiaryEntry(t, t, tuple(names), words, "", (), self._place, key)]

    # Passings

    def _passing(self, t: int, view: View) -> list[DiaryEntry]:
        """One who rethinks on the way passes the place twice in an instant, and is told once."""
        me, place, narrator = self._who, view.place, self._narrator
        others = [name for name in view.people if name != me]
        met = others if me in view.passers else [name for name in others if name in view.passers]
        met = [name for name in met if (t, place, name) not in self._glimpsed]
        self._glimpsed = {each for each in self._glimpsed if each[0] == t}
        self._glimpsed.update((t, place, name) for name in met)
        if not met:
            return []
        if me not in view.passers:
            words = narrator.sentence("passes", met, name=narrator.names(met, MOST_NAMED))
            return [DiaryEntry(t, t, (*met, me), words, "", (), place, "glimpse")]
        named = narrator.names(met, MOST_NAMED) if self._in_full else self._labelled(met)
        words = narrator.sentence("glimpses", [me], others=named, place=narrator.place(place))
        glimpse = DiaryEntry(t, t, (me, *met), words, "", (), place, "glimpse")
        return [glimpse, *self._doings(met, t, None)] if self._in_full else [glimpse]

    def _end_passing(self) -> list[DiaryEntry]:
        has_stopped = any(self._record.views[name].place is not None for name in self._passers)
        lines = [] if has_stopped else self._glimpse
        self._glimpse, self._passers = [], frozenset()
        return lines

    # What people are doing

    def _pursuit(self, name: str) -> Happening | None:
        """The start of what they are at, unless the watcher is in it too."""
        option = self._run.state.people[name].pursuit
        if option is None or self._who in (option.who, *option.guests):
            return None
        return self._record.begun.get(option.who)

    def _is_busy(self, name: str, t: int) -> bool:
        activity = self._run.agenda.lane(self._run.state.people[name]).activity
        is_waiting = activity and activity.phase == "idle" and activity.until > t
        return bool(is_waiting or self._pursuit(name))

    def _was_there(self, name: str, t: int) -> bool:
        """Whether they are plainly at something here that they began before now."""
        activity = self._run.agenda.lane(self._run.state.people[name]).activity
        begun = self._pursuit(name)
        return bool(activity and activity.began < t and begun and begun.place == self._place)

    def _seen_doing(self, name: str) -> Option | None:
        begun = self._pursuit(name)
        if begun and begun.option and is_noticeable(begun.option.triplet, begun.told):
            return begun.option
        return None

    def _has_a_line(self, name: str) -> bool:
        """What is `seen as` something else has words, though its name is not given."""
        begun = self._pursuit(name)
        goal = begun.option.triplet.goal if begun and begun.option else None
        return bool(self._seen_doing(name) or (goal and goal.seen_as and not goal.unseen))

    def _cover(self, option: Option) -> Cover:
        cover = self._redactor.cover(option.who, option.triplet, option.fillers)
        return cover or Cover(option.action, option.fillers)

    def _by_doing(self, people: Sequence[str]) -> dict[str, list[str]]:
        """By the plain name of what they are seen to do; "" for nothing."""
        found: dict[str, list[str]] = {}
        for name in people:
            option = self._seen_doing(name)
            label = ""
            if option:  # guests are named as its doers, and not again as its roles
                cover = self._cover(option)
                label = (cover._replace(names=()) if option.guests else cover).label(self._narrator)
            found.setdefault(label, []).append(name)
        return found

    def _labelled(self, people: Sequence[str]) -> str:
        narrator = self._narrator
        return narrator.listed(
            narrator.phrase("busy", who, action=label) if label else narrator.names(who)
            for label, who in self._by_doing(people).items()
        )

    def _doings(self, people: Sequence[str], t: int, place: str | None) -> Iterator[DiaryEntry]:
        """In the writer's words, where there are any that they may read."""
        told: dict[str, list[str]] = {}
        unwritten = []
        for name in people:
            begun = self._pursuit(name) if self._has_a_line(name) else None
            if begun and (reading := self._reteller.reading(begun)):
                text, variant, values = reading
                words = text.render(variant, values, self._narrator).strip()
                told.setdefault(words, []).append(name)
            elif begun and begun.option and (cover := self._cover(begun.option)).action is None:
                key, fillers = cover.speaking(self._narrator)
                speaker = [begun.option.who]
                told.setdefault(self._narrator.sentence(key, speaker, **fillers), []).append(name)
            else:
                unwritten.append(name)
        for label, who in self._by_doing(unwritten).items():
            if label:
                told[self._narrator.sentence("has begun", who, action=label)] = who
        for words, who in told.items():
            yield DiaryEntry(t, t, tuple(who), words, "", (), place, "sight")
