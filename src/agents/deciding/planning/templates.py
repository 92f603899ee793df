"""Each action taken apart, once for all planners: what it needs, and what it changes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from agents.deciding.planning.work import running
from agents.diagnostics import Phrase, Span
from agents.engine.bounds import is_risky
from agents.engine.knowledge.sight import Sight
from agents.engine.program import Program
from agents.language import effects, tree
from agents.language.access import Access, Aspect, own_reads, own_writes, reads
from agents.language.effects import Block
from agents.language.symbols import NUMBER, YES_NO, Variable
from agents.language.text import Text
from agents.language.tree import Expr, Node, conjuncts, is_present
from agents.language.variants import VariantList
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.memory import Memory
from agents.model.world import World
from agents.state.kinds.minds import LookingAbout


@dataclass(eq=False)
class Mutation:
    """One effect with the conditions around it, one rate of `during`, or a count in history."""

    node: Node
    writes: list[Access]
    reads: list[Access]
    #: What decides whether it faults; None if it cannot.
    hazards: list[Access] | None = None
    #: Whether it always happens, and leaves nothing of the old value.
    overwrites: bool = False


class Template:
    def __init__(self, world: World, action: Action) -> None:
        self.action, goal = action, action.goal
        self.work = running(world, *action.roots())
        #: Step 1 as a list of conditions, but for the repertoire, personality, route and hours.
        self.conditions = [
            *_memberships(action),
            *conjuncts(action.means),
            *(above_zero(consideration.factor) for consideration in action.considerations),
        ]
        #: All that is worked out in taking it as a step, but for its text.
        self.roots = [
            *filter(None, (goal.takes, action.effort, goal.stop_when, goal.only_while)),
            *(goal.costs, goal.effects, *goal.during.values()),
            *(means for join in goal.joins for means in join.means),
            *(condition for condition in self.conditions if reads_of(condition)),
        ]
        #: Whether its one role, and so its place, has no say in how it goes.
        self.is_alike_anywhere = len(action.roles) == 1 and not any(map(_names_place, self.roots))
        said = (effects.Say(goal.text.span, goal.text),) if isinstance(goal.text, Text) else ()
        self._blocks = replace(goal.costs, effects=(*said, *goal.costs.effects)), goal.effects
        self.changes = [change for block in self._blocks for change in _changes(block, [])]
        for change in self.changes:
            if isinstance(change.node, effects.Remember):
                change.reads += _reads_of_feelings(world.memories[change.node.memory])
        for write in action_writes(action):
            if write.aspect is Aspect.HISTORY:
                self.changes.append(Mutation(write.node, [write], []))
            elif isinstance(write.aspect, Variable) and not isinstance(write.node, effects.Effect):
                own = [write, *reads(write.node)]
                self.changes.append(Mutation(write.node, [write], own))
        if sight := Program.of(world).sight:
            self._add_sight(sight)
        self._slices: dict[frozenset[Mutation], tuple[Block, Block]] = {}

    def _add_sight(self, sight: Sight) -> None:
        """What those who are there see of it."""
        action, span, moves = self.action, self.action.motives.base.span, False
        for change in self.changes:
            node = change.node
            if isinstance(node, effects.Assign) and sight.follows(
                getattr(node.target, "variable", None)
            ):
                change.writes.append(Access(node, Aspect.BELIEF))
                moves |= (
                    isinstance(node.target, tree.Property)
                    or node.target.variable in sight.revealing
                )
            moves |= isinstance(node, effects.Direct)
        if moves or action.goal.at:
            glance = LookingAbout(span, is_journey=not moves)
            self.changes.append(Mutation(glance, [Access(glance, Aspect.BELIEF)], []))
        if action.name in sight.world.vocabulary.witnessed:
            doing = Node(span)
            self.changes.append(Mutation(doing, [Access(doing, Aspect.SAW, None, action.name)], []))

    def sliced(self, kept: frozenset[Mutation]) -> tuple[Block, Block]:
        """Its `costs` and `effects` with only these changes in them."""
        if kept not in self._slices:
            nodes = {change.node for change in kept}
            self._slices[kept] = _slice(self._blocks[0], nodes), _slice(self._blocks[1], nodes)
        return self._slices[kept]


class Templates:
    def __init__(self, world: World) -> None:
        self.all = [Template(world, each) for each in world.actions.values() if each.can_be_step]
        self.writers: dict[Variable | Aspect, list[tuple[Template, Mutation, Access]]] = {}
        for template in self.all:
            for change in template.changes:
                for write in change.writes:
                    self.writers.setdefault(write.aspect, []).append((template, change, write))
        grants = [write for _, _, write in self.writers.get(Aspect.REPERTOIRE, ())]
        #: The actions that a step can give or take, and those that it can for a while.
        self.granted = {write.key for write in grants}
        self.lent = {write.key for write in grants if getattr(write.node, "minutes", None)}
        #: The conditions that open or shut each as a whole.
        self.premises = {
            each: [expr for expr in each.conditions if _is_premise(world, expr)]
            for each in self.all
        }


def _reads_of_feelings(memory: Memory) -> list[Access]:
    """Of anyone, since its `me` and its `other` are not the step's."""
    found = _all_reads(memory.feelings.values())
    return [
        read._replace(subject=None, which=None)
        for read in found
        if isinstance(read.aspect, Variable) or read.aspect is Aspect.MEMORY
    ]


