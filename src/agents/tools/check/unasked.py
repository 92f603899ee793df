"""Texts that have someone take part who was never asked, and may be elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.diagnostics import Problem
from agents.language import effects, tree
from agents.language.names import fold
from agents.language.symbols import PERSON, PLACE
from agents.language.text import Text
from agents.language.tree import Constant, Expr, Local, Node, conjuncts, is_me
from agents.language.variants import Variant
from agents.language.wording import Agreement, Hole, Wording
from agents.model.action import BODY, Action
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.reachability import Reachability
from agents.tools.check.momentous import bonds
from agents.tools.check.taking_part import ACTOR, OTHER, Share, share_of
from agents.tools.check.warning import warning

_MOST_NAMES = 200  # in a larger cast, names that are typed out in a text are not looked for


def never_asked(reach: Reachability) -> Iterator[Problem]:
    """Raises `Spent`."""
    if len(reach.world.places) < 2:
        return
    for action in filter(reach.happens, reach.world.actions.values()):
        if action.goal.text and not action.is_objective:
            yield from _Scene(reach, action).problems()


class _Scene:
    """People are told apart by how they are written: `partner`, `betrothed`, `Harriet`."""

    def __init__(self, reach: Reachability, action: Action) -> None:
        self.reach, self.world, self.action = reach, reach.world, action
        self._actors = reach.actors(action)

    def problems(self) -> Iterator[Problem]:
        warned = set()
        for text in self._texts():
            for person, share in self._shares(text):
                if _key(person) not in warned and (problem := self._judge(text, person, share)):
                    warned.add(_key(person))
                    yield problem

    def _texts(self) -> Iterator[Text]:
        assert self.action.goal.text
        return (node for node in self.action.goal.text.walk() if isinstance(node, Text))

    def _shares(self, text: Text) -> Iterator[tuple[Expr, Share]]:
        bound = {_key(bond.value) for bond in bonds(self.action.goal.effects)}
        for wording in text.variants:
            for person in self._others(text, wording):
                if _key(person) in bound:  # in any language
                    yield person, Share.TOGETHER
                elif share := share_of(self._marked(text, wording, person)):
                    yield person, share

    def _others(self, text: Text, wording: Wording) -> Iterator[Expr]:
        for part in wording:
            if isinstance(part, Hole) and part.type == PERSON:
                person = text.values.items[part.number]
                if person.type == PERSON and not self._is_actor(person):
                    yield person
            elif isinstance(part, str) and len(self.world.characters) <= _MOST_NAMES:
                for name in self.world.characters:
                    if self._actors != {name} and self._as_typed(name).search(part):
                        yield Constant(text.span, PERSON, name)

    def _is_actor(self, person: Expr) -> bool:
        return is_me(person) or (isinstance(person, Constant) and self._actors == {person.value})

    def _as_typed(self, name: str) -> re.Pattern[str]:
        names = map(re.escape, (self.world.called.get(name, name), name))
        return re.compile(rf"\b(?:{'|'.join(names)})\b")

    def _marked(self, text: Text, wording: Wording, other: Expr) -> str:
        """Its words, with a mark for each of the two people."""
        words = ""
        for part in wording:
            if isinstance(part, str):
                words += part
            elif isinstance(part, Agreement):
                words += part.forms.singular
            elif part.type != PERSON or part.form in ("their", "theirs", "themselves"):
                words += "something"
            elif self._is_actor(person := text.values.items[part.number]):
                words += ACTOR
            else:
                words += OTHER if _key(person) == _key(other) else "someone"
        if isinstance(other, Constant):
            words = self._as_typed(other.value).sub(OTHER, words)
        if len(self._actors) == 1:
            words = self._as_typed(min(self._actors)).sub(ACTOR, words)
        return words

    def _judge(self, text: Text, person: Expr, share: Share) -> Problem | None:
        action, names = self.action, self._names_for(person)
        roles = [slot for slot, role in enumerate(action.roles) if fold(role.name) in names]
        if any(join.slot in roles for join in action.goal.joins) or self._is_directed(names):
            return None
        if _asks_where(action.goal.only_while, names) or self._never_apart(person):
            return None
        guards = [action.goal.at, *action.means, *(each.factor for each in action.considerations)]
        guards.append(text.when if isinstance(text, Variant) else None)
        is_present = any(action.roles[slot].collection.is_local for slot in roles)
        is_present = is_present or any(_asks_where(guard, names) for guard in guards)
        is_present = is_present or self._belongs_there(person)
        can_ask = share is Share.TOGETHER and action.channel == BODY
        if is_present and not can_ask:
            return None
        name = person.value if isinstance(person, Constant) else person.span.text
        risk = "may be busy, or walk off" if is_present else "may be somewhere else"
        message = (
            f"the text of `{action.name}` has `{name}` take part, who is never asked and {risk}"
        )
        hint = self._how_to_ask(person, name) if can_ask else self._how_to_meet(person, name)
        if can_ask and not is_present:
            hint += f"\nThey must be there to be asked: bring them, or go `at: {name}.place`."
        return warning("never-asked", message, person.span.position, hint)

    def _names_for(self, person: Expr) -> set[str]:
        """With `guest is betrothed` among the means, either will do."""
        names = {_key(person)}
        for means in conjuncts(self.action.means):
            if isinstance(means, tree.Compare) and means.operator == "==":
                sides = {_key(means.left), _key(means.right)}
                if _key(person) in sides:
                    names |= sides
        return names

    def _is_directed(self, names: set[str]) -> bool:
        """Whether the writer has seen to their being there by other means."""
        return any(
            isinstance(node, effects.Direct) and node.subject and _key(node.subject) in names
            for node in self.action.goal.costs.walk()
        )

    def _never_apart(self, person: Expr) -> bool:
        here = self.reach.estimator(self._actors).doing(self.action).here - NONE
        return len(self._places_of(person) | here) == 1

    def _belongs_there(self, person: Expr) -> bool:
        """As a clerk does at his desk: they start or work there, and the writer counts on it."""
        if not isinstance(person, Constant) or person.value not in self.world.characters:
            return False
        at, cast = self.action.goal.at, self.world.characters
        if isinstance(at, Constant):
            alone = frozenset({person.value})
            own = (each.goal.at for each in self.world.actions.values() if each.who == alone)
            posts = {each.value for each in own if isinstance(each, Constant)}
            return at.value in {cast[person.value].place, *posts}
        theirs = self._places_of(person)
        return at is None and all(theirs == {cast[actor].place} for actor in self._actors)

    def _places_of(self, person: Expr) -> Names:
        estimator = self.reach.estimator(self._actors).doing(self.action)
        places: Names = estimator.value(tree.Property(person.span, PLACE, "place", person))
        return places - NONE

    def _how_to_ask(self, person: Expr, name: str) -> str:
        refusal = "With `{base: 0.5}` in place of `always`, they can say no."
        if isinstance(person, Local | Constant):
            return f"Under `goal`, write `joins: {{{name}: always}}`. {refusal}"
        role = "other one" if self.world.vocabulary.is_claimed("guest") else "guest"
        return (
            f"Write `roles: {{{role}: people where {role} is {name}}}`, "
            f"and under `goal`, `joins: {{{role}: always}}`. {refusal}"
        )

    def _how_to_meet(self, person: Expr, name: str) -> str:
        hint = f"Add the means `{name} in people here`"
        if isinstance(person, Local):
            hint = f"Take `{name}` from `people here`"
        if self.action.channel == BODY and not self.action.goal.at:
            hint += f", or go to them: under `goal`, write `at: {name}.place`"
        return f"{hint}."


def _key(person: Node) -> str:
    if isinstance(person, Constant) and isinstance(person.value, str):
        return fold(person.value)
    return fold(person.span.text)


def _asks_where(guard: Node | None, names: set[str]) -> bool:
    for node in guard.walk() if guard else ():
        is_place = isinstance(node, tree.Property) and node.name == "place"
        is_company = isinstance(node, tree.Among) and node.collection.is_local
        if (is_place or is_company) and any(_key(each) in names for each in node.children()):
            return True
    return False
