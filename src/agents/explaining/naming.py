"""One name for one person, place or thing: what they are `called` in a report, their key in JSON.

What is quoted from a world, or is to be typed, such as an expression or a what-if, keeps its keys.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from agents.history.events import Event
from agents.history.sentences import revision_words
from agents.language.narrator import Narrator
from agents.language.symbols import Kind, Type, Value
from agents.model.belief import Matter
from agents.model.world import World

_NAMED_KINDS = (Kind.PERSON, Kind.PLACE, Kind.THING)


class _Worded(str):
    """A message with keys in it, which carries the same for a reader. See `spliced`."""

    shown: str


def shown(text: str) -> str:
    """A message as a report has it."""
    return text.shown if isinstance(text, _Worded) else text


def spliced(separator: str, parts: Iterable[str]) -> str:
    """As `str.join`, for parts of which some may be `worded`."""
    kept = list(parts)
    return _both(separator.join(kept), separator.join(map(shown, kept)))


def _both(with_keys: str, for_a_reader: str) -> str:
    if with_keys == for_a_reader:
        return with_keys
    message = _Worded(with_keys)
    message.shown = for_a_reader
    return message


class Naming:
    """Names in storyday's own messages, which are in English whatever the world's language."""

    def __init__(self, called: Mapping[str, str]) -> None:
        self.english, self._called = Narrator(called=called), called

    def __call__(self, key: str | None) -> str:
        return self.english.name(key or "")

    def each(self, keys: Iterable[str]) -> list[str]:
        return [self(key) for key in keys]

    def place(self, key: str | None) -> str:
        """`the kitchen`."""
        return self.english.place(key) if key else ""

    def doing(self, action: str, roles: Mapping[str, str]) -> str:
        """`throw a goblin (Snik)`."""
        return self.english.doing(action, roles.values())

    def value(self, type: Type, value: Value) -> str:
        return self(value) if type.kind in _NAMED_KINDS and value else type.show(value)

    def matter(self, matter: Matter) -> str:
        """As it is typed, `Ann.trust(Ben)`, unless it names someone who is called otherwise."""
        if not (matter.subject in self._called or matter.toward in self._called):
            return matter.name
        if matter.variable is None:
            return self(matter.subject)
        toward = f" toward {self(matter.toward)}" if matter.toward else ""
        return f"{self(matter.subject)}’s {matter.variable.name}{toward}"

    def text(self, message: str) -> str:
        """One that was `worded`, as a part of another."""
        return shown(message) if self._called else message


KEYS = Naming({})


def naming(world: World) -> Naming:
    """For a report."""
    return Naming(world.called) if world.called else KEYS


def worded(world: World, words: Callable[[Naming], str]) -> str:
    """A message for both JSON and reports: it has the keys, and `shown` gives the other."""
    return _both(words(KEYS), words(naming(world))) if world.called else words(KEYS)


def name_of(world: World, key: str) -> str:
    return _both(key, naming(world)(key))


def news_words(world: World, belief: Event) -> str:
    """For a `belief` event, which a story leaves untold."""
    matter = world.matters[belief.details["matter"]]
    return worded(
        world,
        lambda names: revision_words(
            names(belief.who), {**belief.details, "matter": names.matter(matter)}
        ),
    )
