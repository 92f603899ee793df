"""Works back from a goal to the options that bear on it, and the cells that they read."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from agents.budget import Budget, Spent
from agents.deciding.planning import minds
from agents.deciding.planning.going import ways
from agents.deciding.planning.imagining import BoundCondition
from agents.deciding.planning.routing import Tolls, origins
from agents.deciding.planning.templates import Mutation, Template, Templates, above_zero, reads_of
from agents.deciding.planning.work import FILLING, GROUNDING, MAX_WORK, running
from agents.language import effects, tree
from agents.language.access import CLOCK, Access, Aspect
from agents.language.symbols import PERSON, Collection, Variable
from agents.language.tree import Expr, conjuncts
from agents.model.action import Action, Role
from agents.model.world import World
from agents.state.data import Cell, StateData
from agents.state.kinds import EVERYTHING, Binding, cells_of, kind_of
from agents.state.kinds.history import LATEST
from agents.state.kinds.minds import LookingAbout
from agents.state.option import Option


class TooLarge(Exception):
    def __init__(self, premises: dict[BoundCondition, bool]) -> None:
        self.premises = premises


@dataclass
class Inputs:
    """What something depends on. Dicts serve as ordered sets, so that every run is alike."""

    cells: dict[Cell, None] = field(default_factory=dict)
    reads_clock: bool = False
    asks_host: bool = False
    #: Whether it matters where the planner is, in a step that has no `at` to say so.
    is_local: bool = False


@dataclass(eq=False)
class Grounded:
    """An action with its roles filled, and as much of it as is known to matter."""

    template: Template
    binding: Binding
    conditions: list[tuple[BoundCondition, Inputs]] = field(default_factory=list)
    place: Inputs = field(default_factory=Inputs)
    #: All else that decides how it goes.
    inputs: Inputs = field(default_factory=Inputs)
    #: The changes that must be run, each with the cells that it may write.
    changes: dict[Mutation, list[Cell]] = field(default_factory=dict)
    followed: set[Mutation] = field(default_factory=set)
    whiles: list[tuple[Expr, tuple[str, ...]]] = field(default_factory=list)
    #: Whether a premise is against it. It is kept only to explain why there is no plan.
    is_shut: bool = False


class Relevance:
    """A backward closure: a cell is wanted if the goal reads it, or a step that writes one does.

    It holds for any state in which the planner has the same repertoire, the same additions are
    dormant, and its `premises` are as they were.
    """

    def __init__(self, state: StateData, objective: Option, with_shut: bool) -> None:
        self._state, self._objective, self._with_shut = state, objective, with_shut
        self._me, self._templates = state.people[objective.who], state.world.derived(Templates)
        self.my_place: Cell = Aspect.PLACE, objective.who, None
        self.wanted: dict[Cell, None] = {}
        self._grounded: dict[tuple[Template, tuple[str, ...]], Grounded | None] = {}
        self._agenda: list[Cell] = []
        self.budget, self.tolls = Budget(MAX_WORK), Tolls(state.world)
        self._ranges: dict[Role, dict[str, None]] = {}
        self._writing: dict[Hashable, dict[Cell, list[Binding]]] = {}
        self._shut_by: dict[Template, BoundCondition | None] = {}
        #: Whether each condition holds that opens or shuts a whole action, where that was asked.
        self.premises: dict[BoundCondition, bool] = {}
        self._truths = state.world.derived(_truths)
        #: Where the writer's own ways of going lead: by name, or as the state has it.
        self.led_to: set[str] = set()
        self.ways: list[tuple[Action, tuple[str, ...]]] = []

        try:
            self._want([self.my_place])
            self.goal = [self._condition(*part) for part in self._goal()]
            for cell in self._agenda:  # it grows meanwhile
                self._follow(cell)
            if self.minds_place:
                self._find_ways()
        except Spent:
            raise TooLarge(self.premises) from None
        found = filter(None, self._grounded.values())
        self.steps = sorted(found, key=lambda step: step.template.action.index)

    @property
    def minds_place(self) -> bool:
        """Whether where the planner is matters for more than the length of the next journey."""
        return _MOVING in self.wanted

    def _find_ways(self) -> None:
        world = self._state.world
        for action, ends in world.derived(ways).items():
            if self._may_have(action) or action.is_meant_for(self._me.name, world.vocabulary):
                for binding in self._bindings(action):
                    self.led_to.update(filter(None, map(binding.name, ends)))
                    if action.goal.at and binding.name(action.goal.at) is None:
                        self.ways.append((action, binding.fillers))
                        self.pay_to_ask(action.goal.at, binding)

    def pay_to_ask(self, expr: Expr, binding: Binding) -> None:
        """For what is asked once of the state as it stands."""
        self.budget.spend(1 + running(binding.world, expr))
        named, varying = origins(binding, expr)
        for origin in (*named, *varying):
            self.tolls.pay(self.budget, origin)

    def _goal(self) -> Iterator[tuple[Expr, tuple[str, ...]]]:
        """In as many parts as can be, since each is explained and estimated alone."""
        objective = self._objective
        for part in conjuncts(objective.triplet.goal.achieve):
            if (
                isinstance(part, tree.Group)
                and part.quantifier == "all"
                and part.where
                and _is_fixed(part.collection)
            ):
                for member in self._state.members(part.collection, None, None):
                    for each in conjuncts([part.where]):
                        yield each, (*objective.fillers, member)
            else:
                yield part, objective.fillers

    def _want(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self.budget.spend()
            if cell not in self.wanted:
                self.wanted[cell] = None
                self._agenda.append(cell)

    def _follow(self, cell: Cell) -> None:
        """Take in every change that may write a cell."""
        if cell == EVERYTHING:
            self._want_everything()
        elif cell == _MOVING:
            for template in self._templates.all:
                if template.action.goal.at:
                    self._fill(template)
        elif cell[0] is Aspect.MISLED and not any(cell in inputs.cells for _, inputs in self.goal):
            pass  # any telling might expose a lie, so only a goal that asks for it looks for one
        elif kind_of(cell[0]).is_planned:
            for template, change, write in self._templates.writers.get(cell[0], ()):
                self.budget.spend()
                for step in self._fill(template, (write, cell)):
                    self._keep(step, change)
                    self._follow_sight(step, change, cell)
            self._follow_hearsay(cell)

    def _follow_sight(self, step: Grounded, change: Mutation, cell: Cell) -> None:
        """What decides whether someone sees what a step does."""
        aspect, who, which = cell
        if step.is_shut:
            return
        if aspect is Aspect.SAW:
            self._read_all(
                [(minds.presence(who) + minds.presence(self._me.name), [], step.binding)], step
            )
        elif aspect is Aspect.BELIEF and isinstance(change.node, effects.Assign | LookingAbout):
            self._read_all(minds.seeing(step.binding, who, which), step)
            if isinstance(change.node, LookingAbout):
                # It sees what the step's own effects have changed.
                for other in step.template.changes:
                    if isinstance(other.node, effects.Direct) or other.writes[1:]:
                        self._keep(step, other)

    def _follow_hearsay(self, cell: Cell) -> None:
        """What a planner is told, they imagine to be so."""
        me = self._me.name
        if not (name := self._truths.get(cell)):
            return
        for template, change, write in self._templates.writers.get(Aspect.BELIEF, ()):
            if isinstance(change.node, effects.Tell) and write.subject is change.node.hearer:
                for step in self._fill(template, (write, (Aspect.BELIEF, me, name))):
                    self._keep(step, change)
                    step.changes[change].append(cell)

    def _read_all(self, readings: Iterable[minds.Reading], step: Grounded) -> None:
        for cells, accesses, binding in readings:
            step.inputs.cells |= dict.fromkeys(cells)
            self._want(cells)
            if self.my_place in cells and not step.binding.at:  # it may be done somewhere else
                self._want([_MOVING])
                step.inputs.is_local = True
            self._read(accesses, binding, step.inputs, may_move=False)
            if any(access.aspect is Aspect.HERE for access in accesses):
                step.inputs.cells[Aspect.PLACE, binding.who, None] = None

    def _want_everything(self) -> None:
        for template in self._templates.all:
            for step in self._fill(template):
                for change in template.changes:
                    cells = [
                        cell for write in change.writes for cell in cells_of(step.binding, write)
                    ]
                    self._want(cell for cell in cells if not is_a_time(cell))

    # Grounding

    def _fill(self, template: Template, goal: tuple[Access, Cell] | None = None) -> list[Grounded]:
        """The options of an action; with ``goal``, those whose write may be to that cell."""
        action = template.action
        if not self._may_have(action) or (not self._with_shut and self._premise_against(template)):
            return []
        found = []
        for binding in self._writers(action, *goal) if goal else self._bindings(action):
            self.budget.spend()
            if (key := (template, binding.fillers)) not in self._grounded:
                self._grounded[key] = self._ground(template, binding)
            found.append(self._grounded[key])
        return [step for step in found if step]

    def _may_have(self, action: Action) -> bool:
        repertoire = self._me.repertoire
        held = repertoire.may_hold(action.index)
        return held or action.name in self._templates.granted

    def _writers(self, action: Action, write: Access, cell: Cell) -> list[Binding]:
        """The fillings with which a write may be to a cell. Each is looked at once, for all."""
        subject, whose = write.subject, cell[1]
        nameless = Binding(self._state.world, self._me.name, (), None, self._me.name)
        given = None
        if isinstance(subject, tree.Local) and subject.slot < len(action.roles):
            given = subject.slot, whose
        if not given and nameless.name(subject) not in (None, whose):
            return []
        if (key := (action.name, write, given)) not in self._writing:
            bindings = list(self._bindings(action, given))
            index = self._writing[key] = {}
            if isinstance(write.node, LookingAbout):  # it has no roles in it
                index |= dict.fromkeys(cells_of(nameless, write), bindings)
            else:
                for binding in bindings:
                    for each in dict.fromkeys(cells_of(binding, write)):
                        self.budget.spend()
                        index.setdefault(each, []).append(binding)
        return self._writing[key].get(cell, [])

    def _bindings(self, action: Action, given: tuple[int, str] | None = None) -> Iterator[Binding]:
        """Each way to fill its roles; ``given`` is one role's slot and its filler."""
        ranges: list[Iterable[str]] = [self._range(role) for role in action.roles]
        me = self._me.name
        if given:
            slot, filler = given
            ranges[slot] = [filler] if filler in ranges[slot] else []
        for fillers in product(*ranges):
            self.budget.spend(FILLING)
            if len(set(fillers)) == len(fillers):
                yield Binding(self._state.world, me, fillers, action.goal.at, me)

    def _range(self, role: Role) -> dict[str, None]:
        if role not in self._ranges:
            self._ranges[role] = dict.fromkeys(self._fillers(role))
            self.budget.spend(len(self._ranges[role]) // 8)
        return self._ranges[role]

    def _fillers(self, role: Role) -> Sequence[str]:
        """All who could ever fill it."""
        if role.collection is Collection.NEWS:
            return list(self._state.world.matters)
        if role.collection.member != PERSON:
            return self._state.members(role.collection.everywhere, None, None)
        people = [role.name] if role.is_guest else self._state.people
        return [name for name in people if name != self._me.name]

    def _ground(self, template: Template, binding: Binding) -> Grounded | None:
        """None if a condition that nothing can change, such as a tag, is against it."""
        action, who, fillers = template.action, binding.who, binding.fillers
        personal = self._me.character.factors_on(action.name)
        conditions = [(expr, fillers) for expr in template.conditions]
        conditions += [(above_zero(each.factor), ()) for each in personal]
        for expr, given in conditions:
            if not reads_of(expr):
                self.pay_to_ask(expr, binding)
                if not BoundCondition(expr, who, given).holds(self._state):
                    return None
        self.budget.spend(GROUNDING)
        step, goal = Grounded(template, binding), action.goal
        if against := self._premise_against(template):
            step.conditions, step.is_shut = [(against, Inputs())], True
            return step
        self._read(reads_of(goal.at) if goal.at else (), binding, step.place, may_move=False)
        step.place.cells[self.my_place] = None
        step.conditions = [self._condition(*each, step) for each in conditions if reads_of(each[0])]
        self._read_the_rest(step, action)
        for change in template.changes:
            if change.hazards is not None:
                step.changes[change] = []
                self._read(change.hazards, binding, step.inputs)
        return step

    def _premise_against(self, template: Template) -> BoundCondition | None:
        if template not in self._shut_by:
            self._shut_by[template] = None
            for expr in filter(self._is_beyond_me, self._templates.premises[template]):
                condition = BoundCondition(expr, self._me.name, ())
                self.premises[condition] = condition.holds(self._state)
                if not self.premises[condition]:
                    self._shut_by[template] = condition
                    break
        return self._shut_by[template]

    def _is_beyond_me(self, expr: Expr) -> bool:
        """Whether no step of the planner's can change it."""
        writers = (self._templates.writers.get(read.aspect, ()) for read in reads_of(expr))
        return not any(self._may_have(each[0].action) for found in writers for each in found)

    def _read_the_rest(self, step: Grounded, action: Action) -> None:
        binding, inputs, goal, objective = step.binding, step.inputs, action.goal, self._objective
        for expr in filter(None, (goal.takes, action.effort, goal.stop_when)):
            self._read(reads_of(expr), binding, inputs)
        for owner, fillers in (action, binding.fillers), (objective.triplet, objective.fillers):
            if condition := owner.goal.only_while:
                step.whiles.append((condition, fillers))
                self._read(reads_of(condition), binding._replace(fillers=fillers), inputs)
        for join in goal.joins:
            guest, fillers = binding.fillers[join.slot], (*binding.fillers, binding.who)
            for means in join.means:
                self._read(reads_of(means), binding._replace(who=guest, fillers=fillers), inputs)
        lent = action.name in self._templates.lent or action.index in self._me.repertoire.whiles
        if lent or action.name in self._templates.granted:
            inputs.cells[held := (Aspect.REPERTOIRE, binding.who, action.name)] = None
            self._want([held])
        inputs.reads_clock |= lent or goal.until or bool(goal.stop_when)

    def _keep(self, step: Grounded, change: Mutation) -> None:
        if change in step.followed:
            return
        step.followed.add(change)
        binding, inputs, write = step.binding, step.inputs, change.writes[0]
        step.changes[change] = [cell for each in change.writes for cell in cells_of(binding, each)]
        self.budget.spend(len(step.changes[change]) // 2)
        if step.is_shut:
            return
        if isinstance(change.node, effects.Effect):
            self._read(change.reads, binding, inputs, not isinstance(change.node, effects.Direct))
            if isinstance(change.node, effects.Tell | effects.Revise):
                self._read_all(minds.telling(binding, change.node), step)
            inputs.reads_clock |= isinstance(change.node, effects.Grant) and bool(
                change.node.minutes
            )
        elif isinstance(write.aspect, Variable):  # each of the party has their own rate
            self._read(
                change.reads, binding._replace(who=binding.name(write.subject) or ""), inputs
            )
            inputs.reads_clock |= bool(step.whiles)

    # Reading

    def _condition(
        self, expr: Expr, fillers: tuple[str, ...], step: Grounded | None = None
    ) -> tuple[BoundCondition, Inputs]:
        who, inputs, accesses = self._me.name, Inputs(), reads_of(expr)
        at = step.binding.at if step else None
        self._read(accesses, Binding(self._state.world, who, fillers, at, who), inputs)
        if not (step and at and any(access.aspect is Aspect.HERE for access in accesses)):
            return BoundCondition(expr, who, fillers), inputs
        inputs.cells |= step.place.cells
        inputs.reads_clock |= step.place.reads_clock
        inputs.asks_host |= step.place.asks_host
        return BoundCondition(
            expr, who, fillers, (step.template.action, step.binding.fillers)
        ), inputs

    def _read(
        self, accesses: Iterable[Access], binding: Binding, inputs: Inputs, may_move: bool = True
    ) -> None:
        """A journey is part of the step that it leads to, and no detour makes it shorter. So a
        step is worth taking for its `at` alone only if something else asks where the planner is.
        """
        for access in accesses:
            cells = cells_of(binding, access)
            if access.aspect is Aspect.HERE and (not binding.at or _is_travel(access.node)):
                cells = [self.my_place]
            inputs.cells |= dict.fromkeys(cells)
            inputs.reads_clock |= access.aspect in CLOCK and not _is_forgetting(access.node)
            inputs.asks_host |= access.aspect is Aspect.ANYTHING
            self._want(cells)
            if may_move and self.my_place in cells:
                self._want([_MOVING])
                inputs.is_local |= not binding.at and _is_of_own_place(access, binding)


#: No value, but wanted as one is: the steps that take the planner somewhere.
_MOVING: Cell = Aspect.HERE, None, None


def _truths(world: World) -> dict[Cell, str]:
    """The matter whose truth each cell holds."""
    return {cell: name for name, m in world.matters.items() for cell in minds.truth_cells(m)}


def _is_of_own_place(access: Access, binding: Binding) -> bool:
    """Not where a thing is, which reads the place of anyone who might hold it."""
    if access.aspect is Aspect.HERE:
        return not _is_travel(access.node)
    return isinstance(access.node, effects.Effect) or binding.name(access.subject) == binding.who


def is_a_time(cell: Cell) -> bool:
    """Whether writing it records the clock."""
    return cell[0] is Aspect.HISTORY and cell[2][0] == LATEST


def _is_forgetting(node: tree.Node) -> bool:
    """Nobody forgets in the mind's eye."""
    is_news = getattr(node, "collection", None) is Collection.NEWS
    return is_news or isinstance(node, tree.Believed | tree.Recall)


def _is_travel(node: tree.Node) -> bool:
    return isinstance(node, tree.Context) and node.name == "travel"


def _is_fixed(collection: Collection) -> bool:
    return collection in (Collection.PLACES, Collection.THINGS, Collection.SECRETS)
