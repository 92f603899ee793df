"""The memories behind a number, for whoever asks why it is what it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import counted, one_line
from agents.engine.recording import evaluator_for
from agents.explaining.decision import WeighedMemory
from agents.explaining.naming import Naming
from agents.language.access import Aspect
from agents.language.symbols import Variable, show_number
from agents.language.tree import Believed, Expr, Read
from agents.state.data import Cell, StateData
from agents.state.option import Option
from agents.state.recollection import HeldMemory, name_and_other

_MOST_SUGGESTIONS = 8


def memories_behind(state: StateData, option: Option, felt: Expr) -> tuple[WeighedMemory, ...]:
    """Of a term. What is only believed of another is not made of their memories."""
    read = felt.fact if isinstance(felt, Believed) else felt
    if not (isinstance(read, Read) and read.variable.memories):
        return ()
    variable, whose, toward = evaluator_for(state, option).cell(read)
    if whose is None or (read is not felt and whose != option.who):
        return ()
    return tuple(
        WeighedMemory(each.name, each.other, each.t, each.text, amount, recalled(each, state.now))
        for each, amount in state.people[whose].memories.behind((variable, toward), state.now)
    )


def recalled(memory: HeldMemory, now: int) -> str:
    """`he said that she danced like a curate, 26 days ago`."""
    for unit, noun in (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"):
        if count := (now - memory.t) // unit:
            return f"{memory.text.removesuffix('.')}, {counted(count, noun)} ago"
    return f"{memory.text.removesuffix('.')}, just now"


def memory_words(memory: HeldMemory, now: int, names: Naming) -> str:
    """With whom it is about, and what it adds."""
    notes = []
    if memory.other and names(memory.other) not in memory.text:
        notes.append(f"of {names(memory.other)}")
    notes += (f"{v.name} {signed(amount)}" for (v, _), amount in memory.feelings(now).items())
    words = one_line(recalled(memory, now))
    return f"{words} ({', '.join(notes)})" if notes else words


def signed(amount: float) -> str:
    return f"+{show_number(amount)}" if amount > 0 else show_number(amount)


def changes_of_memory(state: StateData, cells: Iterable[Cell]) -> list[str]:
    """Effects to try, which would change what was read there."""
    found = (effect for cell in cells for effect in _changes(state, cell))
    return list(dict.fromkeys(found))[:_MOST_SUGGESTIONS]


def _changes(state: StateData, cell: Cell) -> Iterator[str]:
    what, who, which = cell
    if isinstance(what, Variable) and what.memories:
        for memory, _ in state.people[who].memories.behind((what, which), state.now):
            yield memory_effect(who, "forgets", memory.name, memory.other)
    elif what is Aspect.MEMORY:
        name, other = name_and_other(which)
        yield memory_effect(who, "forgets", name, other)
        yield memory_effect(who, "remembers", name, other)


def memory_effect(who: str, verb: str, name: str, other: str | None) -> str:
    return f"{who} {verb} {name} ({other})" if other else f"{who} {verb} {name}"
