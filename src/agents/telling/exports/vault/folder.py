"""Brings a folder up to date with a set of notes, and never touches what the writer has written.

A manifest has the digest of each note as it was exported. One that still matches is untouched.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from agents.diagnostics import misuse
from agents.files import Edit, check_writable, edit_together

MANIFEST = ".storyday-vault.json"
_EDITED, _OWN = "you have edited it", "it is your own"
_LINKED = "it is no longer in the story, but links from your notes lead to it"
#: Where a wikilink, a Markdown link or a canvas's card leads.
_LINK = re.compile(r'\[\[([^\[\]|#\n]+)|\]\(<?([^\[\]#>\n]+?\.md)|"file": ?"([^"]+)"')


def check_folder(folder: Path) -> None:
    """Raises UsageError now, before the long work of finding what to write."""
    if os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a name too long)
        check_writable(folder / MANIFEST, overwrite=True)
    elif os.path.lexists(folder):
        raise misuse(f"{folder} is not a folder", "A vault is a folder. Choose another name.")
    else:
        check_writable(folder)


def update(folder: Path, notes: Mapping[str, str]) -> dict[Path, str]:
    """Takes each note's text by its path. Returns those left alone, and why. Raises UsageError."""
    try:
        plan = _Plan(folder, notes)
    except OSError as error:
        raise misuse(f"cannot read {error.filename or folder}: {error.strerror}") from error
    edit_together(folder, plan.edits)
    for parent in {edit.path.parent for edit in plan.edits if edit.after is None}:
        with suppress(OSError):  # unless it is empty
            parent.rmdir()
    return dict(sorted(plan.left_alone.items()))


class _Plan:
    def __init__(self, folder: Path, notes: Mapping[str, str]) -> None:
        self.edits: list[Edit] = []
        self.left_alone: dict[Path, str] = {}
        self._folder = folder
        self._listings: dict[Path, dict[str, str]] = {}
        manifest = folder / MANIFEST
        before = _content(manifest)
        #: The digests of the last export's notes that are still there.
        self._digests = {
            path: digest
            for name, digest in _read_manifest(manifest, before).items()
            if (path := self._find(name)) and os.path.lexists(path)
        }
        wanted = {self._place(name): words.encode() for name, words in notes.items()}
        for path, content in wanted.items():
            self._write(path, content)
        self._remove([path for path in self._digests if path not in wanted])
        digests = {path.relative_to(folder).as_posix(): d for path, d in self._digests.items()}
        after = json.dumps({"format": 1, "notes": digests}, indent=2, sort_keys=True).encode()
        if before != after:
            self.edits.append(Edit(manifest, before, after))

    def _write(self, path: Path, content: bytes) -> None:
        before = _content(path)
        if before != content:
            if os.path.lexists(path) and not self._is_untouched(path, before):
                self.left_alone[path] = _EDITED if path in self._digests else _OWN
                return
            self.edits.append(Edit(path, before, content))
        self._digests[path] = _digest(content)

    def _remove(self, paths: list[Path]) -> None:
        """But for those that would leave a link leading nowhere."""
        spare = {}
        for path in paths:
            if self._is_untouched(path, content := _content(path)):
                spare[path] = content
            else:
                self.left_alone[path] = _EDITED
        linking = [*self._writers_notes()] if spare else []
        while linking:
            names = _linked_from(linking)
            linking = [path for path in spare if _link_name(path.name) in names]
            for path in linking:
                self.left_alone[path] = _LINKED
                del spare[path]
        for path, content in spare.items():
            self.edits.append(Edit(path, content, None))
            del self._digests[path]

    def _is_untouched(self, path: Path, content: bytes | None) -> bool:
        return content is not None and _digest(content) == self._digests.get(path)

    def _writers_notes(self) -> Iterator[Path]:
        """In the folder, or anywhere in the vault that it is a part of."""
        real = self._folder.resolve()
        top = next((each for each in (real, *real.parents) if _is_a_vault(each)), real)
        ours = {real / p.relative_to(self._folder) for p in self._digests.keys() - self.left_alone}
        for parent, folders, files in os.walk(top):
            folders[:] = [name for name in folders if not name.startswith(".")]
            paths = (Path(parent, name) for name in files if name.endswith((".md", ".canvas")))
            yield from (path for path in paths if path not in ours)

    def _place(self, name: str) -> Path:
        if path := self._find(name):
            return path
        hint = "Move it away, or choose another folder."
        raise misuse(f"{(self._folder / name).parent} is not an ordinary folder", hint)

    def _find(self, name: str) -> Path | None:
        """As it is spelt on the disk, if it is there. None if the way to it leaves the folder."""
        path = self._folder
        for part in name.split("/"):
            is_blocked = path.is_symlink() or (path.exists() and not path.is_dir())
            if (
                (is_blocked and path != self._folder)
                or part in ("", "..")
                or Path(part).name != part
            ):
                return None
            path /= self._spelling(path, part)
        return path

    def _spelling(self, parent: Path, name: str) -> str:
        if parent not in self._listings:
            names = sorted(each.name for each in parent.iterdir()) if parent.is_dir() else []
            self._listings[parent] = {_folded(n): n for n in names} | {n: n for n in names}
        listing = self._listings[parent]
        return listing.get(name) or listing.get(_folded(name), name)


def _read_manifest(path: Path, content: bytes | None) -> dict[str, str]:
    if not os.path.lexists(path):
        return {}
    with suppress(ValueError, RecursionError):
        match json.loads(content or b""):
            case {"format": 1, "notes": dict(digests)}:
                return digests
    hint = "Delete it and export again. Every note that differs is then left alone."
    raise misuse(f"{path} does not say which notes storyday wrote", hint)


def _content(path: Path) -> bytes | None:
    """None if it is no ordinary file. A link is not followed."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_a_vault(folder: Path) -> bool:
    return os.path.isdir(folder / ".obsidian")  # noqa: PTH112 (Path.is_dir may be refused)


def _linked_from(paths: Iterable[Path]) -> set[str]:
    """By name alone, as Obsidian may find them: it is better to keep a note too many."""
    names = set()
    for path in paths:
        with suppress(OSError):
            words = path.read_text("utf-8", "replace") if path.is_file() else ""
            names |= {_link_name(unquote("".join(link))) for link in _LINK.findall(words)}
    return names


def _link_name(target: str) -> str:
    return _folded(target.rpartition("/")[2].strip(" \\")).removesuffix(".md")


def _folded(name: str) -> str:
    """Obsidian minds neither case nor Unicode form; nor do some disks."""
    return unicodedata.normalize("NFC", name).lower()
