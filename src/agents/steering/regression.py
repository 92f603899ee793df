"""The ways to each beat, worked back from what it needs to who could help, and what they need."""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import islice, product

from agents.engine.program import Lazy
from agents.engine.state import State
from agents.language import tree
from agents.language.names import fold
from agents.language.symbols import YES_NO
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.event import WorldEvent
from agents.model.story import Beat, Story
from agents.steering.aims import (
    SELDOM,
    Aim,
    Aims,
    Casting,
    Clause,
    Usual,
    bare,
    cooldown_of,
    events_naming,
    lasting_parts,
    named_in,
    pair_cooldown_of,
)
from agents.steering.castings import Castings
from agents.steering.clauses import Clauses
from agents.steering.dead_ends import DeadEnds
from agents.steering.foresight import redrawing
from agents.steering.homes import all_at_home
from agents.steering.outings import Outings
from agents.steering.readiness import Readiness
from agents.steering.rehearsal import Rehearsal
from agents.steering.wills import Wills
from agents.tools.misses.distance import is_graded
from agents.tools.sift.matching import Cast, Deed, fit

_DEPTH = 5
_WILLED = 4  # the least depth at which a lack of will is followed back
_THROWS = 8  # in a rehearsal
_MOST_REHEARSED, _MOST_HELPERS = 40, 10  # of one clause
_MOST_HANDS = 20  # the helpers of a gradual one
_MOST_ALTERNATIVES = 8  # by one action
_SEVERAL = 2  # a clause that takes more deeds than this is gradual
_MOST_CASTS = 40  # of one beat

#: A clause's helpers, with their gains; and its long shots.
_Help = tuple[dict[Casting, float], tuple[Casting, ...]]


def aims_of(
    state: State, story: Story, usual: dict[str, Usual], slack: float, visitors: Container[str] = ()
) -> Aims:
    """From the state as a run opens."""
    finder = _Finder(state, story, usual, slack, visitors)
    return [[*islice(finder.of_beat(beat), _MOST_CASTS)] for beat in story.beats]


