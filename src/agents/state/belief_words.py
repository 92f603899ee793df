"""A belief in storyday's own words."""

from __future__ import annotations

from agents.language.narrator import Narrator
from agents.language.symbols import Value
from agents.model.belief import Matter


def in_words(narrator: Narrator, matter: Matter, value: Value) -> str:
    """That a matter has a value, as a clause."""
    variable, subject = matter.variable, narrator.name(matter.subject or "")
    if matter.kind == "secret":
        return narrator.secrets[matter.name].removesuffix(".")
    if variable is None:
        place, other = value
        if other and matter.kind == "thing":
            return narrator.phrase("is held", subject=subject, holder=narrator.name(other))
        key = "is gone" if other else "is missing" if place is None else "is at"
        return narrator.phrase(key, subject=subject, place=narrator.place(place))
    what = variable.name
    if matter.toward:
        what = narrator.phrase("toward", what=what, other=narrator.name(matter.toward))
    if matter.subject:
        what = narrator.phrase("whose", subject=subject, what=what)
    if isinstance(value, bool):
        return narrator.phrase("is so" if value else "is not so", what=what)
    return narrator.phrase("has value", what=what, value=narrator.value(variable.type, value))
