"""The front door: run a world, and change its story as it goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any
from warnings import warn

from agents.arguments import check_range, check_types, many, public_methods
from agents.clock import DAY, MAX_DAYS, days_to_seconds
from agents.deciding.compile.bids import Bidders
from agents.diagnostics import Problem, RunError, misuse
from agents.engine.setting import checked
from agents.explaining.target import Target
from agents.history.events import Event, Events
from agents.history.feed import Feed
from agents.history.run import Run
from agents.hosting.foresight import Foresight
from agents.hosting.looking_back import LookingBack, Time, length_of
from agents.hosting.offers import Attempted, Offer, Opening, best_row, offers
from agents.hosting.onlookers import Onlookers
from agents.hosting.playing import Prompt, Reply
from agents.language.symbols import Kind
from agents.loading.additions import adding_action, adding_entity, removing_action
from agents.model.additions import Amendment
from agents.model.world import World
from agents.scheduling.host import Arrival, Attempt, Call, Host, Move, Values
from agents.scheduling.interventions import Intervention
from agents.state.activity import OPEN_ENDED
from agents.state.data import whole_seed
from agents.state.saving import text_names

_JOURNEYS = ("paths", "host")
_ROUNDING = 1e-7  # sixty sixtieths may add up to just under 1


@public_methods
class Simulation(LookingBack):
    """One story of a world. The same world, seed and changes always give the same story.

    ``setup`` is effects to run before the first instant, as `--set` does. ``players`` are asked
    what to do; those who are ``roaming`` do only what is attempted for them. With ``journeys`` as
    `host`, a journey ends at `arrive`. With ``keep``, such as `2 days`, what is older is forgotten.
    """

    def __init__(
        self,
        world: World,
        seed: int = 0,
        *,
        setup: Iterable[str] | str = (),
        players: Iterable[str] | str = (),
        keep: str | float | None = None,
        roaming: Iterable[str] | str = (),
        journeys: str = "paths",
    ) -> None:
        run = Run(world, seed, many(setup))
        run.host = host_of(world, roaming, journeys)
        self._adopt(run, players, keep)

    @classmethod
    def _of(cls, run: Run, players: Iterable[str], keep: str | float | None) -> Simulation:
        simulation = cls.__new__(cls)
        simulation._adopt(run, players, keep)
        return simulation

    def _adopt(self, run: Run, players: Iterable[str] | str, keep: str | float | None) -> None:
        self._hold(run)
        self._keep_only(keep)
        self._spare = 0.0  # of a second, asked for and not yet run
        #: What `restore` had to leave out.
        self.warnings: tuple[Problem, ...] = ()
        self.players = tuple(many(players))
        _warm_up(run.world)

    def _hold(self, run: Run) -> None:
        self._run, self._feed, self._onlookers = run, Feed(), Onlookers(run)
        self._foresight = run.state.foresight = Foresight(run)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._hold(self._run)

    def _keep_only(self, keep: str | float | None) -> None:
        self._run.rewindable = keep is not None
        self._keep = None if keep is None else length_of(self.world, keep, "keep")

    def _with(self, run: Run, spare: float) -> Simulation:
        twin = Simulation.__new__(Simulation)
        vars(twin).update(vars(self), _spare=spare)
        twin._hold(run)
        run.cast({name: 0 for name in self._run.script.players if name in run.world.characters})
        return twin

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
        return tuple(name for name in self._run.script.players if name not in self.roaming)

    @players.setter
    def players(self, names: Iterable[str] | str) -> None:
        players = [self.world.character(name).name for name in many(names)]
        if both := [name for name in players if name in self.roaming]:
            raise misuse(f"{both[0]} is roaming, and so cannot be a player too", "Use `attempt`.")
        asked = dict.fromkeys((*players, *self.roaming), 0)  # a roamer, only of invitations
        self._run.cast(asked)
        if (question := self._run.agenda.question) and question.who not in asked:
            self.step()

    @property
    def roaming(self) -> tuple[str, ...]:
        """Who never chooses, and is never waited for but to answer an invitation."""
        return tuple(sorted(self._run.host.roaming, key=self.world.cast_order))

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

    # A game's own player, values and map

    def options(self, who: str) -> list[Offer]:
        """What they could do now, the best first; and then what they could not. Nothing changes."""
        name, opening = self._onstage(who)
        return offers(opening.standing(name), name)

    def attempt(self, who: str, action: str, roles: Mapping[str, str] | None = None) -> Attempted:
        """If it is possible, they drop what they are doing and do it, in the next instant.

        Otherwise nothing changes. Roles that are left open are filled as they would fill them.
        """
        target = Target.of(self.world, action, roles)
        if question := self._run.agenda.question:
            raise misuse(f"{question.who} has a question to answer first", "Call `answer`.")
        name, opening = self._onstage(who)
        row = best_row(opening.standing(name), name, target)
        if not (row.possible and row.option):
            return Attempted(False, row.action, row.roles, row.blockers)
        call = Attempt(name, row.action, row.option.fillers)
        activity = opening.activity(name, target.action.channel)
        if activity and activity.option:  # breaking that off has effects, which may spoil this
            after = self._opening(call).standing(name)
            row = best_row(after, name, Target(target.action, row.roles))
        if row.possible:
            self._call(call)
        return Attempted(row.possible, row.action, row.roles, row.blockers)

    def set(self, values: Mapping[str, object]) -> None:
        """Feed in a game's own values, such as `{"Ann.x": 3}`. It is as `apply`, with no event."""
        self._run.set_values(Values(*checked(self.world, values)))

    def move(self, who: str, place: str) -> None:
        """Put someone at a place, with no journey. Whatever they were doing is cut short."""
        name = self.world.character(who).name
        self._call(Move(name, self.world.named(place, Kind.PLACE)))

    def arrive(self, who: str) -> None:
        """End someone's journey, in a simulation whose ``journeys`` are the host's."""
        if not self._run.host.ends_journeys:
            hint = 'Make the simulation with `journeys="host"`.'
            raise misuse("here a journey ends when its path says", hint)
        name, opening = self._onstage(who)
        journey = opening.activity(name)
        if not (journey and journey.phase == "travel" and journey.until == OPEN_ENDED):
            hint = "Call it once after each `travel` event. To put them somewhere, call `move`."
            raise misuse(f"{name} is not travelling", hint)
        self._call(Arrival(name))

    def _onstage(self, who: str) -> tuple[str, Opening]:
        name, opening = self.world.character(who).name, self._opening()
        if not opening.state.people[name].onstage:
            raise misuse(f"{name} is offstage", f"Apply `{name} enters` first.")
        return name, opening

    def _opening(self, *calls: Call) -> Opening:
        run = self._run
        run.check_going()
        if run.agenda.question:  # what comes of its answer cannot be known
            return Opening(self._foresight.ahead().copy(), run.agenda)
        twin = run.before_the_turns(*calls)
        return Opening(twin.state, twin.agenda)

    def _call(self, call: Call) -> None:
        self._run.intervene(Intervention(self._run.agenda.unbegun, call=call))

    # Changing the story

    def apply(self, effect: Iterable[str] | str, who: str | None = None) -> None:
        """Change the story from here on: `Ann.hunger = 1`, or a list; with ``who`` as the actor.

        It takes effect in the next instant that is run, before anyone decides. One that would
        fault there raises `RunError`, and changes nothing.
        """
        actor = None if who is None else self.world.character(who).name
        what_ifs = [
            Intervention(self._run.agenda.unbegun, text, who=actor) for text in many(effect)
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
        self._amend(*adding_action(self._run.loaded, name, triplet, to))

    def remove_action(self, name: str, who: Iterable[str] | str | None = None) -> None:
        """Take an action from ``who``, or from everyone. One that is under way runs its course."""
        self._amend(self._run.loaded, removing_action(self.world, name, who))

    def spawn(
        self,
        name: str,
        like: str | None = None,
        place: str | None = None,
        *,
        called: str | None = None,
        stats: Mapping[str, object] | None = None,
        traits: Iterable[str] | str | None = None,
    ) -> None:
        """Bring in a new character, ``like`` a type or another character."""
        entry = {"like": like, "place": place, "called": called, "stats": stats, "offstage": True}
        own = {"traits": traits and [*many(traits)]}
        self._amend(*adding_entity(self._run.loaded, "characters", name, entry | own))

    def add_thing(
        self,
        name: str,
        place: str | None = None,
        *,
        called: str | None = None,
        tags: Iterable[str] | str | None = None,
        facts: Mapping[str, object] | None = None,
    ) -> None:
        entry = {
            "place": place,
            "called": called,
            "tags": tags and [*many(tags)],
            "facts": facts,
        }
        self._amend(*adding_entity(self._run.loaded, "things", name, entry))

    def remove_thing(self, name: str) -> None:
        """Take a thing out of the story, and cut short whatever is being done with it."""
        thing = self.world.named(name, Kind.THING)
        if ("things", thing) in self._foresight.ahead().dormant:
            raise misuse(f"`{thing}` has already been removed")
        self._amend(self._run.loaded, Amendment("things", thing, gain=False))

    def _amend(self, world: World, amendment: Amendment) -> None:
        run = self._run
        run.intervene(Intervention(run.agenda.unbegun, amendment=amendment), world)
        run.state.foresight = self._foresight
        _warm_up(run.world)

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
        players = [name for name in run.script.players if name not in run.host.roaming]
        simulation = cls._of(run, players, keep)
        simulation._spare, simulation.warnings = spare, tuple(warnings)
        return simulation

    def __copy__(self) -> Simulation:
        return self.fork()

    def __deepcopy__(self, memo: object) -> Simulation:
        return self.fork()

    def _advance(self, move: Callable[[], object], report: bool = True) -> list[Event]:
        """A what-if that faults though it was rehearsed is reported once, and dropped."""
        run = self._run
        first = run.log.next_id
        self._feed.check_idle()
        self._onlookers.keep_up()
        try:
            move()
        except RunError:
            run.withdraw_faulty()
            self._feed.deliver(run, self._onlookers)
            raise
        finally:
            run.state.foresight = self._foresight  # going back from a fault makes a new state
        events = []
        if report:
            events = Events(run.log, run.world, 0, self._onlookers)[first - run.log.first_id :]
        self._feed.deliver(run, self._onlookers)
        if self._keep is not None:
            run.forget_before(self._earliest)
            self._onlookers.forget()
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

    def __repr__(self) -> str:
        return f"<Simulation of {self.world.title!r}, seed {self.seed}, at {self.state.when}>"


def _warm_up(world: World) -> None:
    """Does now the slow work that would otherwise fall in one of a game's frames."""
    world.derived(Bidders).compile_all()
    world.rules.derived(text_names)


def host_of(world: World, roaming: Iterable[str] | str, journeys: str) -> Host:
    if journeys not in _JOURNEYS:
        raise misuse(f'`journeys` is "paths" or "host", not {journeys!r}')
    names = frozenset(world.character(name).name for name in many(roaming))
    return Host(names, ends_journeys=journeys == "host")
