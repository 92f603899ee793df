"""Lives a run once, and keeps the incidents in which anything may have lasted."""

from __future__ import annotations

from collections import defaultdict, deque
from contextlib import suppress

from agents.diagnostics import RunError
from agents.explaining.causes.tracing import Tracing
from agents.explaining.claims import claim
from agents.history.events import Event
from agents.history.perceptions import Happening, Perceptions, View
from agents.history.run import Run
from agents.language.access import Aspect
from agents.language.effects import Block, Schedule, Tell
from agents.language.symbols import Value
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import is_reseeding
from agents.scheduling.observers import Row
from agents.state.belief import OF_THE_MIND
from agents.state.coming import Gathering
from agents.state.data import Cell
from agents.tools.scenes.causing import CauseFinder
from agents.tools.scenes.changes import Change, Noticer
from agents.tools.scenes.incidents import Incident, Lie, Stay
from agents.tools.scenes.knowing import as_known, could_know, is_in_mind_of
from agents.tools.scenes.weighing import Tally, weigh
from agents.tools.sift.stories import FoundStory, SiftedStories, Sifter, StalledStory

_AFTERMATH = ("say", "achieved", *OF_THE_MIND)


class Chronicle:
    """From the run's earliest moment up to ``end``, or a fault. The run does not move.

    With ``who``, it has only what they perceived and could know, and is weighed by that alone.
    """

    def __init__(self, run: Run, end: int, who: str | None = None, keeps_log: bool = False) -> None:
        self.world, self.who, self.start = run.world, who, run.earliest
        #: In the order in which they end.
        self.incidents: list[Incident] = []
        self._follow(run, end)
        #: As things stood before it all.
        self.outset = self.twin.state.copy()
        with suppress(RunError):  # the twin keeps it
            if keeps_log:
                self.twin.run_until(end)
            else:
                deque(self.twin.stream(end), maxlen=0)
            self._sifter.catch_up()
        is_cut_short = self.twin.fault or self.twin.ended
        self.end = self.twin.state.now + 1 if is_cut_short else end
        self.scales = self._tally.scales
        self._close()
        self.sifted = SiftedStories(
            self._sifter.stories, self._sifter.stalls(None if self.twin.ended else end)
        )
        self._mark_beats()
        weigh(self.incidents, self._tally)

    def _follow(self, run: Run, end: int) -> None:
        world = self.world
        stories = () if self.who else world.stories.values()
        beats = [beat for story in stories for beat in story.beats]
        self._in_beats = {name for beat in beats for name in (*beat.actions, beat.event) if name}
        explained = world.derived(_explained_blocks)
        tracing = Tracing(world, explained.__contains__)
        self.twin = twin = tracing.replay(run, self.start, lambda write: self._causes.wrote(write))
        self._causes = CauseFinder(twin, end, self.who, self._in_beats)
        self._noticer, self._tally = Noticer(twin.state), Tally(world, end - self.start)
        trace, notice = twin.state.on_write, self._noticer.wrote
        assert trace

        def wrote(cell: Cell, before: Value, after: Value) -> None:
            trace(cell, before, after)
            notice(cell, before, after)

        twin.state.on_write = wrote
        twin.observers.calls.append(self._noticer.pass_over_values)
        self._record = Perceptions(twin)
        self._record.on_event.append(self._logged)
        self._record.on_view.append(self._moved)
        if world.objectives:
            self._record.on_happening.append(self._begins)
        self._stays = {name: _stay(view) for name, view in self._record.views.items()}
        #: By doer and action, what is under way; and the last of which anything was logged.
        self._open: dict[tuple[str, str], Incident] = {}
        self._latest: Incident | None = None
        self._openings: dict[Gathering | None, Incident] = {}
        self._kept: dict[Incident, None] = {}
        #: The changes that have not been undone.
        self._standing: defaultdict[Cell, list[Change]] = defaultdict(list)
        self._sifter = Sifter(world, None if stories else ())
        self._sifter.on_holding.append(self._holds)
        self._sifter.follow(twin)

    # Following the record

    def _moved(self, name: str, was: View) -> None:
        stay, now = self._stays[name], _stay(self._record.views[name])
        if stay.place != now.place:
            stay.until, self._stays[name] = self._record.now, now

    def _begins(self, happening: Happening) -> None:
        if happening.is_start and happening.option and happening.option.objective:
            self._causes.add_step(happening.option)

    def _holds(self, event: int | None) -> None:
        """An event that turns a `when` beat may be of no other note."""
        if event is not None and self._latest and self._latest.events[-1].id == event:
            self._keep(self._latest)

    def _logged(self, row: Row, happening: Happening) -> None:
        t, _, kind, *_ = row
        causes = self._causes.of_effects()
        is_seen = self.who is None or self.who in happening.seen_by
        if kind in ("idle", "travel", "thwarted") or not is_seen or is_reseeding(row[8]):
            if self._noticer.pending:
                self._pass_over(t)
            self._latest = self._latest if is_seen else None
            return
        event = Event(self.twin.log.next_id - 1, row, self.world)
        incident = self._incident_of(event, happening)
        if incident is None:
            return
        if kind == "start" and event.action in self.world.occasions:
            self._arrives(event)
        self._latest, incident.end = incident, t
        incident.events.append(event)
        incident.causes += causes
        if kind in ("event", "refused", "start") and len(incident.events) == 1:
            self._tally.count(incident)
        if self._noticer.pending:
            self._take_changes(incident, event, happening)
        if happening.heard and kind not in _AFTERMATH and "asker" not in (row[8] or ()):
            self._take_lies(incident, happening)
        if kind in ("plan", "achieved"):
            self._take_objective(incident, event)
        if incident in self._kept or self._is_of_note(incident):
            self._keep(incident, happening)

    def _incident_of(self, event: Event, happening: Happening) -> Incident | None:
        t, who, kind, action, *_, note = event.row
        latest = self._latest if self._latest and self._latest.end == t else None
        if kind in _AFTERMATH:
            if latest and (kind == "say" or self._concerns(latest, who)):
                return latest
            return self._new(event, happening) if kind != "say" else None
        if note and "asker" in note:
            return latest
        if kind in ("finish", "interrupted"):
            begun = self._open.pop((who or "", action or ""), None)
            if begun is None and self._noticer.pending:  # begun out of sight, or before a save
                return self._new(event, happening)
            return begun
        if kind == "plan" and note and "replaces" in note:
            return None
        if kind == "event" and latest in self._kept and self._is_echo(event, happening, latest):
            return latest
        incident = self._new(event, happening)
        if who and action:
            channel, aim = event.channel or BODY, (note or {}).get("for", action)
            incident.causes += self._causes.of_deed(who, channel, aim, kind == "plan")
            if kind == "start":
                self._open[who, action] = incident
        return incident

    def _arrives(self, coming: Event) -> None:
        """All who come to an occasion are in its scene."""
        who = coming.who or ""
        if opening := self._openings.get(self.twin.state.people[who].attending):
            opening.present[who] = self._stays[who]

    def _concerns(self, incident: Incident, who: str | None) -> bool:
        return who in incident.people or any(each.who == who for each in incident.changes)

    def _is_echo(self, event: Event, happening: Happening, latest: Incident) -> bool:
        """Whether it is the world's comment on what has just been done, such as a cry going up."""
        declared = self.world.events.get(event.details.get("name", ""))
        if declared is None or declared.at or declared.locked or declared.lasts:
            return False
        if happening.place not in (None, latest.place) or event.text == "":
            return False
        return all(each.is_at_first_hand for each in self._noticer.pending.values())

    def _new(self, event: Event, happening: Happening) -> Incident:
        t, who, _, _, fillers, *_ = event.row
        people = self.twin.state.people
        cast = [name for name in dict.fromkeys((who, *fillers)) if name in people]
        if self.who and happening.option and who != self.who:  # a role may be whom it is about
            cast = [name for name in cast if name in (who, *happening.option.guests)]
        elif self.who and who is None:
            cast = [name for name in cast if name in happening.seen_by]
        changed = {each.who for each in self._noticer.pending.values()}
        is_set_up = who is None and t == 0 and len(changed) != 1
        return Incident([], t, t, happening.place, cast, sets_the_stage=is_set_up)

    def _is_of_note(self, incident: Incident) -> bool:
        if incident.changes or incident.lies:
            return True
        _, _, kind, action, *_ = incident.events[0].row
        if kind in ("event", "refused") and not self._tally.is_routine(incident):
            return True
        return (action or incident.name) in self._in_beats

    def _keep(self, incident: Incident, happening: Happening | None = None) -> None:
        self._kept[incident] = None
        self._causes.incidents.update((each.id, incident) for each in incident.events[-2:])
        state, views = self.twin.state, self._record.views
        if incident.place is None:
            incident.place = self._where_it_tells(incident)
        place = incident.place
        there = [*state.present[place], *incident.people] if place is not None else []
        if self.who:
            there = [*views[self.who].seen, self.who] if views[self.who].place == place else []
        for name in there:
            if self._stays[name].place == place:
                incident.present[name] = self._stays[name]
        if happening and not self.who and place is not None and happening.place == place:
            for name in happening.seen_by:  # who were there until its effects
                incident.present.setdefault(name, Stay(place, state.now))
        for gathering in state.gatherings.values():
            if gathering.place == place and gathering.opens <= state.now < gathering.ends:
                incident.gathering = gathering
        if incident.opens_an_occasion:
            self._openings[incident.gathering] = incident

    def _where_it_tells(self, incident: Incident) -> str | None:
        """An event with no `where` is set where all those whom it changes are."""
        people = self.twin.state.people
        changed = {each.who for each in incident.changes if each.who in people}
        if self.who and changed != {self.who}:
            return None
        places = {people[name].place for name in changed}
        return places.pop() if len(places) == 1 else None

    # What it changed

    def _pass_over(self, t: int) -> None:
        """A sight waits for the next event that its seer is at, and news for its own."""
        pending = self._noticer.pending
        for cell, change in list(pending.items()):
            waits = change.is_at_first_hand or (self.who and is_in_mind_of(self.who, change))
            if change.t < t or not waits:
                del pending[cell]

    def _take_changes(self, incident: Incident, event: Event, happening: Happening) -> None:
        state, pending, who = self.twin.state, self._noticer.pending, self.who
        made = set(pending)
        for cell, change in list(pending.items()):
            is_sight = change.is_at_first_hand and change.t == event.t
            if is_sight and not self._is_at(change, event, happening):
                continue
            del pending[cell]
            if change.t < event.t or (who and not could_know(state, who, change, happening)):
                continue
            if is_sight and not who and self._shows_only(change, made):
                continue
            self._take(incident, event, as_known(change) if who else change)

    def _is_at(self, sight: Change, event: Event, happening: Happening) -> bool:
        """Whether a sight could have come of it, and not of walking in somewhere else."""
        if happening.place is None and event.who is None:
            return self.world.matters[sight.cell[2]].kind != "thing"
        return sight.who in (*happening.seen_by, event.who) or event.who is None

    def _shows_only(self, sight: Change, made: set[Cell]) -> bool:
        """Whether all that is seen is what this very event has done."""
        matter = self.world.matters[sight.cell[2]]
        if matter.variable:
            return (matter.variable, matter.subject, matter.toward) in made
        return not made.isdisjoint(
            (a, matter.name, None) for a in (Aspect.WHEREABOUTS, Aspect.ONSTAGE)
        )

    def _take(self, incident: Incident, event: Event, change: Change) -> None:
        standing = self._standing[change.cell]
        for earlier in [each for each in standing if change.undoes(each)]:
            earlier.until = min(earlier.until, change.t)
            standing.remove(earlier)
        if self._tally.add(change):
            change.event = event.id
            standing.append(change)
            incident.changes.append(change)
            if change.kind == "belief" and change.after is not None:
                matter = self.world.matters[change.cell[2]]
                change.claim = claim(self.twin.state, change.who, matter, change.after)

    def _take_objective(self, incident: Incident, event: Event) -> None:
        cell = Aspect.DOING, event.who, (event.action, event.row[4])
        is_taken_up = event.event == "plan"
        self._take(
            incident, event, Change("objective", cell, not is_taken_up, is_taken_up, event.t)
        )

    def _take_lies(self, incident: Incident, happening: Happening) -> None:
        state, teller = self.twin.state, happening.actor
        for (hearer, name), report in happening.heard.items():
            if teller and report.basis == "lie" and not report.chain and self.who in (None, teller):
                told = claim(state, teller, self.world.matters[name], report.value)
                incident.lies.append(Lie(state.now, teller, hearer, told))

    # Once it has been lived

    def _close(self) -> None:
        latest = self._latest
        if self.twin.ended and latest and latest.end == self.twin.state.now:
            last = (each for each in (*self._kept, latest) if each.end == latest.end)
            if told := [each for each in last if not each.is_quiet]:
                told[-1].ends_the_story = True
                self._keep(told[-1])
        self.incidents = sorted(self._kept, key=lambda each: each.order)

    def _mark_beats(self) -> None:
        seen: set[str] = set()
        by_event = {event.id: each for each in self.incidents for event in each.events}
        found: list[FoundStory | StalledStory] = [*self.sifted.stories, *self.sifted.stalls]
        for story in found:
            is_first = story.name not in seen and isinstance(story, FoundStory)
            seen.add(story.name)
            beats = self.world.stories[story.name].beats
            for beat, id, t in zip(beats, story.events, story.times, strict=False):
                if (incident := by_event.get(-1 if id is None else id)) is None:
                    incident = Incident([], t, t, None, [])
                    self.incidents.append(incident)
                incident.beats.append((story.name, beat))
                incident.is_pinned |= is_first
        self.incidents.sort(key=lambda each: each.order)


def _stay(view: View) -> Stay:
    return Stay(view.place if view.is_aware else None)


def _explained_blocks(world: World) -> set[Block]:
    """Those whose writes have causes besides a decision: a trigger, or what a teller believed."""
    found = {event.effects for event in world.events.values()} | set(world.reactions.values())
    for action in world.actions.values():
        found.update(
            block
            for block in action.blocks()
            if any(isinstance(node, Tell | Schedule) for node in block.walk())
        )
    return found
