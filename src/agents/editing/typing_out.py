"""Types a value out as YAML, as a tidy writer would."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import yaml

from agents.diagnostics import WorldError
from agents.editing.plain import Plain, plain
from agents.loading.document import read_document, source_of

_WIDTH = 100


@dataclass(frozen=True)
class Typist:
    """Has a file's habits: how far it indents, and which characters its encoding has."""

    indent: int = 2
    can_hold: Callable[[str], bool] = lambda text: True

    def scalar(self, text: str, *, in_brackets: bool = False, quote: str = "") -> str:
        """With quotes only if it needs them, or ``quote`` asks for them."""
        if not (text.isprintable() and self.can_hold(text)):
            return yaml.dump(text, default_style='"', width=float("inf")).rstrip("\n")
        if not quote and _reads_as_itself(text, in_brackets):
            return text
        if quote == "'" or '"' in text or "\\" in text:
            return "'" + text.replace("'", "''") + "'"
        return f'"{text}"'

    def inline(self, value: Plain, *, in_brackets: bool = False) -> str:
        if isinstance(value, list):
            return f"[{', '.join(self.inline(item, in_brackets=True) for item in value)}]"
        if isinstance(value, dict):
            return f"{{{', '.join(self.pair_in_brackets(*pair) for pair in value.items())}}}"
        return "" if value is None else self.scalar(value, in_brackets=in_brackets)

    def pair_in_brackets(self, key: str, value: Plain) -> str:
        name = self.scalar(key, in_brackets=True)
        return f"{name}: {'{}' if value is None else self.inline(value, in_brackets=True)}"

    def pair(self, key: str, value: Plain, margin: int) -> Iterator[str]:
        lead = f"{' ' * margin}{self.scalar(key)}:"
        if self.fits(value, len(lead) + 1) and (margin or not isinstance(value, dict)):
            yield f"{lead} {self.inline(value)}".rstrip()
        else:
            yield lead
            yield from self.lines(value, margin + self.indent)

    def item(self, value: Plain, margin: int) -> Iterator[str]:
        lead = f"{' ' * margin}- "
        if self.fits(value, len(lead)):
            yield lead + self.inline(value)
        else:
            first, *rest = self.lines(value, len(lead))
            yield from (lead + first.lstrip(), *rest)

    def lines(self, value: Plain, margin: int) -> Iterator[str]:
        """Of a list or a mapping, with a line or more for each entry."""
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from self.pair(key, inner, margin)
        elif isinstance(value, list):
            for item in value:
                yield from self.item(item, margin)

    def fits(self, value: Plain, column: int) -> bool:
        """Whether it reads well on one line."""
        if not value or isinstance(value, str):
            return True
        inners = value.values() if isinstance(value, dict) else value
        return all(map(self._suits_brackets, inners)) and column + len(self.inline(value)) <= _WIDTH

    def _suits_brackets(self, value: Plain) -> bool:
        if isinstance(value, str):
            return self.scalar(value) == self.scalar(value, in_brackets=True)
        return isinstance(value, list) and all(map(self._suits_brackets, value))


@lru_cache(1024)
def _reads_as_itself(text: str, in_brackets: bool) -> bool:
    """With no quotes, as a name and as a value."""
    if in_brackets and "," in text:  # storyday would read `min(1, 2)`, but other programs would not
        return False
    for key, value in (text, "x"), ("x", text):
        entry = f"{{{key}: {value}}}" if in_brackets else f"\n  {key}: {value}"
        try:
            root, problems = read_document(source_of("", f"x: {entry}"))
        except WorldError:
            return False
        if plain(root) != {"x": {key: value}} or any(each.code == "slip" for each in problems):
            return False
    return True
