"""The working form of a condition that says when in plain English, as `after propose` does."""

from __future__ import annotations

import re

from agents import clock
from agents.language.names import fold
from agents.language.numerals import duration_at
from agents.language.symbols import Kind, Scope
from agents.language.verbs import forms_of

_LONGEST = 300
_JOINER = re.compile(r"( and | or )", re.IGNORECASE)
_LEADING = re.compile(
    r"(?P<no>not |only )?(?:(?P<delay>\d.*?) )?(?P<word>after|once|since|before|until|till) "
    r"(?P<what>.+)",
    re.IGNORECASE,
)
_HAS_HAPPENED = re.compile(
    r"(?:when |if )?(?P<what>.+?) (?:(?:has|have|is|was)(?P<no> not|n['’]t| never)? )?"
    r"(?:yet |already )?(?:happened|happens|been done|done|taken place|over)(?: yet)?",
    re.IGNORECASE,
)
_HAS_DONE = re.compile(
    r"(?P<who>.+? )?(?:has|have)(?P<no> not|n['’]t| never)? (?:yet |already )?(?P<what>.+)",
    re.IGNORECASE,
)
_HELPERS = re.compile(r"^(?:(?:i|he|she|they|has|have|having|being|been|is|was|the|a) )+")


def condition(text: str, scope: Scope) -> str | None:
    """None if no part of it is of this sort."""
    if len(text) > _LONGEST:
        return None
    if whole := _clause(text, scope):  # an action may have `and` in its name
        return whole
    parts = _JOINER.split(text)
    mended = [_clause(part, scope) or part for part in parts]
    return "".join(mended) if mended != parts else None


def _clause(text: str, scope: Scope) -> str | None:
    leading = _LEADING.fullmatch(text.strip())
    what, is_after, delay = text.strip(), True, None
    if leading:
        what, delay = leading["what"], leading["delay"]
        is_after = fold(leading["word"]) in ("after", "once", "since")
        is_after ^= fold(leading["no"] or "") == "not"
        if not delay and (by_clock := _by_the_clock(what, fold(leading["word"]), is_after)):
            return by_clock
    if happened := _HAS_HAPPENED.fullmatch(what):
        what, is_after = happened["what"], is_after != bool(happened["no"])
    elif happened := _HAS_DONE.fullmatch(what):
        what, is_after = (
            f"{happened['who'] or ''}{happened['what']}",
            is_after != bool(happened["no"]),
        )
    if not (leading or happened) or not (deed := _deed(fold(what), scope)):
        return None
    if delay and not (is_after and duration_at(delay, 0)):
        return None
    who, action = deed
    whose = f"{who}." if who else "" if scope.actor else "p."
    test = f"{whose}times({action}) > 0"
    if delay:
        test += f" and {whose}since({action}) >= {delay}"
    if whose == "p.":
        return f"{'' if is_after else 'not '}any(p in people where {test})"
    return test if is_after else f"{whose}times({action}) == 0"


def _by_the_clock(what: str, word: str, is_after: bool) -> str | None:
    if day := re.fullmatch(r"day (\d+)", what, re.IGNORECASE):
        signs = (">", "<=") if word == "after" else (">=", "<")
        return f"day {signs[0] if is_after else signs[1]} {day[1]}"
    if clock.TIME.fullmatch(what) or fold(what) == "noon":
        return f"time {'>=' if is_after else '<'} {what}"
    return None


def _deed(words: str, scope: Scope) -> tuple[str, str] | None:
    """Who, if anyone is named, and what `times` is to be asked."""
    if action := _action(words, scope):
        return "", action
    people = [*scope.vocabulary.named(Kind.PERSON)]
    people += [name for name, type in scope.locals if type.kind is Kind.PERSON]
    for who in people:
        rest = words.removeprefix(f"{fold(who)} ")
        if rest != words and (action := _action(rest, scope)):
            return who, action
    return None


def _action(words: str, scope: Scope) -> str | None:
    """`propose` for `proposes`, `has proposed` or `proposing`, too."""
    actions = scope.vocabulary.actions
    if words in actions:
        return actions[words]
    words = _HELPERS.sub("", words)
    if words.startswith("refused "):
        refused = _action(words.removeprefix("refused "), scope)
        return refused and f"refused {refused}"
    verb, _, rest = words.partition(" ")
    for key, action in actions.items():
        own, _, own_rest = key.partition(" ")
        forms = {own, f"{own}s", f"{own}es", f"{own}ing", f"{own[:-1]}ies", f"{own[:-1]}ing"}
        if rest == own_rest and (verb in forms or verb == forms_of(own).past_singular):
            return action
    return None
