"""A world's files as they were read, and what they would be after some edits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from agents.diagnostics import Position, Problem, Source, WorldError
from agents.editing.plain import (
    KeyPath,
    Plain,
    as_dict,
    as_list,
    folded,
    has,
    parts,
    path_to,
    plain,
    shape_at,
    spelling,
    value_at,
    with_value,
    without,
)
from agents.editing.saved_text import SavedText
from agents.editing.splicing import rewritten
from agents.language.names import fold
from agents.language.symbols import KitSource
from agents.loading import as_before, every_action
from agents.loading.document import read_document, source_of
from agents.loading.includes import WorldFile, read_files
from agents.loading.nodes import Mapping
from agents.loading.overriding import merge
from agents.loading.reader import NodeReader
from agents.loading.shapes import Effects, ListOf, Named, Removable, table_of
from agents.loading.world import read_world
from agents.model.world import World

#: An entry, such as one character, is at a path of two steps.
_ENTRY = 2
_ACTIONS, _EVERY_ACTION = ("actions",), (every_action.SECTION,)
#: Left out, each of these means everyone; so an empty list, which means nobody, does not undo it.
_OF_ALL_UNLESS_GIVEN = ("who", "guests")


class Revision(NamedTuple):
    """What the world is to have at a path, wherever it comes from. None takes it away."""

    path: KeyPath
    value: Plain


class Objection(NamedTuple):
    """A problem, and the path of what it is about."""

    path: KeyPath
    problem: Problem


class Rejected(WorldError):
    """The world would not load."""

    def __init__(self, *objections: Objection) -> None:
        super().__init__(*(each.problem for each in objections))
        self.objections = objections


def missing(path: KeyPath, message: str) -> Rejected:
    """For a field that must be filled in, and is not yet."""
    return Rejected(Objection(path, Problem(message, code="missing")))


def rejected(path: KeyPath, message: str, hint: str | None = None) -> Rejected:
    return Rejected(Objection(path, Problem(message, hint=hint)))


class Manuscript:
    def __init__(self, world: World, texts: Iterable[SavedText]) -> None:
        self.world = world
        #: The writer's own files, by name.
        self.texts = {text.source.name: text for text in texts}

    @classmethod
    def of(cls, world: World) -> Manuscript:
        """Raises FileChanged if its files are no longer as they were loaded."""
        own = (source for source in world.sources if not isinstance(source, KitSource))
        return cls(world, map(SavedText.read, own))

    @classmethod
    def unsaved(cls, path: Path, text: str) -> Manuscript:
        """Of a file that is yet to be written. Raises Rejected."""
        return cls._loaded([SavedText(source_of(str(path), text), text.encode(), "utf-8")])

    @classmethod
    def _loaded(cls, texts: list[SavedText]) -> Manuscript:
        """The world's own file comes last."""
        *included, main = sources = [text.source for text in texts]
        try:
            return cls(read_world(main, {}, (), Path(main.name), included), texts)
        except WorldError as error:
            errors = (each for each in error.problems if each.severity == "error")
            raise Rejected(*_objections(errors, sources)) from None

    @property
    def warnings(self) -> list[Objection]:
        return _objections(self.world.warnings, [text.source for text in self.texts.values()])

    def position(self, path: KeyPath) -> Position:
        """In the writer's own files: of as much of the path as they have."""
        file = _home_of(path, self._own())
        starts: dict[KeyPath, Position] = {}
        for at, node in parts(file.root):
            starts.setdefault(folded(at), node.position)
        wanted = (folded(path[:length]) for length in range(len(path), -1, -1))
        return next(starts[each] for each in wanted if each in starts)

    @cached_property
    def _whole(self) -> Plain:
        return {name: plain(node) for name, node in self.world.document.sections.items()}

    def value(self, path: KeyPath) -> Plain:
        """With the files and the kits laid over one another."""
        return value_at(self._whole, path)

    def has(self, path: KeyPath) -> bool:
        return has(self._whole, path)

    def revised(self, revisions: Iterable[Revision]) -> Manuscript:
        """Writes nothing. Raises Rejected or UnsafeEdit."""
        typed = self._own()
        before = {file: _with_actions_in_full(file, data) for file, data in typed.items()}
        own = before.copy()
        for path, value in (part for each in revisions for part in self._parts(each)):
            file = _home_of(path, own)
            own[file] = _revised(own[file], self._below[file], path, value)
        for file in own:
            if _usual_keys(typed[file]):
                own[file] = self._said_once(typed[file], before[file], own[file], self._below[file])
        texts = [rewritten(self.texts[file.source.name], data) for file, data in own.items()]
        return self._loaded(texts)

    def _said_once(self, typed: Plain, before: Plain, after: Plain, below: Plain) -> Plain:
        """``after``, with only those actions retyped that have changed, and not in full."""
        names = as_dict(value_at(before, _ACTIONS)) | as_dict(value_at(after, _ACTIONS))
        data = with_value(after, _ACTIONS, value_at(typed, _ACTIONS))
        for entry in ((*_ACTIONS, name) for name in names):
            if not has(after, entry):
                data = without(data, entry)
            elif not has(before, entry) or value_at(before, entry) != value_at(after, entry):
                data = with_value(data, entry, value_at(after, entry))
                data = _beside_the_usual(data, entry, typed, below, is_new=not self.has(entry))
        return _pruned(data, below, _ACTIONS)

    def _own(self) -> dict[WorldFile, Plain]:
        return {file: plain(file.root) for file in self._files if file.source.name in self.texts}

    def _parts(self, revision: Revision) -> Iterator[Revision]:
        """Files are merged key by key, so a mapping is revised key by key, where it differs."""
        path, new = revision
        old, shape = self.value(path), shape_at(path)
        has_keys = isinstance(shape, Named) or bool(table_of(shape))
        is_mapping = isinstance(new, dict) or (new is None and len(path) > _ENTRY)
        if has_keys and isinstance(old, dict) and is_mapping:
            lost = {key: None for key in old if not spelling(key, new)}
            for key, value in (as_dict(new) | lost).items():
                yield from self._parts(Revision((*path, key), value))
        elif new != old or len(path) == _ENTRY:
            yield revision

    @cached_property
    def _files(self) -> list[WorldFile]:
        source, drafts = self.world.source, [text.source for text in self.texts.values()]
        return read_files(NodeReader(), source, Path(source.name), drafts)

    @cached_property
    def _below(self) -> dict[WorldFile, Plain]:
        """For each of the writer's files, what it would come to if it said nothing itself."""
        found = {}
        for file in self._files:
            if file.source.name in self.texts:
                silent = WorldFile(file.source, Mapping([], file.root.position, 1), file.included)
                included = [other for other in self._files if other in file.included]
                found[file] = plain(merge(NodeReader(), [*included, silent]))
        return found


