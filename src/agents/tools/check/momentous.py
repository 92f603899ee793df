"""Momentous effects: those that change a story for good, and add nothing a second time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from agents.budget import Budget
from agents.language import effects, tree
from agents.language.access import Access, Aspect, own_writes, writes
from agents.language.effects import Assign, Block, Effect
from agents.language.symbols import PERSON, Owner, Variable
from agents.language.tree import Constant, Expr, Local, Read, is_me
from agents.model.action import Action
from agents.model.event import WorldEvent
from agents.model.world import World

#: A change in a feeling is great if it is this share of its range.
_GREAT = 0.25


def certain(block: Block) -> Iterator[Effect]:
    """Those of its effects that run every time."""
    for effect in block.effects:
        if not isinstance(effect, effects.Branch):
            yield effect
        elif isinstance(effect.condition, Constant) and effect.condition.value:
            yield from reversed([*certain(effect.then)])  # a `becomes`: the trait, then opposites


def bonds(block: Block) -> Iterator[Assign]:
    """Each `spouse = x` that is returned by an `x.spouse = me`."""
    assigns = [e for e in certain(block) if isinstance(e, Assign) and e.target.type == PERSON]
    returned = {
        (each.target.variable, each.target.subject.span.text)
        for each in assigns
        if isinstance(each.target, Read) and each.target.subject and is_me(each.value)
    }
    for each in assigns:
        if not isinstance(each.target, Read) or not is_me(each.target.subject):
            continue
        if (each.target.variable, each.value.span.text) in returned:
            yield each


class Momentous:
    """Its methods raise `Spent`."""

    def __init__(self, world: World, budget: Budget) -> None:
        self._world, self._budget = world, budget
        nodes = (node for block in world.blocks() for node in block.walk())
        self._renames = [node for node in nodes if isinstance(node, effects.Rename)]
        self._writes: defaultdict[Variable | Aspect, list[Access]] = defaultdict(list)
        for block in world.blocks():
            for write in writes(block):
                self._writes[write.aspect].append(write)

    def first_in(self, scene: Action | WorldEvent) -> tuple[Effect, str] | None:
        """An effect, and what it does as a clause."""
        action = scene if isinstance(scene, Action) else None
        outcome = scene.goal if isinstance(scene, Action) else scene
        block = outcome.effects
        is_told = bool(outcome.text) or any(isinstance(n, effects.Say) for n in block.walk())
        for effect in certain(block):
            deed = self._deed(effect, block, action)
            if not deed and is_told:
                deed = self._deed_if_told(effect, action)
            if deed:
                return effect, deed
        return None

    def _deed(self, effect: Effect, block: Block, action: Action | None) -> str | None:
        match effect:
            case effects.Rename() if self._is_only_name(effect):
                return "gives a new name"
            case Assign(target=Read(variable=variable)) if variable.trait:
                return "changes someone's nature for good" if self._is_final(effect) else None
            case Assign() if _binds(effect, block, action):
                return "ties one person to another"
            case Assign() if action and _is_great_change(effect, action):
                return "changes what one person feels for another at a stroke"
            case effects.Tell() if self._is_same_news(effect.claim or effect.matter, effect.matter):
                return "tells the same news"
            case effects.Learn(secret=Constant()) if not self._is_forgotten(effect.secret):
                return "reveals the same secret"
            case effects.Remember(forgets=False) if self._is_lasting(effect):
                return "gives the same lasting memory"
            case effects.Direct(verb="leaves", subject=Constant()) if self._is_one_way(effect):
                return "sends someone off for good"
            case effects.Schedule() if action and self.first_in(self._world.events[effect.event]):
                return f"sets off `{effect.event}`"
        return None

    def _deed_if_told(self, effect: Effect, action: Action | None) -> str | None:
        """With no text to go by, these may be only the world's machinery."""
        match effect:
            case Assign(operator="=") if self._settles(effect):
                return "settles something for good"
            case effects.Grant(subject=Constant(), minutes=None) if self._is_one_way(effect):
                return "changes for good what someone can do"
            case effects.Direct(verb="enters", subject=Constant()) if self._is_one_way(effect):
                return "brings someone into the story"
            case effects.Direct(verb="move", subject=Constant(), argument=Constant()) if action:
                return "sends someone off"
        return None

    def _writes_of(self, aspect: Variable | Aspect) -> list[Access]:
        self._budget.spend(len(self._writes[aspect]))
        return self._writes[aspect]

    def _settles(self, assign: Assign) -> bool:
        if isinstance(assign.target, Read) and assign.target.variable in self._world.rates:
            return False
        # `king = me` is one title, but `victim.attacker = me` is a note on each in turn.
        is_claim = is_me(assign.value) and not isinstance(assign.target.subject, Local)
        return (is_claim or _is_steady(assign.value)) and self._is_final(assign)

    def _is_final(self, assign: Assign) -> bool:
        """Whether nothing sets it back. What comes and goes is routine."""
        write = next(own_writes(assign))
        for other in self._writes_of(write.aspect):
            if other.node is assign or not other.overlaps(write):
                continue
            if not isinstance(other.node, Assign) or _may_undo(other.node, assign):
                return False
        return True

    def _is_only_name(self, rename: effects.Rename) -> bool:
        """Not one of several that someone goes by in turn, nor one that is worked out afresh."""
        self._budget.spend(len(self._renames))
        others = (each for each in self._renames if _may_be_one(each.subject, rename.subject))
        names = {each.name.span.text for each in others}
        return len(names) == 1 and all(is_me(e) or _is_steady(e) for e in rename.name.values.items)

    def _is_same_news(self, told: Expr, matter: Expr) -> bool:
        if not isinstance(matter, tree.MatterOf) or self._is_forgotten(matter):
            return False
        if any(isinstance(node, Local) for node in matter.walk()):
            return False
        if told is not matter:
            return isinstance(told, Constant)
        if matter.variable:
            changes = matter.variable in self._world.rates or self._writes[matter.variable]
            return not changes
        return isinstance(matter.subject, Constant) and matter.subject.value in self._world.secrets

    def _is_forgotten(self, matter: Expr) -> bool:
        variable = matter.variable if isinstance(matter, tree.MatterOf) else None
        if variable and self._world.beliefs[variable].forgotten_after:
            return True
        return any(
            isinstance(write.node, effects.Revise) and write.node.forgets
            for write in self._writes_of(Aspect.BELIEF)
        )

    def _is_lasting(self, remember: effects.Remember) -> bool:
        memory = self._world.memories[remember.memory]
        is_dropped = any(w.key == memory.name and w.way < 0 for w in self._writes_of(Aspect.MEMORY))
        is_of_one = isinstance(remember.subject, Constant) or isinstance(remember.other, Constant)
        return is_of_one and memory.lasts is None and not is_dropped

    def _is_one_way(self, effect: effects.Direct | effects.Grant) -> bool:
        """Whether no effect does the opposite."""
        write = next(own_writes(effect))
        others = self._writes_of(write.aspect)
        return not any(other.way != write.way and other.overlaps(write) for other in others)


