"""What each beat waits on, worked back from its means to who could do what about them.

`misses.prerequisites` names the actions. Here each is given its people, since a quarrel between two
others is no help to Ann's making up with Ben.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING

from agents.language import tree
from agents.language.access import CLOCK, Access, Aspect, aspects, reads, writes
from agents.language.effects import Assign, Schedule
from agents.language.names import fold
from agents.language.symbols import MATTER, NUMBER, PERSON, YES_NO, Collection, Variable
from agents.language.tree import Expr
from agents.model.action import Action, Role
from agents.model.event import WorldEvent
from agents.model.footprint import action_writes
from agents.model.story import Beat, Story
from agents.model.world import World
from agents.state.data import Cell
from agents.state.kinds import Binding, cells_of
from agents.tools.misses.prerequisites import parts_of
from agents.tools.sift.matching import Cast, Deed, fit

if TYPE_CHECKING:
    from agents.reasoning.enabling import Origin
    from agents.reasoning.needs import Need

_DEPTH = 3
_MOST_HELPERS = 10  # of one clause
_MOST_OUTINGS = 6  # by one action
_MOST_CASTS = 40  # of one beat
_MOST_FILLINGS = 5000  # of one action
#: These change from one hour to the next, and so say nothing of the days to come.
_FLEETING = {Aspect.DOING, Aspect.PLACE, Aspect.OCCASION}

#: Who does it (None, for an event), its name, and its roles' fillers.
_Casting = tuple[str | None, str, tuple[str, ...]]


@dataclass(eq=False)
class Clause:
    """One thing that must be so. With no ``expr``, it is to have the action at all."""

    expr: Expr | None
    #: Whose it is to hold, and with what in its slots. It may be a guest's.
    who: str | None
    fillers: tuple[str | None, ...]
    helpers: list[Aim] = field(default_factory=list)
    #: Whether nothing at all could make it hold again.
    is_barren: bool = False
    #: Whether only waiting could, as for a cooldown.
    is_a_wait: bool = False

    @cached_property
    def aspects(self) -> frozenset[Variable | Aspect]:
        return aspects(self.expr) if self.expr else frozenset()


@dataclass(eq=False)
class Aim:
    """An action or an event with its people; or with neither, a condition."""

    who: str | None = None
    action: Action | None = None
    fillers: tuple[str, ...] = ()
    clauses: list[Clause] = field(default_factory=list)
    #: What the guests need in order to accept.
    terms: list[Clause] = field(default_factory=list)
    #: If two must happen to be in one place for it: for each, what would take them anywhere.
    outings: dict[str, list[Aim]] = field(default_factory=dict)
    event: WorldEvent | None = None

    @cached_property
    def party(self) -> set[str | None]:
        """Those in it, and in whatever would help it directly."""
        helpers = (each for clause in self.clauses + self.terms for each in clause.helpers)
        return {name for aim in (self, *helpers) for name in (aim.who, *aim.fillers)}


#: For each beat, the ways to bring it about, each with the parts that it casts.
Aims = list[list[tuple[Cast, Aim]]]


def aims_of(world: World, story: Story) -> Aims:
    finder = _Finder(world, story)
    return [[*islice(finder.of_beat(beat), _MOST_CASTS)] for beat in story.beats]


def named_in(story: Story, world: World) -> set[str]:
    """The characters whom it names."""
    beats = (*story.beats, *story.unless)
    parts = (part for beat in beats for part in (beat.who, *beat.roles.values()))
    names = {part.name for part in parts if part and part.declared}
    nodes = (node for condition in story.conditions for node in condition.walk())
    names |= {
        node.value for node in nodes if isinstance(node, tree.Constant) and node.type == PERSON
    }
    return names & world.characters.keys()


def timed_events(world: World, aims: Iterable[Aim]) -> set[WorldEvent]:
    """Those with an `at` that would help these aims, or that change their people by name."""
    aims = [*aims]
    helpers = (each for a in aims for clause in a.clauses + a.terms for each in clause.helpers)
    found = {aim.event for aim in (*aims, *helpers) if aim.event}
    people = {name for aim in aims for name in (aim.who, *aim.fillers)}
    for event in world.events.values():
        subjects = (write.subject for write in writes(event.effects))
        if any(isinstance(each, tree.Constant) and each.value in people for each in subjects):
            found.add(event)
    return {event for event in found if event.at and not event.locked}


class _Finder:
    def __init__(self, world: World, story: Story) -> None:
        # NetworkX is slow to import, and the workers need only the result.
        from agents.budget import Budget
        from agents.reasoning.abstract_state import AbstractState
        from agents.reasoning.enabling import Enabling
        from agents.reasoning.estimate import Estimator

        self._world, self._story = world, story
        self._enabling = Enabling(world)
        self._nobody = Estimator(AbstractState(world, wide=True), Budget())
        self._named = named_in(story, world)
        #: The assignments that cannot give `nobody`, as those of a wedding cannot.
        self._namings = {
            write.node.span.text
            for block in world.blocks()
            for write in writes(block)
            if isinstance(write.node, Assign) and isinstance(write.node.value, tree.Local)
        }
        self._aims: dict[tuple[_Casting, int], Aim] = {}
        self._writers: dict[Origin, dict[Cell, list[tuple[_Casting, Access]]]] = {}

    def of_beat(self, beat: Beat) -> Iterator[tuple[Cast, Aim]]:
        if beat.when:
            yield from self._of_condition(beat, beat.when)
        owners: list[Action | WorldEvent] = [self._world.actions[a] for a in sorted(beat.actions)]
        for owner in owners + ([self._world.events[beat.event]] if beat.event else []):
            for who, name, fillers in self._castings(owner, beat):
                roles = {fold(role): filler for role, filler in owner.cast(fillers).items()}
                if (cast := fit(beat, Deed(0, 0, name, beat.refused, who, roles))) is not None:
                    aim = self._aim((who, name, fillers), _DEPTH)
                    aim.outings = {each: self._outings(each) for each in self._to_meet(aim)}
                    yield cast, aim

    def _to_meet(self, aim: Aim) -> list[str]:
        """The two, if the story names them and the action takes neither to the other."""
        if not (aim.who and aim.action) or aim.action.goal.at:
            return []
        cast = zip(aim.action.roles, aim.fillers, strict=True)
        two = [aim.who, *(name for role, name in cast if role.collection.is_local)]
        return two if len(two) == 2 and self._named.issuperset(two) else []

    def _outings(self, who: str) -> list[Aim]:
        found = []
        for action in self._world.actions.values():
            if action.goal.at and not action.supplied and len(action.roles) < 2:
                own = (each for each in self._castings(action) if each[0] == who)
                found += [self._aim(each, 0) for each in islice(own, _MOST_OUTINGS)]
        return found

    def _of_condition(self, beat: Beat, when: Expr) -> Iterator[tuple[Cast, Aim]]:
        types = {node.slot: node.type for node in when.walk() if isinstance(node, tree.Local)}
        named = self._world.vocabulary.named
        pools = [named(types[i].kind) if part else [""] for i, part in enumerate(beat.slots)]
        for fillers in product(*pools):
            cast = {part: name for part, name in zip(beat.slots, fillers, strict=True) if part}
            if len(set(cast.values())) == len(cast):
                yield cast, Aim(clauses=[*self._clauses([when], None, fillers, None, _DEPTH)])

    def _castings(self, owner: Action | WorldEvent, beat: Beat | None = None) -> Iterator[_Casting]:
        """Those whom the story names come first."""

        def pool(role: Role) -> list[str]:
            part = beat.roles.get(fold(role.name)) if beat else None
            if role.is_guest or (part and part.declared):
                return sorted(part.covers) or [part.name] if part else [role.name]
            return self._named_first(self._world.vocabulary.named(role.collection.member.kind))

        actors: list[str | None] = [None]
        if beat and beat.who and beat.who.declared:
            actors = [beat.who.name]
        elif isinstance(owner, Action):
            able = self._enabling.estimator(owner).me
            actors = [*self._named_first(filter(able.__contains__, self._world.characters))]
        may_be_own = isinstance(owner, Action) and owner.supplied
        for fillers in islice(product(*map(pool, owner.roles)), _MOST_FILLINGS // len(actors) + 1):
            if len(set(fillers)) == len(fillers):
                fitting = (who for who in actors if may_be_own or who not in fillers)
                yield from ((who, owner.name, fillers) for who in fitting)

    def _named_first(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: name not in self._named)

    def _aim(self, casting: _Casting, depth: int) -> Aim:
        if (casting, depth) not in self._aims:
            who, name, fillers = casting
            if who is None:
                aim = self._of_event(self._world.events[name], fillers, depth)
            else:
                aim = self._of_action(who, self._world.actions[name], fillers, depth)
            self._aims[casting, depth] = aim
        return self._aims[casting, depth]

    def _of_event(self, event: WorldEvent, fillers: tuple[str, ...], depth: int) -> Aim:
        clauses = [*self._clauses(filter(None, [event.when]), None, fillers, None, depth)]
        if event.locked:
            span = event.effects.span
            roles = (tree.Local(span, r.collection.member, i) for i, r in enumerate(event.roles))
            is_pending = tree.Scheduled(span, YES_NO, event.name, tuple(roles))
            clauses += self._clauses([is_pending], None, fillers, None, depth)
        return Aim(None, None, fillers, clauses, event=event)

    def _of_action(self, who: str, action: Action, fillers: tuple[str, ...], depth: int) -> Aim:
        from agents.reasoning.needs import to_have

        span = action.motives.base.span
        means = [each for each in action.means if each not in action.implied]
        for slot, role in enumerate(action.roles):
            if role.collection is Collection.NEWS:
                means.append(
                    tree.Among(span, YES_NO, tree.Local(span, MATTER, slot), role.collection)
                )
        aim = Aim(who, action, fillers, [*self._clauses(means, who, fillers, action, depth)])
        cells: list[Cell] = [
            (aspect, who, action.name) for aspect in (Aspect.REPERTOIRE, Aspect.ORDER)
        ]
        aim.clauses.append(self._clause(None, who, fillers, to_have(action.name), cells, depth))
        for join in action.goal.joins:
            asked = fillers[join.slot], (*fillers, who)
            aim.terms += self._clauses(join.means, *asked, action, depth)
        if action.is_objective:
            aim.clauses += self._clauses(action.goal.achieve, who, fillers, action, depth)
        return aim

    def _clauses(
        self,
        conditions: Iterable[Expr],
        who: str | None,
        fillers: tuple[str, ...],
        action: Action | None,
        depth: int,
    ) -> Iterator[Clause]:
        from agents.reasoning.needs import needs

        binding = Binding(self._world, who or "", fillers, action.goal.at if action else None)
        estimator = self._nobody
        if action and who:
            estimator = self._enabling.estimator(action, frozenset({who}))
        for expr in (part for condition in conditions for part in parts_of(condition)):
            read = aspects(expr)
            if read.isdisjoint(_FLEETING) and not read <= CLOCK:
                cells = [cell for access in reads(expr) for cell in _cells(binding, access)]
                yield self._clause(expr, who, fillers, needs(expr, estimator), cells, depth)

    def _clause(
        self,
        expr: Expr | None,
        who: str | None,
        fillers: tuple[str, ...],
        wanted: list[Need],
        cells: list[Cell],
        depth: int,
    ) -> Clause:
        achievers = self._enabling.meeting(wanted)
        if all(need.values == {None} for need in wanted):
            achievers = [each for each in achievers if each.text not in self._namings]
        may_pass = expr is None or not aspects(expr).isdisjoint({*CLOCK, Aspect.ANYTHING})
        clause = Clause(expr, who, fillers, is_barren=not (achievers or may_pass))
        if expr and not achievers:
            clause.is_a_wait = not aspects(expr).isdisjoint({Aspect.HISTORY, Aspect.MEMORY})
        if expr and not aspects(expr).isdisjoint(self._world.rates):
            depth = 0  # time will see to it, and whatever is done today will have worn off
        elif (
            isinstance(expr, tree.Compare)
            and expr.left.type == NUMBER
            and Aspect.HISTORY not in aspects(expr)
        ):
            depth = min(depth, 1)  # the number itself shows the way
        found: dict[_Casting, None] = {}
        for achiever in achievers if depth else ():
            if not achiever.origin.is_passive:
                writers = self._writers_in(achiever.origin)
                for casting, write in (each for cell in cells for each in writers.get(cell, ())):
                    if isinstance(write.node, Expr) or write.node.span.text == achiever.text:
                        found[casting] = None
        party = {who, *fillers}

        def strangers(casting: _Casting) -> int:
            return len({casting[0], *casting[2]} - party - {None})

        fewest = min(map(strangers, found), default=0)
        nearest = (casting for casting in found if strangers(casting) == fewest)
        clause.helpers = [self._aim(each, depth - 1) for each in islice(nearest, _MOST_HELPERS)]
        return clause

    def _writers_in(self, origin: Origin) -> dict[Cell, list[tuple[_Casting, Access]]]:
        if origin not in self._writers:
            found = self._writers[origin] = defaultdict(list)
            action = self._world.actions[origin.name] if origin.kind == "action" else None
            owner = action or self._world.events[origin.name]
            written = (
                [*action_writes(owner)] if isinstance(owner, Action) else [*writes(owner.effects)]
            )
            for casting in self._castings(owner):
                at = action.goal.at if action else None
                binding = Binding(self._world, casting[0] or "", casting[2], at)
                for write in written:
                    for cell in _cells(binding, write):
                        found[cell].append((casting, write))
        return self._writers[origin]


def _cells(binding: Binding, access: Access) -> list[Cell]:
    """As `cells_of`, but with the people of a scheduled event and of a `must`."""
    node, aspect = access.node, access.aspect
    if isinstance(node, tree.Scheduled | Schedule) and aspect is Aspect.SCHEDULED:
        named = binding.world.vocabulary.named
        pools = (binding.names(each, named(each.type.kind)) for each in node.fillers)
        fillings = islice(product(*pools), _MOST_FILLINGS)
        return [
            (aspect, node.event, each[:size]) for each in fillings for size in range(len(each) + 1)
        ]
    if aspect is Aspect.ORDER:
        return [(aspect, who, access.key) for who in binding.people(access.subject)]
    if aspect is Aspect.MEMORY and isinstance(node, tree.Read):  # the feeling says toward whom
        return []
    return cells_of(binding, access)
