"""The process in which the desk steers. It reads an order, and writes its progress and the result.

These are pickles, so the world that is steered is the one on the desk, whatever its file says now.
Any more input calls the search off. The end of the input means that the desk has gone.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
from typing import IO

from agents.diagnostics import StorydayError
from agents.steering import steer
from agents.steering.steering import OnProgress
from agents.tui.model.steering_order import Order, Outcome, Progress
from agents.tui.process import spare_cores


def carry_out(order: Order, progress: OnProgress) -> Outcome:
    run, _ = order.take.start(order.world)
    found = steer(
        order.world,
        order.story,
        seed=order.seed,
        first_seed=run.seed,
        setup=run.setup,
        interventions=run.interventions,
        answers=tuple(run.script.answers.items()),
        keep_until=order.keep_until,
        jobs=spare_cores(),
        progress=progress,
    )
    times = tuple(beat.t for beat in found.beats)
    reasons = tuple(found.failure.lines()) if found.failure else ()
    return Outcome(found.take(), times, found.stopped, reasons)


def _listen(orders: IO[bytes], called_off: threading.Event) -> None:
    while orders.read(1):
        called_off.set()
    os._exit(1)


def _send(message: Progress | Outcome | StorydayError) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    # Not sys.stdin: a forked worker closes that, and would wait for ever on the listener's lock.
    orders = os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
    order, called_off = pickle.load(orders), threading.Event()
    threading.Thread(target=_listen, args=(orders, called_off), daemon=True).start()

    told = None

    def report(beats: int, lived: float, effort: float) -> None:
        nonlocal told
        if called_off.is_set():
            raise KeyboardInterrupt
        if (progress := Progress(beats, round(lived / effort, 2))) != told:
            told = progress
            _send(progress)

    try:
        _send(carry_out(order, report))
    except StorydayError as error:
        _send(error)


if __name__ == "__main__":
    main()
