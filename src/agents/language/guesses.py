"""Advice for what a writer naturally tries before reading the manual."""

from __future__ import annotations

import re

from agents.language.names import fold
from agents.language.symbols import COLLECTIONS, NARROWED, Scope

_END = "To end the story, write `end story`."
_MAY_BE_FALSE = "For what one can be wrong about, declare a fact and name it under `beliefs`."
_INCLUDE = "For a kit or another file, write `include: [NAME]` at the top of the world."
_EVERYONE = r"every(?:one|body)"
_FOR_EACH = "Write `for each: p in {}`, and under it `do:` with `p`."
_FROM_THE_START = (
    "Memories are declared at the top of the world. For one that is held from the start, write "
    "`events: {the past: {at: day 1, effects: NAME remembers MEMORY}}` there too."
)
#: By a key that the format does not have.
KEYS = {
    **dict.fromkeys(["once", "cooldown"], "That is a key of an action: put it beside `means`."),
    **dict.fromkeys(["true", "false", "truth", "lie", "believed by"], _MAY_BE_FALSE),
    **dict.fromkeys(["import", "imports", "extends", "use", "uses", "kit", "kits"], _INCLUDE),
    "duration": "Write `takes`, under `goal`.",
    **dict.fromkeys(["memories", "memory", "remembers"], _FROM_THE_START),
}
#: By what follows a `$`.
PRONOUNS = {
    **dict.fromkeys(["he", "she"], "they"),
    **dict.fromkeys(["him", "her"], "them"),
    **dict.fromkeys(["his", "its"], "their"),
    "hers": "theirs",
    **dict.fromkeys(["himself", "herself", "itself"], "themselves"),
}
_PHRASES = {
    r"knows (.+)": r"Write `knows(\1)`.",
    r"(.+?) knows (.+)": r"Write `\1.knows(\2)`.",
    r"(?:has|holds) (?:the )?(.+)": r"Write `\1.holder is me`.",
    r"(.+?) (?:has|holds) (?:the )?(.+)": r"Write `\2.holder is \1`.",
    _EVERYONE: _FOR_EACH.format("people"),
    r"(?:an?|one) hour": "Write `1 h`.",
    r"half an hour": "Write `30 min`.",
    r"(?:a|one) (minute|day|week)": r"Write `1 \1`.",
    r"dawn|morning|afternoon|evening|dusk|night|sunrise|sunset": "Give the time, as in `07:00`.",
    r"the end|end|end the story": _END,
}

_WHO = r"(?:(?P<who>.{1,200}?)[ .])??"
_NAME = r"(?P<name>[^(),]{1,200}?)"
_OTHER = r"(?P<other>.{1,200})"
_BY = r" (?:by|about|of|from|with|towards?) "
#: `x remembers M`, in any person, with the memory and its other in brackets or out of them.
_OF_A_MEMORY = re.compile(
    rf"{_WHO}(?P<verb>remember|forget)s?(?: ?(?P<open>\()| ){_NAME}"
    rf"(?:(?:, ?|{_BY}| ?(?P<inner>\()){_OTHER}(?(inner)\)))?(?(open)\))",
    re.IGNORECASE,
)
_OF_A_TRAIT = re.compile(
    rf"{_WHO}(?:(?P<stops>(?:is|am|becomes?) (?:not|no longer)|stops? being|loses?)"
    rf"|(?:is|am)(?: now)?|becomes?|gains?) {_NAME}",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    r"(.{1,200}?)(?:\.| (?:remember|forget|become|stop|gain|lose|learn|tell|find|say|rethink"
    r"|leave|enter|must)s?\b)",
    re.IGNORECASE,
)


def advice(phrase: str) -> str | None:
    """The working form of a phrase that is good English, but not the language."""
    for pattern, template in _PHRASES.items():
        if match := re.fullmatch(pattern, phrase.strip(), re.IGNORECASE):
            return match.expand(template)
    return memory_question(phrase)


def memory_question(phrase: str) -> str | None:
    """For `x remembers M`, where a condition should be."""
    match = _OF_A_MEMORY.fullmatch(phrase)
    if not match or match["open"] or fold(match["verb"]) != "remember":
        return None
    whose = f"{who}." if (who := _who(match)) else ""
    return f"Write `{whose}remembers({', '.join(filter(None, match.group('name', 'other')))})`."


def memory_and_other(name: str, scope: Scope) -> tuple[str, str] | None:
    """The two in `slighted by me`."""
    for by in re.finditer(_BY, name, re.IGNORECASE):
        if fold(name[: by.start()]) in scope.vocabulary.memories:
            return name[: by.start()], name[by.end() :]
    return None


def amount(text: str) -> str | None:
    """For `esteem -= 1`, where `name: value` should be."""
    if not (match := re.fullmatch(r"([^=]{1,80}?) ?([-+])= ?(.{1,80})", text)):
        return None
    name, sign, value = match.groups()
    if sign == "-":
        value = f"-({value})" if re.search("[-+]", value) else f"-{value}"
    return f"Write `{{{name}: {value}}}`."


def effect(line: str, scope: Scope) -> str | None:
    """The working form of an effect that could not be read."""
    if (subject := _SUBJECT.match(line)) and (many := _collection(fold(subject[1]), scope)):
        return _FOR_EACH.format(many)
    form = _memory_effect(line, scope) or _trait_effect(line, scope)
    if form is None or "".join(form.casefold().split()) == "".join(line.casefold().split()):
        return None  # the mistake is not in its form
    return f"Write `{form}`."


def _collection(key: str, scope: Scope) -> str | None:
    if scope.declares(key):
        definition = scope.vocabulary.definitions.get(key)
        return definition.heading if definition and definition.is_collection else None
    if re.fullmatch(_EVERYONE, key):
        return "people"
    return key if key in (*COLLECTIONS, *NARROWED) else None


def _memory_effect(line: str, scope: Scope) -> str | None:
    match = _OF_A_MEMORY.fullmatch(line)
    if not match or fold(match["name"]) not in scope.vocabulary.memories:
        return None
    who, verb = _who(match) or ("" if scope.actor else "NAME"), match["verb"].lower()
    other = f" ({match['other']})" if match["other"] else ""
    return (f"{who} {verb}s" if who else verb) + f" {match['name']}{other}"


def _trait_effect(line: str, scope: Scope) -> str | None:
    match = _OF_A_TRAIT.fullmatch(line)
    if not match or (key := fold(match["name"])) not in scope.vocabulary.traits:
        return None
    if key in scope.vocabulary.actions:  # which one may well gain or lose
        return None
    who = _who(match) or ("me" if scope.actor else "NAME")
    return f"{who} {'stops being' if match['stops'] else 'becomes'} {match['name']}"


def _who(match: re.Match[str]) -> str:
    """Nothing, for the actor."""
    return "" if match["who"] in (None, "I") else match["who"]
