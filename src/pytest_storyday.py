"""Lets pytest collect story tests.

Every pytest run on the machine loads this module. So it stands outside the `agents` package, which
is slow to import and shares its name with another, and imports that only for a file that is ours.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from agents.storytests import StoryTest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.lower().endswith((".test.yaml", ".test.yml")) and _is_ours(file_path):
        return StoryFile.from_parent(parent, path=file_path)
    return None


def _is_ours(path: Path) -> bool:
    """Other tools use the same ending. One of ours with a slip in it is known by its world."""
    beside = path.with_name(path.name[: path.name.lower().rindex(".test.")] + path.suffix)
    return _has_keys(path, "world", "tests") or _has_keys(beside, "characters", "actions")


def _has_keys(path: Path, *keys: str) -> bool:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    start = r"[{,]\s*" if text.lstrip().startswith("{") else "^"
    return all(re.search(rf"""(?im){start}["']?{key}["']?[ \t]*:""", text) for key in keys)


class StoryFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            from agents.diagnostics import WorldError
            from agents.storytests import load_tests
        except ImportError as error:
            message = (
                f"storyday cannot be imported ({error}). Another package called `agents` may be in"
                " its way: install storyday apart from it, or pass `-p no:storyday`."
            )
            yield StoryItem.from_parent(self, name="storyday", error=message)
            return
        try:
            tests = load_tests(self.path)
        except WorldError as error:
            # An error in collecting would keep all the project's other tests from running.
            yield StoryItem.from_parent(self, name="the file can be read", error=str(error))
            return
        for test in tests:
            yield StoryItem.from_parent(self, name=test.name, test=test)


class StoryItem(pytest.Item):
    def __init__(self, *, test: StoryTest | None = None, error: str = "", **others: Any) -> None:
        super().__init__(**others)
        self.test, self.error = test, error

    def runtest(self) -> None:
        if self.test is None:
            pytest.fail(self.error, pytrace=False)
        from agents.storytests import run_test

        result = run_test(self.test)
        if not result.passed:
            pytest.fail(str(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        line = self.test.position.line - 1 if self.test else 0
        return self.path, line, self.name
