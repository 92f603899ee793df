"""A decision with its working shown: the motive table."""

from __future__ import annotations

from dataclasses import KW_ONLY, asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from agents.deciding.question import Pending, Played, Question
from agents.diagnostics import Position
from agents.engine.state import State
from agents.explaining.naming import KEYS, Naming
from agents.history.run import Run
from agents.history.sentences import named
from agents.language.tree import Expr
from agents.state.option import Option


@dataclass(frozen=True)
class Mistake:
    """A wrong belief, with the truth beside it. Both are text."""

    who: str
    matter: str
    value: str
    truth: str
    #: Who told them; themselves if they saw it; None if they assume it.
    source: str | None
    origin: str  # the same in words, with when
    message: str = field(repr=False)

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, Any]:
        keys = "who", "matter", "value", "truth", "source", "origin"
        return {key: getattr(self, key) for key in keys}


def _mistakes_json(mistakes: tuple[Mistake, ...]) -> dict[str, Any]:
    return {"mistakes": [each.to_json() for each in mistakes]} if mistakes else {}


@dataclass(frozen=True)
class WeighedMemory:
    """What one memory adds to a term's value."""

    name: str
    other: str | None
    t: int
    text: str
    amount: float
    message: str


@dataclass(frozen=True)
class WeighedTerm:
    """One dₘ × dₚ. With a curve, it is ``curved`` that is multiplied."""

    motive: str
    value: float
    weight: float
    product: float
    curve: str | None = None
    curved: float | None = None
    #: The name of the host's callable that gave the weight.
    function: str | None = None
    #: The wrong beliefs that its value and weight read.
    mistakes: tuple[Mistake, ...] = ()
    #: Those that add to its value, the largest first.
    memories: tuple[WeighedMemory, ...] = ()

    def to_json(self) -> dict[str, Any]:
        keys = "motive", "value", "weight", "product", "curve", "curved"
        return {
            **{key: getattr(self, key) for key in keys},
            **({"function": self.function} if self.function else {}),
            **_mistakes_json(self.mistakes),
            **({"memories": [*map(asdict, self.memories)]} if self.memories else {}),
        }


@dataclass(frozen=True)
class Factor:
    """A consideration, or a trait of personality."""

    label: str
    kind: str
    value: float


@dataclass(frozen=True)
class Blocker:
    """One reason why an option is impossible."""

    #: means, not held, unfilled, unreachable, hours, closed, consideration, personality, forced,
    #: busy or spent; of an objective, achieved, waiting, no plan or gave up; of a mere step, not
    #: planned; of an occasion, unscheduled, untimely or reluctant; and for a guest, staying.
    kind: str
    clause: str  # as the writer typed it
    position: Position
    message: str
    _: KW_ONLY
    #: What it is counted under over a run, as in “blocked by …”.
    label: str = field(repr=False)
    saw: dict[str, str] = field(default_factory=dict)  # the values it read, as text
    mistakes: tuple[Mistake, ...] = ()
    #: The message without those values and mistakes, if it has any.
    gist: str | None = field(default=None, repr=False)
    #: Whether it may clear with nothing but time, whatever its expression reads.
    may_pass: bool = field(default=False, repr=False)
    expr: Expr | None = field(default=None, repr=False, compare=False)
    #: Where a plan is in question, the expressions that it turned on, each with its option.
    grounds: tuple[tuple[Option, Expr], ...] = field(default=(), repr=False, compare=False)

    def with_mistakes(self, mistakes: tuple[Mistake, ...]) -> Blocker:
        """With the truth at the end of its message."""
        if not mistakes:
            return self
        message = "; ".join([self.message, *(each.message for each in mistakes)])
        return replace(self, message=message, mistakes=mistakes, gist=self.gist or self.message)

    def concealed(self) -> Blocker:
        """For a player, who is not to learn true values from it."""
        return replace(self, message=self.gist or self.message, saw={}, mistakes=())

    @property
    def file(self) -> str:
        return self.position.file

    @property
    def line(self) -> int:
        return self.position.line

    def to_json(self) -> dict[str, Any]:
        keys = "kind", "clause", "saw", "message", "file", "line"
        return {key: getattr(self, key) for key in keys} | _mistakes_json(self.mistakes)


