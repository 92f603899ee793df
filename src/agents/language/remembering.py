"""Checks the words for memories: which memory is meant, and whom or what it is about."""

from __future__ import annotations

from agents.diagnostics import did_you_mean, listed, mistake
from agents.language import guesses
from agents.language.inference import Inference
from agents.language.parser import Syntax
from agents.language.symbols import (
    NUMBER,
    PERSON,
    PLACE,
    THING,
    YES_NO,
    MemoryName,
    Scope,
    already_reported,
)
from agents.language.tree import Expr, Remembered, is_nobody


def check_question(checker: Inference, syntax: Syntax, given: tuple[Syntax, ...]) -> Expr:
    """`remembers(M)` or `memories(M)`, perhaps with an other, and perhaps of someone else."""
    word, memories = syntax.name.value, checker.scope.vocabulary.memories
    first, last = given[0], given[-1]
    if last.key in memories and first.rule != "call" and first.key not in memories:
        hint = f"Write `{first.span.text}.{word}({last.span.text})`."
        raise mistake(f"`{word}` takes the memory first", first.span.position, hint)
    memory = find_memory(first, checker.scope, word + "({}, {})")
    if given[0].rule == "call":  # `remembers(slighted (me))`, as an effect has it
        if given[1:] or len(given[0].parts[0].parts) != 1:
            hint = f"Write `{syntax.name.span.text}({memory.name}, NAME)`."
            raise mistake(
                "a memory is about one character, place or thing", syntax.span.position, hint
            )
        given = given[0], *given[0].parts[0].parts
    other = other_of(checker, memory, given[1]) if given[1:] else None
    type = YES_NO if word == "remembers" else NUMBER
    return Remembered(syntax.span, type, checker.person_asked(syntax), memory.name, other)


def find_memory(named: Syntax, scope: Scope, form: str = "{} ({})") -> MemoryName:
    """``named`` is `M`, or `M (other)`. ``form`` is how the two are written where it stands."""
    memories = scope.vocabulary.memories
    if named.rule not in ("name", "call"):
        hint = "Write its name, and whom it is about in brackets: `slighted (Ann)`."
        raise mistake(f"`{named.span.text}` is not the name of a memory", named.span.position, hint)
    name = named.name
    if name.value in memories:
        return memories[name.value]
    if not scope.vocabulary.broken.isdisjoint({name.value, "memories"}):
        raise already_reported()
    nearest = did_you_mean(name.value, (each.name for each in memories.values()))
    hint = nearest or "Declare it under `memories:` at the top of the world."
    if meant := guesses.memory_and_other(name.span.text, scope):
        hint = f"Write `{form.format(*meant)}`."
    raise mistake(f"there is no memory called `{name.span.text}`", name.span.position, hint)


def other_of(checker: Inference, memory: MemoryName, given: Syntax) -> Expr:
    other = checker.subject(given)
    if other.type not in (PERSON, PLACE, THING):
        message = f"`{other.span.text}` is {other.type}, and a memory cannot be about that"
        raise mistake(message, other.span.position, "Name a character, a place or a thing.")
    if not is_nobody(other):
        note_use(memory, other, checker.scope)
    return other


def note_use(memory: MemoryName, other: Expr, scope: Scope) -> None:
    """A memory's relations say what it can be about. With none, its uses do."""
    if other.type in memory.about:
        return
    if not memory.is_settled:
        if not scope.vocabulary.is_closed:
            memory.about.append(other.type)
        return
    wanted = listed(map(str, memory.about), "or")
    message = f"`{memory.name}` is about {wanted}, and here it would be about {other.type}"
    hint = f"Say what it is about: `{memory.name} ({memory.about[0].kind.noun.upper()})`."
    raise mistake(message, other.span.position, hint)
