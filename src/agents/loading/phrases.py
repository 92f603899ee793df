"""The `language`, `untold` and `phrases` sections."""

from __future__ import annotations

import re

from agents.diagnostics import did_you_mean, listed, mistake
from agents.language import verbs
from agents.language.names import fold
from agents.language.phrases import ASIDES, FORMS, PHRASES, PLACEHOLDER, placeholders
from agents.language.typography import prose
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import NodeReader, is_empty, one_of, scalar

_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})((?:-[a-z0-9]{2,8}){0,4})", re.IGNORECASE | re.ASCII)


def read_language(node: Node) -> str:
    typed = scalar(node, "a language's code").text
    if not (tag := _LANGUAGE_TAG.fullmatch(typed.replace("_", "-"))):
        hint = "Write one such as `fr`, `ja` or `pt-BR`."
        raise mistake(f"`{typed[:80]}` is not a language's code", node.position, hint)
    return tag[1].lower() + tag[2]


def read_untold(reader: NodeReader, node: Node | None) -> dict[str, str]:
    """The phrases that it leaves out, each with no words."""
    kinds = (reader.attempt(one_of, name, tuple(ASIDES)) for name in reader.names(node, "a word"))
    return {phrase: "" for kind in kinds if kind for phrase in ASIDES[kind]}


def read_phrases(reader: NodeReader, node: Node | None) -> dict[str, str]:
    """Those that the world replaces."""
    if node is None or is_empty(node):
        return {}
    if not isinstance(node, Mapping):
        hint = "`storyday phrases` prints them all, ready to copy."
        reader.error("`phrases` is written as `key: text` lines", node.position, hint)
        return {}
    found = (reader.attempt(_phrase, *pair) for pair in reader.entries(node, "phrases"))
    return dict(filter(None, found))


def _phrase(name: Scalar, node: Node) -> tuple[str, str]:
    if (key := fold(name.text)) not in PHRASES:
        hint = did_you_mean(key, PHRASES) or "`storyday phrases` prints them all."
        raise mistake(f"there is no phrase `{name.text[:80]}`", name.position, hint)
    if is_empty(node):
        raise mistake(f"`{key}` has no words", name.position, 'To say nothing, write `""`.')
    phrase, known = scalar(node, "text", prose=True).phrase, placeholders(key)
    for verb in verbs.MARKED.finditer(phrase.text):
        verbs.marked(verb[1], phrase.locate(verb.start()))
    for forms in FORMS.finditer(phrase.text):
        verbs.given(forms[1], phrase.locate(forms.start()))
    # Blanks in place of the marks round forms keep each `$` where it stands in the file.
    text = FORMS.sub(r"  \1 ", phrase.text)
    for match in PLACEHOLDER.finditer(text):
        if match[0] != "$$" and (word := match[1] or match[2] or "").lower() not in known:
            start = next((each for each in known if word.lower().startswith(each)), None)
            hint = f"It has {listed(f'`${each}`' for each in known) or 'none'}."
            if start:
                hint += f" To end one, write `${{{start}}}{word[len(start)]}`."
            message = f"`{match[0][:80]}` stands for nothing in the phrase `{key}`"
            raise mistake(message, phrase.locate(match.start()), hint)
    if (at := PLACEHOLDER.sub(lambda match: " " * len(match[0]), text).find("${")) >= 0:
        raise mistake("this `${` is never closed", phrase.locate(at), "Add a `}`.")
    return key, prose(phrase).rstrip("\n")
