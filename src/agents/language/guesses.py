"""Advice for what a writer naturally tries before reading the manual."""

from __future__ import annotations

import re

from agents.language.names import fold
from agents.language.numerals import MULTIPLES, duration_at
from agents.language.symbols import COLLECTIONS, NARROWED, Kind, Scope

_END = "To end the story, write `end story`."
_MAY_BE_FALSE = "For what one can be wrong about, declare a fact and name it under `beliefs`."
_INCLUDE = "For a kit or another file, write `include: [NAME]` at the top of the world."
_EVERYONE = r"every(?:one|body)"
#: As the subject or the object of an effect.
EVERYONE = re.compile(
    rf"(?:^|(?<=^tell )|(?<=^move )|(?<=^interrupt )|(?<= tells ))"
    rf"(?:{_EVERYONE}|all(?= must | here must ))(?P<here> here)?\b",
    re.IGNORECASE,
)
_FOR_EACH = "Write `for each: p in {}`, and under it `do:` with `p`."
_FROM_THE_START = (
    "Memories are declared at the top of the world. For one that is held from the start, write "
    "`events: {the past: {at: day 1, effects: NAME remembers MEMORY}}` there too."
)
KIN = (
    *("sister", "brother", "sibling", "twin", "mother", "father", "parent", "son", "daughter"),
    *("child", "aunt", "uncle", "niece", "nephew", "cousin", "grandmother", "grandfather"),
    *("sisters", "brothers", "siblings", "parents", "sons", "daughters", "children", "cousins"),
    *("family", "relatives", "related to", "kin"),
)
SPOUSES = ("wife", "husband", "married to", "married", "spouse")
#: By a key that the format does not have.
KEYS = {
    **dict.fromkeys(["once", "cooldown"], "That is a key of an action: put it beside `means`."),
    **dict.fromkeys(["true", "false", "truth", "lie", "believed by"], _MAY_BE_FALSE),
    **dict.fromkeys(["import", "imports", "extends", "use", "uses", "kit", "kits"], _INCLUDE),
    **{
        word: f"It goes under `relations`, as in `relations: {{{word}: NAME}}`."
        for word in (*KIN, *SPOUSES)
    },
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
    r"(?:a|one) (minute|day|week|month|year)": r"Write `1 \1`.",
    r"a fortnight": "Write `2 weeks`.",
    r"daily|every day": "For a length of time, write `1 day`.",
    r"(hour|week|month|year)ly": r"For a length of time, write `1 \1`.",
    r"she|he|they|i": "The actor is `me`, and their own values need no name: `hunger > 0.5`.",
    r"dawn|morning|afternoon|evening|dusk|night|sunrise|sunset": "Give the time, as in `07:00`.",
    r"(?:after|before|once) .+": (
        "For an action, write `times(ACTION) > 0`, or `== 0`. For an event, have it set a fact."
    ),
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
_VERB = "remember|forget|become|stop|gain|lose|learn|tell|find|say|rethink|leave|enter"
_SUBJECT = re.compile(rf"(.{{1,200}}?)(?:\.| (?:{_VERB}|must)s?\b)", re.IGNORECASE)
_OBJECT = re.compile(r"(?:tell|move|interrupt) (.{1,200}?)(?: about | that | to |$)", re.IGNORECASE)
_OF_PERSONALITY = re.compile(
    r"(?:(?P<who>.{1,200}?)\.)?personality(?:[.( ](?P<name>[^=()]{1,200}?)\)?)?"
    r" ?(?P<sign>[-+*]?=) ?(?P<value>.{1,200})",
    re.IGNORECASE,
)
_RENAMINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?:(?P<who>.{1,200}?)(?:\.|['’]s ))?(?:called|name) ?(?:=|is |becomes ) ?"
        r"(?P<name>.{1,200})",
        r"(?P<who>.{1,200}?) is (?:now )?(?:called|named|renamed|known as) (?P<name>.{1,200})",
        r"rename (?P<who>.{1,200}?) (?:to|as) (?P<name>.{1,200})",
        r"(?P<who>.{1,200}?) (?:becomes|is now) (?P<name>(?:Mrs?|Lady|Lord|Sir|Dame)\b.{1,200})",
    )
]
_SMALL_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ONES = {word: number for number, word in enumerate(_SMALL_WORDS.split())}
_TENS = {word: 10 * number for number, word in enumerate(_TENS_WORDS.split(), 2)}
_SPELT = re.compile(
    rf"(?P<tens>{'|'.join(_TENS)})? ?(?P<ones>{'|'.join(_ONES)})?"
    rf"(?: (?P<times>{'|'.join(MULTIPLES)}))?(?: (?:pounds?|guineas?|dollars?|euros?))?"
    r"(?P<unit> (?:second|minute|hour|day|week|month|year)s?)?"
)
_DELAYED = re.compile(r"(.+?),? (?:in|after) (\d[^,]*)", re.IGNORECASE)


def advice(phrase: str) -> str | None:
    """The working form of a phrase that is good English, but not the language."""
    for pattern, template in _PHRASES.items():
        if match := re.fullmatch(pattern, phrase.strip(), re.IGNORECASE):
            return match.expand(template)
    return memory_question(phrase) or in_figures(phrase)


def in_figures(words: str) -> str | None:
    """For `fifty`, `two thousand pounds`, `four hours` or `USD 50`."""
    if coded := re.fullmatch(r"(?:[A-Z]{3}|Rs\.?|kr\.?) ?(\d[\d.]*)", words):
        return f"Write `{coded[1]}`."
    match = _SPELT.fullmatch(words.lower().replace("-", " "))
    if not match or not (match["tens"] or match["ones"]):
        return None
    number = _TENS.get(match["tens"], 0) + _ONES.get(match["ones"], 0)
    return f"Write `{number * MULTIPLES.get(match['times'], 1)}{match['unit'] or ''}`."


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
    if hint := _delayed(line, scope) or _for_each(line, scope) or _personality_effect(line, scope):
        return hint
    form = _memory_effect(line, scope) or _trait_effect(line, scope) or _renaming(line, scope)
    if form is None or "".join(form.casefold().split()) == "".join(line.casefold().split()):
        return None  # the mistake is not in its form
    return f"Write `{form}`."


def _delayed(line: str, scope: Scope) -> str | None:
    """Only an event can wait. It has no actor, so the actor takes a role."""
    match = _DELAYED.fullmatch(line)
    if not match or fold(line).startswith("schedule ") or not duration_at(match[2], 0):
        return None
    now, roles, given = match[1], "locked: yes", ""
    if scope.actor and (own := re.match(rf"({_VERB})\b", now)):
        now, roles, given = (
            f"sender {own[1]}s{now[own.end() :]}",
            "roles: {sender: people}",
            " (me)",
        )
    return (
        f"Write `schedule later on{given} in {match[2]}`. "
        f"Declare `later on: {{{roles}, effects: {now}}}` under `events:` at the top of the world."
    )


def _for_each(line: str, scope: Scope) -> str | None:
    subject = _OBJECT.match(line) or _SUBJECT.match(line)
    member = "each one" if scope.declares("p") else "p"
    if not subject or not (many := _collection(fold(subject[1]), scope, member)):
        return None
    rest = re.sub(rf"^ ({_VERB})\b", r" \1s", line[subject.end(1) :])
    each = line[: subject.start(1)] + member + rest
    hint = f"Write `{{for each: {member} in {many}, do: {each}}}`."
    return (
        f"{hint} That leaves out the actor." if scope.actor and many.startswith("people") else hint
    )


def _collection(key: str, scope: Scope, member: str) -> str | None:
    if scope.declares(key):
        definition = scope.vocabulary.definitions.get(key)
        return definition.heading if definition and definition.is_collection else None
    noun = re.sub(r"^(?:all of the|all the|all|the|every|each) ", "", key)
    for tag in noun, noun.removesuffix("s"):
        if Kind.PERSON in scope.vocabulary.tags.get(tag, ()):
            return f"people where {member} is {tag}"
    if everyone := re.fullmatch(rf"(?:{_EVERYONE}|all|they all)(?: else)?( here| present)?", key):
        return "people here" if everyone[1] else "people"
    return noun if noun in (*COLLECTIONS, *NARROWED) else None


def _personality_effect(line: str, scope: Scope) -> str | None:
    """A personality is fixed, but what it goes by need not be."""
    match = _OF_PERSONALITY.fullmatch(line)
    if not match or scope.declares("personality"):
        return None
    who, vocabulary = _who(match) or ("" if scope.actor else "NAME"), scope.vocabulary
    name, sign, value = match["name"] or match["value"], match["sign"], match["value"]
    is_nil = sign in ("=", "*=") and fold(value) in ("0", "0.0", "no", "false")
    if fold(name) in vocabulary.traits:
        return f"Write `{who or 'me'} {'stops being' if is_nil else 'becomes'} {name}`."
    if not vocabulary.matching(name, Kind.ACTION):
        return "To change someone's nature, declare it under `traits:`, and write `become TRAIT`."
    if is_nil and fold(name) in vocabulary.actions:
        return f"Write `{who} loses {name}`." if who else f"Write `lose {name}`."
    stat = f"taste for {name}"
    return (
        f"Write `{who + '.' if who else ''}{stat} {sign} {value}`. Declare `{stat}: 1` under "
        f"`stats`, and give the character `personality: {{{name}: {stat}}}`."
    )


def _renaming(line: str, scope: Scope) -> str | None:
    match = next(filter(None, (form.fullmatch(line) for form in _RENAMINGS)), None)
    if not match or scope.declares("called") or scope.declares("name"):
        return None
    who, name = _who(match) or ("me" if scope.actor else "NAME"), match["name"].strip("\"'“”‘’")
    if fold(name) in scope.vocabulary.variables or scope.slot_of(fold(name)) is not None:
        name = f"${name}"
    return f'{who}.called = "{name}"'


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