def _home_of(path: KeyPath, files: dict[WorldFile, Plain]) -> WorldFile:
    """The file that has the last word on as much of the path as any has; or the world's own."""
    for length in range(len(path), 0, -1):
        if having := [file for file, data in files.items() if has(data, path[:length])]:
            return having[-1]
    return list(files)[-1]


def _revised(own: Plain, below: Plain, path: KeyPath, value: Plain) -> Plain:
    """A file's data, saying no more at the path than what differs from the files below it."""
    inherited, shape = value_at(below, path), shape_at(path)
    if value is None and has(below, path):
        value = _taking_away(path)
    if value is None or (has(below, path) and as_list(value) == as_list(inherited)):
        return _pruned(without(own, path), below, path[:-1])
    if isinstance(shape, ListOf | Effects):
        items = _extending(as_list(inherited), as_list(value))
        is_one_text = len(items) == 1 and isinstance(items[0], str)
        value = items[0] if is_one_text and not isinstance(value_at(own, path), list) else items
    return with_value(own, path, None if value == {} else value)


def _extending(inherited: list[Plain], items: list[Plain]) -> list[Plain]:
    size = len(inherited)
    for start in range(len(items) if size else 0):
        if items[start : start + size] == inherited:
            return [*items[:start], as_before.WORDS, *items[start + size :]]
    return items


def _usual_keys(typed: Plain) -> list[KeyPath]:
    """Those of a file's `every action`. Each stands whole, or else not at all."""
    found: list[KeyPath] = []
    for key, value in as_dict(value_at(typed, _EVERY_ACTION)).items():
        found += [(key, inner) for inner in as_dict(value)] if fold(key) == "goal" else [(key,)]
    return [folded(keys) for keys in found if value_at(typed, (*_EVERY_ACTION, *keys)) is not None]


def _with_actions_in_full(file: WorldFile, typed: Plain) -> Plain:
    """With the keys that `every action` gives them."""
    if not (_usual_keys(typed) and has(typed, _ACTIONS)):
        return typed
    in_full = plain(every_action.written_out(NodeReader(), file.root))
    return with_value(typed, _ACTIONS, value_at(in_full, _ACTIONS))


def _beside_the_usual(
    data: Plain, entry: KeyPath, typed: Plain, below: Plain, is_new: bool
) -> Plain:
    """An action in full drops what `every action` gives it, and undoes what it is to lack."""
    if isinstance(value_at(data, entry), str):  # it is left out
        return data
    for keys in _usual_keys(typed):
        path, usual = (*entry, *keys), value_at(typed, (*_EVERY_ACTION, *keys))
        if not has(data, path) and not is_new:
            data = with_value(data, path, _in_place_of_the_usual(below, path))
        if value_at(data, path) == usual and not has(typed, path):
            data = without(data, path)
    goal = (*entry, "goal")
    return data if value_at(data, goal) else without(data, goal)


def _in_place_of_the_usual(below: Plain, path: KeyPath) -> Plain:
    shape = shape_at(path)
    if (inherited := value_at(below, path)) is not None:
        return as_before.WORDS if isinstance(shape, ListOf | Effects) else inherited
    return [] if isinstance(shape, Named) else _taking_away(path, f"`{every_action.SECTION}`")


def _taking_away(path: KeyPath, origin: str = "an included file") -> Plain:
    """What undoes a value that comes from elsewhere."""
    shape, key = shape_at(path), table_of(shape_at(path[:-1])).get(str(path[-1]))
    if isinstance(shape, Removable):
        return "no"
    if isinstance(shape, ListOf | Effects) and path[-1] not in _OF_ALL_UNLESS_GIVEN:
        return []
    if "weight" in table_of(shape):
        return "0"
    if key and key.default:
        return key.default
    message = f"`{path[-1]}` comes from {origin}"
    raise rejected(path, message, "It can be changed, but not removed.")


def _pruned(own: Plain, below: Plain, path: KeyPath) -> Plain:
    """Without keys that have nothing left under them. A name alone still declares an entry."""
    is_declared_here = len(path) == _ENTRY and path[0] != "paths" and not has(below, path)
    if not path or value_at(own, path) is not None or is_declared_here:
        return own
    return _pruned(without(own, path), below, path[:-1])


def _objections(problems: Iterable[Problem], sources: list[Source]) -> list[Objection]:
    root_of = cache(lambda source: read_document(source)[0])
    found = []
    for problem in problems:
        at = problem.position
        path = path_to(root_of(at.source), at) if at and at.source in sources else ()
        found.append(Objection(path, problem))
    return found
