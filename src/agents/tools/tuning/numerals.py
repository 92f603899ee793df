"""The numerals that may be changed: where each is typed, and the round figures it may become."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from agents.diagnostics import Phrase, Position, Source, did_you_mean, misuse
from agents.language.access import Access, reads
from agents.language.expansions import as_written
from agents.language.intervals import Interval
from agents.language.names import fold
from agents.language.numerals import NUMERAL
from agents.language.symbols import Kind, KitSource, Owner
from agents.language.tree import Constant, Expr
from agents.loading import every_action
from agents.loading.document import read_document
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import NodeReader
from agents.model.parameters import Parameter, cells, parameters, takers
from agents.model.world import World

_TYPED = re.compile(rf"[-−–—]?\s*{NUMERAL.pattern}", re.ASCII)
#: What YAML counts as the start of a value, though it is no part of it.
_PREAMBLE = re.compile(r"(?:[&!]\S*\s*|[|>][-+\d]*\s*|#.*\s*)*")
_FURTHEST = 1e4  # times its scale


@dataclass(frozen=True, eq=False)
class Numeral:
    """One place in a file. A YAML alias can make it more than one parameter."""

    parameters: tuple[Parameter, ...]
    position: Position
    text: str
    #: What a change is measured against: its own size, or for a 0, that of others of its kind.
    scale: float
    is_whole: bool

    @property
    def name(self) -> str:
        return self.parameters[0].name

    @property
    def value(self) -> float:
        return self.parameters[0].value

    @property
    def limits(self) -> Interval:
        started = [p.variable for p in self.parameters if p.kind == "start" and p.variable]
        low = max([-_FURTHEST * self.scale, *(variable.low for variable in started)])
        high = min([_FURTHEST * self.scale, *(variable.high for variable in started)])
        return Interval(low, high)

    def size(self, value: float) -> float:
        return round(abs(value - self.value) / self.scale, 9)

    def rounded(self, value: float, how: Callable[[float], int] = round) -> float:
        """To two figures, in steps of a tenth of its scale or a little less, within its limits."""
        tenth = _power_below(self.scale) / 10
        step = tenth * 5 if self.scale >= tenth * 50 else tenth
        if self.is_whole:
            step = max(step, 1)
        step = max(step, _power_below(abs(value) or step) / 10)
        low, high = self.limits
        return min(max(float(f"{how(round(value / step, 9)) * step:.12g}"), low), high) + 0.0

    def moved(self, by: float) -> float:
        """By at least so many times its scale."""
        return self.rounded(self.value + by * self.scale, math.ceil if by > 0 else math.floor)


def _power_below(number: float) -> float:
    return 10.0 ** math.floor(round(math.log10(number), 9))


def tunable(
    world: World, conditions: Sequence[Expr], only: Sequence[str], fixed: Collection[Parameter]
) -> list[Numeral]:
    """Those in the world's own files. Raises UsageError for an unknown name in ``only``."""
    everything = world.derived(parameters).values()
    places: dict[Position, list[Parameter]] = {}
    for parameter in everything:
        position = _position(parameter.numeral)
        # A default stands at its action's name, which may itself begin with that digit.
        is_default = parameter.action and position == world.actions[parameter.action].position
        if position and not is_default:
            places.setdefault(position, []).append(parameter)
    uses = {source: _uses(source) for source in {position.source for position in places}}
    is_chosen = _chooser(world, only)
    read = [each for condition in conditions for each in reads(condition)]
    asked = {as_written(node.span) for condition in conditions for node in condition.walk()}

    def may_change(parameter: Parameter) -> bool:
        starts = cells(world, parameter) if parameter.kind == "start" else []
        written = (Access(cell, cell.variable, cell.subject) for cell in starts)
        is_read = any(start.overlaps(each) for start in written for each in read)
        is_used = bool(starts) or parameter.kind != "start"
        is_read |= parameter.numeral.span in asked  # to change the wish is not to grant it
        return is_used and is_chosen(parameter) and not is_read and parameter not in fixed

    defaults = {
        "weight": 1.0,
        "base": 0.5,
        "drift": 0.05,
        "start": 0.5,
        "number": 0.5,
        "amount": 0.3,
    }
    usual = {
        kind: median([abs(p.value) for p in everything if p.kind == kind and p.value] or [default])
        for kind, default in defaults.items()
    }
    found = []
    for position, group in places.items():
        first, span = group[0], group[0].numeral.span
        # An alias may also repeat it as something else, such as a length of time.
        is_repeated = uses[position.source][span.phrase.position] > len(group)
        if not is_repeated and all(map(may_change, group)):
            is_whole = _is_count(first)
            scale = abs(first.value) or (1 if is_whole else usual[first.kind])
            found.append(Numeral(tuple(group), position, span.text, scale, is_whole))
    return found


