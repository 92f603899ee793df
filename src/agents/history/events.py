"""The log's rows as callers see them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, repeat
from operator import itemgetter
from typing import Any, overload

from agents.diagnostics import misuse
from agents.history.log import Log
from agents.history.sentences import plain_words
from agents.language.narrator import Narrator
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.state.called import STAMP

#: What a row's note has besides an event's details.
_FOR_OWN_USE = ("from", "seconds", "is_gone", "text")
#: Gives those who perceived the event of an id.
SeenBy = Callable[[int], tuple[str, ...]]


class Event:
    """One thing that happened. Its attributes are the fields of `to_json`, worked out when read."""

    __slots__ = ("_onlookers", "_row", "_world", "id")

    def __init__(self, id: int, row: Row, world: World, onlookers: SeenBy | None = None) -> None:
        self.id, self._row, self._world, self._onlookers = id, row, world, onlookers

    def __reduce__(self) -> tuple[object, ...]:
        """Without the whole simulation, which `seen_by` would bring along."""
        return Event, (self.id, self._row, self._world)

    @property
    def row(self) -> Row:
        """As the log has it: for storyday's own use, where speed matters."""
        return self._row

    @property
    def t(self) -> int:
        """Seconds since the story's start."""
        return self._row[0]

    @property
    def time(self) -> str:
        return self._world.calendar.by_day(self.t)

    @property
    def date(self) -> str | None:
        """As `1811-09-29`; None in a world with no dates."""
        return self._world.calendar.iso(self.t)

    @property
    def when(self) -> str:
        """For a reader: `29 September 1811 08:00`, or with no dates the same as `time`."""
        return self._world.calendar.show(self.t)

    @property
    def who(self) -> str | None:
        return self._row[1]

    @property
    def event(self) -> str:
        """Its kind, such as start or finish. docs/json.md lists them all."""
        return self._row[2]

    @property
    def action(self) -> str | None:
        return self._row[3]

    @property
    def roles(self) -> dict[str, str]:
        fillers = self._row[4]
        if self.action:
            return self._world.actions[self.action].cast(fillers)
        if fillers and self.event == "event":
            return self._world.events[self.details["name"]].cast(fillers)
        return {}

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
    def tags(self) -> tuple[str, ...]:
        """Its action's."""
        return self._world.actions[self.action].tags if self.action else ()

    @property
    def data(self) -> dict[str, Any]:
        """Its action's."""
        return self._world.actions[self.action].data if self.action else {}

    @property
    def seen_by(self) -> tuple[str, ...]:
        """Those who perceived it, in cast order."""
        if self._onlookers is None:
            raise misuse("only a simulation’s own events know who saw them")
        return self._onlookers(self.id)

    @property
    def details(self) -> dict[str, Any]:
        """Any of name, intervention, asker, forced_by, refused_by, reason, speaker, stopped_at,
        late_by.

        A `belief` has matter, value, true, from and lie; a `memory`, name and other; and a `trait`,
        name and gained.
        """
        hidden = (STAMP,) if self.event == "belief" else (STAMP, *_FOR_OWN_USE)
        return {key: value for key, value in (self._row[8] or {}).items() if key not in hidden}

    @property
    def speaker(self) -> str | None:
        """Of a `say` that is speech: whose words its ``text`` is."""
        return (self._row[8] or {}).get("speaker")

    @property
    def route(self) -> list[str] | None:
        """Of a `travel`: each place on the way, both ends included."""
        origin = (self._row[8] or {}).get("from")
        if self.event != "travel" or not origin:
            return None
        return [origin, *(place for _, place in self._world.routes.stops(origin, self.place or ""))]

    @property
    def ends_t(self) -> int | None:
        """When a `travel` or a `start` will end, unless it is cut short."""
        seconds = (self._row[8] or {}).get("seconds")
        return None if seconds is None else self.t + seconds

    @property
    def is_written(self) -> bool:
        """Whether its text is the writer's own."""
        return self._row[7] is not None

    @property
    def narrator(self) -> Narrator:
        """With the names that things had then."""
        note = self._row[8]
        return self._world.narrator.renamed(note.get(STAMP) if note else None)

    @property
    def plain_text(self) -> str | None:
        """What storyday itself would say of it."""
        return plain_words(self._row, self.narrator)

    @property
    def text(self) -> str | None:
        """The writer's words if there are any; else plain ones; None for a `finish`."""
        if (told := self._row[7]) is None:
            return self.plain_text
        text, variant, values = told
        return text.render(variant, values, self.narrator)

    @property
    def prose(self) -> str:
        """Its text as a line of a story, in which speech is quoted."""
        words = (self.text or "").strip(" \t\n")
        if words and self.speaker:
            return self.narrator.sentence("says", [self.speaker], words=words)
        return words

    def to_json(self) -> dict[str, Any]:
        """One line of `storyday run --format jsonl`."""
        fields = {
            "id": self.id,
            "t": self.t,
            **self._world.calendar.to_json(self.t),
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
        if self.tags:
            fields["tags"] = list(self.tags)
        if self.data:
            fields["data"] = self.data
        if route := self.route:
            fields |= {"from": route[0], "route": route}
        if self.ends_t is not None:
            fields["ends_t"] = self.ends_t
        return fields

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Event) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.id, *self._row[:4]))

    def __repr__(self) -> str:
        words = " ".join(filter(None, (self.when, self.who, self.event, self.action)))
        return f"<Event {self.id}: {words}>"


class Events(Sequence[Event]):
    """The events so far, in order. It does not grow as the run goes on."""

    def __init__(
        self, log: Log, world: World, since: int = 0, onlookers: SeenBy | None = None
    ) -> None:
        self._onlookers = onlookers
        self._rows, self._first_id, self._world = log.rows, log.first_id, world
        start = bisect_left(log.rows, since, key=itemgetter(0)) if since else 0
        self._indices = range(start, len(log.rows))

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._event(i) for i in self._indices[index]]
        return self._event(self._indices[index])

    def __iter__(self) -> Iterator[Event]:
        start, stop = self._indices.start, self._indices.stop
        ids = range(self._first_id + start, self._first_id + stop)
        rows = islice(self._rows, start, None)
        return map(Event, ids, rows, repeat(self._world), repeat(self._onlookers))

    def records(self) -> list[dict[str, Any]]:
        """A record for each, as `pandas.DataFrame` takes them."""
        return [event.to_json() for event in self]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_onlookers": None}

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"<{len(self):,} events>"

    def _event(self, index: int) -> Event:
        return Event(self._first_id + index, self._rows[index], self._world, self._onlookers)
