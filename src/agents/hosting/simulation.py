"""The front door: run a world, and ask about what happened.

Each way of asking is imported when it is used, so that a plain run starts quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from warnings import warn

from agents.arguments import check_count, check_range, check_types, public_methods
from agents.clock import DAY, MAX_DAYS, days_to_seconds
from agents.diagnostics import Phrase, Problem, RunError, WorldError, misuse
from agents.engine.state import State
from agents.explaining.decision import Decision
from agents.history.events import Event, Events
from agents.history.feed import Feed
from agents.history.run import Run
from agents.hosting.playing import Prompt, Reply
from agents.loading import expressions
from agents.loading.additions import adding_action, adding_entity, removing_action
from agents.loading.nodes import Scalar
from agents.model.action import BODY
from agents.model.additions import Amendment
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.state.data import whole_seed

if TYPE_CHECKING:
    import datetime
    from os import PathLike

    from networkx import DiGraph

    from agents.explaining.counterfactual import Counterfactual
    from agents.telling.diary import DiaryEntry
    from agents.telling.exports.excerpt import Excerpt
    from agents.telling.highlights import Highlight
    from agents.tools.sift import SiftedStories

__all__ = ["Simulation"]

#: `day 2 11:00`, `Tuesday 11:00`, `11:00`, or seconds since the start.
Time = str | int
_ROUNDING = 1e-7  # sixty sixtieths may add up to just under 1


@public_methods
class Simulation:
    """One story of a world. The same world, seed and changes always give the same story.

    ``setup`` is effects to run before the first instant, as `--set` does. ``players`` are asked
    what to do. With ``keep``, such as `2 days`, whatever is older is forgotten.
    """

    def __init__(
        self,
        world: World,
        seed: int = 0,
        *,
        setup: Iterable[str] | str = (),
        players: Iterable[str] | str = (),
        keep: str | float | None = None,
    ) -> None:
        self._adopt(Run(world, seed, _several(setup)), players, keep)

    @classmethod
    def _of(cls, run: Run, players: Iterable[str], keep: str | float | None) -> Simulation:
        simulation = cls.__new__(cls)
        simulation._adopt(run, players, keep)
        return simulation

    def _adopt(self, run: Run, players: Iterable[str] | str, keep: str | float | None) -> None:
        self._run = run
        self._keep_only(keep)
        self._spare = 0.0  # of a second, asked for and not yet run
        self._feed = Feed()
        #: What `restore` had to leave out.
        self.warnings: tuple[Problem, ...] = ()
        self.players = tuple(_several(players))

    def _keep_only(self, keep: str | float | None) -> None:
        self._run.rewindable = keep is not None
        self._keep = None if keep is None else _length(self.world, keep, "keep")

    def _with(self, run: Run, spare: float) -> Simulation:
        twin = Simulation.__new__(Simulation)
        vars(twin).update(vars(self), _run=run, _spare=spare, _feed=Feed())
        run.cast({name: 0 for name in self.players if name in run.world.characters})
        return twin

    @property
    def world(self) -> World:
        return self._run.world

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def state(self) -> State:
        """The state now, to read. It moves on with the simulation; `State.copy` keeps it."""
        return self._run.state

    @property
    def events(self) -> Events:
        """All that has happened so far, in order, and has not been forgotten."""
        return Events(self._run.log, self.world, self._earliest)

    @property
    def ended(self) -> bool:
        """Whether an `end story` has run."""
        return self._run.ended

    # Going on

    def step(self) -> list[Event]:
        """Run one instant, and return its events. Raises `RunError`; the story so far is kept."""
        return self._advance(self._run.step)

    def run(
        self, days: float | None = None, *, until: Time | None = None, seconds: float | None = None
    ) -> Events:
        """Run on for a day, some ``days`` or ``seconds``, or up to but not including a time.

        It returns early when a player must decide. Returns `events`.
        """
        run = self._run
        end, spare = self._end(days, until, seconds)
        while not self._is_held(end):
            if self._feed.callbacks and (t := run.next_instant(end)) is not None and t < end:
                self._advance(run.step)
            elif self._keep is None:
                self._advance(partial(run.run_until, end), report=False)
            else:  # a day at a time, forgetting on the way
                self._advance(partial(run.run_until, min(end, run.reached + DAY)), report=False)
        if not (run.agenda.question or run.ended):
            run.state.now = max(run.state.now, end)
        self._spare = 0.0 if run.agenda.question else spare
        return self.events

    def on(self, callback: Callable[[Event], object]) -> Callable[[Event], object]:
        """Call it once with each event from now on, when that event's instant is over or waits."""
        if not callable(callback):
            raise misuse(f"`on` takes a function, not {callback!r}")
        self._feed.add(callback, self._run)
        return callback

    # Players

    @property
    def players(self) -> tuple[str, ...]:
        """Who is asked what to do. Assign to it to take a part, or to hand one back."""
        return tuple(self._run.script.players)

    @players.setter
    def players(self, names: Iterable[str] | str) -> None:
        self._run.cast({self.world.character(name).name: 0 for name in _several(names)})
        if (question := self._run.agenda.question) and question.who not in self.players:
            self.step()

    @property
    def question(self) -> Prompt | None:
        """What a player has to decide before the story can go on."""
        return Prompt.of(self._run)

    def answer(self, reply: Reply) -> list[Event]:
        """One of the question's options; True or False to an invitation; None to leave it to them.

        Returns the events up to the end of the instant, or the next question in it.
        """
        if (prompt := self.question) is None:
            raise misuse("nobody has been asked anything", "`run` until there is a `question`.")
        return self._advance(partial(self._run.answer, prompt.read(reply)))

    # Changing the story

    def apply(self, effect: Iterable[str] | str, who: str | None = None) -> None:
        """Change the story from here on: `Ann.hunger = 1`, or a list; with ``who`` as the actor.

        It takes effect in the next instant that is run, before anyone decides. One that would
        fault there raises `RunError`, and changes nothing.
        """
        actor = None if who is None else self.world.character(who).name
        what_ifs = [
            Intervention(self._run.agenda.unbegun, text, who=actor) for text in _several(effect)
        ]
        # A list, so that each is read, and a bad one refused, before any is made.
        may_fault = [each.may_fault(self.world) for each in what_ifs]
        if any(may_fault):
            self._run.rehearse(*what_ifs)
        for each in what_ifs:
            self._run.intervene(each)

    def add_action(
        self, name: str, triplet: Mapping[str, object], to: Iterable[str] | str | None = None
    ) -> None:
        """A triplet that the world never had, for ``to`` or for whoever it is open to."""
        self._amend(*adding_action(self.world, name, triplet, to))

    def remove_action(self, name: str, who: Iterable[str] | str | None = None) -> None:
        """Take an action from ``who``, or from everyone. One that is under way runs its course."""
        self._amend(self.world, removing_action(self.world, name, who))

    def spawn(self, name: str, like: str | None = None, place: str | None = None) -> None:
        """Bring in a new character, ``like`` a type or another character."""
        entry = {"like": like, "place": place, "offstage": True}
        self._amend(*adding_entity(self.world, "characters", name, entry))

    def add_thing(self, name: str, place: str | None = None) -> None:
        self._amend(*adding_entity(self.world, "things", name, {"place": place}))

    def _amend(self, world: World, amendment: Amendment) -> None:
        self._run.intervene(Intervention(self._run.agenda.unbegun, amendment=amendment), world)

    def reseed(self, seed: int) -> None:
        """Change everyone's luck from here on."""
        self._run.intervene(Intervention(self._run.agenda.unbegun, seed=whole_seed(seed)))

    def fork(self, at: Time | None = None) -> Simulation:
        """A separate simulation with the same story before ``at`` (by default, so far)."""
        if at is None:
            return self._with(self._run.clone(), self._spare)
        return self._with(self._run.fork(self._t(at), keep_before=self._t(at)), 0.0)

    def save(self) -> str:
        """The present moment as JSON text, for `restore`."""
        from agents.history.saves import Saved, save

        return save(Saved(self._run, self._keep, self._spare))

    @classmethod
    def restore(
        cls,
        world: World,
        text: str,
        renamed: Mapping[str, str] | None = None,
        actions: Mapping[str, Mapping[str, object]] | None = None,
    ) -> Simulation:
        """Go on from a save, with no replay. Raises `WorldError` if it is damaged or too new.

        ``renamed`` has the new name for each old one, and ``actions`` the added triplets that
        hold callables.
        """
        from agents.history.saves import restore

        check_types(cls.restore, world, text, renamed, actions)
        (run, keep, spare), warnings = restore(world, text, renamed or {}, actions or {})
        simulation = cls._of(run, tuple(run.script.players), keep)
        simulation._spare, simulation.warnings = spare, tuple(warnings)
        return simulation

    # Asking

    def motives(self, every: str | float = "1 h") -> list[dict[str, Any]]:
        """A record of each character's motives at regular times so far, for `pandas.DataFrame`."""
        step = max(1, _length(self.world, every, "every"))
        found = []
        twin = self._run.replay(self._earliest)
        for t in range(self._earliest, self.state.now + 1, step):
            twin.run_until(t)
            twin.log.forget()
            when = {"t": t, **self.world.calendar.to_json(t)}
            found += [when | {"who": who} | twin.state.motives(who) for who in twin.state.onstage]
        return found

    def state_at(self, at: Time) -> State:
        """A copy of the state once that instant has passed."""
        return self._run.state_at(self._t(at))

    def why(self, who: str, at: Time | None = None, *, channel: str = BODY) -> Decision:
        """The motive table of a character's last decision at or before ``at``, or so far."""
        from agents.explaining.why import why_then
        from agents.telling.table import PrintableDecision

        return PrintableDecision.of(why_then(self._run, who, self._latest(at), channel))

    def why_not(
        self,
        who: str,
        action: str,
        at: Time | None = None,
        *,
        roles: Mapping[str, str] | None = None,
    ) -> Counterfactual:
        """Why that decision did not go to ``action``, and each single change that would have."""
        from agents.explaining.counterfactual import what_would_it_take

        decision = self.why(who, at, channel=self.world.action(action).channel)
        return what_would_it_take(decision, action, roles)

    def causes(
        self, who: str, at: Time | None = None, *, channel: str = BODY, depth: int = 3
    ) -> DiGraph[Hashable]:
        """The events behind the decision that `why` gives, as a graph of cause → effect."""
        from agents.explaining.causes import causes

        check_count("`depth`", depth)
        return causes(self._run, self.why(who, at, channel=channel), depth)

    def diary(self) -> list[DiaryEntry]:
        """The story so far as prose, with repeats merged."""
        from agents.telling.diary import entries

        return list(entries(self.world, self.events))

    def whereabouts(
        self, who: str | None = None, start: Time = 0, end: Time | None = None
    ) -> dict[str, Any]:
        """Who has been where and with whom, as `storyday whereabouts --format json` gives it."""
        from agents.telling.exports.whereabouts import WhereaboutsTable

        excerpt = self._excerpt(who, start, end)
        table = WhereaboutsTable(excerpt)
        if excerpt.fault:
            raise excerpt.fault
        return table.to_json()

    def sift(self) -> SiftedStories:
        """The world's `stories` that have happened so far, and where the others stall."""
        from agents.tools.sift import find_stories

        return find_stories(self._run, self._earliest)

    def highlights(self, per_day: int = 5) -> list[Highlight]:
        """The moments most worth telling so far, each with its reason."""
        from agents.telling.highlights import highlights
        from agents.tools.scenes import Chronicle

        check_count("`per_day`", per_day)
        return highlights(Chronicle(self._run, self._run.reached), per_day, self._earliest)

    def scenes(self, most: int = 30, who: str | None = None) -> list[dict[str, Any]]:
        """The weightiest so far, in order, each as `storyday scenes --format json` gives it."""
        from agents.telling.exports.plot.cards import cards
        from agents.telling.exports.plot.plot import Plot

        check_count("`most`", most)
        return [card.to_json() for card in cards(Plot(self._excerpt(who), most))]

    def arc(self, who: str, other: str | None = None) -> dict[str, Any]:
        """How one has changed, or how two stand, as `storyday arc --format json` gives it."""
        from agents.telling.exports.plot.arcs import arcs
        from agents.telling.exports.plot.plot import Plot

        return arcs(Plot(self._excerpt(None)), [(who, other)])[0].to_json()

    def _excerpt(self, who: str | None, start: Time = 0, end: Time | None = None) -> Excerpt:
        from agents.telling.exports.excerpt import Excerpt

        first = self._t(start) if start else self._earliest
        return Excerpt(self._run, who, first, self._run.reached if end is None else self._t(end))

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        who: str | None = None,
        start: Time = 0,
        end: Time | None = None,
        date: datetime.date | None = None,
        overwrite: bool = False,
        most: int | None = None,
    ) -> list[Path] | None:
        """Write the story so far to a file, as `storyday run --output` does.

        For a vault, returns the notes that were left alone.
        """
        from agents.telling.exports import export

        if most is not None:
            check_count("`most`", most)
        until = None if end is None else self._t(end)
        first = self._t(start) if start else self._earliest
        left: dict[Path, str] = {}
        note = left.setdefault
        format = export(self._run, path, format, who, first, until, overwrite, date, most, note)
        return [*left] if format == "vault" else None

    def __copy__(self) -> Simulation:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Simulation:
        return self.fork()

    def _advance(self, move: Callable[[], object], report: bool = True) -> list[Event]:
        """A what-if that faults though it was rehearsed is reported once, and dropped."""
        run = self._run
        first = run.log.next_id
        self._feed.check_idle()
        try:
            move()
        except RunError:
            run.withdraw_faulty()
            self._feed.deliver(run)
            raise
        events = run.events[first - run.log.first_id :] if report else []
        self._feed.deliver(run)
        if self._keep is not None:
            run.forget_before(self._earliest)
        return events

    def _is_held(self, end: int) -> bool:
        run = self._run
        return run.reached >= end or run.ended or run.agenda.question is not None

    def _end(
        self, days: float | None, until: Time | None, seconds: float | None
    ) -> tuple[int, float]:
        """Where a `run` stops, and what is left over of a second."""
        now = self.state.now
        if seconds is not None:
            if days is not None or until is not None:
                raise misuse("`seconds` does not go with `days` or `until`")
            check_range("`seconds`", seconds, 0, MAX_DAYS * DAY)
            total = self._spare + float(seconds)
            whole = int(total + _ROUNDING)
            return now + whole, total - whole
        if until is not None:
            end = self.world.calendar.resolve(until)
            if end < now:
                raise misuse(f"{until} has gone by: it is {self.state.when}", "Say which day.")
            return end, 0.0
        length = days_to_seconds(1 if days is None else days)
        if days and not length:
            message = f"{days:g} days is no time at all: use `run(seconds=…)`, which adds up"
            warn(message, stacklevel=4)
        return now + length, self._spare

    @property
    def _earliest(self) -> int:
        kept = 0 if self._keep is None else self.state.now - self._keep
        return max(self._run.earliest, kept)

    def _t(self, time: Time) -> int:
        """A time that can be asked about."""
        calendar = self.world.calendar
        if (t := calendar.resolve(time)) < self._earliest:
            message = f"{calendar.show(t)} is forgotten"
            hint = f"This simulation goes back only to {calendar.show(self._earliest)}."
            raise misuse(message, hint)
        return t

    def _latest(self, time: Time | None) -> int:
        if time is not None:
            return self._t(time)
        return self._run.reached if self._run.agenda.question else max(self._run.reached - 1, 0)

    def __repr__(self) -> str:
        return f"<Simulation of {self.world.title!r}, seed {self.seed}, at {self.state.when}>"


def _several(texts: Iterable[str] | str) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts


def _length(world: World, length: str | float, what: str) -> int:
    """In seconds, from text such as `2 days` or from a number of them."""
    if isinstance(length, str):
        text = length
    else:
        check_range(f"`{what}`, as a number of seconds,", length, 0, MAX_DAYS * DAY)
        text = f"{length:f} s"
    try:
        node = Scalar(text, Phrase.typed(text, what).position, 1)
        return expressions.seconds(node, world.scope(actor=False), least=0)
    except WorldError:
        raise misuse(f'`{what}` is a length of time, such as "2 days", not {length!r}') from None
