"""The record of who perceived what, written by the engine as a run goes on.

Points of view, scenes, whereabouts and causes read it, and work nothing of this out for themselves.
A run keeps one only while it is being read, so a plain run pays nothing for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from agents.engine.knowledge.awareness import audience, audience_of, aware_at, is_aware
from agents.history.run import Run
from agents.language.symbols import Value
from agents.model.action import BODY
from agents.model.belief import Matter, Topic
from agents.scheduling.observers import Row
from agents.state.belief import OF_THE_MIND, Belief
from agents.state.data import StateData, Told
from agents.state.minds import Beliefs
from agents.state.option import Option
from agents.state.person import Person
from agents.state.truth import is_same, truth

#: What someone meant to do, or has come to believe, is in their own mind.
_PRIVATE = ("plan", "achieved", "thwarted", *OF_THE_MIND)


class View(NamedTuple):
    """Where someone is, and who is in view there."""

    place: str | None  # None on the road, and offstage
    people: tuple[str, ...]  # oneself included, and none at a private place
    is_onstage: bool
    is_aware: bool
    #: Travellers who are there only for the moment. It may be oneself.
    passers: frozenset[str] = frozenset()

    @classmethod
    def of(cls, state: StateData, person: Person) -> View:
        people = tuple(state.present[person.place])
        return cls(person.place, people, person.onstage, is_aware(person))

    @property
    def seen(self) -> tuple[str, ...]:
        return self.people if self.is_aware else ()


@dataclass(slots=True, eq=False)
class Happening:
    """An event as it was perceived, which was before its effects, and so before it was logged."""

    #: Its place among all else in the record.
    order: int
    place: str | None
    seen_by: set[str]
    option: Option | None = None
    #: Its text; and the actor, roles and `here` with which that was filled in.
    told: Told | None = None
    actor: str | None = None
    roles: tuple[Value, ...] = ()
    here: str | None = None
    #: By hearer and matter, what its effects told them, whether or not they took its word.
    heard: dict[tuple[str, str], Belief] = field(default_factory=dict)
    #: What its effects changed that can be believed.
    changed: list[Matter] = field(default_factory=list)
    #: For a `say`, the happening whose effects said it.
    source: Happening | None = None
    is_start: bool = False


class _Departure(NamedTuple):
    t: int
    place: str
    onlookers: set[str]


class Perceptions:
    """Follows ``run`` from where it stands. Each list of callbacks is told as it happens."""

    def __init__(self, run: Run) -> None:
        self._state = state = run.state
        #: Someone's view has changed: their name, and what it was.
        self.on_view: list[Callable[[str, View], None]] = []
        #: Something is about to happen; and then again if it has a text, once that is filled in.
        self.on_happening: list[Callable[[Happening], None]] = []
        #: An event has been logged.
        self.on_event: list[Callable[[Row, Happening], None]] = []

        self._orders = count()
        self._passers: set[str] = set()
        self.views = {name: self._view(person, {}) for name, person in state.people.items()}
        #: By actor, the start of what their body is doing.
        self.begun = {
            name: self._happening(person.place, set(), person.pursuit)
            for name, person in state.people.items()
            if person.pursuit and person.pursuit.who == name
        }
        self._departures: dict[str, _Departure] = {}  # each character's latest
        #: What is not yet logged: the event whose effects are running, and what they have said.
        self._pending: Happening | None = None
        self._saying: Happening | None = None
        self._news_order: int | None = None
        self._with_text: dict[int, Happening] = {}
        self._last_own: Happening | None = None  # not a guest's, nor a `say` or a `belief`

        state.record, state.is_watched = self, True
        run.observers.events.append(self._logged)

    def stop(self, run: Run) -> None:
        if self._logged in run.observers.events:
            run.observers.events.remove(self._logged)

    @property
    def now(self) -> int:
        return self._state.now

    def next_order(self) -> int:
        return next(self._orders)

    # What the engine reports: see `Recorder`

    def moved(self, people: Sequence[Person], passing: bool = False) -> None:
        state = self._state
        affected: dict[str, None] = {}
        for person in people:
            name, was = person.name, self.views[person.name]
            if passing:
                self._passers.add(name)
            else:
                self._passers.discard(name)
            if was.place is not None and was.place != person.place:
                onlookers = {each for each in was.people if self.views[each].is_aware}
                self._departures[name] = _Departure(state.now, was.place, onlookers)
            if (was.place, was.is_onstage) != (person.place, person.onstage):
                affected.update(dict.fromkeys((*was.people, *state.present[person.place])))
                if name in state.world.matters:
                    self.changes(state.world.matters[name])
            elif passing != (name in was.passers):
                affected.update(dict.fromkeys(was.people))
            affected[name] = None
        changes, companies = [], dict[str | None, tuple[str, ...]]()
        for name in affected:
            if (view := self._view(state.people[name], companies)) != self.views[name]:
                changes.append((name, self.views[name]))
                self.views[name] = view
        for name, was in changes:
            for observe in self.on_view:
                observe(name, was)

    def acts(self, option: Option, is_start: bool = False) -> None:
        state, actor = self._state, self._state.people[option.who]
        is_body = option.triplet.channel == BODY
        place = actor.place if actor.onstage else option.here
        seen_by = _names(audience_of(state, option))
        gone = self._departures.get(actor.name)
        if is_body and actor.name in self.begun and gone and gone.t == state.now:
            # Taken away in mid-action: it is those who saw them go who see it cut short.
            place, seen_by = gone.place, {actor.name, *option.guests}
            if not option.triplet.goal.unseen:
                seen_by |= gone.onlookers & _names(aware_at(state, place))
        self._pending = self._happening(place, seen_by, option, option.fillers, option.here)
        self._pending.is_start = is_start
        self._announce(self._pending)

    def befalls(self, where: str | None, roles: tuple[str, ...]) -> None:
        self._pending = self._happening(where, self._aware_of(where, roles), None, roles, where)
        self._announce(self._pending)

    @contextmanager
    def reacting(self, person: Person) -> Iterator[None]:
        outer, self._pending = self._pending, self._happening(person.place, {person.name})
        self._pending.actor, self._news_order = person.name, self._pending.order
        yield
        self._pending = outer

    def says(
        self, me: Person | None, roles: tuple[Value, ...], here: str | None, speaker: Person | None
    ) -> None:
        """It reaches those who are aware there at this point in the effects."""
        state, source = self._state, self._pending
        option = source.option if source else None
        is_elsewhere = False
        if source and speaker and speaker is not me and speaker.onstage:
            is_elsewhere = source.place is None or speaker.place != source.place
        if source is None:  # a what-if, which nobody perceives
            place, seen_by = None, set()
        elif speaker and is_elsewhere:  # they are heard where they are
            place = speaker.place
            found = audience(state, speaker, (), place, unseen=False)
            seen_by = _names(person for person in found if person.onstage)
        elif option and me:
            place = me.place if me.onstage else here
            found = audience(state, me, option.guests, here, option.triplet.goal.unseen)
            seen_by = _names(person for person in found if person.onstage)
        else:
            place, seen_by = source.place, self._aware_of(source.place, source.roles)
        if source and speaker and is_aware(speaker):
            seen_by.add(speaker.name)
        self._saying = self._happening(place, seen_by, option, roles, here)
        self._saying.actor, self._saying.source = me.name if me else None, source

    def tells(self, told: Told) -> None:
        happening, self._saying = self._saying or self._pending, None
        if happening is None:  # a plan's, which is logged at once
            return
        if happening.told:  # an objective's `interrupted` follows its step's
            happening = replace(happening, order=self.next_order(), source=happening)
        objective = happening.option.objective if happening.option else None
        setback = objective.triplet.goal.interrupted if objective else None
        if objective and setback and setback.text and told[0] in setback.text.walk():
            happening.roles = objective.fillers
        happening.told, self._with_text[id(told)] = told, happening
        self._announce(happening)

    def hears(self, hearer: Person, matter: Matter, report: Belief) -> None:
        if self._pending:
            self._pending.heard[hearer.name, matter.name] = report

    def changes(self, matter: Matter) -> None:
        if self._pending:
            self._pending.changed.append(matter)

    # Giving each event its happening

    def _logged(self, row: Row) -> None:
        _, _, kind, _, _, _, _, told, note = row
        if kind == "say":
            happening = self._with_text.pop(id(told))
            if happening.source and happening.source.option is None and not note:  # not speech
                happening.seen_by &= happening.source.seen_by
        elif kind in OF_THE_MIND:
            happening = self._without_effects(row)
            if self._news_order is not None:  # the news came before the reaction to it
                happening.order, self._news_order = self._news_order, None
        elif note and "asker" in note and self._last_own:
            happening = replace(self._last_own, order=self.next_order(), told=None)
        else:
            happening = self._last_own = self._own(row)
            if (option := happening.option) and option.triplet.channel == BODY:
                self.begun.pop(option.who, None)
                if kind == "start":
                    self.begun[option.who] = happening
        for observe in self.on_event:
            observe(row, happening)

    def _own(self, row: Row) -> Happening:
        _, who, kind, _, _, _, _, told, _ = row
        happening, self._pending = self._pending, None
        self._with_text.pop(id(told), None)
        if happening is None:
            return self._without_effects(row)
        if who is None:
            self._settle_event(happening)
        elif kind in _PRIVATE:
            happening.seen_by = {who}
        return happening

    def _without_effects(self, row: Row) -> Happening:
        _, who, kind, _, fillers, here, _, told, note = row
        if who is None:  # a what-if
            happening = self._happening(None, set())
        else:
            actor = self._state.people[who]
            place, seen_by = actor.place, {who}
            if kind == "travel":  # its own place is where it leads
                _, place, onlookers = self._departures[who]
                seen_by |= onlookers
            elif kind == "idle" or "stopped_at" in (note or {}):
                seen_by = _names(audience(self._state, actor, (), None, unseen=False))
            happening = self._happening(place, seen_by, None, fillers, here)
            happening.actor, happening.told = who, told
        self._announce(happening)
        return happening

    def _settle_event(self, event: Happening) -> None:
        """Without being at its `where`, one knows of an event only by learning what it changed."""
        witnesses = event.seen_by if event.place is not None else set()
        others = (event.seen_by | self._aware_of(event.place, event.roles)) - witnesses
        changed: dict[Topic | None, list[Matter]] = defaultdict(list)
        for matter in event.changed:
            changed[matter.topic].append(matter)
        event.seen_by = witnesses | {
            name
            for name in others
            if all(any(self._has(name, matter) for matter in each) for each in changed.values())
        }

    def _has(self, name: str, matter: Matter) -> bool:
        state = self._state
        if matter.name == name:
            return True
        believed = state.world.derived(Beliefs).value(state, state.people[name], matter)
        return is_same(believed, truth(state, matter))

    def _aware_of(self, where: str | None, roles: tuple[Value, ...]) -> set[str]:
        """With no place, an event is the affair of those in its roles, or else of everyone."""
        if where is not None:
            return _names(aware_at(self._state, where))
        people = self._state.people
        cast = [people[name] for name in roles if name in people]
        return _names(filter(is_aware, cast or people.values()))

    def _happening(
        self,
        place: str | None,
        seen_by: set[str],
        option: Option | None = None,
        roles: tuple[Value, ...] = (),
        here: str | None = None,
    ) -> Happening:
        actor = option.who if option else None
        return Happening(self.next_order(), place, seen_by, option, None, actor, roles, here)

    def _announce(self, happening: Happening) -> None:
        for observe in self.on_happening:
            observe(happening)

    def _view(self, person: Person, companies: dict[str | None, tuple[str, ...]]) -> View:
        """``companies`` lets all who are in one place share a tuple."""
        view = View.of(self._state, person)
        people = companies.setdefault(person.place, view.people)
        passers = frozenset(name for name in self._passers if name in (*people, person.name))
        return view._replace(people=people, passers=passers)


def _names(people: Iterable[Person]) -> set[str]:
    return {person.name for person in people}
