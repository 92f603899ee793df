"""Reads nodes as the shapes a format expects, collecting errors so that all come at once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ParamSpec, TypeVar

from agents.diagnostics import (
    Position,
    Problem,
    WorldError,
    did_you_mean,
    listed,
    mistake,
    nearest,
    slip_warning,
)
from agents.language.names import fold
from agents.language.symbols import TRUTHS
from agents.loading import list_errors, shape_errors
from agents.loading.document.lines import says
from agents.loading.indentation import Outline
from agents.loading.nodes import Mapping, Node, Pair, Scalar, Sequence

MAX_ERRORS = 100
MAX_STARTING_VALUES = 5_000_000

T = TypeVar("T")
P = ParamSpec("P")
Fields = dict[str, Node]


class Refusal(WorldError):
    """Ends the reading at once, through every `NodeReader.guard`."""


def is_empty(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and node.is_empty)


def items(node: Node | None) -> list[Node]:
    """A list; one bare item will do."""
    if isinstance(node, Sequence):
        return node.items
    return [] if node is None or is_empty(node) else [node]


def scalar(node: Node, what: str, *, prose: bool = False) -> Scalar:
    if isinstance(node, Scalar) and not node.is_empty:
        return node
    raise shape_errors.not_a_value(node, what, prose)


def yes_or_no(node: Node) -> bool:
    text = scalar(node, "yes or no").text
    if fold(text) not in TRUTHS:
        raise mistake(f"expected yes or no here, not `{text}`", node.position)
    return TRUTHS[fold(text)]


def one_of(node: Node, words: Collection[str]) -> str:
    choices = listed((f"`{word}`" for word in words), "or")
    text = scalar(node, choices).text
    if fold(text) not in words:
        raise mistake(f"expected {choices}, not `{text}`", node.position, did_you_mean(text, words))
    return fold(text)


def parsed(node: Node, what: str, parse: Callable[[str], T]) -> T:
    """By a parser that raises ValueError, such as those of `clock`."""
    try:
        return parse(scalar(node, what).text)
    except ValueError as error:
        raise mistake(str(error), node.position) from None


class NodeReader:
    """One slip should give one message, so reading goes on with what was most likely meant."""

    def __init__(self, problems: Collection[Problem] = ()) -> None:
        self.problems = list(problems)
        #: The folded names in parts that an error made it skip. Their uses are not reported too.
        self.skipped: set[str] = set()
        #: For any error that quotes one of these folded names, the hint to give.
        self.hints: dict[str, str] = {}
        self._outline = Outline()
        self._errors = 0
        self._starting_values = 0

    # Errors

    def error(self, message: str, position: Position, hint: str | None = None) -> None:
        self.report(Problem(message, position, hint))

    def report(self, *problems: Problem) -> None:
        self.problems += problems
        self._errors += sum(problem.severity == "error" for problem in problems)
        if self._errors > MAX_ERRORS:
            raise Refusal(*self._sorted()[:MAX_ERRORS], _TOO_MANY)

    def refuse(self, message: str, position: Position, hint: str | None = None) -> Refusal:
        """For a limit past which reading on would be slow."""
        return Refusal(*self._sorted(), Problem(message, position, hint, "limit"))

    def count_values(self, values: int, position: Position, cause: str) -> None:
        """A short file can multiply up, so what a state will hold is counted before it is made."""
        self._starting_values += values
        if self._starting_values > MAX_STARTING_VALUES:
            message = f"a world may start with at most {MAX_STARTING_VALUES:,} values in all"
            raise self.refuse(message, position, f"Here, {cause} add {values:,}.")

    @property
    def has_errors(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Note an error in the block, and carry on after it."""
        try:
            yield
        except Refusal:
            raise
        except WorldError as error:
            self.report(*error.problems)

    def attempt(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        with self.guard():
            return read(*args, **kwargs)
        return None

    def finish(self) -> tuple[Problem, ...]:
        """Raise every error found, in the order of the file; or return the warnings."""
        problems = self._sorted()
        if len(problems) > MAX_ERRORS:
            errors_first = sorted(problems, key=lambda problem: problem.severity)
            problems = errors_first[:MAX_ERRORS]
            if self.has_errors:
                problems.append(_TOO_MANY)
        if self.has_errors:
            raise WorldError(*problems)
        return tuple(problems)

    def _sorted(self) -> list[Problem]:
        """Whatever else is wrong on the line of a slip most likely comes of it."""
        slips: dict[tuple[str, int], Problem] = {}
        for problem in self.problems:
            if problem.code == "slip" and problem.severity == "error":
                slips.setdefault(_place(problem)[:2], problem)
        kept = (slips.get(_place(problem)[:2], problem) for problem in self.problems)
        return sorted(map(self._annotate, dict.fromkeys(kept)), key=_place)

    def _annotate(self, problem: Problem) -> Problem:
        for quoted in problem.message.split("`")[1::2]:
            if problem.severity == "error" and fold(quoted) in self.hints:
                return replace(problem, hint=self.hints[fold(quoted)])
        return self._outline.annotate(problem)

    # Values and lists

    def optional(self, node: Node | None, read: Callable[[Node], T], default: T) -> T:
        if node is not None:
            with self.guard():
                return read(node)
        return default

    def each(self, node: Node | None, read: Callable[[Node], T]) -> tuple[T, ...]:
        """The items of a list that can be read. ``read`` may be tried on parts of an item."""
        listing = node if isinstance(node, Sequence) else None
        found: list[T | None] = []
        cut = False  # whether the item before was a `say` in brackets, which a comma may have ended
        for item in items(node):
            if cut and list_errors.looks_like_prose(item) and not self._reads(read, item):
                self.report(list_errors.cut_text(item))
                continue
            with self.guard():
                found.append(self._item(item, listing, read))
            text = item.text if isinstance(item, Scalar) and item.plain else ""
            cut = bool(listing and listing.flow) and says(text)
        return tuple(item for item in found if item is not None)

    def names(self, node: Node | None, what: str) -> tuple[Scalar, ...]:
        """A list of new names, such as tags, where anything at all would pass for one."""
        errors = self._errors
        if isinstance(node, Scalar) and node.plain and "," in node.text:
            self.report(shape_errors.unbracketed(node))
        found = self.each(node, lambda item: scalar(item, what))
        if node and self._errors > errors:
            self.skip(node)
        return found

    def _item(self, item: Node, listing: Sequence | None, read: Callable[[Node], T]) -> T:
        if not isinstance(item, Scalar) or not item.plain:
            return read(item)

        def reads(part: Scalar) -> bool:
            return self._reads(read, part)

        wrapped = listing and listing.flow and (item.last_line == item.position.line or reads(item))
        if not wrapped and (slip := list_errors.run_together(item, bool(listing), reads)):
            raise WorldError(slip)
        try:
            return read(item)
        except WorldError:
            parts = [replace(item, text=part.strip()) for part in item.text.split(", ", 12)]
            if not listing and len(parts) > 1 and all(map(reads, parts)):
                raise WorldError(shape_errors.unbracketed(item)) from None
            raise

    def _reads(self, read: Callable[[Node], object], node: Node) -> bool:
        problems, errors = len(self.problems), self._errors
        try:
            read(node)
        except WorldError:
            return False
        else:
            return self._errors == errors
        finally:
            del self.problems[problems:]
            self._errors = errors

    # Mappings

    def entries(self, node: Node | None, what: str, keys: Collection[str] = ()) -> list[Pair]:
        """`name: value` pairs with names of the writer's own. A list of names will do.

        ``keys`` are those that each value may have; they show up a key at the wrong depth.
        """
        pairs: list[Pair] = []
        for item in items(node):
            if isinstance(item, Mapping):
                if (
                    keys
                    and isinstance(node, Sequence)
                    and (slip := shape_errors.named_by_key(item))
                ):
                    self.report(slip)
                    self.skip(item)
                else:
                    pairs += item.pairs
            elif not isinstance(item, Scalar) or item.is_empty:
                self.error(f"expected {what} here, each as `name: …`", item.position)
            elif slip := shape_errors.not_a_name(item, alone=item is node):
                self.report(slip)
                self.skip(item)
            else:
                pairs.append((item, replace(item, text="", plain=True)))
        kept: list[Pair] = []
        for pair in pairs:
            slip = self._outline.check_entry(node, pair, kept[-1] if kept else None, what, keys)
            if slip:
                self.report(slip)
            if slip and slip.severity == "error":
                self.skip(pair[1])
            else:
                kept.append(pair)
        return self.unrepeated(kept)

    def fields(self, node: Node | None, keys: Collection[str], what: str) -> Fields:
        """`key: value` pairs with the format's keys. Those left empty are left out."""
        if node is None or is_empty(node) or (isinstance(node, Scalar) and node.text == "null"):
            return {}
        if not isinstance(node, Mapping):
            self.report(shape_errors.not_keys(node, what, keys))
            self.skip(node)
            return {}
        self._outline.enter(node, keys, what)
        pairs = self.unrepeated(self._uncut(node, keys))
        given = {fold(key.text): value for key, value in pairs}
        found, previous = {}, None
        for key, value in pairs:
            name: str | None = fold(key.text)
            if name not in keys:
                self.report(self._outline.unknown_key(node, key, previous, keys, what))
                name = nearest(key.text, (k for k in keys if k not in given), closeness=0.8)
            else:
                previous = key, value
            if name is None:
                self.skipped.add(fold(key.text))
                self.skip(value)
            elif not is_empty(value):
                found[name] = value
        return found

    def _uncut(self, node: Mapping, keys: Collection[str]) -> list[Pair]:
        """Without the pieces that a comma in braces cut off a value."""
        if not node.flow:
            return node.pairs
        kept: list[Pair] = []
        for key, value in node.pairs:
            if kept and (slip := shape_errors.cut_by_comma(kept[-1], (key, value), keys)):
                self.report(slip)
                self.skip(key)
            else:
                kept.append((key, value))
        return kept

    def unrepeated(self, pairs: Iterable[Pair]) -> list[Pair]:
        """The first with each key. Any other is reported."""
        seen: dict[str, Pair] = {}
        for key, value in pairs:
            name = fold(key.text)
            if name not in seen:
                seen[name] = key, value
                continue
            lines = f"on line {seen[name][0].position.line} and on line {key.position.line}"
            self.error(f"`{key.text}` is given twice: {lines}", key.position, "Keep one.")
            self.skip(value)
        return list(seen.values())

    def warn_of_keys(self, node: Node | None, keys: Collection[str], owner: str) -> None:
        """Warn of any of ``keys`` among free names, where no error would ever show it up."""
        if not isinstance(node, Mapping) or node.flow:
            return
        for name, _ in node.pairs[1:]:
            if name.plain and fold(name.text) in keys:
                message = f"`{name.text}` is taken as a name here, not as the key of the {owner}"
                hint = "For the key, indent it less. For a name, put it in quotes."
                self.report(slip_warning(message, name.position, hint))

    def skip(self, node: Node) -> None:
        """Leave a part unread, after reporting why."""
        self.skipped.update(map(fold, shape_errors.possible_names(node)))


_TOO_MANY = Problem(f"there are more; mend these {MAX_ERRORS} first", code="limit")


def _place(problem: Problem) -> tuple[str, int, int]:
    at = problem.position
    return (at.file, at.line, at.column) if at else ("", 0, 0)
