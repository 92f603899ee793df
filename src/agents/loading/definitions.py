"""The `definitions` section. Each is checked by itself, so a mistake in it is reported once."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from agents.diagnostics import Phrase, Span, WorldError, mistake
from agents.language import calls, definitions, groups, lookup
from agents.language.checker import Checker
from agents.language.definitions import Argument, Unchecked
from agents.language.inference import Inference
from agents.language.names import fold
from agents.language.parser import Syntax, parse
from agents.language.symbols import PERSON, TEXT, Definition, Expansion, Kind, Scope, Type, in_kit
from agents.language.tree import Expr, Local
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import NodeReader, scalar

MAX_PARAMETERS = 8
_HEADING = re.compile(r"([^()]*)(?:\(([^()]*)\))?\s*")


def read_definitions(reader: NodeReader, scope: Scope, node: Node | None) -> None:
    """Into the vocabulary, once every other name is there."""
    vocabulary = scope.vocabulary
    for heading, body in reader.entries(node, "definitions"):
        if not reader.attempt(_declare, scope, heading, body):
            vocabulary.broken.add(fold(heading.text.partition("(")[0]))
    for definition in vocabulary.definitions.values():
        _check_in_order(reader, scope, definition)
    vocabulary.mentioned.clear()


def _declare(scope: Scope, heading: Scalar, body: Node) -> Definition:
    vocabulary, position = scope.vocabulary, heading.position
    if not (match := _HEADING.fullmatch(heading.text)):
        hint = "Write `alone: …`, or with parameters `at odds(x): …`."
        raise mistake(f"cannot read `{heading.text}` as the name of a definition", position, hint)
    name = match[1].strip()
    parameters = tuple(each.strip() for each in match[2].split(",")) if match[2] else ()
    if len(parameters) > MAX_PARAMETERS:
        raise mistake(f"a definition may have at most {MAX_PARAMETERS} parameters", position)
    if len(set(map(fold, parameters))) < len(parameters):
        raise mistake(f"`{name}` has two parameters of one name", position, "Rename one.")
    key = fold(name)
    is_the_worlds = vocabulary.is_claimed(key) or key in vocabulary.functions
    is_hidden = in_kit(position) and is_the_worlds and not vocabulary.is_from_kit(key)
    if not is_hidden:
        vocabulary.claim(Phrase(name, position), "definition")
    span = Span.of(scalar(body, "an expression").phrase)
    vocabulary.definitions[key] = Definition(name, position, parameters, span, is_hidden=is_hidden)
    return vocabulary.definitions[key]


def _check_in_order(reader: NodeReader, scope: Scope, first: Definition) -> None:
    """Those that it uses come first. A name may mean something else, so only checking tells."""
    waiting, broken = {first: None}, scope.vocabulary.broken
    while waiting:
        definition = next(reversed(waiting))
        try:
            if not definition.is_checked:
                _check(scope, definition)
        except Unchecked as used:
            if used.definition not in waiting:
                waiting[used.definition] = None
                continue
            reader.report(*_circle([*waiting], used).problems)
            broken.add(fold(definition.name))
        except WorldError as error:
            reader.report(*error.problems)
            broken.add(fold(definition.name))
        definition.is_checked = True
        del waiting[definition]


def _circle(chain: list[Definition], used: Unchecked) -> WorldError:
    names = [each.name for each in (*chain[chain.index(used.definition) :], used.definition)]
    shown = names if len(names) <= 12 else [*names[:6], "…", *names[-5:]]
    message = f"`{names[0]}` is defined by itself: {' → '.join(shown)}"
    return mistake(message, used.use.position, "Keep one of them in a stat or a fact.")


def _check(scope: Scope, definition: Definition) -> None:
    named = scope
    for name in definition.parameters:
        scope.vocabulary.check_free(Phrase(name, definition.position), "parameter")
        named = named.binding(name, TEXT)
    body = definition.syntax = definition.syntax or parse(definition.body, named, "members")
    if draw := definitions.draws(body, scope):
        message = f"`{draw.name.span.text}` has no place in a definition"
        raise mistake(message, draw.span.position, "Draw it into a stat, and read that.")
    keys = {part.key for part in body.walk()}
    definition.names_used = frozenset(p for p in definition.parameters if fold(p) in keys)
    definition.is_collection = _is_collection(body, named)
    if error := _least_wrong(scope, definition):
        raise error


def _is_collection(body: Syntax, scope: Scope) -> bool:
    """`p in people` is one, where `Ann in people` is a condition."""
    member, source = groups.split(body.parts[0])
    if body.token("WHERE"):
        return True
    if member and member.key:
        is_known = lookup.meanings(member.key, member.span, scope) or scope.declares(member.key)
        return not is_known and groups.is_collection(source, scope)
    return groups.is_collection(source, scope)


def _least_wrong(scope: Scope, definition: Definition) -> WorldError | None:
    """Parameters have no declared types, so each in turn gets the one that reads furthest."""
    words = tuple(scope.vocabulary.words.values())
    types = [Type(kind, words if kind is Kind.WORD else ()) for kind in Kind]
    guesses: dict[str, Type] = {}
    error = _trial(scope, definition, guesses)
    for name in definition.parameters:
        for type in types:
            if error is None or all(problem.code == "limit" for problem in error.problems):
                return error
            other = _trial(scope, definition, guesses | {name: type})
            if other is None or _reach(other) > _reach(error):
                error, guesses = other, guesses | {name: type}
    return error


def _reach(error: WorldError) -> tuple[float, ...]:
    """One that is already reported was reached without any mistake of this definition's."""
    position = error.problems[0].position if error.problems else None
    return (position.line, position.column) if position else (float("inf"),)


def _trial(scope: Scope, definition: Definition, guesses: dict[str, Type]) -> WorldError | None:
    types = guesses.copy()

    def stand_in(name: str, _: Inference, given: Syntax, expected: Type | None) -> Expr:
        return Local(given.span, types.setdefault(name, expected or PERSON), 0)

    arguments = {fold(p): Argument(p, partial(stand_in, p)) for p in definition.parameters}
    checker = Checker(scope.binding("", TEXT))
    use = Syntax("name", definition.body, (), ())
    # A memory learns from its uses what it can be about, and a guess is no use.
    abouts = [(memory, memory.about.copy()) for memory in scope.vocabulary.memories.values()]
    try:
        counted = replace(scope, expansion=Expansion())
        body = definitions.written_out(definition, arguments, counted, use)
        if definition.is_collection:
            calls.check_members(checker, body.parts)
        else:
            checker.infer(body.parts[0])
    except WorldError as error:
        return error
    finally:
        for memory, about in abouts:
            memory.about[:] = about
    return None
