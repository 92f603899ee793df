"""What a tuning found."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from agents.diagnostics import misuse
from agents.model.parameters import typed
from agents.model.world import World
from agents.tools.sweep.findings import SweepCase, WhyNot
from agents.tools.tuning import patching
from agents.tools.tuning.scoring import Edit, settings

_MUCH = 1.5  # times as common, or as rare


@dataclass(frozen=True)
class NumeralChange:
    name: str
    file: str
    line: int
    column: int
    old: float
    new: float
    #: The other parameters that an alias gives the same numeral.
    also: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} {typed(self.old)} → {typed(self.new)}"

    def to_json(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("name", "file", "line", "column")}
        return plain | {"from": self.old, "to": self.new, "also": list(self.also)}


def changes_of(edit: Edit) -> tuple[NumeralChange, ...]:
    found = []
    for numeral, value in edit:
        at, also = numeral.position, tuple(each.name for each in numeral.parameters[1:])
        found.append(
            NumeralChange(numeral.name, at.file, at.line, at.column, numeral.value, value, also)
        )
    return tuple(found)


class WishShare(NamedTuple):
    """In how many seeds a wish was met, of how many; and a 95% interval."""

    met: int
    of: int
    interval: tuple[float, float]

    @property
    def share(self) -> float:
        return self.met / self.of


@dataclass(frozen=True)
class WishResult:
    name: str
    wanted: bool
    before: WishShare
    after: WishShare | None
    #: Where it falls short: the proof that no edit can meet it, and what stood in its way.
    impossible: str | None = None
    why_not: WhyNot | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "wanted": self.wanted,
            "before": self.before.share,
            "after": self.after and self.after.share,
            "interval": self.after and [round(end, 9) for end in self.after.interval],
            "impossible": self.impossible,
            "why_not": self.why_not and self.why_not.to_json(),
        }


@dataclass(frozen=True)
class SideEffect:
    """A story's share of seeds, or how many times an action is begun in an average run."""

    kind: str
    name: str
    before: float
    after: float


def side_effects(
    before: SweepCase, after: SweepCase, chance: bool, wished: Collection[str]
) -> Iterator[SideEffect]:
    """What becomes much rarer or commoner, and by more than luck would make it."""

    def means(case: SweepCase) -> dict[tuple[str, str], float]:
        found = {("story", story.name): story.share for story in case.stories}
        for row in case.hours:
            if row.action:
                found["action", row.action] = found.get(("action", row.action), 0) + row.starts
        return found

    if not (before.finished and after.finished):
        return
    old, new = means(before), means(after)
    for key in old | new:
        was, now = old.get(key, 0.0), new.get(key, 0.0)
        noise = 3 * math.sqrt(was / before.finished + now / after.finished) if chance else 0
        is_much = max(was, now) >= _MUCH * min(was, now) and abs(now - was) > noise
        if is_much and not (key[0] == "story" and key[1] in wished):
            yield SideEffect(*key, round(was, 9), round(now, 9))


@dataclass(frozen=True)
class Tuning:
    """What `tune` returns. ``before`` and ``after`` are the shares of the wish that does worst."""

    world: World = field(compare=False, repr=False)
    days: float
    #: The share of seeds that was asked for.
    share: float
    chance: bool
    wishes: tuple[WishResult, ...]
    edit: Edit = field(compare=False, repr=False)
    #: Those on which ``after`` was measured. The search saw none of them.
    seeds: range
    #: The first of them in which every wish is met.
    seed_with: int | None
    side_effects: tuple[SideEffect, ...]
    #: How many numerals it was free to change, and how many runs it made.
    numerals: int
    runs: int
    #: `interrupted` or `worker lost`. ``changes`` are then the best so far, and not measured.
    stopped: str | None = None

    @property
    def reached(self) -> bool:
        return self.after is not None and self.after >= self.share

    @property
    def before(self) -> float | None:
        return min((wish.before.share for wish in self.wishes), default=None)

    @property
    def after(self) -> float | None:
        return min((wish.after.share for wish in self.wishes if wish.after), default=None)

    @property
    def changes(self) -> tuple[NumeralChange, ...]:
        return changes_of(self.edit)

    @property
    def setup(self) -> tuple[str, ...]:
        """The changes as `--set` and ``setup`` take them."""
        return settings(self.edit)

    @property
    def patches(self) -> list[patching.Patch]:
        return [patching.Patch(each.position, each.text, typed(to)) for each, to in self.edit]

    def apply(self) -> None:
        """Write the changes into the world's files; or raise UsageError, and write none."""
        if not self.reached:
            raise misuse("the wish was not reached, so there is nothing to apply")
        if self.edit:
            patching.apply(self.world, self.patches)

    def to_json(self) -> dict[str, Any]:
        """What `storyday tune --format json` prints."""
        plain = ("seed_with", "share", "days", "chance", "numerals", "runs", "stopped")
        return {
            **{name: getattr(self, name) for name in ("reached", "before", "after")},
            "changes": [change.to_json() for change in self.changes],
            "setup": list(self.setup),
            "wishes": [wish.to_json() for wish in self.wishes],
            "side_effects": list(map(asdict, self.side_effects)),
            "seed": self.seeds.start,
            "seeds": len(self.seeds),
            **{name: getattr(self, name) for name in plain},
        }
