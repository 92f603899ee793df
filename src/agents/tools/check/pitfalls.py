"""Actions that can happen, but will plainly not do what their writer meant."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from agents.clock import DAY, MINUTE, WEEK, Hours, show_time
from agents.diagnostics import Problem, listed, some
from agents.engine.abstract import YES
from agents.explaining.naming import naming
from agents.language import tree
from agents.language.access import CLOCK, Aspect, aspects, writes
from agents.language.intervals import EPSILON
from agents.language.symbols import NUMBER, PERSON, PLACE, YES_NO
from agents.language.tree import Expr
from agents.model.action import BODY, Action, Join
from agents.reasoning import symbolic_time
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.algebra import Algebra
from agents.reasoning.claims import Claim, both, either
from agents.reasoning.dominance import Dominance
from agents.reasoning.enabling import Enabling, Origin
from agents.reasoning.needs import needs, score_needs
from agents.reasoning.reachability import Reachability
from agents.reasoning.symbolic_option import SymbolicOption
from agents.tools.check.warning import warning

NO_BETTER_OPTION = "Give them an action that is always possible, or add `means` under `joins`."


class Pitfalls:
    """Its methods raise `Spent`."""

    def __init__(self, reach: Reachability) -> None:
        self.reach, self.world, self.state = reach, reach.world, reach.state

    def __iter__(self) -> Iterator[Problem]:
        for action in filter(self.reach.happens, self.world.actions.values()):
            cohorts = [
                cohort
                for cohort in self.reach.holders(action)
                if (cohort, action) in self.reach.parts
            ]
            found = [self._accepts_negative(action, join) for join in action.goal.joins]
            if cohorts and not action.is_objective:
                found.append(self._always_thwarted(action, cohorts))
            if not action.is_objective and action.step != "only":
                repeats = self._until_next_day if action.goal.until else self._takes_no_time
                found.append(next(filter(None, map(partial(repeats, action), cohorts)), None))
            yield from filter(None, found)

    def _always_thwarted(self, action: Action, cohorts: list[Names]) -> Problem | None:
        at = action.goal.at
        if not at or not any(self.world.routes.paths.values()):
            return None
        parts = at, *action.means, *(each.factor for each in action.considerations)
        if aspects(*parts).isdisjoint({Aspect.PLACE, Aspect.HERE}):
            return None
        for cohort in cohorts:
            option = SymbolicOption(action, self.reach.estimator(cohort))
            arrived = option.translator.holds(_arrived(at))
            conflict = (
                [] if (moves_on := option.is_impossible(arrived)) else option.conflict(arrived)
            )
            if not (moves_on or conflict):
                return None
        message = f"`{action.name}` is thwarted at the end of every journey: "
        if moves_on:
            message += f"by then, `{at.span.text}` is somewhere else"
            hint = "`at` is read again on arriving. Keep the destination in a stat."
            return warning("always-thwarted", message, at.span.position, hint)
        message += (
            f"it needs {listed(each.text for each in conflict)}, which is never so on arriving"
        )
        hint = (
            f"Means are judged on setting out and again on arriving, when `place` is "
            f"`{at.span.text}`. Have an effect keep the last place in a stat, and ask about that."
        )
        return warning("always-thwarted", message, conflict[-1].position, hint)

    def _takes_no_time(self, action: Action, cohort: Names) -> Problem | None:
        takes = action.goal.takes
        longest = self.reach.estimator(cohort).doing(action).number(takes).high
        if not longest * MINUTE < 1 - EPSILON or self._limits_itself(action):
            return None
        message = (
            f"`{action.name}` takes the least there is, one second, and does nothing to stop "
            f"itself being chosen again, up to {DAY:,} times a day"
        )
        hint = "Give it a length, such as `5 min`, or a means that its own effects make false."
        return warning("takes-no-time", message, takes.span.position, hint)

    def _until_next_day(self, action: Action, cohort: Names) -> Problem | None:
        option, goal = SymbolicOption(action, self.reach.estimator(cohort)), action.goal
        ends = option.estimator.number(goal.takes)
        if not ends.is_exact or goal.stop_when or goal.only_while:
            return None
        end = int(ends.low) % DAY
        if option.is_impossible(option.possible(), _starting(end, option)):
            return None
        # Either its own times run on past its end, or it follows itself for ever.
        timed = [read for read in map(aspects, action.means) if read & CLOCK]
        is_timed = action.hours or (timed and all(read <= CLOCK for read in timed))
        just_before = _starting((end - 1) % DAY, option)
        overruns = is_timed and not option.is_impossible(option.possible(), just_before)
        if not (overruns or self._monopolises(option, cohort)):
            return None
        if Dominance(self.reach).defeat(cohort, action, partial(_starting, end)):
            return None
        time = show_time(end)
        message = f"`{action.name}` can start at {time}, and then lasts until {time} the next day"
        hint = f"Give it `hours` that end by {time}."
        return warning("until-next-day", message, goal.takes.span.position, hint)

    def _monopolises(self, option: SymbolicOption, cohort: Names) -> bool:
        """Whether only the clock can keep it from being chosen, though there is more to do."""
        action, estimator = option.action, self.reach.estimator(cohort)
        if not aspects(*action.means) <= CLOCK or self._limits_itself(action):
            return False
        rivals = [
            SymbolicOption(other, estimator)
            for other in self.world.actions.values()
            if other is not action and other.channel == action.channel
            if other.step != "only" and cohort in self.reach.holders(other)
        ]
        return bool(rivals) and all(
            (rival.action.rank, rival.score.within.high) <= (action.rank, option.score.within.low)
            for rival in rivals
        )

    def _accepts_negative(self, action: Action, join: Join) -> Problem | None:
        if join.motives is None:
            return None
        askers = self.reach.actors(action)
        option = self.reach.estimator(askers).doing(action).binding(len(action.roles), askers)
        names: set[str] = set()
        for cohort in self.state.among(option.locals[join.slot]):
            guests = cohort & option.locals[join.slot]
            guest = replace(option, me=guests).binding(join.slot, guests)
            if any(True not in guest.value(means) for means in join.means):
                continue
            low, high = guest.total(join.motives)
            if (high < -EPSILON and not self._is_never_idle(cohort)) or (
                low < -EPSILON and not join.means and self._has_free_hours(cohort)
            ):
                names |= guests
        if not names:
            return None
        who = some(naming(self.world).each(sorted(names)), "or")
        accepts = f"accepts `{action.name}` even when it scores below 0"
        message = f"with nothing else to do, {who} {accepts}"
        return warning(
            "accepts-negative", message, join.motives.base.span.position, NO_BETTER_OPTION
        )

    def _own_actions(self, cohort: Names) -> list[Action]:
        parts, actions = self.reach.parts, self.world.actions.values()
        return [
            a for a in actions if a.channel == BODY and a.step != "only" and (cohort, a) in parts
        ]

    def _is_never_idle(self, cohort: Names) -> bool:
        algebra = Algebra(self.reach.budget)
        options = [
            SymbolicOption(action, self.reach.estimator(cohort), algebra)
            for action in self._own_actions(cohort)
            if self.state[Aspect.REPERTOIRE, cohort, action.name] == YES and not action.roles
            if not action.is_objective
        ]
        barred = [either(*option.bars()) for option in options]
        return bool(options) and options[0].is_impossible(*barred)

    def _has_free_hours(self, cohort: Names) -> bool:
        hours = [action.hours for action in self._own_actions(cohort)]
        windows = [window for each in hours if each for window in each.windows]
        return all(hours) and Hours(windows).edges != [0, WEEK]

    @cached_property
    def _enabling(self) -> Enabling:
        return Enabling(self.world, self.reach.budget)

    def _limits_itself(self, action: Action) -> bool:
        """Whether doing it may make it impossible, or lower its score."""
        changed = {write.aspect for block in action.blocks() for write in writes(block)}
        if changed & {Aspect.REPERTOIRE, Aspect.DOING}:
            return True
        estimator = self._enabling.estimator(action)
        factors = [each.factor for each in action.considerations]
        wanted = score_needs(action.motives, factors, estimator, -1)
        wanted += [need for means in action.means for need in needs(means, estimator, -1)]
        found = self._enabling.meeting(need for need in wanted if need.aspect is not Aspect.DOING)
        return any(achiever.origin == Origin("action", action.name) for achiever in found)


def _starting(time: int, option: SymbolicOption) -> Claim:
    """That it is that time of day, and the actor is already on the spot."""
    now, at = symbolic_time.now(option.algebra), option.action.goal.at
    claims = [symbolic_time.within(option.algebra, now.time, [(time, time + 1)], True)]
    if hours := option.action.hours:
        claims.append(now.in_hours(hours))
    if at:
        places = option.estimator.here - NONE
        claims.append(now.is_open(option.estimator.state.world, option.translator.here, places))
    return both(*claims)


def _arrived(at: Expr) -> Expr:
    """The condition `place is AT and travel == 0`."""
    span = at.span
    if isinstance(at, tree.If):
        return tree.If(span, YES_NO, at.condition, _arrived(at.then), _arrived(at.otherwise))
    place = tree.Property(span, PLACE, "place", tree.Context(span, PERSON, "me"))
    travel, zero = tree.Context(span, NUMBER, "travel"), tree.Constant(span, NUMBER, 0.0)
    tests = (tree.Compare(span, YES_NO, "==", *sides) for sides in ((place, at), (travel, zero)))
    return tree.Logic(span, YES_NO, "and", tuple(tests))
