"""Sifting time against the length of the run: a week, and ten times that.

The inn's stories have several parts each and no `within`, so nothing is ever let go for its age.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial

from agents import loads
from agents.clock import DAY
from agents.history.run import Run
from agents.tools.scenes import Chronicle
from agents.tools.sift import find_stories

INN = """
motives:
  unrest: {start: 0.5, range: 0..1, drift: 0.1}
relations:
  regard: {start: 0, range: -1..1}
characters:
  Lodger: {count: 12}
actions:
  arrive:
    base: if since(arrive) > 20 h then 2 else 0
  depart:
    base: if since(depart) > 3 days then 2 else 0
  welcome:
    roles: {visitor: people}
    base: 0.4
    motives: {regard(visitor): -0.3}
    goal: {takes: "random(30, 90)", effects: "regard(visitor) += random(0, 0.5)"}
  rob:
    roles: {victim: people}
    motives: {unrest: 0.8, regard(victim): 0.3}
    goal: {takes: "random(30, 90)", effects: [unrest = 0, regard(victim) -= 1]}
stories:
  hospitality betrayed:
    beats:
      - {action: arrive, who: guest}
      - {action: welcome, who: host, roles: {visitor: guest}}
      - {action: rob, who: host, roles: {victim: guest}}
    unless: {action: depart, who: guest}
  passed on:
    beats:
      - {action: rob, who: first, roles: {victim: second}}
      - {action: rob, who: second, roles: {victim: third}}
"""


def seconds(work: Callable[[], object]) -> float:
    """The least process time of three."""
    times = []
    for _ in range(3):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def main() -> None:
    world = loads(INN)
    print(f"{'days':>5} {'events':>8} {'found':>7} {'stories':>9} {'scenes':>11}   µs an event")
    for days in 7, 70:
        run = Run(world)
        run.run_until(days * DAY)
        events = run.events
        found = len(find_stories(run).stories)
        stories = seconds(partial(find_stories, run))
        notable = seconds(partial(Chronicle, run, run.reached))
        each = " and ".join(f"{1e6 * part / len(events):.1f}" for part in (stories, notable))
        print(f"{days:5} {len(events):8,} {found:7,} {stories:7.3f} s {notable:9.2f} s   {each}")


if __name__ == "__main__":
    main()
