"""The warnings that come of watching one run. Another seed, or more days, may differ."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from agents.clock import HOUR, show_duration
from agents.deciding.chooser import choose, deliberate
from agents.deciding.question import Question
from agents.deciding.scoring import work_out
from agents.diagnostics import Position, Problem, RunError, listed, some, times
from agents.engine.bounds import roles_used
from agents.engine.state import State
from agents.explaining.blockers import NOT_HELD
from agents.explaining.decision import Decision
from agents.explaining.explain import within_reach_of
from agents.explaining.naming import Naming, naming
from agents.explaining.record import Record, records
from agents.explaining.target import Target
from agents.explaining.why import decisions_at
from agents.explaining.why_not import beaten_by
from agents.history.events import Event
from agents.history.run import Run
from agents.language.functions import nearly_equal
from agents.language.intervals import EPSILON
from agents.language.symbols import Owner, Variable, show_number
from agents.language.tree import Expr
from agents.model.action import BODY, Action
from agents.reasoning.clauses import clauses
from agents.reasoning.enabling import Enabling
from agents.reasoning.needs import to_have
from agents.state.option import Option
from agents.tools.check.dithering import Dithering
from agents.tools.check.pitfalls import NO_BETTER_OPTION
from agents.tools.check.warning import warning
from agents.tools.check.wording import RepeatedText, WordingWatch

_SAMPLES = 96  # looks at everyone's motives, or one an hour if that is more
_FEWEST_SAMPLES = 8
_OFTEN = 3  # and at least a quarter of the attempts
_MOST_WEIGHINGS = 40_000  # shared among the actions that were never chosen


def observe(
    run: Run, end: int, excused: Collection[str]
) -> tuple[list[Problem], list[RepeatedText]]:
    """``excused`` actions need not be chosen: those proved never to happen, and a player's."""
    twin = run.replay(0)
    watch, step = _Watch(run), max(1, min(HOUR, end // _SAMPLES))
    wording = WordingWatch(twin)
    twin.observers.questions.append(lambda question: watch.asked(twin.state, question))
    try:
        while twin.reached < end and not twin.ended:
            for event in twin.stream(min(end, twin.reached + step)):
                watch.see(event)
            watch.sample(twin.state)
    except RunError as fault:
        return [*fault.problems, *watch.dithering.warnings()], wording.most_repeated()
    watch.end = twin.state.now
    return [
        *watch.never_chosen(excused, end),
        *watch.dithering.warnings(),
        *watch.often_thwarted(),
        *watch.never_accepted(),
        *watch.never_achieved(),
        *watch.surprises.values(),
        *watch.mostly_idle(),
        *watch.pinned(),
        *wording.faults.values(),
    ], wording.most_repeated()


class _Watch:
    def __init__(self, run: Run) -> None:
        self.run, self.world, self.dithering, self.end = run, run.world, Dithering(run), 0
        self._tried: set[str] = set()
        self._fired: set[str] = set()
        self._started: Counter[str] = Counter()
        #: By kind of event and action: how often an attempt failed, and the first that did.
        self._failures: dict[str, Counter[str]] = {"thwarted": Counter(), "refused": Counter()}
        self._first_failure: dict[tuple[str, str], Event] = {}
        #: By objective, the plans made for it; and those that were ever achieved.
        self._plans: defaultdict[str, list[Event]] = defaultdict(list)
        self._achieved: set[str] = set()
        #: The first of each code for each action.
        self.surprises: dict[tuple[str, Action], Problem] = {}
        self._idle: Counter[str] = Counter()
        self._idle_since: dict[str, int] = {}
        #: How many samples found each onstage, and each of their motives at a limit.
        self._onstage: Counter[str] = Counter()
        self._samples = 0
        self._at_limit: defaultdict[tuple[Variable, float], Counter[str]] = defaultdict(Counter)

    def see(self, event: Event) -> None:
        who, kind, action = event.who, event.event, event.action
        if kind == "event":
            self._fired.add(event.details["name"])
        if who is None:
            return
        if event.channel == BODY:
            self._stop_idling(who, event.t)
        if kind == "idle":
            self._idle_since[who] = event.t
        if action is None:
            return
        self._tried.add(action)
        self.dithering.see(event)
        if kind == "start" and "asker" not in event.details:
            self._started[action] += 1
        elif kind == "plan":
            self._plans[action].append(event)
        elif kind == "achieved":
            self._achieved.add(action)
        elif kind in self._failures:
            self._failures[kind][action] += 1
            self._first_failure.setdefault((kind, action), event)

    def asked(self, state: State, question: Question) -> None:
        if question.kind == "forced" and question.order and question.order.action.named_roles:
            self._note("forced-against-means", question.order.action, _miscast, state, question)
        elif question.invitation and not (question.activity or question.is_taken_along):
            self._note(
                "accepts-negative", question.invitation[0].triplet, _resigned, state, question
            )

    def _note(
        self,
        code: str,
        action: Action,
        look: Callable[[State, Question], tuple[str, Position, str] | None],
        state: State,
        question: Question,
    ) -> None:
        if (code, action) not in self.surprises and (found := look(state, question)):
            message = f"on {self.world.calendar.show(state.now)}, {found[0]}"
            self.surprises[code, action] = warning(code, message, *found[1:])

    def sample(self, state: State) -> None:
        self._samples += 1
        self._onstage.update(state.onstage)
        for person in map(state.people.__getitem__, state.onstage):
            for motive in self.world.variables[Owner.MOTIVE]:
                value, start = person.read(motive, state.now), person.character.starts[motive]
                # One that rests where it began is no trouble, unless it strains to rise.
                strains = person.rates[motive.slot] > 0
                for limit, counts in (
                    (motive.low, start > motive.low),
                    (motive.high, start < motive.high or strains),
                ):
                    if counts and nearly_equal(value, limit):
                        self._at_limit[motive, limit][person.name] += 1

    def never_chosen(self, excused: Collection[str], end: int) -> Iterator[Problem]:
        world = self.world
        actions = [a for n, a in world.actions.items() if not (n in self._tried or n in excused)]
        # Nobody can be blamed for missing an occasion that has not been held.
        actions = [a for a in actions if not a.supplied or a.name in self._fired]
        reach = {name: within_reach_of(world, name) for name in world.characters if actions}
        asked = [
            (Target(action, {}), frozenset(name for name in reach if action.name in reach[name]))
            for action in actions
        ]
        most = max(50, _MOST_WEIGHINGS // max(1, len(asked)))
        for record in records(self.run, asked, end, most) if asked else ():
            action = record.target.action
            fate = "taken as a step" if action.step == "only" else "chosen"
            message = f"`{action.name}` was never {fate} in {show_duration(self.end)}"
            closest = record.closest()
            if record.blockers[NOT_HELD] == record.decisions and (givers := self._givers(action)):
                message += f": only {givers} can bring it about, and never did"
            else:
                message += _fate(record, closest, cut_short=record.decisions >= most)
            asking = closest and self._why_not(closest.who, action.name)
            hint = f"{asking} says what it would take." if closest else None
            yield warning("never-chosen", message, action.position, hint)

    def often_thwarted(self) -> Iterator[Problem]:
        for name, count in self._failures["thwarted"].items():
            attempts, first = count + self._started[name], self._first_failure["thwarted", name]
            if count >= _OFTEN and 4 * count >= attempts:
                action = self.world.actions[name]
                lead = f"`{name}` was thwarted {times(count)} in {attempts}; "
                who, when = self._some([first.who or ""]), f" was the first, on {first.when}"
                message = lead + who + when + self._blocker(first)
                hint = "Its means are judged on setting out and again on arriving."
                yield warning("often-thwarted", message, action.position, hint)

    def never_accepted(self) -> Iterator[Problem]:
        for name, count in self._failures["refused"].items():
            if count >= _OFTEN and not self._started[name]:
                message = f"`{name}` was refused {times(count)}, and never accepted"
                asker = self._first_failure["refused", name].who
                hint = f"{self._why_not(asker, name)} shows the reasons."
                yield warning("never-accepted", message, self.world.actions[name].position, hint)

    def never_achieved(self) -> Iterator[Problem]:
        for name, plans in self._plans.items():
            if len(plans) >= _OFTEN and name not in self._achieved:
                lead = f"`{name}` was planned {times(len(plans))}, and never achieved"
                message = f"{lead}; {_last_plan(plans[-1], naming(self.world))}"
                hint = "A plan allows for no drift, bad luck, refusal or rival. Does one undo it?"
                yield warning("never-achieved", message, self.world.actions[name].position, hint)

    def mostly_idle(self) -> Iterator[Problem]:
        shares: dict[Position, dict[str, float]] = {}  # a crowd is declared in one place
        for name, character in self.world.characters.items():
            self._stop_idling(name, self.end)
            onstage = self.end * self._onstage[name] / max(1, self._samples)
            if onstage and self._idle[name] > onstage / 2:
                shares.setdefault(character.position, {})[name] = min(1, self._idle[name] / onstage)
        for position, idlers in shares.items():
            share = _least_share(idlers)
            words = f"had no possible action for {share} of the time"
            message = f"{self._some(idlers)} {words}"
            hint = "Give them something that is always possible, with a low `base`."
            yield warning("mostly-idle", message, position, hint)

    def pinned(self) -> Iterator[Problem]:
        for (motive, limit), counts in self._at_limit.items():
            weighing = {
                name
                for name, action in self.world.actions.items()
                if any(term.motive.variable is motive for term in action.motives.terms)
            }
            shares = {
                name: count / self._onstage[name]
                for name, count in counts.items()
                if 2 * count > self._onstage[name] >= _FEWEST_SAMPLES
                and (not weighing or weighing & within_reach_of(self.world, name))
            }
            if shares:
                share = _least_share(shares)
                lead = f"`{motive.name}` was stuck at its limit of {show_number(limit)} for "
                message = f"{lead}{self._some(shares)}, {share} of the time"
                hint = "There it tells no moment from another. Slow its drift, or answer it more."
                yield warning("pinned", message, motive.position, hint)

    def _some(self, people: Collection[str]) -> str:
        return some(naming(self.world).each(people))

    def _why_not(self, who: str | None, action: str) -> str:
        return f'`storyday why "{self.world.source.name}" "{who}" --not "{action}"`'

    def _givers(self, action: Action) -> str:
        writes = self.world.derived(Enabling).meeting(to_have(action.name))
        return some(list(dict.fromkeys(str(write.origin) for write in writes)), "or")

    def _stop_idling(self, who: str, t: int) -> None:
        """A spell that outlasts `idle` was ended by leaving the stage."""
        self._idle[who] += min(t - self._idle_since.pop(who, t), self.world.idle)

    def _blocker(self, event: Event) -> str:
        """One who is thwarted chooses anew at once, and that table has the reason."""
        assert event.who and event.channel and event.action
        target = Target(self.world.actions[event.action], event.roles)
        for decision in decisions_at(self.run, event.who, event.t, event.channel)[:1]:
            if (row := target.best_row(decision)) and row.blocked_by:
                return f": {row.blocked_by}"
        return ""


def _miscast(state: State, question: Question) -> tuple[str, Position, str] | None:
    """A `must` overrides the means, but one that speaks of a role says who was meant."""
    if (bid := choose(state, question)) is None:
        return None
    assert question.order
    option = Option(question.who, *bid[1:])
    action, named = option.triplet, len(question.order.fillers)
    written = (means for means in action.means if means not in action.implied)
    for clause in (clause for means in written for clause in clauses(means)):
        with suppress(RunError):
            if roles_used(clause, len(action.roles)) > named and not work_out(
                state, option, clause
            ):
                message = _forcing(option, clause, naming(state.world))
                hint = (
                    "When nobody suits all the means, `must` takes whoever is at hand. "
                    f"To say who, write `{option.who} must {action.name} (NAME)`."
                )
                return message, clause.span.position, hint
    return None


def _forcing(option: Option, clause: Expr, names: Naming) -> str:
    cast = option.triplet.cast(option.fillers).items()
    fillers = listed(f"{names(who)} as the {role}" for role, who in cast)
    forced = f"{names(option.who)} was forced to `{option.action}`"
    return f"{forced} with {fillers}, against `{clause.span.text}`"


def _last_plan(plan: Event, names: Naming) -> str:
    steps = ", ".join(names.doing(s["action"], s["roles"]) for s in plan.details["steps"])
    return f"the last plan was {names(plan.who)}’s, on {plan.when}: {steps}"


def _resigned(state: State, question: Question) -> tuple[str, Position, str] | None:
    result = deliberate(state, question)
    if not (result.accepts and len(result.bids) == 1 and result.bids[0][0] < -EPSILON):
        return None
    assert question.invitation
    (option, join), score = question.invitation, show_number(result.bids[0][0])
    assert join.motives
    words = f"had nothing else to do, and so accepted `{option.action}` at {score}"
    message = f"{naming(state.world)(question.who)} {words}"
    return message, join.motives.base.span.position, NO_BETTER_OPTION


def _fate(record: Record, decision: Decision | None, *, cut_short: bool) -> str:
    parts = []
    if decision is None:
        return ": nobody who has it had a choice to make"
    row = record.target.best_row(decision)
    if row and (winner := beaten_by(decision, row)):
        who = naming(decision.state.world)(decision.who)
        parts.append(f"it came closest for {who} on {decision.when}, losing to {winner}")
    if record.blocked:
        reasons = [f"{why} ({times(n)})" for why, n in record.blockers.most_common()]
        total = f"{'the first ' * cut_short}{record.decisions:,} decisions"
        parts.append(f"it was blocked in {record.blocked:,} of {total}, by {some(reasons)}")
    return f": {'; '.join(parts)}"


def _least_share(shares: dict[str, float]) -> str:
    least = f"{min(shares.values()):.0%}"
    return f"at least {least}" if len(shares) > 1 else least
