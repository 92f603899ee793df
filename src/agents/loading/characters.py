"""What each character starts with."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from agents.diagnostics import Span, mistake
from agents.language import lookup
from agents.language.names import fold
from agents.language.narrator import USUAL_PRONOUNS, Pronouns
from agents.language.symbols import NUMBER, PLACE, YES_NO, Kind, Owner, Scope, Value, Variable
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.loading import expressions, keys
from agents.loading.calendars import read_born
from agents.loading.cast import CastEntry
from agents.loading.choice import Settings, read_choice, settle_choices
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import NodeReader, is_empty, scalar, yes_or_no
from agents.loading.relations import as_mapping, find_relation, with_yes
from agents.loading.texts import read_texts
from agents.loading.traits import TraitReader
from agents.loading.variables import find_variable, read_drift, read_start, written_start
from agents.model.action import Action
from agents.model.character import Character, Factor, Written

_OWN_KEYS = {Owner.STAT: keys.OWN_STAT, Owner.MOTIVE: keys.OWN_MOTIVE}


@dataclass
class Profile:
    """What one entry says, or several laid over one another."""

    simple: dict[str, Any] = field(default_factory=dict)  # pronouns, place, actions, offstage
    starts: dict[Variable, Value] = field(default_factory=dict)
    drifts: dict[Variable, Expr] = field(default_factory=dict)
    because: dict[Variable, Texts] = field(default_factory=dict)
    relations: dict[tuple[Variable, str], Value] = field(default_factory=dict)
    personality: dict[str, Factor] = field(default_factory=dict)
    choice: Settings = field(default_factory=dict)
    written: dict[tuple[Variable, str, str | None], Written] = field(default_factory=dict)

    def __or__(self, other: Profile) -> Profile:
        return Profile(**{key: value | vars(other)[key] for key, value in vars(self).items()})


class CharacterReader:
    def __init__(
        self,
        reader: NodeReader,
        scope: Scope,
        actions: dict[str, Action],
        channels: tuple[str, ...],
        traits: TraitReader,
    ) -> None:
        self._traits = traits
        self._exclusive = [v for v in scope.vocabulary.all_variables() if v.who is not None]
        self._repertoires: dict[frozenset[str], frozenset[str]] = {}
        self.reader, self.scope, self.actions, self.channels = reader, scope, actions, channels

    def read(
        self, cast: list[CastEntry], usual: Profile, tags: dict[str, tuple[str, ...]]
    ) -> Iterator[Character]:
        profiles = {entry: self._profile(entry) for entry in cast}
        of_traits = tuple(self._traits.factors())
        index = 0
        for entry in cast:
            profile = usual
            inherited = sum(len(profiles[layer].relations) for layer in entry.lineage)
            size = max(1, len(entry.members)) * inherited
            self.reader.count_values(size, entry.name.position, "relations between crowds")
            for layer in entry.lineage:
                profile |= profiles[layer]
            relations: dict[Variable, dict[str, Value]] = {}
            for (variable, toward), value in profile.relations.items():
                relations.setdefault(variable, {})[toward] = value
            choices = settle_choices(profile.choice, self.channels)
            because = {v: text for v, text in profile.because.items() if not text.is_quiet}
            own_list = profile.simple.get("actions")
            if entry.members:
                self._check_born(entry, profile)
            for member in entry.members:
                starts, drifts = self._own_motives(profile, member.text)
                if borne := self._traits.starts(tags.get(member.text, ())):
                    starts = starts | borne
                yield Character(
                    name=member.text,
                    index=index,
                    position=member.position,
                    pronouns=profile.simple.get("pronouns", USUAL_PRONOUNS["they"]),
                    place=profile.simple["place"],
                    tags=tags.get(member.text, ()),
                    starts=starts,
                    drifts=drifts,
                    relations=relations,
                    actions=self._open_to(member.text) if own_list is None else own_list,
                    personality=(*profile.personality.values(), *of_traits),
                    choices=choices,
                    offstage=profile.simple.get("offstage", False),
                    written=profile.written,
                    because=because,
                    born=profile.simple.get("born"),
                )
                index += 1

    def _check_born(self, entry: CastEntry, profile: Profile) -> None:
        born, calendar = profile.simple.get("born"), self.scope.vocabulary.calendar
        if born and born > calendar.date(0) and not profile.simple.get("offstage"):
            message = f"{entry.name.text} is born on {born}, after the story starts"
            hint = "Give an earlier date, or `offstage: yes` until an event brings them in."
            self.reader.error(message, entry.fields.get("born", entry.name).position, hint)

    def _own_motives(
        self, profile: Profile, name: str
    ) -> tuple[dict[Variable, Value], dict[Variable, Expr]]:
        """The starts and the drifts, with a motive that is only for others held at 0."""
        lacking = {v: 0.0 for v in self._exclusive if not v.applies_to(name)}
        if not lacking:
            return profile.starts, profile.drifts  # a crowd shares them
        drifts = {v: drift for v, drift in profile.drifts.items() if v not in lacking}
        return profile.starts | lacking, drifts

    def _open_to(self, name: str) -> frozenset[str]:
        held = frozenset(
            action.name
            for action in self.actions.values()
            if not action.locked and (action.who is None or name in action.who)
        )
        return self._repertoires.setdefault(held, held)  # a crowd shares one

    def _profile(self, entry: CastEntry) -> Profile:
        reader, fields = self.reader, entry.fields
        profile = Profile()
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
                    if not entry.is_tag and not variable.applies_to(entry.name.text):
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
                for name in sorted(names):
                    profile.relations[variable, name] = start
                    profile.written[variable, "start", name] = written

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
