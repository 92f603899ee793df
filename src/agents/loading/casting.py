"""Makes the characters, by laying what each is like under what is said of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agents.language.names import fold
from agents.language.narrator import USUAL_PRONOUNS
from agents.language.symbols import Scope, Value, Variable, Vocabulary
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.loading.as_believed import as_believed
from agents.loading.cast import CastEntry
from agents.loading.choice import Settings, settle_choices
from agents.loading.mutual import with_mutual_starts
from agents.loading.reader import NodeReader
from agents.model.action import Action
from agents.model.character import Character, Factor, Written
from agents.model.uses import CHOICE, RATE, SCORE, Component


class Bond(NamedTuple):
    """A relation's start, toward a name or a tag."""

    toward: frozenset[str]
    start: Value
    written: Written


@dataclass(eq=False)
class Profile(Component):
    """What one entry says, or several laid over one another."""

    simple: dict[str, Any] = field(default_factory=dict)  # pronouns, place, actions, offstage
    starts: dict[Variable, Value] = field(default_factory=dict)
    drifts: dict[Variable, Expr] = field(default_factory=dict, metadata=RATE)
    because: dict[Variable, Texts] = field(default_factory=dict, metadata=CHOICE)
    #: The same starts twice: by the name or tag that was typed, and toward each that has it.
    bonds: dict[tuple[Variable, str], Bond] = field(default_factory=dict)
    relations: dict[tuple[Variable, str], Value] = field(default_factory=dict)
    personality: dict[str, Factor] = field(default_factory=dict, metadata=SCORE)
    choice: Settings = field(default_factory=dict)
    written: dict[tuple[Variable, str, str | None], Written] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)

    def __or__(self, other: Profile) -> Profile:
        return Profile(**{key: value | vars(other)[key] for key, value in vars(self).items()})

    def relate(self, relation: Variable, bond: Bond, names: Iterable[str]) -> None:
        for name in names:
            self.relations[relation, name] = bond.start
            self.written[relation, "start", name] = bond.written

    def meeting(self, newcomers: list[str], vocabulary: Vocabulary) -> Profile:
        """With its starts toward those who have a tag that it names."""
        profile = self | Profile() if self.bonds else self
        for (relation, _), bond in self.bonds.items():
            bearers = vocabulary.bearers(bond.toward, relation.toward)
            profile.relate(relation, bond, filter(bearers.__contains__, newcomers))
        return profile


@dataclass(frozen=True)
class Casting:
    """All that has been read of the cast. A world keeps it, so that a host can add to it."""

    profiles: dict[CastEntry, Profile]
    usual: Profile
    #: Each character's, with their traits.
    tags: dict[str, tuple[str, ...]]
    of_traits: tuple[Factor, ...]

    def as_believed(self, scope: Scope) -> Casting:
        parts = self.profiles, self.usual, self.of_traits
        profiles, usual, of_traits = as_believed(parts, scope)
        return Casting(profiles, usual, self.tags, of_traits)


class Caster:
    def __init__(
        self,
        reader: NodeReader,
        vocabulary: Vocabulary,
        actions: dict[str, Action],
        channels: tuple[str, ...],
    ) -> None:
        self._reader, self._vocabulary, self._channels = reader, vocabulary, channels
        self._unlocked = [action for action in actions.values() if not action.locked]
        self._exclusive = [v for v in vocabulary.all_variables() if v.who is not None]
        self._repertoires: dict[frozenset[str], frozenset[str]] = {}

    def characters(self, casting: Casting) -> dict[str, Character]:
        cast = with_mutual_starts(self._reader, [*self._each(casting)])
        return {character.name: character for character in cast}

    def _each(self, casting: Casting) -> Iterator[Character]:
        index = 0
        for entry in casting.profiles:
            profile = self._whole_profile(casting, entry)
            relations: dict[Variable, dict[str, Value]] = {}
            for (variable, toward), value in profile.relations.items():
                relations.setdefault(variable, {})[toward] = value
            choices = settle_choices(profile.choice, self._channels)
            because = {v: text for v, text in profile.because.items() if not text.is_quiet}
            own_list = profile.simple.get("actions")
            for member in entry.members:
                tags = casting.tags.get(member.text, ())
                starts, drifts = self._own_values(profile, member.text, tags)
                yield Character(
                    name=member.text,
                    index=index,
                    position=member.position,
                    pronouns=profile.simple.get("pronouns", USUAL_PRONOUNS["they"]),
                    place=profile.simple["place"],
                    tags=tags,
                    starts=starts,
                    drifts=drifts,
                    relations=relations,
                    actions=self._open_to(member.text) if own_list is None else own_list,
                    personality=(*profile.personality.values(), *casting.of_traits),
                    choices=choices,
                    offstage=profile.simple.get("offstage", False),
                    written=profile.written,
                    because=because,
                    born=profile.simple.get("born"),
                    data=profile.data,
                )
                index += 1

    def _whole_profile(self, casting: Casting, entry: CastEntry) -> Profile:
        layers = [casting.profiles[layer] for layer in entry.lineage]
        size = max(1, len(entry.members)) * sum(len(layer.relations) for layer in layers)
        self._reader.count_values(size, entry.name.position, "relations between crowds")
        profile = casting.usual
        for layer in layers:
            profile |= layer
        if entry.members:
            self._check_born(entry, profile)
        return profile

    def _check_born(self, entry: CastEntry, profile: Profile) -> None:
        born, calendar = profile.simple.get("born"), self._vocabulary.calendar
        if born and born > calendar.date(0) and not profile.simple.get("offstage"):
            message = f"{entry.name.text} is born on {born}, after the story starts"
            hint = "Give an earlier date, or `offstage: yes` until an event brings them in."
            self._reader.error(message, entry.fields.get("born", entry.name).position, hint)

    def _own_values(
        self, profile: Profile, name: str, tags: tuple[str, ...]
    ) -> tuple[dict[Variable, Value], dict[Variable, Expr]]:
        """The starts and the drifts: with their traits, and a motive that is for others at 0."""
        vocabulary = self._vocabulary
        lacking = {v: 0.0 for v in self._exclusive if not v.applies_to(name, vocabulary)}
        traits = filter(None, (vocabulary.traits.get(fold(tag)) for tag in tags))
        borne = {trait.variable: True for trait in traits}
        starts, drifts = profile.starts, profile.drifts  # a crowd shares them
        if lacking:
            drifts = {v: drift for v, drift in drifts.items() if v not in lacking}
        return starts | lacking | borne if lacking or borne else starts, drifts

    def _open_to(self, name: str) -> frozenset[str]:
        held = frozenset(a.name for a in self._unlocked if a.is_meant_for(name, self._vocabulary))
        return self._repertoires.setdefault(held, held)  # a crowd shares one
