"""The names that a world's file means by some names and tags."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self


class Bearers(frozenset[str]):
    """It keeps the tags, since a host may later add someone or something that has one.

    `Vocabulary.bearers` gives them with those.
    """

    tags: frozenset[str]

    def __new__(cls, names: Iterable[str] = (), tags: Iterable[str] = ()) -> Self:
        bearers = super().__new__(cls, names)
        bearers.tags = frozenset(tags)
        return bearers
