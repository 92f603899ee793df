"""Reads `memories`, in three passes: what they add to, their names, and last their expressions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agents.diagnostics import mistake
from agents.language import guesses
from agents.language.names import fold
from agents.language.symbols import (
    GRAMMAR_WORDS,
    NUMBER,
    PERSON,
    MemoryName,
    Owner,
    Scope,
    Type,
    Variable,
    check_name,
)
from agents.language.tree import Local
from agents.loading import expressions, keys
from agents.loading.as_believed import as_believed
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, is_empty, scalar
from agents.loading.variables import find_variable
from agents.model.memory import Memory

MAX_STACKS = 1000
_FOR_EVER = ("for ever", "forever", "always")


class MemoryReader:
    def __init__(self, reader: NodeReader, scope: Scope, node: Node | None) -> None:
        self._reader, self._scope = reader, scope
        self._fields: dict[Scalar, Fields] = {}
        self._feelings: dict[Scalar, list[tuple[Scalar, Node]]] = {}
        self._amounts: dict[Scalar, dict[Variable, Node]] = {}
        for name, value in reader.entries(node, "memories", keys.MEMORY):
            fields = self._fields[name] = reader.fields(value, keys.MEMORY, "a memory")
            self._feelings[name] = reader.entries(fields.get("feelings"), "feelings")

    def by_feeling(self) -> dict[str, tuple[str, ...]]:
        """For the folded name of each number, the memories that add to it."""
        found: dict[str, tuple[str, ...]] = {}
        for name, feelings in self._feelings.items():
            for key in (fold(feeling.text) for feeling, _ in feelings):
                found[key] = (*found.get(key, ()), name.text)
        return found

    def declare(self) -> None:
        """After the variables, and before any effect is read."""
        vocabulary = self._scope.vocabulary
        for name, feelings in self._feelings.items():
            self._reader.attempt(check_name, name.phrase, "memory", GRAMMAR_WORDS)
            amounts = self._amounts[name] = {}
            for feeling, amount in feelings:
                with self._reader.guard():
                    amounts[self._number(feeling, amount)] = amount
            relations = (v for v in amounts if v.owner is Owner.RELATION)
            about = list(dict.fromkeys(Type(relation.toward) for relation in relations))
            vocabulary.add_memory(MemoryName(name.text, tuple(amounts), about, bool(about)))

    def _number(self, name: Scalar, amount: Node) -> Variable:
        if is_empty(amount) and (hint := guesses.amount(name.text)):
            raise mistake("a feeling is an amount, and not an effect", name.position, hint)
        if "(" in name.text:
            message = "a memory's relations are toward whoever it is about"
            raise mistake(message, name.position, f"Write `{name.text.partition('(')[0]}` alone.")
        variable = find_variable(name, self._scope, Owner.MOTIVE, Owner.STAT, Owner.RELATION)
        if variable.type != NUMBER:
            message = f"`{name.text}` is {variable.type}, and a memory can only add to a number"
            hint = f"Set `{name.text}` in an effect, or ask `remembers(…)` in its place."
            raise mistake(message, name.position, hint)
        if variable.is_mutual:
            message = f"`{name.text}` is the same both ways, and a memory is one person's own"
            raise mistake(message, name.position, "Change it in an effect, or drop its `mutual`.")
        if is_empty(amount):
            hint = f"Write `feelings: {{{name.text}: 0.3}}`."
            raise mistake(f"`{name.text}` needs an amount", name.position, hint)
        return variable

    def read(self) -> Iterator[Memory]:
        """After every effect, since it is they that may say what `other` is."""
        for name, fields in self._fields.items():
            declared = self._scope.vocabulary.memories[fold(name.text)]
            memory = self._memory(name, fields, (declared.about or [PERSON])[0])
            nodes = (node for root in memory.roots() for node in root.walk())
            if other := next((n for n in nodes if isinstance(n, Local) and n.slot == 0), None):
                if declared.about[1:]:
                    kinds = " and ".join(map(str, declared.about))
                    message = f"`other` must be of one kind, and `{name.text}` is about {kinds}"
                    self._reader.error(message, other.span.position, "Make a memory for each.")
                about = declared.about or [PERSON]
                self._scope.vocabulary.add_memory(replace(declared, about=about, is_settled=True))
            yield as_believed(memory, self._scope)

    def _memory(self, name: Scalar, fields: Fields, about: Type) -> Memory:
        reader, scope = self._reader, self._scope.binding("other", about, may_be_none=True)
        feelings = {}
        for variable, node in self._amounts[name].items():
            if amount := reader.attempt(expressions.expression, node, scope.with_chance(), NUMBER):
                feelings[variable] = amount
        clause = reader.optional(fields.get("text"), lambda n: scalar(n, "text", prose=True), None)
        fades = reader.optional(fields.get("fades"), lambda n: expressions.seconds(n, scope, 0), 0)
        lasts = reader.optional(fields.get("lasts"), self._lasts, 0 if fades else None)
        if "lasts" in fields and (fades if lasts is None else not (lasts or fades)):
            message = "a memory that lasts for ever never fades"
            if lasts is not None:
                message = "a memory that lasts no time, and does not fade, is never held"
            reader.error(message, fields["lasts"].position, "Give `lasts` a length, or drop it.")
        stacks = reader.optional(fields.get("stacks"), _stacks, 3)
        text = expressions.text(reader, clause, scope)
        return Memory(name.text, name.position, feelings, text, lasts, fades, stacks)

    def _lasts(self, node: Node) -> int | None:
        if isinstance(node, Scalar) and fold(node.text) in _FOR_EVER:
            return None
        return expressions.seconds(node, self._scope, 0)


def _stacks(node: Node) -> int:
    text = scalar(node, "a number").text
    if not (text.isascii() and text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_STACKS):
        message = f"`stacks` is a whole number from 1 to {MAX_STACKS:,}, not `{text[:80]}`"
        raise mistake(message, node.position)
    return int(text)
