"""What a sweep found."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, field
from typing import Any

from agents.diagnostics import Problem
from agents.model.world import World
from agents.tools.misses.hindrances import Hindrance

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


def wilson(count: int, of: int) -> tuple[float, float]:
    """The 95% score interval of a share. Unlike the usual one, it stays sound near 0 and 1."""
    centre = (count + _Z**2 / 2) / (of + _Z**2)
    reach = _Z * math.sqrt(count * (of - count) / of + _Z**2 / 4) / (of + _Z**2)
    low = centre - reach if count else 0.0
    high = centre + reach if count < of else 1.0
    return low, high


@dataclass(frozen=True)
class WhyNot:
    """From a closer look at ``of`` of the seeds in which something did not come true."""

    of: int
    #: For each part that `and` joins, in how many of them it held at some moment.
    parts: dict[str, int]
    #: Where it came nearest, and what stood in its way there.
    seed: int
    t: int | None
    hindrances: tuple[Hindrance, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "of": self.of,
            "parts": [{"name": name, "count": count} for name, count in self.parts.items()],
            "seed": self.seed,
            "t": self.t,
            "hindrances": [each.to_json() for each in self.hindrances],
        }


@dataclass(frozen=True)
class Frequency:
    """How often a condition came true, or a story happened."""

    name: str
    #: The number of seeds that ran to their end.
    of: int
    #: By each seed in which it happened, the second at which it first did.
    times: dict[int, int] = field(repr=False)
    #: A 95% interval for ``share``; no wider than the share itself where there is no chance.
    interval: tuple[float, float]
    #: The seed in which it happened at the median time, and the first in which it did not.
    seed_with: int | None
    seed_without: int | None
    #: For a story, the mean number of times in a run.
    per_run: float | None = None
    #: For a condition that is rare.
    why_not: WhyNot | None = None

    @property
    def count(self) -> int:
        return len(self.times)

    @property
    def share(self) -> float:
        return self.count / self.of

    @property
    def when(self) -> dict[str, int] | None:
        """The earliest, q1, median, q3 and latest of ``times``. Each is some seed's own."""
        times = sorted(self.times.values())
        names = ("earliest", "q1", "median", "q3", "latest")
        ranks = (max(0, math.ceil(quarter * len(times) / 4) - 1) for quarter in range(5))
        return {n: times[rank] for n, rank in zip(names, ranks, strict=True)} if times else None

    def to_json(self) -> dict[str, Any]:
        plain = ("name", "count", "of", "share", "when", "seed_with", "seed_without")
        return {
            **{name: getattr(self, name) for name in plain},
            "interval": [round(end, 9) for end in self.interval],
            **({} if self.per_run is None else {"per_run": self.per_run}),
            **({"why_not": self.why_not.to_json()} if self.why_not else {}),
        }


@dataclass(frozen=True)
class MeanHours:
    """One way in which a character spends time. ``hours`` and ``starts`` are means for a run."""

    who: str
    #: `act`; or `travel` or `idle`, which have no ``action``.
    kind: str
    action: str | None
    hours: float
    starts: float
    #: The number of seeds in which they did it at all.
    count: int


@dataclass(frozen=True)
class SweepCase:
    """The findings for one value of what is varied. Seeds that faulted count only in ``faults``."""

    value: str | None
    setup: tuple[str, ...]
    finished: int
    faults: dict[int, Problem]
    asks: tuple[Frequency, ...] = ()
    stories: tuple[Frequency, ...] = ()
    hours: tuple[MeanHours, ...] = ()
    #: Actions that nobody started, and events that did not fire, in any seed.
    never_done: tuple[str, ...] = ()
    never_fired: tuple[str, ...] = ()
    #: By character, the actions within their reach that only others did.
    never_done_by: dict[str, tuple[str, ...]] = field(default_factory=dict)
    #: By each thing that is varied. ``value`` is these, joined by commas.
    values: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "value": self.value,
            "values": self.values,
            "setup": list(self.setup),
            "finished": self.finished,
            "faults": [{"seed": seed, **fault.to_json()} for seed, fault in self.faults.items()],
            "asks": [ask.to_json() for ask in self.asks],
            "stories": [story.to_json() for story in self.stories],
            "hours": [asdict(row) for row in self.hours],
            "never_done": list(self.never_done),
            "never_fired": list(self.never_fired),
            "never_done_by": {who: list(names) for who, names in self.never_done_by.items()},
        }


@dataclass(frozen=True)
class Sweep:
    """What `sweep` returns. With nothing varied there is one case."""

    world: World = field(compare=False)
    days: float
    seed: int
    seeds: int
    #: Without chance every seed tells the same story, so only the first is run.
    chance: bool
    varied: str | None
    cases: tuple[SweepCase, ...]
    #: `interrupted` or `worker lost`, if it stopped short.
    stopped: str | None

    @property
    def title(self) -> str:
        return self.world.title

    def to_json(self) -> dict[str, Any]:
        """What `storyday sweep --format json` prints."""
        plain = ("title", "days", "seed", "seeds", "chance", "varied", "stopped")
        return {
            **{name: getattr(self, name) for name in plain},
            "cases": [case.to_json() for case in self.cases],
        }
