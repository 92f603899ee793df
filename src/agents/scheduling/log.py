"""What has happened: kept as bare rows, and shown as events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any, Literal, NamedTuple, cast, overload

from agents.engine.option import Option
from agents.engine.state import Told
from agents.model.action import BODY, Join
from agents.model.world import World
from agents.scheduling.agenda import Activity, Order
from agents.scheduling.wording import plain_words

#: t, who, kind, action, fillers, place, score, what was told, and a note of anything else.
Row = tuple[
    int,
    str | None,
    str,
    str | None,
    tuple[str, ...],
    str | None,
    float | None,
    Told | None,
    dict[str, Any] | None,
]


_WIDTH = 9


class Rows:
    """Kept end to end in one list: a tuple each would cost memory, and set off the collector."""

    def __init__(self, cells: list[Any] | None = None) -> None:
        self._cells = cells or []
        self.append: Callable[[Row], None] = self._cells.extend
        self.clear = self._cells.clear

    def first(self, count: int) -> Rows:
        return Rows(self._cells[: count * _WIDTH])

    def __len__(self) -> int:
        return len(self._cells) // _WIDTH

    def __getitem__(self, index: int) -> Row:
        return cast(Row, tuple(self._cells[index * _WIDTH : (index + 1) * _WIDTH]))

    def __iter__(self) -> Iterator[Row]:
        return zip(*[iter(self._cells)] * _WIDTH, strict=True)


class Question(NamedTuple):
    """A decision that a character has to make. With the state, it is enough to make it again."""

    kind: Literal["choice", "rethink", "invitation", "forced"]
    who: str
    channel: str = BODY
    activity: Activity | None = None  # what they are in the middle of
    order: Order | None = None
    invitation: tuple[Option, Join] | None = None

    @property
    def is_taken_along(self) -> bool:
        """For a role that joins `always`: there is nothing to weigh."""
        return self.invitation is not None and self.invitation[1].motives is None


class Log:
    def __init__(self, first_id: int = 0, rows: Rows | None = None) -> None:
        self.rows = rows or Rows()
        self.first_id = first_id
        #: By lane, the time of each decision.
        self.decisions: defaultdict[int, list[int]] = defaultdict(list)
        #: Replays hang their own functions here, to see each row and each question as it comes.
        self.record: Callable[[Row], None] = self.rows.append
        self.on_question: Callable[[Question], None] | None = None
        #: Called once an instant, when all that ends has ended and nobody has yet gone on.
        self.on_endings: Callable[[], None] | None = None

    @property
    def next_id(self) -> int:
        return self.first_id + len(self.rows)

    def forget(self) -> None:
        self.first_id = self.next_id
        self.rows.clear()
        self.decisions.clear()


class Event:
    """One thing that happened. Its attributes are the fields of `to_json`, worked out when read."""

    __slots__ = ("_row", "_world", "id")

    def __init__(self, id: int, row: Row, world: World) -> None:
        self.id, self._row, self._world = id, row, world

    @property
    def t(self) -> int:
        """Seconds since the story's start."""
        return self._row[0]

    @property
    def time(self) -> str:
        return self._world.calendar.show(self.t)

    @property
    def who(self) -> str | None:
        return self._row[1]

    @property
    def event(self) -> str:
        """travel, start, finish, thwarted, idle, say, interrupted, refused or event."""
        return self._row[2]

    @property
    def action(self) -> str | None:
        return self._row[3]

    @property
    def roles(self) -> dict[str, str]:
        return self._world.actions[self.action].cast(self._row[4]) if self.action else {}

    @property
    def place(self) -> str | None:
        return self._row[5] or None

    @property
    def score(self) -> float | None:
        return self._row[6]

    @property
    def channel(self) -> str | None:
        if self.action:
            return self._world.actions[self.action].channel
        return BODY if self.who else None

    @property
    def details(self) -> dict[str, Any]:
        """Any of name, intervention, asker, forced_by, refused_by, reason and stopped_at."""
        return dict(self._row[8] or {})

    @property
    def is_written(self) -> bool:
        """Whether its text is the writer's own."""
        return self._row[7] is not None

    @property
    def text(self) -> str | None:
        """The writer's words if there are any; else plain ones; None for a `finish`."""
        if (told := self._row[7]) is None:
            return plain_words(self)
        text, variant, values = told
        return text.render(variant, values, self._world.pronouns, self._world.secret_texts)

    def to_json(self) -> dict[str, Any]:
        """One line of `storyday run --format jsonl`."""
        return {
            "id": self.id,
            "t": self.t,
            "time": self.time,
            "who": self.who,
            "event": self.event,
            "action": self.action,
            "roles": self.roles,
            "place": self.place,
            "score": None if self.score is None else round(self.score, 9) + 0.0,
            "text": self.text,
            "channel": self.channel,
            **self.details,
        }

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Event) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.id, *self._row[:4]))

    def __repr__(self) -> str:
        words = " ".join(filter(None, (self.time, self.who, self.event, self.action)))
        return f"<Event {self.id}: {words}>"


class Events(Sequence[Event]):
    """The events so far, in order. It does not grow as the run goes on."""

    def __init__(self, log: Log, world: World) -> None:
        self._rows, self._first_id, self._length = log.rows, log.first_id, len(log.rows)
        self._world = world

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._event(i) for i in range(self._length)[index]]
        return self._event(range(self._length)[index])

    def __iter__(self) -> Iterator[Event]:
        ids = range(self._first_id, self._first_id + self._length)
        return map(Event, ids, self._rows, repeat(self._world))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<{self._length:,} events>"

    def _event(self, index: int) -> Event:
        return Event(self._first_id + index, self._rows[index], self._world)
