"""Who is where, how they feel about one another, and who knows what."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice

from rich.cells import cell_len

from agents.diagnostics import listed
from agents.engine.state import State
from agents.history.sentences import the
from agents.language.symbols import NUMBER, Kind, Owner, Value, Variable
from agents.model.action import BODY
from agents.state.person import Person
from agents.telling.about import descriptions
from agents.telling.coming import on_now, pastime_of, to_come, with_cast
from agents.telling.diary import Clock
from agents.tui.model.concealment import as_believed, in_view, seen_doing
from agents.tui.model.open_take import LaneId
from agents.tui.panes.beliefs import belief_rows, notebook_rows
from agents.tui.panes.memories import character_rows
from agents.tui.panes.pane import Pane, fixed, heading
from agents.tui.text import Line, fit, short
from agents.tui.theme import stroke
from agents.tui.widgets.row_list import ListRow

_CELL = 8


class CastPane(Pane):
    KEYS = (("enter", "follow them", "focused.enter"), ("3", "next section", "tab('cast')"))

    def section_of(self, key: Hashable) -> Hashable:
        """Places, traits, relations, secrets, beliefs or facts."""
        return key[0] if isinstance(key, tuple) else None

    def subject(self, width: int) -> object:
        desk = self.desk
        return desk.take, desk.t, desk.state is None, desk.lane.who, width, desk.take.rooms.end

    def build(self, width: int) -> Iterator[ListRow]:
        if state := self.desk.state:
            longest = max(cell_len(self._shown(who)) for who in state.people)
            self._name_width = min(longest, max(6, width // 4)) + 2
            if player := self.desk.take.player:
                yield from self._surroundings(state, player)
                yield from _occasions(state, player)
                yield from character_rows(state, [player], player, self._label, self.jump_to)
                yield from notebook_rows(state, player, lambda t: self.jump_to(t, None))
                state = as_believed(state, player)
            else:
                yield from self._everything(state, width)
            if facts := _facts(state, Owner.WORLD, state.facts):
                yield ListRow()
                yield heading("The world")
                yield ListRow(facts, lead=[("  ", "")], key=("facts",))
            if about := descriptions(state.world, player):
                yield from (ListRow(), heading("About"))
                for name, words in about:
                    yield ListRow(words, "muted", [(f"  {name}  ", "")], ("about", name))

    def _everything(self, state: State, width: int) -> Iterator[ListRow]:
        yield from self._places(state)
        yield from _occasions(state, None)
        followed = self.desk.lane.who
        yield from character_rows(state, state.people, followed, self._label, self.jump_to)
        for relation in state.world.variables[Owner.RELATION]:
            yield from self._relation(state, relation, width)
        yield from self._secrets(state)
        if state.world.beliefs:
            yield from belief_rows(state, followed, partial(self.jump_to, None))

    def _surroundings(self, state: State, player: str) -> Iterator[ListRow]:
        """Who is in the player's view, and where the others last were."""
        believed = as_believed(state, player)
        seen = in_view(state, player)
        place = state.people[player].place
        clock = Clock(state.world)
        things = " · ".join(self._things_at(believed, place))
        yield ListRow(things, "muted", [(f"{self._title(place)}  ", "bold link")])
        for who in seen:
            text, style = self._doing_as_seen(believed, state.people[who], player)
            yield ListRow(text, style, self._label(who), who)
        if unseen := [who for who in state.people if who not in seen]:
            yield heading("last seen")
        for who in unseen:
            if stay := self.desk.take.rooms.last_seen(player, who, self.desk.t):
                t = min(stay.to_t, self.desk.t)
                text = f"{clock.moment(t)}  {self._shown(stay.view.place or '')}"
                yield ListRow(text, "", self._label(who), who, self.jump_to(t, None))
            else:
                yield ListRow("not yet", "muted", self._label(who), who)

    def _shown(self, name: str) -> str:
        return self.desk.narrator.name(name)

    def _title(self, place: str | None) -> str:
        if place is None:
            return "elsewhere"
        return self._shown(place) or "together"

    def _things_at(self, state: State, place: str | None) -> list[str]:
        things = state.whereabouts.items()
        return [self._shown(name) for name, (at, _) in things if at and at == place]

    def _label(self, who: str) -> Line:
        chosen = who == self.desk.lane.who
        return [
            ("▸ " if chosen else "  ", "accent"),
            (fit(self._shown(who), self._name_width - 1) + " ", "bold" if chosen else ""),
        ]

    def _places(self, state: State) -> Iterator[ListRow]:
        world, mine = state.world, state.people[self.desk.lane.who].place
        groups: dict[str | None, list[Person]] = {place: [] for place in (*world.places, None)}
        for person in state.people.values():
            groups[person.place].append(person)
        for place in sorted(groups, key=lambda place: (place != mine, not groups[place])):
            notes = []
            if place:
                if not state.is_open(place):
                    notes.append("closed")
                notes.append(_facts(state, Owner.PLACE, state.facts_of[place]))
                notes += self._things_at(state, place)
            if groups[place] or any(notes):
                lead = [(f"{self._title(place)}  ", "bold link" if groups[place] else "link")]
                yield ListRow(" · ".join(filter(None, notes)), "muted", lead)
            for person in groups[place]:
                text, style = self._doing(state, person)
                go = self.jump_to(None, person.name)
                lead = self._label(person.name)
                yield ListRow(text, style, lead, person.name, go, person.character.position)

    def _doing_as_seen(self, believed: State, person: Person, player: str) -> tuple[str, str]:
        option = person.pursuit
        if option is None:
            return self._doing(believed, person) if person.name == player else ("", "")
        stint = self.desk.take.stint_at(LaneId(option.who, BODY), self.desk.t)
        told = stint.event.row[7] if stint else None
        action, fillers = pastime_of(believed, person) or (option.triplet, option.fillers)
        cover = seen_doing(believed, player, option.who, action, fillers, told)
        if cover is None:
            return "", ""
        text = cover.label(self.desk.narrator) + self._holding(believed, person)
        return text, stroke(action.index) if cover.action else ""

    def _holding(self, state: State, person: Person) -> str:
        held = [name for name, (_, holder) in state.whereabouts.items() if holder == person.name]
        return f" · holds {listed(map(self._shown, held))}" if held else ""

    def _doing(self, state: State, person: Person) -> tuple[str, str]:
        holding = self._holding(state, person)
        if pastime := pastime_of(state, person):
            action, fillers = pastime
            doing = self.desk.narrator.doing(action.name, action.cast(fillers).values())
            return doing + holding, stroke(action.index)
        if not person.onstage:
            return f"offstage{holding}", "muted"
        stint = self.desk.take.stint_at(LaneId(person.name, BODY), self.desk.t)
        if stint and stint.kind == "travel":
            place = the(self._shown(stint.event.place or ""))
            return f"on the way to {place}: {stint.event.action}{holding}", "muted"
        return f"waiting{holding}", "muted"

    def _relation(self, state: State, relation: Variable, width: int) -> Iterator[ListRow]:
        """A whole table if it fits. If not, what is felt by and for the one being followed."""
        people, me = state.people, self.desk.lane.who
        is_of_people = relation.toward is Kind.PERSON
        names = list(people) if is_of_people else state.targets(relation, me)
        room = width - self._name_width - 2
        size = max(_CELL, min(self._name_width, room // max(1, len(names))))

        def felt(by: str, toward: str) -> Value:
            return people[by].read(relation, state.now, toward)

        def cell(by: str, toward: str) -> tuple[str, str]:
            value = felt(by, toward)
            text = short(value) if relation.type == NUMBER else relation.type.show(value)
            style = "muted" if value == relation.start else "bold"
            return fit("·" if by == toward else text, size, right=True), style

        yield ListRow()
        if len(names) <= room // _CELL:
            top = "".join(" " + fit(self._shown(name), size - 1, right=True) for name in names)
            yield fixed(
                [(fit(relation.name, self._name_width + 2), "bold link"), (top, "muted italic")]
            )
            rows = {by: [cell(by, toward) for toward in names] for by in people}
        elif not is_of_people:
            yield fixed([(f"{relation.name}: {self._shown(me)}’s", "bold link")])
            own = (n for n in names if felt(me, n) != relation.start)
            feelings = " · ".join(
                f"{self._shown(n)} {cell(me, n)[0].strip()}" for n in islice(own, 200)
            )
            text = feelings or f"all {relation.type.show(relation.start)}"
            yield ListRow(text, lead=[("  ", "")], key=("feels", relation.name, me))
            return
        else:
            top = fit("toward", size, right=True) + fit("from", size, right=True)
            mine = self._shown(me)
            yield fixed([(f"{relation.name}: {mine}’s, and theirs for {mine}", "bold link")])
            unusual = (
                n for n in names if n != me and {felt(me, n), felt(n, me)} != {relation.start}
            )
            rows = {name: [cell(me, name), cell(name, me)] for name in islice(unusual, 200)}
            note = top if rows else f"all {relation.type.show(relation.start)}"
            yield fixed([(" " * (self._name_width + 2 if rows else 2) + note, "muted italic")])
        for who, cells in rows.items():
            key = "feels", relation.name, who
            go = self.jump_to(None, who)
            yield ListRow("", "", [*self._label(who), *cells], key, go, relation.position)

    def _secrets(self, state: State) -> Iterator[ListRow]:
        for name, secret in state.world.secrets.items():
            text = state.world.narrator.secrets[name]
            yield ListRow()
            yield ListRow(text if text != name else "", "muted", [(f"{name}  ", "bold link")])
            knowers = [(p, *state.knows(p)[name]) for p in state.people if name in state.knows(p)]
            if not knowers:
                yield ListRow("nobody knows", "muted", [("  ", "")])
            for who, teller, t in sorted(knowers, key=lambda knower: knower[2]):
                since = f"since {state.world.calendar.show(t)}" if t or teller else "from the start"
                text = f"knows {since}" + (f", from {self._shown(teller)}" if teller else "")
                go = self.jump_to(t if t or teller else None, who)
                yield ListRow(text, "", self._label(who), ("knows", name, who), go, secret.position)


def _occasions(state: State, player: str | None) -> Iterator[ListRow]:
    for title, found in ("Occasions", on_now(state, player)), ("To come", to_come(state, player)):
        for count, (name, words) in enumerate(found):
            if not count:
                yield from (ListRow(), heading(title))
            text = f"{with_cast(state, name)}: {words}"
            position = state.world.events[name[0]].position
            yield ListRow(text, "", [("  ", "")], (title, name), None, position)


def _facts(state: State, owner: Owner, values: list[Value]) -> str:
    return " · ".join(
        f"{v.name} {state.world.narrator.name(v.type.show(values[v.slot]))}"
        for v in state.world.variables[owner]
    )
