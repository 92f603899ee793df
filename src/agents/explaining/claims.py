"""That a matter has some value, in the world's own words where it has any."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from agents.diagnostics import Position, RunError
from agents.engine.program import Program
from agents.language.symbols import MATTER, Value
from agents.language.text import Text, read_text
from agents.loading.expressions import span_at
from agents.model.belief import Matter
from agents.model.world import World
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.truth import imagine, unshare


class Claim(NamedTuple):
    matter: Matter
    value: Value
    #: By the matter's `text`. None if it has none.
    words: str | None = None
    #: Whether the words say that it is so, where the claim is that it is not.
    is_denied: bool = False


def claim(state: StateData, who: str, matter: Matter, value: Value) -> Claim:
    """Anything else that its text quotes is as ``who`` believes it."""
    if matter.topic and matter.topic.key not in state.world.vocabulary.matter_texts:
        return Claim(matter, value)
    with suppress(RunError):
        words = _worded(state, who, matter, value)
        # A text need not say which way its yes or no stands.
        is_denied = value is False and words == _worded(state, who, matter, True)
        return Claim(matter, value, words, is_denied)
    return Claim(matter, value)


def _worded(state: StateData, who: str, matter: Matter, value: Value) -> str:
    world = state.world
    view = copy(world.derived(Beliefs).view(state, state.people[who]))
    view.record = None
    unshare(view, {matter.subject, matter.partner})
    imagine(view, matter, value)
    me, text = view.people[who], world.derived(matter_text)
    values = Program.of(world).functions[text.values](view, me, (matter.name,), me.place)
    return text.render(0, values, state.narrator).strip().removesuffix(".")


def matter_text(world: World) -> Text:
    """`$matter`, as a writer would have it in an action's text."""
    scope = replace(world.scope(actor=True), locals=(("matter", MATTER),))
    return read_text([span_at(Position(world.source), "$matter")], scope)