@dataclass(frozen=True)
class ShownStep:
    """``t`` is when it would start, after the journey and any wait."""

    action: str
    roles: dict[str, str]
    place: str | None
    t: int
    time: str
    option: Option = field(repr=False, compare=False)
    #: The wrong beliefs that its place, means and effort would read.
    mistakes: tuple[Mistake, ...] = ()
    date: str | None = None
    when: str = ""  # for a reader

    @property
    def label(self) -> str:
        return named(self.action, self.roles)

    def to_json(self) -> dict[str, Any]:
        found = {key: getattr(self, key) for key in ("action", "roles", "place", "t", "time")}
        return found | ({"date": self.date} if self.date else {}) | _mistakes_json(self.mistakes)


@dataclass(frozen=True)
class ShownPlan:
    cost: float  # minutes
    steps: tuple[ShownStep, ...]
    #: Whether it was made earlier and will still do, so that no cheaper one was looked for.
    is_kept: bool
    #: In words, each step that it does without because it has been refused.
    without: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        without = {"without": list(self.without)} if self.without else {}
        return {"cost": self.cost, "steps": steps, "kept": self.is_kept} | without


@dataclass(frozen=True)
class WeighedOption:
    """One row of the table. An impossible option has no ``score``, but its terms where it can."""

    action: str
    roles: dict[str, str]
    place: str | None
    blockers: tuple[Blocker, ...] = ()
    base: float | None = None
    terms: tuple[WeighedTerm, ...] = ()
    motive: float | None = None  # base + Σ dₘ·dₚ
    factors: tuple[Factor, ...] = ()
    inertia: float = 0.0
    commitment: float = 0.0
    score: float | None = None
    rank: float = 0.0
    #: Whether another rank competed instead: a higher one, or a lower if this one's were too weak.
    outranked: bool = False
    odds: float = 0.0
    chosen: bool = False
    #: `option`; `unfinished` for what they are in the middle of; or `invitation`.
    standing: str = "option"
    option: Option | None = field(default=None, repr=False, compare=False)
    #: Of an objective that is possible or waiting.
    plan: ShownPlan | None = None
    #: The name of the host's callable that gave the base.
    function: str | None = None
    #: The wrong beliefs that its place, roles, means and numbers read.
    mistakes: tuple[Mistake, ...] = ()

    @property
    def possible(self) -> bool:
        return not self.blockers

    @property
    def blocked_by(self) -> str | None:
        return self.blockers[0].message if self.blockers else None

    @property
    def label(self) -> str:
        return self.words(KEYS)

    def words(self, names: Naming) -> str:
        if self.standing == "invitation" and self.option:
            return f"{self.action} (asked by {names(self.option.fillers[-1])})"
        return names.doing(self.action, self.roles)

    def to_json(self) -> dict[str, Any]:
        plain = ("action", "roles", "place", "possible", "blocked_by", "score", "base", "motive")
        shaping = ("inertia", "commitment", "rank", "outranked", "odds", "chosen", "standing")
        return {
            **{name: getattr(self, name) for name in plain},
            **({"function": self.function} if self.function else {}),
            "terms": [term.to_json() for term in self.terms],
            "factors": [asdict(factor) for factor in self.factors],
            **{name: getattr(self, name) for name in shaping},
            "blockers": [blocker.to_json() for blocker in self.blockers],
            **({"plan": self.plan.to_json()} if self.plan else {}),
            **_mistakes_json(self.mistakes),
        }


