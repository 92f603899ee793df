"""Reads the nodes that hold language: expressions, constants, text and lists of effects."""

from agents.loading.phrases.blocks import effects
from agents.loading.phrases.values import (
    condition,
    conditions,
    constant,
    expression,
    hours,
    matching,
    number,
    seconds,
    span_at,
    text,
)

__all__ = [
    "condition",
    "conditions",
    "constant",
    "effects",
    "expression",
    "hours",
    "matching",
    "number",
    "seconds",
    "span_at",
    "text",
]