def _position(numeral: Constant) -> Position | None:
    """None for a default, a length of time, or what a kit says."""
    span, start = numeral.span, numeral.span.phrase.position
    source = start.source
    if isinstance(source, KitSource) or not _TYPED.fullmatch(span.text):
        return None
    rest = "\n".join(source.lines[start.line - 1 : start.line + 20])[start.column - 1 :]
    skipped = rest[: match.end()] if (match := _PREAMBLE.match(rest)) else ""
    if not rest[len(skipped) :].lstrip("\"'“‘").lstrip().startswith(span.phrase.text.split()[0]):
        return None
    *lines, last = (" " * (start.column - 1) + skipped).split("\n")
    value = Position(source, start.line + len(lines), len(last) + 1)
    found = Phrase(span.phrase.text, value).locate(span.start)
    return found if source.line(found.line).startswith(span.text, found.column - 1) else None


def _uses(source: Source) -> Counter[Position]:
    """How often each value stands in the document, counting aliases and `every action`."""

    def scalars(node: Node) -> Iterator[Position]:
        if isinstance(node, Scalar):
            yield node.position
        elif isinstance(node, Mapping):
            for _, value in node.pairs:
                yield from scalars(value)
        else:
            for item in node.items:
                yield from scalars(item)

    if "&" not in source.text:
        return Counter()
    return Counter(scalars(every_action.written_out(NodeReader(), read_document(source)[0])))


def _is_count(parameter: Parameter) -> bool:
    """`bread: 2` may become 3, but not 2.1."""
    variable = parameter.variable
    if parameter.kind != "start" or not variable or not parameter.numeral.span.text[-1].isdigit():
        return False
    is_felt = variable.owner in (Owner.MOTIVE, Owner.RELATION) or variable.high - variable.low <= 2
    return not is_felt and "." not in parameter.numeral.span.text and parameter.value.is_integer()


def _chooser(world: World, only: Sequence[str]) -> Callable[[Parameter], bool]:
    """A character's numerals are those that bear on nobody else."""
    vocabulary = world.vocabulary
    actions: set[str] = set()
    people: set[str] = set()
    for name in only:
        found = [vocabulary.matching(name, kind) for kind in (Kind.ACTION, Kind.PERSON)]
        if not any(found) and fold(name) not in (*vocabulary.variables, *vocabulary.definitions):
            known = [
                *world.actions,
                *world.characters,
                *(v.name for v in vocabulary.all_variables()),
            ]
            message = f"`{name}` is not an action, a motive or a character of this world"
            raise misuse(message, did_you_mean(name, known))
        actions |= found[0]
        people |= found[1]
    names = set(map(fold, only))

    def is_chosen(parameter: Parameter) -> bool:
        if parameter.definition:
            return fold(parameter.definition.name) in names
        if parameter.action in actions or (
            parameter.variable and fold(parameter.variable.name) in names
        ):
            return True
        if parameter.action:
            whose: Collection[str] = world.actions[parameter.action].who or ()
        else:
            written = parameter.written
            whose = takers(world, written) if people and written and written.owner else ()
        return bool(whose) and people.issuperset(whose)

    return is_chosen if only else lambda parameter: True