@dataclass(frozen=True, repr=False)
class Decision:
    """What `why` gives. ``options`` are in the order of the world's file."""

    t: int
    time: str
    who: str
    channel: str
    #: `choice`; `rethink` in the middle of something; `invitation`; or `forced`.
    kind: str
    options: tuple[WeighedOption, ...]
    #: What a rank's best must score above, to shut out the ranks below.
    threshold: float = 0.05
    asker: str | None = None
    forced_by: str | None = None
    #: The guests' own tables, where the chosen option is a shared action.
    answers: tuple[Decision, ...] = ()
    #: The same character's earlier decisions in this instant, such as one that was refused.
    earlier: tuple[Decision, ...] = ()
    #: Their decisions behind what they began on other channels, at the time that was asked about.
    meanwhile: tuple[Decision, ...] = ()
    #: Where a player decides, the row that the character would have chosen.
    would: WeighedOption | None = None
    #: Where they were nudged, the best row; or if they were nudged to that, the one luck picked.
    passed_over: WeighedOption | None = None
    #: The world as the character saw it, and what they were asked: enough to decide again.
    state: State = field(kw_only=True, repr=False, compare=False)
    question: Question = field(kw_only=True, repr=False, compare=False)
    #: The id of the first event after it.
    next_event: int = field(default=0, kw_only=True, repr=False, compare=False)
    #: The run as it stood before this instant, to try what-ifs on twins of.
    outset: Run | None = field(default=None, kw_only=True, repr=False, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"outset": None}  # a run holds compiled code

    @property
    def played(self) -> bool:
        """Whether a player made it."""
        return isinstance(self.question.player, Played)

    @property
    def pending(self) -> bool:
        """Whether a player has yet to make it."""
        return self.question.player is Pending.PENDING

    @property
    def nudged(self) -> bool:
        """Whether a nudge made it go otherwise than it would have."""
        return self.passed_over is not None

    @cached_property
    def has_ranks(self) -> bool:
        return len({row.rank for row in self.options}) > 1

    @property
    def date(self) -> str | None:
        """As `1811-09-29`; None in a world with no dates."""
        return self.state.world.calendar.iso(self.t)

    @property
    def when(self) -> str:
        """The moment for a reader, as `Event.when` gives it."""
        return self.state.world.calendar.show(self.t)

    @cached_property
    def chosen(self) -> WeighedOption | None:
        return next((row for row in self.options if row.chosen), None)

    @property
    def invitation_row(self) -> WeighedOption:
        """Only an invitation has one."""
        return next(row for row in self.options if row.standing == "invitation")

    @property
    def accepted(self) -> bool | None:
        """The answer to an invitation."""
        if self.kind != "invitation":
            return None
        return self.chosen is not None and self.chosen.standing == "invitation"

    @property
    def runner_up(self) -> WeighedOption | None:
        return next(
            (row for row in self.ranked if row.possible and not row.chosen and not row.outranked),
            None,
        )

    @property
    def margin(self) -> float | None:
        """How far the winner was ahead; negative where luck or a nudge took a lesser option."""
        chosen, rival = self.chosen, self.runner_up
        if chosen is None or rival is None or chosen.score is None or rival.score is None:
            return None
        return chosen.score - rival.score

    @cached_property
    def ranked(self) -> list[WeighedOption]:
        """The winner, then the others by score, then the impossible."""
        return sorted(
            self.options,
            key=lambda row: (not row.chosen, not row.possible, row.outranked, -(row.score or 0)),
        )

    def records(self) -> list[dict[str, Any]]:
        """A flat record of each option, with each motive's product, for `pandas.DataFrame`."""
        plain = ("action", "roles", "place", "possible", "chosen", "score", "base", "blocked_by")
        found = []
        for row in self.ranked:
            record = {name: getattr(row, name) for name in plain}
            products = {term.motive: term.product for term in row.terms if term.motive not in plain}
            found.append(record | products)
        return found

    def __repr__(self) -> str:
        return f"<Decision: {self.when} {self.who}, {self.chosen and self.chosen.label}>"

    def _of_player(self) -> dict[str, Any]:
        would = self.would and {"action": self.would.action, "roles": self.would.roles}
        return {"played": self.played, "pending": self.pending, "would": would}

    def _of_nudge(self) -> dict[str, Any]:
        passed_over = {key: getattr(self.passed_over, key) for key in ("action", "roles", "score")}
        return {"nudged": True, "passed_over": passed_over}

    def to_json(self) -> dict[str, Any]:
        """What `storyday why --format json` prints."""
        chosen = self.chosen
        plain = ("who", "channel", "kind", "margin", "asker", "accepted", "forced_by")
        return {
            "t": self.t,
            **self.state.world.calendar.to_json(self.t),
            **{name: getattr(self, name) for name in plain},
            "threshold": self.threshold,
            **(self._of_player() if self.question.player else {}),
            **(self._of_nudge() if self.nudged else {}),
            "chosen": chosen and {"action": chosen.action, "roles": chosen.roles},
            "options": [row.to_json() for row in self.options],
            "answers": [answer.to_json() for answer in self.answers],
            "earlier": [decision.to_json() for decision in self.earlier],
            "meanwhile": [decision.to_json() for decision in self.meanwhile],
        }
