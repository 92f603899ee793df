"""Finding test files, and reading one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from agents.arguments import public
from agents.diagnostics import Position, Problem, Source, WorldError, did_you_mean, mistake
from agents.loading import Functions, load
from agents.loading.document import read_document, read_source
from agents.loading.nodes import Scalar
from agents.loading.reader import NodeReader, scalar
from agents.loading.shipped import ENDINGS, find_world, is_world_name, shipped_worlds
from agents.loading.version import refuse_newer_format
from agents.model.world import World
from agents.storytests.expectations import TEST_KEYS, ExpectationReader, refuse_empty_expectations
from agents.storytests.model import StoryTest

FILE_KEYS = ("format", "world", "tests")
TEST_ENDINGS = tuple(f".test{ending}" for ending in ENDINGS)


def is_test_name(path: Path) -> bool:
    return path.name.lower().endswith(TEST_ENDINGS)


def file_beside(world: Path) -> Path:
    """Where a world's tests are, or would be."""
    stem = world.stem if world.suffix.lower() in ENDINGS else world.name
    paths = [world.parent / f"{stem}{ending}" for ending in TEST_ENDINGS]
    return next(filter(os.path.lexists, paths), paths[0])


def find_test_files(path: str | os.PathLike[str]) -> list[Path]:
    """A test file itself, those under a folder, or a world's. Raises `WorldError` for none."""
    path = Path(path)
    nowhere = Position(Source(str(path), ""))
    if os.path.isdir(path):  # noqa: PTH112 - `Path` raises for a name that is too long
        if found := list(_under(path)):
            return found
        hint = "A test file is called NAME.test.yaml. `storyday new NAME` writes one."
        raise mistake("there are no story tests in this folder", nowhere, hint)
    if is_test_name(path):
        if os.path.lexists(path):
            return [path]
        nearby = map(str, filter(is_test_name, path.parent.glob("*")))
        raise mistake("there is no such file", nowhere, did_you_mean(str(path), nearby))
    world = find_world(path)
    if _holds_tests(world):
        return [world]
    # The tests of a shipped world are beside it, and the writer's own for it are here.
    places = [world] if os.path.lexists(path) else [world, path]
    if found := list(filter(Path.exists, dict.fromkeys(map(file_beside, places)))):
        return found
    raise mistake("this world has no tests", nowhere, f"They belong in {file_beside(places[-1])}.")


def _under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files and Path(parent) != folder:  # installed worlds are not theirs
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "node_modules")
        visible = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(is_test_name, visible)


def _holds_tests(path: Path) -> bool:
    """For a test file by some other name."""
    try:
        root, _ = read_document(read_source(path)[0])
    except WorldError:
        return False
    return "tests" in NodeReader().fields(root, FILE_KEYS, "")


@public
def load_tests(
    path: str | os.PathLike[str], *, functions: Functions | None = None
) -> list[StoryTest]:
    """Read a test file and its world. Raises `WorldError` with all of the errors at once."""
    source, warnings = read_source(Path(path))

    def world_of(name: Scalar) -> World:
        return load(world_path(name, source), functions=functions)

    return read_tests(source, world_of, warnings)


def read_tests(
    source: Source, world_of: Callable[[Scalar], World], warnings: list[Problem] | None = None
) -> list[StoryTest]:
    root, problems = read_document(source)
    reader = NodeReader([*(warnings or ()), *problems])
    fields = reader.fields(root, FILE_KEYS, "a test file")
    refuse_newer_format(fields.get("format"))
    entries = reader.entries(fields.get("tests"), "tests", TEST_KEYS)
    if not any(problem.severity == "error" for problem in reader.problems):
        if "world" not in fields:
            hint = "Begin with `world: NAME.yaml`."
            reader.error("this file does not say which world it tests", root.position, hint)
        if not entries:
            hint = "Under `tests:`, give each a name and what it expects."
            reader.error("this file has no tests", root.position, hint)
    world = reader.optional(fields.get("world"), lambda n: world_of(scalar(n, "a file")), None)
    tests = []
    for name, node in entries:
        before = len(reader.problems)
        keys = reader.fields(node, TEST_KEYS, "a test")
        refuse_empty_expectations(reader, node)
        if world:
            tests.append(ExpectationReader(reader, world, name, keys, before).read())
    noted = (*reader.finish(), *(world.warnings if world else ()))
    return [replace(test, warnings=noted) for test in tests]


def world_path(name: Scalar, source: Source) -> Path:
    """Relative to the test file; or else a shipped world."""
    path = Path(source.name).parent / name.text
    for candidate in path, *(Path(f"{path}{ending}") for ending in ENDINGS):
        if os.path.isfile(candidate):  # noqa: PTH113
            return candidate
    shipped = shipped_worlds()
    if name.text in shipped:
        return shipped[name.text]
    nearby = [other.name for other in Path(source.name).parent.glob("*") if is_world_name(other)]
    hint = did_you_mean(name.text, [*nearby, *shipped]) or "Give its path from this file's folder."
    raise mistake(f"there is no world `{name.text}`", name.position, hint)
