"""Reads what one entry of `characters` or `types` says."""

from __future__ import annotations

from collections.abc import Callable

from agents.diagnostics import Span, mistake
from agents.language import lookup
from agents.language.names import fold
from agents.language.narrator import USUAL_PRONOUNS, Pronouns
from agents.language.symbols import NUMBER, PLACE, YES_NO, Kind, Owner, Scope, Variable
from agents.loading import expressions, keys
from agents.loading.calendars import read_born
from agents.loading.cast import CastEntry
from agents.loading.casting import Bond, Profile
from agents.loading.choice import read_choice
from agents.loading.host_data import read_data
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import NodeReader, is_empty, scalar, yes_or_no
from agents.loading.relations import as_mapping, find_relation, with_yes
from agents.loading.texts import read_texts
from agents.loading.variables import find_variable, read_drift, read_start, written_start
from agents.model.action import Action
from agents.model.character import Factor, Written

_OWN_KEYS = {Owner.STAT: keys.OWN_STAT, Owner.MOTIVE: keys.OWN_MOTIVE}


class CharacterReader:
    def __init__(
        self,
        reader: NodeReader,
        scope: Scope,
        actions: dict[str, Action],
        channels: tuple[str, ...],
    ) -> None:
        self.reader, self.scope, self.actions, self.channels = reader, scope, actions, channels

    def profile(self, entry: CastEntry) -> Profile:
        reader, fields, vocabulary = self.reader, entry.fields, self.scope.vocabulary
        profile = Profile(data=read_data(reader, fields))
        simple: dict[str, Callable[[Node], object]] = {
            "pronouns": _pronouns,
            "place": self._place,
            "actions": self._actions,
            "offstage": yes_or_no,
            "born": lambda node: read_born(node, self.scope.vocabulary.calendar),
        }
        for key, read in simple.items():
            if key in fields:
                with reader.guard():
                    profile.simple[key] = read(fields[key])
        for key, owner in ("stats", Owner.STAT), ("motives", Owner.MOTIVE):
            for name, node in reader.entries(fields.get(key), key, _OWN_KEYS[owner]):
                with reader.guard():
                    variable = find_variable(name, self.scope, owner)
                    if not entry.is_tag and not variable.applies_to(entry.name.text, vocabulary):
                        message = f"{entry.name.text} does not have the motive `{variable.name}`"
                        raise mistake(message, name.position, "Add them to its `who`.")
                    self._own_value(profile, entry.name.text, variable, node)
        for name, node in reader.entries(fields.get("relations"), "relations"):
            with reader.guard():
                variable = find_relation(name, node, self.scope)
                self._relation(profile, entry.name.text, variable, node)
        for label, node in reader.entries(fields.get("personality"), "tags or actions"):
            with reader.guard():
                self._refuse_bare(label, node)
                actions = expressions.matching(label, self.scope, Kind.ACTION)
                factor = expressions.expression(node, self.scope, NUMBER)
                profile.personality[fold(label.text)] = Factor(label.text, actions, factor)
        profile.choice = read_choice(reader, fields.get("choice"), self.scope, self.channels)
        return profile

    def _refuse_bare(self, label: Scalar, node: Node) -> None:
        """`personality: shy` is what a writer tries first."""
        if not is_empty(node):
            return
        name, vocabulary = label.text, self.scope.vocabulary
        hint = f"Write `traits: [{name}]`."
        if vocabulary.matching(name, Kind.ACTION):
            hint = f"Write `personality: {{{name}: 0.5}}`. Under 1 is less, and over is more."
        elif fold(name) not in vocabulary.traits:
            hint += " Declare it under `traits:` at the top, or `include: temperaments`."
        message = f"`personality` gives factors on actions, and `{name}` has none"
        raise mistake(message, label.position, hint)

    def _own_value(self, profile: Profile, owner: str, variable: Variable, node: Node) -> None:
        what = f"a character's own {variable.owner.value}"
        fields = (
            self.reader.fields(node, _OWN_KEYS[variable.owner], what)
            if isinstance(node, Mapping)
            else {"start": node}
        )
        if because := read_texts(self.reader, fields.get("because"), self.scope):
            profile.because[variable] = because
        if "drift" in fields:
            with self.reader.guard():
                rate = profile.drifts[variable] = read_drift(variable, fields["drift"], self.scope)
                profile.written[variable, "drift", None] = Written(variable, "drift", rate, owner)
        if "start" in fields:
            profile.starts[variable] = read_start(variable, fields["start"], self.scope)
            written = written_start(variable, fields["start"], self.scope, owner)
            profile.written[variable, "start", None] = written

    def _relation(self, profile: Profile, owner: str, variable: Variable, node: Node) -> None:
        if variable.type == YES_NO:
            node = with_yes(node)
        if not isinstance(node, Mapping):
            hint = f"Write `{variable.name}: {as_mapping(node, variable, self.scope)}`."
            message = f"`{variable.name}` is a relation: {lookup.toward_what(variable)}"
            raise mistake(message, node.position, hint)
        for toward, value in self.reader.entries(node, f"{variable.toward.noun}s"):
            with self.reader.guard():
                start = read_start(variable, value, self.scope)
                written = written_start(variable, value, self.scope, owner, toward.text)
                names = expressions.matching(toward, self.scope, variable.toward)
                self.reader.count_values(len(names), toward.position, "relations toward a crowd")
                bond = profile.bonds[variable, toward.text] = Bond(names, start, written)
                profile.relate(variable, bond, sorted(names))

    def _place(self, node: Node) -> str:
        place: str | None = expressions.starting_value(node, self.scope, PLACE)
        if place is None:
            hint = "For one who is not in the story yet, write `offstage: yes`."
            raise mistake("a character must start somewhere", node.position, hint)
        return place

    def _actions(self, node: Node) -> frozenset[str]:
        def action(item: Node) -> str:
            name = scalar(item, "the name of an action")
            return lookup.action(fold(name.text), Span.of(name.phrase), self.scope)

        supplied = (name for name, each in self.actions.items() if each.supplied)
        return frozenset(self.reader.each(node, action)).union(supplied)


def _pronouns(node: Node) -> Pronouns:
    if isinstance(node, Sequence):
        forms = [scalar(item, "a pronoun").text for item in node.items]
    else:
        forms = scalar(node, "pronouns").text.replace(",", " ").replace("/", " ").split()
    if len(forms) == len(Pronouns._fields):
        return Pronouns(*forms)
    first, *others = [fold(form).rstrip(".") for form in forms] or [""]
    # `she/they` goes by the first.
    if first in USUAL_PRONOUNS and {*others} <= {*USUAL_PRONOUNS[first], *USUAL_PRONOUNS}:
        return USUAL_PRONOUNS[first]
    hint = "Write she, he, they or it; or all five forms, as in `ze/zir/zir/zirs/zirself`."
    raise mistake(f"cannot tell all the forms from `{'/'.join(forms)[:80]}`", node.position, hint)