def _names_place(root: Node) -> bool:
    has_role = any(isinstance(node, tree.Local) and node.slot == 0 for node in root.walk())
    return has_role or any(read.aspect is Aspect.HERE for read in reads_of(root))


def _is_premise(world: World, condition: Expr) -> bool:
    """What a planner can be told may change, and what drifts would seldom stay the same."""
    aspects = [read.aspect for read in reads_of(condition)]
    return (
        bool(aspects)
        and not any(isinstance(node, tree.Local) for node in condition.walk())
        and all(
            isinstance(aspect, Variable) and not (aspect in world.beliefs or aspect in world.rates)
            for aspect in aspects
        )
    )


@lru_cache(maxsize=4096)
def above_zero(factor: Expr) -> Expr:
    """That a consideration or a factor of personality does not rule an option out."""
    return tree.Compare(factor.span, YES_NO, ">", factor, tree.Constant(factor.span, NUMBER, 0.0))


@lru_cache(maxsize=4096)
def reads_of(node: Node) -> tuple[Access, ...]:
    return tuple(reads(node))


def _memberships(action: Action) -> Iterator[Expr]:
    """That each role's filler is in its collection, where that can change."""
    for slot, role in enumerate(action.roles):
        text = f"{role.name} in {role.collection.value}"
        span = Span.of(Phrase(text, action.position))
        among = tree.Among(
            span, YES_NO, tree.Local(span, role.collection.member, slot), role.collection
        )
        if any(read.aspect is not Aspect.MEMBERS for read in reads(among)):
            yield among


def _changes(block: Block, guards: list[Node]) -> Iterator[Mutation]:
    for effect in block.effects:
        if isinstance(effect, effects.Branch | effects.ForEach):
            blocks = [child for child in effect.children() if isinstance(child, Block)]
            guard = _slice_each(effect, ())
            if (hazards := _hazards(guard)) is not None:
                yield Mutation(effect, [], [], [*_all_reads(guards), *hazards])
            for inner in blocks:
                yield from _changes(inner, [*guards, guard])
            continue
        around, unworded = _all_reads(guards), _unworded(effect)
        hazards = _hazards(unworded)
        yield Mutation(
            effect,
            list(own_writes(effect)),
            [*around, *reads(unworded), *_reads_in_passing(effect)],
            None if hazards is None else [*around, *hazards],
            not guards and _overwrites(effect),
        )


def _unworded(effect: effects.Effect) -> effects.Effect:
    """Variants with rules cannot fault, so what they read has no bearing on a plan."""
    if isinstance(effect, effects.Say) and isinstance(effect.text, VariantList):
        return replace(effect, text=effect.text.silence)
    return effect


def _all_reads(nodes: Iterable[Node]) -> list[Access]:
    return [read for node in nodes for read in reads(node)]


def _overwrites(effect: Node) -> bool:
    if not isinstance(effect, effects.Assign):
        return False
    return (
        effect.target.variable.who is None
        if isinstance(effect.target, tree.Read)
        else not _drops(effect)
    )


def _drops(effect: Node) -> bool:
    """Whether it may set a thing's holder to nobody, which leaves it where its holder is."""
    match effect:
        case effects.Assign(target=tree.Property(name="holder")):
            return not is_present(effect.value)
    return False


def _reads_in_passing(effect: effects.Effect) -> Iterator[Access]:
    """What the engine looks at in carrying an effect out."""
    if _drops(effect):
        yield Access(effect, Aspect.PLACE)
    elif isinstance(effect, effects.Direct) and effect.subject:
        yield from (Access(effect, part, effect.subject) for part in (Aspect.PLACE, Aspect.ONSTAGE))


def _hazards(effect: Node) -> list[Access] | None:
    """What its names, conditions, divisors and the like read. Sums cannot make it fault."""
    risky = [node for node in effect.walk() if _may_fault(node)]
    if not risky:
        return None
    numbers = [child for node in risky for child in node.children()]
    others = [n for n in effect.walk() if isinstance(n, Expr) and n.type != NUMBER]
    return [*own_reads(effect), *_all_reads([*numbers, *others])]


def _may_fault(node: Node) -> bool:
    """A step is always somewhere, so `here` is never nowhere."""
    subject = getattr(node, "subject", None)
    if isinstance(subject, tree.Context) or isinstance(node, tree.Draw | tree.HostCall):
        subject = getattr(node, "toward", None)
        return subject is not None and not is_present(subject)
    if isinstance(node, effects.Effect):
        parts = (
            getattr(node, name, None)
            for name in ("subject", "argument", "secret", "teller", "hearer", "speaker")
        )
        return not all(is_present(part) for part in parts if part)
    return isinstance(node, Expr) and is_risky(node)


def _slice(block: Block, kept: Container[Node]) -> Block:
    found: list[effects.Effect] = []
    for effect in block.effects:
        if isinstance(effect, effects.Branch | effects.ForEach):
            if any(node in kept for node in effect.walk()):
                found.append(_slice_each(effect, kept))
        elif effect in kept:
            found.append(effect)
    return block if tuple(found) == block.effects else replace(block, effects=tuple(found))


def _slice_each(effect: effects.Branch | effects.ForEach, kept: Container[Node]) -> effects.Effect:
    if isinstance(effect, effects.ForEach):
        return replace(effect, body=_slice(effect.body, kept))
    return replace(effect, then=_slice(effect.then, kept), otherwise=_slice(effect.otherwise, kept))
