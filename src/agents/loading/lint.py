"""Warnings about what is sound as it stands, but hardly what its writer meant."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from agents.diagnostics import Problem, did_you_mean, slip_warning
from agents.language.effects import Assign, ForEach, Say
from agents.language.names import fold
from agents.language.symbols import Kind, in_kit
from agents.language.text import Text
from agents.language.tree import (
    Compare,
    Constant,
    Expr,
    Group,
    History,
    Local,
    Nearest,
    Node,
    Read,
    is_me,
)
from agents.language.wording import Agreement
from agents.model.action import Action
from agents.model.world import World

_HOURS_AND_MINUTES = re.compile(r"(\d+)\.([1-5]0|[14]5) ?(?:h|hrs?|hours?)", re.IGNORECASE)
_EFFECT_IN_TEXT = re.compile(r"\s[-+*]= |(?:,|\sand) [^\s,]+ = ")
_SET_TO_PLUS = re.compile(r"[^=]*=\s*\+")


def lint(world: World) -> Iterator[Problem]:
    for root in world.roots():
        for node in root.walk():
            yield from _in_node(node)
            if isinstance(node, Nearest) and not node.places:
                yield from _in_nearest(node, world)
    for action in world.actions.values():
        yield from _in_takes(action.goal.takes)
        yield from _in_invitations(action)
        yield from _in_roles(action, world)
        if action.goal.unseen and action.goal.seen_as:
            message = "no bystander sees an `unseen` action, so `seen as` is never told"
            yield slip_warning(message, action.goal.seen_as.span.position, "Drop one of the two.")


def _in_node(node: Node) -> Iterator[Problem]:
    span = node.span
    match node:
        case Text():
            for part in chain(*node.variants):
                if isinstance(part, Agreement) and part.subject is None:
                    message = f"`${{{part.span.text}}}` has nothing to agree with"
                    hint = "Put `$they`, a name or a number before it, or it is always the first."
                    yield slip_warning(message, part.span.position, hint)
        case Constant(value=float()) if typed := _HOURS_AND_MINUTES.fullmatch(span.text):
            message = f"`{span.text}` is read as a decimal: {node.value:g} minutes"
            hint = f"Write `{typed[1]} h {typed[2]} min`, or `{node.value:g} min`."
            yield slip_warning(message, span.position, hint)
        case Compare(left=History(measure="since"), right=Constant() as length):
            # Minutes come in fives; a small number that does not is more likely hours.
            if _has_no_unit(length) and 0 < length.value <= 24 and length.value % 5:
                yield _in_minutes(length)
        case Read(subject=whose) if whose and whose.span == span and is_me(node.toward):
            message = f"`{span.text}` is what someone feels toward themselves"
            name = node.variable.name
            hint = f"For another's toward them, write `NAME.{name}(me)`. "
            hint += f"If you do mean it, write `me.{name}(me)`."
            yield slip_warning(message, span.position, hint)
        case Group(where=Node()) | ForEach() if not _mentions([node], node.slot):
            message = f"nothing here looks at the members of `{node.collection.value}`"
            hint = "Name them, as in `p in people`, and write `p.NAME` for what is theirs. "
            yield slip_warning(
                message, span.position, hint + "For their number alone, use `count`."
            )
        case Assign(operator="=") if _SET_TO_PLUS.match(span.text):
            message = f"this sets `{node.target.span.text}`, whatever it was"
            yield slip_warning(message, span.position, "To add to it, write `+=`. Or drop the `+`.")
        case Say() if found := _EFFECT_IN_TEXT.search(re.sub(r"\$\{[^}]*\}", "", span.text)):
            verb = "says" if node.speaker else "say"
            message = f"`{verb}` takes the whole line, so `{found[0].split()[-1]}` is only told"
            yield slip_warning(
                message, span.position, "Put each effect on its own line, after a dash."
            )


def _in_nearest(node: Nearest, world: World) -> Iterator[Problem]:
    hint = did_you_mean(node.tag, world.vocabulary.tags_of(Kind.PLACE), closeness=0.75)
    if hint and not in_kit(node.span.position):
        message = f"no place has the tag `{node.tag}`, so this is always `place`"
        yield slip_warning(message, node.span.position, hint)


def _in_takes(takes: Expr) -> Iterator[Problem]:
    if isinstance(takes, Constant) and _has_no_unit(takes) and takes.value % 1:
        yield _in_minutes(takes)


def _in_invitations(action: Action) -> Iterator[Problem]:
    """The asker's own motive, copied down, turns the guest's feelings on themselves."""
    for join in action.goal.joins:
        for node in (node for root in join.roots() for node in root.walk()):
            if isinstance(node, Read) and node.toward:
                sides = node.subject, node.toward
                roles = [isinstance(side, Local) and side.slot == join.slot for side in sides]
                if any(roles) and (all(roles) or any(map(is_me, sides))):
                    role = action.roles[join.slot].label
                    message = f"{role} weighs this, so `{node.span.text}` is toward themselves"
                    hint = f"For the one who asks, write `{node.variable.name}(asker)`."
                    yield slip_warning(message, node.span.position, hint)


def _in_roles(action: Action, world: World) -> Iterator[Problem]:
    vocabulary = world.vocabulary
    filters = [*action.means, *(each.factor for each in action.considerations)]
    filters = [expr for expr in filters if expr not in action.implied]
    filters += [means for join in action.goal.joins for means in join.means]
    for slot, role in enumerate(action.roles):
        bearers = vocabulary.tags.get(fold(role.name), {}).get(role.collection.member.kind, ())
        if 0 < len(bearers) < vocabulary.size(role.collection) and not _mentions(filters, slot):
            message = f"the role `{role.name}` takes in all `{role.collection.value}`"
            hint = f"For those with that tag, add `where {role.name} is {role.name}` to the role."
            yield slip_warning(f"{message}, tagged so or not", action.position, hint)


def _mentions(roots: Iterable[Node], slot: int) -> bool:
    nodes = (node for root in roots for node in root.walk())
    return any(isinstance(node, Local) and node.slot == slot for node in nodes)


def _has_no_unit(length: Constant) -> bool:
    return bool(re.fullmatch(r"[\d.]+", length.span.text))


def _in_minutes(length: Constant) -> Problem:
    text = length.span.text
    hint = "Give its unit, as in `2 min` or `1 h 30 min`."
    return slip_warning(f"with no unit, `{text}` is in minutes", length.span.position, hint)
