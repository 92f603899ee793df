"""Turns a decision into a test, and adds it to a writer's file without disturbing the rest."""

from __future__ import annotations

import os
import re
from itertools import count
from pathlib import Path

from agents.diagnostics import Source, WorldError, misuse
from agents.explaining.decision import Decision
from agents.files import writing
from agents.history.run import Run
from agents.language.names import fold
from agents.loading.document import read_document, read_source, source_of
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import NodeReader, is_empty
from agents.loading.shipped import shipped_worlds
from agents.model.world import World
from agents.storytests.drafting import drafts, quoted
from agents.storytests.reading import FILE_KEYS, file_beside, read_tests, world_path
from agents.storytests.running import run_test

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_BY_HAND = "Write `tests:` on a line of its own, with each test indented under it."


def add_decision_test(run: Run, decision: Decision) -> Path:
    """Add a test that passes, beside the world; or here, if the world is a shipped one.

    Raises `StorydayError`, and changes nothing, if the file there is faulty or another world's.
    """
    world = run.world
    path, reference = _destination(world)
    exists = os.path.lexists(path)
    old = _as_saved(path) if exists else ""
    ending = "\r\n" if "\r\n" in old else "\n"
    if not old.strip():
        old = f"world: {quoted(reference)}{ending}tests:{ending}"
    source = source_of(str(path), old)
    lines = _LINE.findall(old)
    if not lines[-1].endswith(("\r", "\n")):
        lines[-1] += ending
    before, indent, names = _place_in(source, world)
    name = _fresh_name(decision, names)
    for draft in drafts(run, decision):
        new = [f"{indent}{quoted(name)}:", *(f"{indent}  {line}" for line in draft)]
        if _passes(name, new, world):
            lines[before:before] = (line + ending for line in new)
            _check_nothing_else_changed(source, source_of(source.name, "".join(lines)), name)
            with writing(path, overwrite=exists) as file:
                file.writelines(lines)
            return path
    raise misuse("this decision cannot be written as a test that passes")


def _as_saved(path: Path) -> str:
    """The loader tidies spaces, accents and line ends. What is written back must keep them."""
    read_source(path)  # for its refusal of what is not text, or too large
    try:
        return path.read_bytes().decode()
    except UnicodeError:
        raise misuse(f"{path} is not saved as UTF-8", "Save it so, and try again.") from None


def _destination(world: World) -> tuple[Path, str]:
    file = Path(world.source.name)
    if not file.is_file():
        raise misuse("this world is in no file, so there is nowhere to put its tests")
    if file.is_absolute() and shipped_worlds().get(file.stem) == file:
        return file_beside(Path(file.name)), file.stem
    return file_beside(file), file.name


def _place_in(source: Source, world: World) -> tuple[int, str, set[str]]:
    """Before which line a new test goes, how far indented, and the names already taken."""
    root, problems = read_document(source)
    reader = NodeReader(problems)
    fields = reader.fields(root, FILE_KEYS, "a test file")
    reader.finish()
    named = fields.get("world")
    if not isinstance(named, Scalar) or not world_path(named, source).samefile(world.source.name):
        raise misuse(f"{source.name} does not test {world.source.name}", "Look at its `world:`.")
    assert isinstance(root, Mapping)
    keys = [key for key, _ in root.pairs]
    key = next((key for key in keys if fold(key.text) == "tests"), None)
    if key is None:
        raise misuse(f"{source.name} has no `tests:`", _BY_HAND)
    lines = source.lines
    ends = [other.position.line - 1 for other in keys if other.position.line > key.position.line]
    ends += [n for n in range(key.position.line, len(lines)) if re.match(r"\.\.\.(\s|$)", lines[n])]
    names = [name for name, _ in reader.entries(fields.get("tests"), "tests")]
    if not names:
        return min(ends, default=len(lines)), " " * (key.position.column + 1), set()
    indent = lines[names[0].position.line - 1][: names[0].position.column - 1]
    if indent.strip():
        raise misuse(f"cannot add to {source.name}, as it is laid out", _BY_HAND)
    return min(ends, default=len(lines)), indent, {fold(name.text) for name in names}


def _fresh_name(decision: Decision, taken: set[str]) -> str:
    choice = decision.chosen.label if decision.chosen else "nothing"
    name = f"{decision.who} chooses {choice} on {decision.when}"
    if decision.accepted is False:
        name = f"{decision.who} turns {decision.asker} down on {decision.when}"
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def _passes(name: str, lines: list[str], world: World) -> bool:
    """As it will be read back, but in the world as it is running."""
    source = Source(name, "\n".join(["world: this", "tests:", *(f" {line}" for line in lines)]))
    try:
        (test,) = read_tests(source, lambda _: world)
    except WorldError:
        return False
    return run_test(test).passed


def _check_nothing_else_changed(old: Source, new: Source, name: str) -> None:
    def leaves(node: Node, path: tuple[str, ...] = ()) -> list[tuple[str, ...]]:
        if isinstance(node, Scalar):
            return [] if is_empty(node) else [(*path, node.text.rstrip())]
        if isinstance(node, Mapping):
            return [leaf for k, v in node.pairs for leaf in leaves(v, (*path, fold(k.text)))]
        return [leaf for item in node.items for leaf in leaves(item, path)]

    try:
        now = leaves(read_document(new)[0])
    except WorldError:
        now = []
    others = [leaf for leaf in now if leaf[:2] != ("tests", fold(name))]
    if others == now or others != leaves(read_document(old)[0]):
        raise misuse(f"cannot add to {old.name}, as it is laid out", _BY_HAND)
