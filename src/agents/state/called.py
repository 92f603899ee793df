"""The names that effects have given, as in `bride.called = "Mrs Thorne"`.

Only prose reads them. It is worded long after it happens, so each row of the log is stamped with
the names of its moment.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agents.language.symbols import MAX_NAME_LENGTH

#: The key of a row's note that holds them.
STAMP = "called"


class Called(NamedTuple):
    names: Mapping[str, str]
    #: For each renaming by effects that are not yet logged: the names before, and what was said.
    unlogged: tuple[tuple[Mapping[str, str], tuple[object, ...]], ...] = ()

    def with_name(self, key: str, name: str, said: Sequence[object]) -> Called:
        """A name that has come out blank changes nothing."""
        if not (name := name.replace("\n", " ").strip()[:MAX_NAME_LENGTH]):
            return self
        return Called({**self.names, key: name}, (*self.unlogged, (self.names, tuple(said))))

    def before_effects(self) -> Mapping[str, str]:
        return self.unlogged[0][0] if self.unlogged else self.names

    def when_said(self, told: object) -> Mapping[str, str]:
        for names, said in self.unlogged:
            if any(each is told for each in said):
                return names
        return self.names

    def logged(self) -> Called:
        return Called(self.names)
