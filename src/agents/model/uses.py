"""What each expression of a world is for. A field that holds any says so, once, beside itself.

From that follow the list of all that a part works out, and which of it is read as believed.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from enum import Flag, auto
from functools import cache
from typing import Any

from agents.language.tree import Node


class Use(Flag):
    """Choices read beliefs, and consequences read the truth."""

    SCORE = auto()  # decides an action's options, or their scores
    CHOICE = auto()  # anything else that goes by what someone believes
    RATE = auto()  # a drift, which is believed too, but which `World.rates` lists
    CONSEQUENCE = auto()

    BELIEVED = SCORE | CHOICE | RATE
    ROOT = SCORE | CHOICE | CONSEQUENCE


# The `metadata` of a field that holds nodes, or components that do.
SCORE = {"use": Use.SCORE}
CHOICE = {"use": Use.CHOICE}
RATE = {"use": Use.RATE}
CONSEQUENCE = {"use": Use.CONSEQUENCE}
MIXED = {"use": Use.BELIEVED | Use.CONSEQUENCE}  # a component whose own fields say


class Component:
    """A dataclass of the model that holds expressions, lists of effects or texts."""

    def roots(self, use: Use = Use.ROOT) -> Sequence[Node]:
        """The nodes in those of its fields that have any of these uses, in their order."""
        found: list[Node] = []
        for name in self.fields_for(use):
            found += _roots_in(getattr(self, name), use)
        return found

    @classmethod
    @cache
    def fields_for(cls: Any, use: Use) -> tuple[str, ...]:
        marked = (field for field in fields(cls) if "use" in field.metadata)
        return tuple(field.name for field in marked if field.metadata["use"] & use)


def _roots_in(value: object, use: Use) -> Sequence[Node]:
    if isinstance(value, Node):
        return [value]
    if isinstance(value, Component):
        return value.roots(use)
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return [root for item in value for root in _roots_in(item, use)]
    return []
