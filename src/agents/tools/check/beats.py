"""Beats that can never happen with the people whom they name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agents.diagnostics import Problem, listed
from agents.explaining.naming import naming
from agents.history.run import Run
from agents.language.access import Aspect
from agents.language.effects import Block
from agents.language.intervals import EPSILON
from agents.language.symbols import Collection
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.defined_numerals import as_set
from agents.model.story import Beat, Story
from agents.reasoning.abstract_state import Names
from agents.reasoning.algebra import Algebra
from agents.reasoning.clauses import clauses
from agents.reasoning.enabling import Origin
from agents.reasoning.estimate import Estimator
from agents.reasoning.prover import is_impossible
from agents.reasoning.reachability import Reachability
from agents.reasoning.symbolic_option import SymbolicOption
from agents.reasoning.translate import Translator
from agents.tools.check.diagnosis import Diagnosis
from agents.tools.check.timetable import Timetable
from agents.tools.check.warning import warning
from agents.tools.misses.bars import Bar, Cause, cause_of
from agents.tools.misses.casting import links_of, only
from agents.tools.misses.prerequisites import Link

_BY_KIND: dict[str, Cause] = {"place": "distance", "factor": "will", "hours": "dates"}


def impossible_beats(
    reach: Reachability, setup: tuple[Block, ...], is_played: bool
) -> Iterator[Problem]:
    """One for each story. Raises `Spent`."""
    prover = BeatProver(reach, is_played)
    for story in reach.world.stories.values():
        found = prover.first_bar(story)
        if not found and story.latest_date:
            found = Timetable(Run(reach.world).state, setup, reach.budget).first_bar(story)
        if found:
            index, bar = found
            beat = story.beats[index]
            message = f"the story `{story.name}` can never get past beat {index + 1}: {bar.words}"
            yield warning("impossible-beat", message, beat.position, bar.hint or None)


def is_never(reach: Reachability, beat: Beat) -> bool:
    if beat.when:
        return never_so(reach, beat.when, True, len(beat.slots))
    if beat.event:
        return Origin("event", beat.event) not in reach.live
    return not any(reach.happens(reach.world.actions[name]) for name in beat.actions)


def never_so(reach: Reachability, condition: Expr, wanted: bool, slots: int = 0) -> bool:
    """Whether it is proved never to be as ``wanted``, whatever is in its ``slots``."""
    algebra = Algebra(reach.budget)
    parts = {slot: algebra.unknowns.fresh() for slot in range(slots)}
    claim = Translator(algebra, reach.estimator(), -1, parts).holds(condition, wanted)
    return is_impossible(claim, algebra.unknowns, reach.budget)


class BeatProver:
    """Its methods raise `Spent`. Where it ``is_played``, a guest may say what they like."""

    def __init__(self, reach: Reachability, is_played: bool) -> None:
        self._reach, self._world, self._is_played = reach, reach.world, is_played
        self._diagnosis, self._names = Diagnosis(reach), naming(reach.world)

    def first_bar(self, story: Story) -> tuple[int, Bar] | None:
        bars = enumerate(map(self._of_beat, story.beats))
        return next(((index, bar) for index, bar in bars if bar), None)

    def _of_beat(self, beat: Beat) -> Bar | None:
        if beat.when:
            return self._of_condition(as_set(self._world, beat.when), len(beat.slots))
        if beat.event:
            if not is_never(self._reach, beat):
                return None
            problem = self._diagnosis.on_event(self._world.events[beat.event])
            return Bar("circumstance", problem.message, hint=problem.hint or "")
        bars = [self._of_action(link, beat.refused) for link in links_of(self._world, beat, {})]
        if not bars:
            return Bar("circumstance", "none of its actions has all of those roles")
        found = [bar for bar in bars if bar]
        if len(found) < len(bars):
            return None
        return found[0]._replace(words="; and ".join(bar.words for bar in found))

    def _of_condition(self, when: Expr, slots: int) -> Bar | None:
        if not never_so(self._reach, when, True, slots):
            return None
        parts = [part for part in clauses(when) if never_so(self._reach, part, True, slots)]
        parts = parts[:1] or [*clauses(when)]
        facts = self._diagnosis.facts(parts, self._reach.estimator())
        needed = listed(f"`{part.span.text}`" for part in parts)
        return Bar(cause_of(parts), f"it needs {needed}{facts or ', which is never so'}")

    def _of_action(self, link: Link, is_refused: bool) -> Bar | None:
        reach, action, who = self._reach, self._world.actions[link.name], only(link.who)
        if is_refused and not action.goal.joins:
            return Bar("will", f"nobody is asked to join in “{action.name}”, so none can refuse")
        if action.name in reach.forced:  # a `must` waives the means
            return None
        holders = frozenset().union(*reach.holders(action))
        if not (actors := holders if link.who is None else holders & link.who):
            lack = f"{self._names(who)} never has" if who else "nobody ever has"
            return Bar("circumstance", f"{lack} the action “{action.name}”", who=who)
        option = SymbolicOption(action, reach.estimator(actors), given=dict(link.roles))
        roles = {action.roles[slot].name: name for slot, name in link.named.items()}
        doing = f"“{self._names.doing(action.name, roles)}”"
        lead = f"{self._names(who)} can never {doing}" if who else f"nobody can ever {doing}"
        if bar := self._unfilled(action, link, option.estimator) or self._barred(option):
            return bar._replace(words=f"{lead}: {bar.words}", who=bar.who or who)
        if actors.isdisjoint(reach.actors(action)):
            return Bar("circumstance", lead, who=who)
        if is_refused or self._is_played:
            return None
        return self._unwilling(action, option.estimator, doing)

    def _unfilled(self, action: Action, link: Link, option: Estimator) -> Bar | None:
        for slot, name in link.named.items():
            role, shown = action.roles[slot], self._names(name)
            if role.collection is Collection.NEWS and not self._may_know(option.me, name):
                return Bar("knowledge", f"nothing can bring them news of {shown}")
            if not option.locals[slot]:
                cause: Cause = "distance" if role.collection.is_local else "circumstance"
                return Bar(cause, f"{shown} is never among `{role.collection.value}` for it")
        return None

    def _may_know(self, people: Names, matter: str) -> bool:
        state = self._reach.state
        return matter not in self._world.secrets or any(
            True in state[Aspect.BELIEF, cohort, matter] for cohort in state.among(people)
        )

    def _barred(self, option: SymbolicOption) -> Bar | None:
        if not (conflict := option.conflict()):
            return None
        exprs = [each.expr for each in conflict if each.expr]
        facts = self._diagnosis.facts(exprs, option.estimator) or ", which is never so"
        cause = _BY_KIND.get(conflict[0].kind) or cause_of(exprs)
        return Bar(cause, f"it needs {listed(each.text for each in conflict)}{facts}")

    def _unwilling(self, action: Action, option: Estimator, doing: str) -> Bar | None:
        for join in (join for join in action.goal.joins if join.motives):
            guests = option.locals[join.slot]
            who = only(guests)
            lead = f"{self._names(who)} would never" if who else "nobody would ever"
            lead += f" say yes to {doing}"
            if join.means and (needed := self._diagnosis.never_met(action, join, option)):
                return Bar("will", f"{lead}: that needs {needed}", who=who)
            if who and not join.is_open_to_all:
                guest = replace(option, me=guests, locals={})
                for trait in self._world.characters[who].factors_on(action.name):
                    if guest.value(trait.factor).high <= EPSILON:
                        why = f"the personality factor `{trait.label}` is always 0"
                        return Bar("will", f"{lead}: {why}", who=who)
        return None
