"""The short forms of a character's `relations`, and advice for those that are not declared."""

from __future__ import annotations

from dataclasses import replace

from agents.diagnostics import WorldError, nearest
from agents.language.guesses import KIN, SPOUSES
from agents.language.names import fold
from agents.language.symbols import NUMBER, PERSON, TRUTHS, YES_NO, Kind, Owner, Scope, Variable
from agents.loading.nodes import Mapping, Node, Pair, Scalar
from agents.loading.reader import items
from agents.loading.variables import find_variable

#: Those that are so both ways. A sister's brother is not her sister.
_MUTUAL = {
    *("sibling", "siblings", "twin", "cousin", "cousins", "family", "relatives", "related to"),
    *("kin", "married", "married to", "spouse", "engaged to", "friend", "friends"),
}


def with_yes(node: Node) -> Node:
    """`[Kitty, Jane]` as `{Kitty: yes, Jane: yes}`."""
    names = _names(node)
    if len(names) < len(items(node)) or any(fold(name.text) in TRUTHS for name in names):
        return node
    pairs: list[Pair] = [(name, replace(name, text="yes")) for name in names]
    return Mapping(pairs, node.position, node.last_line, flow=True)


def as_mapping(node: Node, relation: Variable, scope: Scope) -> str:
    """What to write in place of a bare name, or a bare value."""
    names = [n.text for n in _names(node) if scope.vocabulary.matching(n.text, relation.toward)]
    value = "value"
    if relation.type == NUMBER:
        value = f"{relation.clamp(1.0):g}"
    elif relation.type == YES_NO:
        value = "yes"
    return f"{{{', '.join(f'{name}: {value}' for name in names or ['NAME'])}}}"


def find_relation(name: Scalar, node: Node, scope: Scope) -> Variable:
    try:
        return find_variable(name, scope, Owner.RELATION)
    except WorldError as error:
        if error.problems and (hint := _advice(name, node, scope)):
            raise WorldError(replace(error.problems[0], hint=hint)) from None
        raise


def _advice(name: Scalar, node: Node, scope: Scope) -> str | None:
    vocabulary, key = scope.vocabulary, fold(name.text)
    names = [each.text for each in _names(node)]
    given = names[0] if len(names) == 1 else f"[{', '.join(names)}]"
    stat = vocabulary.variables.get("spouse" if key in SPOUSES else key, {}).get(Owner.STAT)
    if stat and stat.type == PERSON and len(names) == 1:
        return f"Write `{stat.name}: {given}` under this character's `stats`."
    kin = vocabulary.relation("kin")
    if key in KIN and kin and kin.type == YES_NO and names:
        return f"Write `kin: {given}`. For several, list them all there, in square brackets."
    relations = (v.name for v in vocabulary.all_variables() if v.owner is Owner.RELATION)
    if vocabulary.is_claimed(key) or nearest(key, relations, closeness=0.75):
        return None
    if names and all(vocabulary.matching(each, Kind.PERSON) for each in names):
        start = "{start: no, mutual: yes}" if key in _MUTUAL else "no"
    elif isinstance(node, Mapping) and node.pairs and isinstance(first := node.pairs[0][1], Scalar):
        start = "no" if fold(first.text) in TRUTHS else "0"
    else:
        return None
    return f"Declare `{name.text}: {start}` under `relations:` at the top of the world."


def _names(node: Node) -> list[Scalar]:
    """None at all, unless it is only a name or a list of names."""
    names = [item for item in items(node) if isinstance(item, Scalar) and not item.is_empty]
    return names if len(names) == len(items(node)) else []
