"""`include`: finds and reads a world's other files, and its kits."""

from __future__ import annotations

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from agents.diagnostics import Source, did_you_mean, listed, mistake
from agents.language.names import fold
from agents.language.symbols import KitSource
from agents.loading.document import read_document, read_source
from agents.loading.document.compose import MAX_NODES, count_nodes
from agents.loading.document.decoding import MAX_FILE_SIZE
from agents.loading.nodes import Node, Scalar, pairs_of
from agents.loading.reader import NodeReader, is_empty
from agents.loading.shipped import ENDINGS, is_world_name, kit_named, shipped_kits
from agents.loading.version import refuse_newer_format, refuse_newer_text

MAX_FILES = 100


@dataclass(eq=False)
class WorldFile:
    source: Source
    root: Node
    #: Those that it includes, directly or not, and so overrides.
    included: set[WorldFile] = field(default_factory=set)


def read_files(
    reader: NodeReader, source: Source, path: Path | None, drafts: Collection[Source] = ()
) -> list[WorldFile]:
    """Each file after all that it includes, and so the world's own last.

    With no ``path``, the world has no folder, and may include only kits. ``drafts`` are read in
    place of the included files of their names.
    """
    if path and path.is_symlink():
        path = _real(path)
    includer = _Includer(reader, path.parent if path else None, drafts)
    includer.read(source, _real(path) if path else None)
    if includer.incomplete:  # whatever a missing file declares would be an error wherever used
        reader.finish()
    return list(includer.files.values())


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


class _Includer:
    def __init__(self, reader: NodeReader, folder: Path | None, drafts: Collection[Source]) -> None:
        self.reader, self.folder = reader, folder
        self.drafts = {draft.name: draft for draft in drafts}
        self.files: dict[Path | None, WorldFile] = {}
        self.open: dict[Path | None, Source] = {}  # the chain of files that led to this one
        self.incomplete = False
        self.size = self.nodes = 0

    def read(self, source: Source, real: Path | None) -> WorldFile:
        refuse_newer_text(source)
        root, problems = read_document(source)
        self.reader.report(*problems)
        file = WorldFile(source, root)
        self.open[real] = source
        for key, value in pairs_of(root):
            if fold(key.text) == "format" and not is_empty(value):
                refuse_newer_format(value)
        entries = self._entries(root)
        if entries or len(self.open) > 1:
            self._count(file)
        for entry in entries:
            if other := self.reader.attempt(self._include, entry, source, real):
                file.included |= {other, *other.included}
            else:
                self.incomplete = True
        del self.open[real]
        self.files[real] = file
        return file

    def _entries(self, root: Node) -> list[Scalar]:
        lists = [value for key, value in pairs_of(root) if fold(key.text) == "include"]
        errors = len(self.reader.problems)
        names = [name for node in lists for name in self.reader.names(node, "a file or a kit")]
        if len(self.reader.problems) > errors:
            self.incomplete = True
            return []
        return names

    def _count(self, file: WorldFile) -> None:
        self.size += len(file.source.text.encode())
        self.nodes += count_nodes(file.root)
        for used, most, unit in (
            (self.size, MAX_FILE_SIZE, "bytes"),
            (self.nodes, MAX_NODES, "keys and values"),
            (len(self.files) + len(self.open), MAX_FILES, "files"),
        ):
            if used > most:
                message = f"with all that it includes, a world may have at most {most:,} {unit}"
                raise self.reader.refuse(message, file.root.position)

    def _include(self, entry: Scalar, within: Source, beside: Path | None) -> WorldFile:
        is_kit = not entry.text.lower().endswith(ENDINGS)
        path = self._kit(entry, beside) if is_kit else self._file(entry, within, beside)
        real = _real(path)
        if real in self.open:
            chain = [Path(source.name).name for source in self.open.values()]
            circle = [*chain[list(self.open).index(real) :], path.name]
            message = f"`{entry.text}` would include itself: {' → '.join(circle)}"
            raise mistake(message, entry.position, "Move what they share to a file of its own.")
        if real in self.files:
            return self.files[real]
        depth = len(self.open)
        try:
            draft = self.drafts.get(str(path))
            source, warnings = (draft, []) if draft else read_source(path)
            self.reader.report(*warnings)
            if is_kit:
                source = KitSource(source.name, source.text, source.typed)
            return self.read(source, real)
        finally:
            while len(self.open) > depth:
                self.open.popitem()

    def _kit(self, entry: Scalar, beside: Path | None) -> Path:
        if found := kit_named(entry.text):
            return found
        kits = shipped_kits()
        hint = did_you_mean(entry.text, kits) or "The name of a file ends in `.yaml` or `.yml`."
        if beside and os.path.isfile(beside.parent / f"{entry.text}.yaml"):  # noqa: PTH113
            hint = f"For the file, write `{entry.text}.yaml`."
        elif kits:
            hint += f" The kits are {listed(f'`{name}`' for name in kits)}."
        raise mistake(f"there is no kit called `{entry.text}`", entry.position, hint)

    def _file(self, entry: Scalar, within: Source, beside: Path | None) -> Path:
        """Its path from where the world was named, so that messages are as short as that."""
        name, position = entry.text, entry.position
        if self.folder is None or beside is None or isinstance(within, KitSource):
            message = f"`{name}` is a file, and a world with no folder can include only kits"
            raise mistake(message, position, "Save the world as a file, and `load` that.")
        if PureWindowsPath(name).anchor or "\0" in name:
            hint = "Give its path from this file, as in `acts/two.yaml`."
            raise mistake(f"`{name}` is outside the world's folder", position, hint)
        folder, real = _real(self.folder), _real(beside.parent / name.replace("\\", "/"))
        if not real.is_relative_to(folder):
            hint = "Copy it in, or below. A link counts as the file that it leads to."
            raise mistake(f"`{name}` is outside the world's folder", position, hint)
        if real.suffix.lower() not in ENDINGS:
            raise mistake(f"`{name}` is a link to a file that is not YAML", position)
        if not os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on a name too long)
            raise mistake(f"there is no file `{name}`", position, _instead(name, real, beside))
        return self.folder / real.relative_to(folder)


def _instead(name: str, real: Path, beside: Path) -> str:
    if kit := kit_named(real.stem):
        return f"For the kit, write `{kit.stem.replace('-', ' ')}`."
    try:
        near = [path for path in real.parent.glob("*") if is_world_name(path) and path != beside]
    except OSError:
        near = []
    names = (Path(os.path.relpath(path, beside.parent)).as_posix() for path in near)
    return did_you_mean(name, names, 0.8) or "A path starts from the folder of the file it is in."
