"""Beliefs at first hand: what one knows of oneself, sees done, and sees by being there.

Whatever changes a matter, or moves or wakes someone, tells this module, which passes it on to those
who can see it. So reading a belief never has to work out who can see what.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from math import inf

from agents.engine.knowledge.awareness import audience, aware_at, in_view_of, is_aware, is_in_view
from agents.language import access
from agents.language.access import Aspect
from agents.language.symbols import Value, Variable
from agents.language.tree import Constant, Expr, is_me
from agents.model.belief import Matter, MatterKey
from agents.model.world import World
from agents.state.belief import Belief
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.person import Outlook, Person
from agents.state.truth import Spot, is_everywhere, partner_spots, spot, truth

#: Gives the function that works an expression out.
Functions = Callable[[Expr], Callable[..., Value]]


class Selective:
    """A state in which only some beliefs are ever read, so that nobody need look for the rest."""

    __slots__ = ()
    #: By person, the matters that count. None if all do.
    heeded: Mapping[str, Container[str]] | None


class Sight:
    def __init__(self, world: World, functions: Functions) -> None:
        self.world, self.beliefs, self.functions = world, world.derived(Beliefs), functions
        matters = [matter for matter in world.matters.values() if matter.topic]
        visible = [matter for matter in matters if matter.topic and matter.topic.is_visible]
        self._own, self._visible = _by_subject(matters), _by_subject(visible)
        self._things = [m for m in matters if m.subject in world.things]
        #: What is looked for at every place, besides the facts of the place and of those in it.
        self._anywhere = self._things + [
            m for m in visible if m.kind == "person" or is_everywhere(m)
        ]
        #: Those that change, or would be forgotten, while nothing happens.
        self._live = {
            matter.name
            for matter in matters
            if matter.variable in world.rates or (matter.topic and matter.topic.forgotten_after)
        }
        #: The last sighting of each matter, so that those who see the same share a record.
        self._latest: dict[str, Belief] = {}
        reads = [
            read
            for topic in world.beliefs.values()
            for read in access.reads(topic.on_sight)
            if read.aspect is not Aspect.HERE
            and not (read.aspect is Aspect.PLACE and is_me(read.subject))
        ]
        #: The variables that decide what is on sight; and whether anything else does.
        self.revealing = {read.aspect for read in reads if isinstance(read.aspect, Variable)}
        self.must_be_polled = any(
            r.aspect not in self.revealing or r.aspect in world.rates for r in reads
        )

    # What the engine reports

    def open_eyes(self, state: StateData) -> None:
        """At the start of a story."""
        earlier = list(state.realised)
        for matter in self.world.matters.values():
            for name in sorted(matter.topic.known_by if matter.topic else ()):
                self.see(state, state.people[name], matter)
        # To have known it all along is not to learn it.
        state.realised[:] = [each for each in state.realised if not each.is_new or each in earlier]
        for person in state.people.values():
            self.look(state, person)

    def update(self, state: StateData, person: Person, was: Outlook, heading: str | None) -> None:
        """Someone has moved, woken or fallen asleep. A traveller is bound for ``heading``."""
        now = person.outlook
        if person.unnoticed and now.is_aware and (now.place is not None or not was.is_aware):
            matters = map(self.world.matters.__getitem__, person.unnoticed)
            person.unnoticed = frozenset(
                m.name for m in matters if m.topic and not m.topic.is_visible
            )
        if (was.place, was.onstage) != (now.place, now.onstage):
            self._show_move(state, person, was.place, heading)
        self.look(state, person)

    def see_off(
        self, state: StateData, onlooker: Person, person: Person, heading: str | None
    ) -> None:
        """One who is seen to leave is, to the onlooker, wherever they were bound."""
        matter = self.world.matters.get(person.name)
        if matter and self._is_on_sight(state, onlooker, matter):
            self._look_away(state, onlooker, matter)
            self.see(state, onlooker, matter, (heading or person.place, not person.onstage))

    def follows(self, variable: Variable | None) -> bool:
        """Whether a change to it, or with None to where a thing is, may change a belief."""
        if variable is None:
            return bool(self._things)
        return variable in self.world.beliefs or variable in self.revealing

    def before_assigning(self, state: StateData, cell: MatterKey) -> Spot:
        """Fixes what its watchers last saw of it. Returns where it is."""
        if (matter := self.beliefs.find(*cell)) is None:
            return None, None
        where = spot(state, matter)
        if matter.name in self._live:
            for person in self._near(state, matter, where):
                self._look_away(state, person, matter)
        return where

    def after_assigning(
        self,
        state: StateData,
        cell: MatterKey,
        was: Spot,
        me: Person | None,
        here: str | None,
        unseen: bool,
    ) -> None:
        """With no actor, ``here`` is an event's `where`. With neither, nobody sees it done."""
        if matter := self.beliefs.find(*cell):
            self._show_change(state, matter, was, self._audience(state, me, here, unseen), unseen)
        elif cell[0] is None:  # a thing that all can place may have facts that they must see
            for fact in self._own[cell[1]]:
                for person in self._near(state, fact, spot(state, fact)):
                    self.reconsider(state, person, fact)
        if cell[0] in self.revealing and not unseen:
            self.look_all(state)

    def _show_change(
        self, state: StateData, matter: Matter, was: Spot, present: list[Person], unseen: bool
    ) -> None:
        self.beliefs.edition(state, matter)
        if state.record:
            state.record.changes(matter)
        spots = was, spot(state, matter), *partner_spots(state, matter)
        seers = present if is_everywhere(matter) else in_view_of(state, present, *spots)
        is_live = matter.name in self._live
        is_alike = matter.variable and not (
            is_live and any(matter.name in person.in_sight for person in seers)
        )
        if is_alike and seers:
            self.see(state, seers[0], matter)
            self.beliefs.show(state, seers[1:], matter, self._latest[matter.name])
        for person in seers:
            if person.unnoticed or not is_alike:
                self.see(state, person, matter)
        done = set(seers if is_alike and not is_live else ())
        is_visible = matter.topic and matter.topic.is_visible
        for person in self._near(state, matter, *spots):
            if person in done:
                continue
            if not unseen or person in present:
                for each in self._own[matter.name] if matter.kind == "thing" else (matter,):
                    self.reconsider(state, person, each)
            elif is_visible or any(person.name == bearer for _, bearer in spots):
                person.unnoticed |= {matter.name}

    def miss(self, state: StateData, person: Person, name: str) -> None:
        """One who turns to someone or something finds out if it is gone, on sight or not."""
        if matter := self.world.matters.get(name):
            person.unnoticed -= {name}
            self._think_nowhere(state, person, matter)

    def look_all(self, state: StateData) -> None:
        """Something has changed that decides what is on sight."""
        for person in state.people.values():
            self.look(state, person, arriving=False)

    # One person's eyes

    def look(self, state: StateData, person: Person, arriving: bool = True) -> None:
        matters = [*map(self.world.matters.__getitem__, sorted(person.in_sight))]
        if is_aware(person):
            matters += (*self._own[person.name], *self._anywhere, *self._visible[person.place])
            for name in state.present[person.place]:
                matters += self._visible[name]
        if isinstance(state, Selective) and state.heeded is not None:
            heeded = state.heeded.get(person.name, ())
            matters = [matter for matter in matters if matter.name in heeded]
        for matter in matters:
            self.reconsider(state, person, matter, arriving)

    def reconsider(
        self, state: StateData, person: Person, matter: Matter, arriving: bool = False
    ) -> None:
        """Bring one belief up to date with what is, or is not, before their eyes."""
        if matter.name in person.unnoticed or self._is_up_to_date(state, person, matter):
            return
        if not is_aware(person):
            self._look_away(state, person, matter)
            return
        place, bearer = spot(state, matter)
        if partner := matter.partner:  # whichever of the two is the better seen
            other = state.people[partner].place, partner
            if bearer != person.name and is_in_view(state, person, *other):
                place, bearer = other
        is_there = is_everywhere(matter) or is_in_view(state, person, place, bearer)
        is_own = bearer == person.name and (matter.kind == "thing" or matter.is_of(person.name))
        if is_own or (is_there and self._is_on_sight(state, person, matter)):
            self._watch(state, person, matter)
        else:
            self._look_away(state, person, matter)
            if matter.variable is None:
                self._miss(state, person, matter, arriving)

    def see(self, state: StateData, person: Person, matter: Matter, value: Value = None) -> None:
        """Learn it at first hand. ``value`` is for whereabouts that are seen in the making."""
        beliefs = self.beliefs
        belief = Belief(
            value or truth(state, matter),
            state.now,
            edition=beliefs.edition(state, matter),
            until=inf if matter.name in person.in_sight else beliefs.expiry(state, matter),
            is_hidden=matter.variable is None and not self._is_on_sight(state, person, matter),
        )
        if self._latest.get(matter.name) != belief:
            self._latest[matter.name] = belief
        beliefs.show(state, (person,), matter, self._latest[matter.name])
        if matter.name in person.unnoticed:
            person.unnoticed -= {matter.name}

    def _is_up_to_date(self, state: StateData, person: Person, matter: Matter) -> bool:
        """Whether they saw a value that changes only when assigned, and it has not been since."""
        name = matter.name
        if not (old := person.beliefs.get(name)) or old.chain or not matter.variable:
            return False
        if matter.variable.memories:
            return False
        edition = state.editions[name][1] if name in state.editions else 0
        return old.edition == edition and not (name in self._live or state.imaginer)

    def _watch(self, state: StateData, person: Person, matter: Matter) -> None:
        if matter.name in person.in_sight and matter.variable in self.world.rates:
            return
        old = person.beliefs.get(matter.name)
        fresh = truth(state, matter), (), "sight", self.beliefs.edition(state, matter)
        if old is None or (old.value, old.chain, old.basis, old.edition) != fresh:
            self.see(state, person, matter)
        if matter.name in self._live and matter.name not in person.in_sight:
            person.in_sight |= {matter.name}
            self.beliefs.put(state, person, matter, person.beliefs[matter.name]._replace(until=inf))

    def _look_away(self, state: StateData, person: Person, matter: Matter) -> None:
        """What was in sight is remembered as it last was, and starts to be forgotten."""
        if matter.name in person.in_sight:
            person.in_sight -= {matter.name}
            belief = person.beliefs[matter.name]
            if matter.variable in self.world.rates:
                edition = self.beliefs.edition(state, matter)
                belief = belief._replace(value=truth(state, matter), edition=edition)
            until = self.beliefs.expiry(state, matter)
            self.beliefs.put(state, person, matter, belief._replace(t=state.now, until=until))

    def _miss(self, state: StateData, person: Person, matter: Matter, arriving: bool) -> None:
        """What they thought was here, and do not see, they now think nowhere."""
        beliefs = self.beliefs
        place, other = thought = beliefs.value(state, person, matter)
        bearer = other if matter.kind == "thing" else matter.name
        if bearer and matter.kind == "thing":
            place = state.people[bearer].place
        if not is_in_view(state, person, place, bearer):
            return
        old = beliefs.held(state, person, matter.name)
        if bearer != person.name and not self._is_on_sight(state, person, matter):
            if (old and old.is_hidden) or not (matter.topic and matter.topic.is_visible):
                return
            if old and not arriving and thought == truth(state, matter):  # hidden as they watched
                beliefs.put(state, person, matter, old._replace(is_hidden=True))
                return
        self._think_nowhere(state, person, matter)

    def _think_nowhere(self, state: StateData, person: Person, matter: Matter) -> None:
        beliefs = self.beliefs
        old = beliefs.held(state, person, matter.name)
        nowhere = (None, None) if matter.kind == "thing" else (None, False)
        edition, until = old.edition if old else -1, beliefs.expiry(state, matter)
        beliefs.adopt(
            state, person, matter, Belief(nowhere, state.now, (), "absence", edition, until)
        )

    def _is_on_sight(self, state: StateData, person: Person, matter: Matter) -> bool:
        if matter.topic is None:
            return False
        if isinstance(condition := matter.topic.on_sight, Constant):
            return bool(condition.value)
        given = matter.name, matter.subject
        return bool(self.functions(condition)(state, person, given, person.place))

    # Who is shown what

    def _audience(
        self, state: StateData, me: Person | None, here: str | None, unseen: bool
    ) -> list[Person]:
        if me is None:
            return list(aware_at(state, here))
        option = me.pursuit
        guests = option.guests if option and option.triplet.goal.unseen == unseen else ()
        return audience(state, me, guests, here, unseen)

    def _near(self, state: StateData, matter: Matter, *spots: Spot) -> Iterable[Person]:
        """All who might have it in sight, and whoever it is of or with, aware or not."""
        is_visible = matter.topic and matter.topic.is_visible
        if is_everywhere(matter):
            return filter(is_aware, state.people.values()) if is_visible else ()
        spots += partner_spots(state, matter)
        found = [state.people[bearer] for _, bearer in spots if bearer]
        if is_visible:
            for place in dict.fromkeys(place for place, _ in spots):
                found += aware_at(state, place)
        return dict.fromkeys(found)

    def _show_move(
        self, state: StateData, person: Person, origin: str | None, heading: str | None
    ) -> None:
        """To those at either end: the person, what can be seen of them, and what they hold."""
        held = [m for m in self._things if state.whereabouts[m.name][1] == person.name]
        matters = [*self._visible[person.name], *held]
        if whereabouts := self.world.matters.get(person.name):
            self.beliefs.edition(state, whereabouts)
        if not (matters or self._things):
            return
        for onlooker in self._onlookers(state, person, origin):
            self.see_off(state, onlooker, person, heading)
            for matter in matters:
                self.reconsider(state, onlooker, matter)
        unheld = [matter for matter in self._things if matter not in held]
        for onlooker in self._onlookers(state, person, person.place):
            for matter in matters:
                self.reconsider(state, onlooker, matter)
            for matter in unheld:  # to come in without it shows as much
                if self.beliefs.holder(state, onlooker, matter.name) == person.name:
                    self.reconsider(state, onlooker, matter)

    def _onlookers(self, state: StateData, person: Person, place: str | None) -> list[Person]:
        present = map(state.people.__getitem__, state.present[place])
        return [each for each in present if each is not person and is_aware(each)]


def _by_subject(matters: list[Matter]) -> defaultdict[str | None, list[Matter]]:
    found: defaultdict[str | None, list[Matter]] = defaultdict(list)
    for matter in matters:
        if not is_everywhere(matter):
            found[matter.subject].append(matter)
        if matter.partner:
            found[matter.partner].append(matter)
    return found