class _Finder:
    def __init__(
        self,
        state: State,
        story: Story,
        usual: dict[str, Usual],
        slack: float,
        visitors: Container[str],
    ) -> None:
        # NetworkX is slow to import, and the workers need only the result.
        from agents.reasoning.enabling import Enabling

        world, enabling = state.world, Enabling(state.world)
        self._world, self._state, self._named = world, state, named_in(story, world)
        self._castings = Castings(world, self._named, enabling)
        self._clauses = Clauses(world, self._castings, enabling)
        self._readiness, self._rehearsal = Readiness(state), Rehearsal(state, _THROWS)
        self._dead_ends = DeadEnds(
            self._readiness, self._rehearsal, self._clauses, lambda casting: self._aim(casting, 0)
        )
        self._wills = Wills(state, usual, slack)
        outings = Outings(state, self._castings, self._named, visitors, self._outing)
        self._meetings: dict[Aim, Aim] = Lazy(outings.added_to)
        self._will_clauses: dict[Aim, list[Clause]] = Lazy(lambda aim: [*self._of_wills(aim)])
        self._aims: dict[tuple[Casting, int], Aim] = {}
        self._refused: dict[tuple[Casting, int], list[Aim]] = Lazy(
            lambda key: self._refusals(self._aim(*key), key[1])
        )
        self._help: dict[Clause, _Help] = {}

    def of_beat(self, beat: Beat) -> Iterator[tuple[Cast, Aim]]:
        if beat.when:
            yield from self._of_condition(beat, beat.when)
        owners: list[Action | WorldEvent] = [self._world.actions[a] for a in sorted(beat.actions)]
        for owner in owners + ([self._world.events[beat.event]] if beat.event else []):
            for who, name, fillers in self._castings.of(owner, beat):
                roles = {fold(role): filler for role, filler in owner.cast(fillers).items()}
                if (cast := fit(beat, Deed(0, 0, name, beat.refused, who, roles))) is None:
                    continue
                aim = self._aim((who, name, fillers), _DEPTH)
                self._note_habit(aim)
                ways = self._refusals(aim, _DEPTH) if beat.refused else [aim]
                yield from ((cast, way) for way in ways)

    def _of_condition(self, beat: Beat, when: Expr) -> Iterator[tuple[Cast, Aim]]:
        types = {node.slot: node.type for node in when.walk() if isinstance(node, tree.Local)}
        named = self._world.vocabulary.named
        pools = [named(types[i].kind) if part else [""] for i, part in enumerate(beat.slots)]
        for fillers in product(*pools):
            cast = {part: name for part, name in zip(beat.slots, fillers, strict=True) if part}
            if len(set(cast.values())) == len(cast):
                aim = Aim(clauses=[*self._clauses.of_conditions([when], None, fillers, None)])
                yield cast, self._helped(aim, _DEPTH)

    def _note_habit(self, aim: Aim) -> None:
        """One who has grown bitter keeps score at once, with anyone, and then like clockwork."""
        option = self._readiness.option(aim)
        if not option or aim.cooldown <= SELDOM:
            return
        for clause in (each for each in aim.own_clauses if self._readiness.gap(aim, each)):
            nodes = clause.expr.walk() if clause.expr else ()
            if not any(isinstance(node, tree.Local) for node in nodes):
                helpers = (self._aim(each.casting, 0) for each in clause.helpers)
                helped = (self._rehearsal.best(each, option, clause) for each in helpers)
                clause.starts_a_habit = any(self._wills.is_compelling(option, e) for e in helped)

    def _refusals(self, aim: Aim, depth: int) -> list[Aim]:
        """One way for each of a guest's means that might fail, and one for their will.

        Even one who always joins may be too busy, and then it is enough to ask.
        """
        option = self._readiness.option(aim)
        assert option
        if not (joins := option.triplet.goal.joins):
            return []
        bars: list[Clause] = []
        for join in (each for each in joins if each.motives):
            guest, fillers = aim.fillers[join.slot], (*aim.fillers, option.who)
            denials = [tree.Not(each.span, YES_NO, each) for each in lasting_parts(join.means)]
            for bar in self._clauses.of_conditions(denials, guest, fillers, aim.action):
                if bar.is_barren:  # it is not hopeless, since a guest may always be too busy
                    bar.is_barren, bar.has_writers = False, True
                bars.append(bar)
            if join.motives and join.motives.terms:
                bars += self._clauses.of_will(option, self._wills.to_decline(option, join))
        ways = [[self._with_helpers(aim, e, depth) if depth else e] for e in bars] or [[]]
        return [replace(aim, clauses=aim.own_clauses + way, is_refused=True) for way in ways]

    def _aim(self, casting: Casting, depth: int) -> Aim:
        if (casting, depth) not in self._aims:
            who, name, fillers = casting
            if depth:
                aim = self._helped(self._aim(casting, 0), depth)
            elif who is None:
                aim = self._clauses.of_event(self._world.events[name], fillers)
            else:
                aim = self._clauses.of_action(who, self._world.actions[name], fillers)
                helpable = (each for each in aim.clauses if each.has_writers)
                aim.is_laborious = any(self._readiness.gap(aim, each) for each in helpable)
            self._aims[casting, depth] = aim
        return self._aims[casting, depth]

    def _helped(self, aim: Aim, depth: int) -> Aim:
        """A copy of one that has no helpers, with them."""
        wills = self._will_clauses[aim] if depth >= _WILLED else []
        clauses = [self._with_helpers(aim, each, depth) for each in aim.clauses + wills]
        clauses = [each for each in clauses if each.helpers or not each.will]
        is_away = self._readiness.away(aim) > 0
        awaits = self._dated_events(aim) if is_away else [*self._averts(aim, depth)]
        aim = replace(self._meetings[aim], clauses=clauses, awaits=awaits, depth=depth)
        aim.is_stranded = is_away and not awaits
        if aim.action and (cooldown := cooldown_of(aim.action)):
            own = (each for each in self._castings.by(aim.who, aim.action) if each != aim.casting)
            aim.cooldown = cooldown
            aim.alternatives = [bare(self._world, each) for each in islice(own, _MOST_ALTERNATIVES)]
        if aim.action and (wait := pair_cooldown_of(aim.action)) > aim.cooldown:
            aim.pair_cooldown = wait
        return aim

    def _with_helpers(self, aim: Aim, clause: Clause, depth: int) -> Clause:
        if clause not in self._help:
            self._help[clause] = self._rehearsed(aim, clause)
        gains, long_shots = self._help[clause]
        helpers = {
            way: gain
            for casting, gain in gains.items()
            for way in self._ways_to_help(casting, aim, clause, depth - 1)
        }
        is_gradual = self._takes_several(aim, clause, gains)
        helped = replace(clause, helpers=helpers, long_shots=long_shots, is_gradual=is_gradual)
        option, rehearsal = self._readiness.option(aim), self._rehearsal
        plain = {each: self._aim(each.casting, 0) for each in helpers}
        if is_gradual and clause.expr:
            helped.step = rehearsal.step(plain.values(), option, clause)
        if depth >= _WILLED:
            waits = [each for each in aim.clauses if each.is_of_the_past]
            others = [each for each in aim.own_clauses if each.has_writers and each not in waits]
            helped.leads = {e: rehearsal.lead(plain[e], option, clause, waits) for e in helpers}
            helped.two_edged = {
                each for each in helpers if rehearsal.undoes(plain[each], option, clause, others)
            }
            helped.best_moods = {
                each: self._wills.best_mood(plain[each], option, clause)
                for each in helpers
                if each.action in self._world.derived(redrawing)
            }
        return helped

    def _ways_to_help(self, casting: Casting, aim: Aim, clause: Clause, depth: int) -> list[Aim]:
        """To be refused may help too; or only that, as with one who must learn humility."""
        helper, option = self._aim(casting, 0), self._readiness.option(aim)
        answers = self._rehearsal.answers_that_help(helper, option, clause)
        ways = [] if answers == {False} else [self._aim(casting, depth)]
        return ways + self._refused[casting, depth] if False in answers else ways

    def _rehearsed(self, aim: Aim, clause: Clause) -> _Help:
        """Of those who may change it, the ones that bring in fewest strangers, and do no harm."""
        party, option = {clause.who, *clause.fillers}, self._readiness.option(aim)

        def strangers(casting: Casting) -> int:
            return len({casting[0], *casting[2]} - party - {None})

        others = (each for each in self._clauses.writers[clause] if each != aim.casting)
        can_come_before = self._dead_ends.can_come_before
        possible = (each for each in sorted(others, key=strangers) if can_come_before(each, ()))
        gains = dict.fromkeys(islice(possible, _MOST_REHEARSED), 0.0)
        if clause.expr or clause.will:
            for casting in gains:
                gains[casting] = self._rehearsal.gain(self._aim(casting, 0), option, clause)
        gap = self._readiness.gap(aim, clause)
        # A number that one deed was enough for may slip back, and then the others are wanted.
        is_for_good = clause.expr and not is_graded(clause.expr)
        enough = [e for e, gain in gains.items() if is_for_good and 0 < gap <= gain]
        harmless = [each for each, gain in gains.items() if gain >= 0]
        if enough:
            harmless = [each for each in harmless if can_come_before(each, enough)]
        proven = [each for each in harmless if gains[each]]
        if not (proven and gap):
            proven = harmless
        names, fewest = {name for _, name, _ in proven}, min(map(strangers, proven), default=0)
        if is_gradual := clause.expr and self._takes_several(aim, clause, gains):
            fewest = max(fewest, 1)  # what one does alone will hardly be enough
        kept = [each for each in harmless if each[1] in names and strangers(each) <= fewest]
        kept.sort(key=lambda each: -gains[each])
        most = _MOST_HANDS if is_gradual else _MOST_HELPERS
        helpers = {each: gains[each] for each in kept[:most]}
        return helpers, tuple(e for e in harmless if e not in helpers and strangers(e) <= fewest)

    def _takes_several(self, aim: Aim, clause: Clause, gains: dict[Casting, float]) -> bool:
        return 0 < _SEVERAL * max(gains.values(), default=0) < self._readiness.gap(aim, clause)

    def _of_wills(self, aim: Aim) -> Iterator[Clause]:
        if option := self._readiness.option(aim):
            for join in None, *(each for each in option.triplet.goal.joins if each.motives):
                yield from self._clauses.of_will(option, self._wills.to_choose(option, join))

    def _outing(self, casting: Casting) -> Aim:
        """Without what is not up to people: today's weather says little of a day to come."""
        aim, writers = self._aim(casting, 0), self._clauses.writers
        own = (e for e in aim.clauses if not writers[e] or any(who for who, _, _ in writers[e]))
        return replace(aim, clauses=[*own])

    def _dated_events(self, aim: Aim) -> list[Aim]:
        """Those that change its people by name."""
        events = events_naming(self._world, {aim.who, *aim.fillers})
        return [self._aim((None, e.name, ()), 0) for e in events if e.at and not e.roles]

    def _averts(self, aim: Aim, depth: int) -> Iterator[Aim]:
        """For each dated event that would part a beat's people, that its condition should fail."""
        for dated in self._dated_events(aim) if depth == _DEPTH else ():
            assert dated.event
            if (when := dated.event.when) and self._would_part(dated, aim):
                denial = tree.Not(when.span, YES_NO, when)
                clauses = [*self._clauses.of_conditions([denial], None, (), None)]
                yield self._helped(Aim(clauses=clauses), depth - 1)

    def _would_part(self, event: Aim, aim: Aim) -> bool:
        for outcome in self._rehearsal.outcomes(event):
            with all_at_home(outcome):
                if Readiness(outcome).away(aim):
                    return True
        return False