def _may_undo(other: Assign, assign: Assign) -> bool:
    """A rival claim to a title undoes nothing, but `king = nobody` does."""
    if isinstance(assign.value, Constant):
        return not (isinstance(other.value, Constant) and other.value.value == assign.value.value)
    is_cleared = isinstance(other.value, Constant) and other.value.value is None
    return is_cleared or assign.target.type != PERSON or not isinstance(assign.target, Read)


def _may_be_one(first: Expr, second: Expr) -> bool:
    if isinstance(first, Constant) and isinstance(second, Constant):
        return bool(first.value == second.value)
    return first.type == second.type


def _is_steady(value: Expr) -> bool:
    """A name, a word, yes or no, or whoever some value names: not a role, the clock or luck."""
    if isinstance(value, Constant):
        return True
    return (
        isinstance(value, Read)
        and value.type == PERSON
        and not any(isinstance(node, Local) for node in value.walk())
    )


def _binds(assign: Assign, block: Block, action: Action | None) -> bool:
    target = assign.target
    if not isinstance(target, Read) or target.type != PERSON or not target.subject:
        return False
    if isinstance(assign.value, Read) and _is_steady(assign.value):  # `spouse = betrothed`
        return True
    return assign in bonds(block) or (action is not None and _is_consented_to(assign, action))


def _is_consented_to(assign: Assign, action: Action) -> bool:
    """`spouse = beloved` or `beloved.spouse = me`, where the beloved joins in."""
    other = assign.target.subject if is_me(assign.value) else assign.value
    return isinstance(other, Local) and any(join.slot == other.slot for join in action.goal.joins)


def _is_great_change(assign: Assign, action: Action) -> bool:
    """In a scene that is written for two particular people."""
    target, change = assign.target, assign.value
    if not isinstance(target, Read) or target.variable.owner is not Owner.RELATION:
        return False
    pair = (target.subject, target.toward)
    is_for_one = action.who is not None and len(action.who) == 1
    if not is_for_one or not all(isinstance(each, Constant) or is_me(each) for each in pair):
        return False
    if not isinstance(change, tree.Arithmetic) or not isinstance(change.right, Constant):
        return False
    width = target.variable.high - target.variable.low
    return change.operator in "+-" and bool(abs(change.right.value) >= _GREAT * width)
