"""A moment of a story and the plans for it, packed so that any process can go on from there."""

from __future__ import annotations

import io
import pickle
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from agents.engine.state import State
from agents.history.run import Run
from agents.history.saved_agenda import read_agenda, write_agenda
from agents.history.snapshots import Snapshot
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Script
from agents.state.saved_names import Names
from agents.state.saving import read_state, write_state
from agents.steering.aims import Aim, Clause
from agents.steering.course import Course, Levers
from agents.steering.prospects import Plan
from agents.tools.sift.matching import Matcher, Trail

_BLANKS: WeakKeyDictionary[Course, Run] = WeakKeyDictionary()
_LATEST: WeakKeyDictionary[Course, tuple[bytes, Waypoint]] = WeakKeyDictionary()


def packed(course: Course, run: Run, trail: Trail, plans: dict[int, Plan]) -> bytes:
    """Every process has the course's aims and clauses, so a plan need only number them."""

    class Packer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            return course.numbers[part] if isinstance(part, Aim | Clause) else None

    Packer(planned := io.BytesIO()).dump(plans)
    moment = write_state(run.state), write_agenda(run.agenda), run.log.next_id
    return pickle.dumps((*moment, pickle.dumps(trail), planned.getvalue()))


class Waypoint:
    def __init__(self, course: Course, data: bytes) -> None:
        class Unpacker(pickle.Unpickler):
            def persistent_load(self, number: int) -> Aim | Clause:
                return course.parts[number]

        state_data, agenda_data, next_id, self._trail, planned = pickle.loads(data)
        self._story, self._blank = course.story, _blank(course)
        names = Names(self._blank.world)
        state = read_state(state_data, State, names)
        self._snapshot = Snapshot(state, read_agenda(agenda_data, state, names), next_id)
        self.t = self._snapshot.agenda.reached
        self.plans: dict[int, Plan] = Unpacker(io.BytesIO(planned)).load()

    def matcher(self) -> Matcher:
        """One of its own, that has got as far as the story has."""
        return Matcher(self._story, pickle.loads(self._trail))

    def run(self, script: Script, seeds: Iterable[tuple[int, int]]) -> Run:
        run = self._blank.twin()
        run.script = script
        run.start_from(self._snapshot, [Intervention(t, seed=new) for t, new in seeds])
        return run


def unpacked(course: Course, data: bytes) -> Waypoint:
    """Many ways are lived from one, and to read it takes a good part of a day's living."""
    latest = _LATEST.get(course)
    if latest is None or latest[0] != data:
        latest = _LATEST[course] = data, Waypoint(course, data)
    return latest[1]


def _blank(course: Course) -> Run:
    """A run to make twins of, since its set-up may have to rewrite the world."""
    if course not in _BLANKS:
        _BLANKS[course] = course.run(Levers())
    return _BLANKS[course]
