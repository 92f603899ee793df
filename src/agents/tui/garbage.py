"""Tunes the garbage collector, so that its pauses do not delay a key."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

_LONG_STORY = 20_000  # events


def tune_for_keys() -> None:
    """For the rest of the process, once the imports are done."""
    gc.freeze()
    gc.set_threshold(1000, 1, 1000)
    gc.enable()
    sys.setswitchinterval(0.0005)  # a thread busy with SymPy hands the interpreter back sooner


@contextmanager
def gc_disabled() -> Iterator[None]:
    """Scratch objects that outlive no collection are swept up young, which is far cheaper."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class GarbageFreezer:
    """Collecting a long story takes half a second and frees nothing, so it is frozen."""

    def __init__(self) -> None:
        self._events: WeakKeyDictionary[object, int] = WeakKeyDictionary()

    def consider(self, story: object, events: int) -> None:
        """Call it when the user has just had to wait anyway."""
        if events > max(_LONG_STORY, 1.5 * self._events.get(story, 0)):
            self._events[story] = events
            gc.unfreeze()  # what was frozen before may have been replaced
            gc.collect()
            gc.freeze()
