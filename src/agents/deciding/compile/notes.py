"""Source that notes what a bid depends on, as tests that always pass. Only `best first` has any."""

from __future__ import annotations

from collections.abc import Container, Iterable
from itertools import chain

from agents.deciding.compile.dependencies import EVERYTHING, Dependencies, near_roles
from agents.engine.compile.code import Code
from agents.language import access
from agents.language.symbols import PERSON, Collection
from agents.language.tree import Constant, Expr
from agents.model.action import Action
from agents.model.world import World


class Notes:
    def __init__(self, world: World, code: Code) -> None:
        self._code = code
        self._dependencies = world.rules.derived(Dependencies) if world.best_first else None

    def reading(self, action: Action | None, *exprs: Expr) -> list[str]:
        """With no ``action``, for what knows of no roles: its slots are its own groups'."""
        return self._reads(chain(*map(access.reads, exprs)), near_roles(action) if action else ())

    def members(self, action: Action, collection: Collection) -> list[str]:
        """For going through those who could fill a role."""
        if self._dependencies and collection is Collection.PEOPLE_HERE:
            return _noting(f"{self._code.constant(self._dependencies.newcomers[action])}[here]")
        nobody = Constant(action.motives.base.span, PERSON, None)  # no node does the reading
        return self._reads(access.members(nobody, collection), ())

    def fillers(self, action: Action) -> list[str]:
        if not self._dependencies:
            return []
        fillers = self._code.constant(self._dependencies.fillers[action])
        return _noting(*(f"{fillers}[r{slot}]" for slot in near_roles(action)))

    def here(self) -> list[str]:
        return self._mask(0, True)

    def everything(self) -> list[str]:
        return self._mask(EVERYTHING, False)

    def _reads(self, reads: Iterable[access.Access], near: Container[int]) -> list[str]:
        return self._mask(*self._dependencies.mask(reads, near)) if self._dependencies else []

    def _mask(self, mask: int, is_local: bool) -> list[str]:
        if not self._dependencies:
            return []
        masks = []
        if is_local:
            masks.append(f"{self._code.constant(self._dependencies.at)}[here]")
        if mask:
            masks.append(self._code.constant(mask))
        return _noting(*masks)


def _noting(*masks: str) -> list[str]:
    return [f"(seen := seen | {' | '.join(masks)}) is seen"] if masks else []
