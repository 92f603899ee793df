"""Loading: that it grows in step with a world's size, and how soon it refuses a hostile file.

Run with `python -m benchmarks.loading`. Times are process time, the best of three.
"""

from __future__ import annotations

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from agents import WorldError, loads
from agents.loading.shipped import shipped_worlds

SMALL = "motives: {urge: 0}\ncharacters: {Ida: }\nactions:\n  wait:\n"


def _crowd(size: int, action: str, extra: str = "") -> str:
    cast = f"characters: {{ant: {{count: {size}{extra}}}}}"
    return f"motives: {{urge: 0}}\nrelations: {{trust: 0}}\n{cast}\nactions:\n  wait: {action}\n"


def _doubling(first: str, step: str, levels: int) -> str:
    lines = (f"k{n}: &k{n} {step.replace('@', f'*k{n - 1}')}\n" for n in range(1, levels))
    return f"k0: &k0 {first}\n{''.join(lines)}"


#: Small or cheap to write, and ruinous to read naively. The tests check each one's message.
HOSTILE: dict[str, Callable[[], str]] = {
    "a huge file": lambda: SMALL + "#" * 3_000_000,
    "a million values": lambda: f"title: [{'a,' * 990_000}]",
    "deep brackets": lambda: "title: " + "[" * 1_000_000,
    "deep indentation": lambda: "".join(f"{' ' * n}a:\n" for n in range(1500)),
    "aliases of aliases": lambda: _doubling("[a, a]", "[@, @, @, @]", 30),
    "a long text, repeated": lambda: _doubling("a" * 19_000, "[@, @]", 10),
    "aliases that deepen": lambda: _doubling("a", "[@]", 500),
    "a long value": lambda: f"title: {'a ' * 900_000}",
    "a long expression": lambda: f"{SMALL}    base: {'1 + ' * 4000}1",
    "a deep expression": lambda: f"{SMALL}    base: {'(' * 1900}1{')' * 1900}",
    "a huge crowd": lambda: _crowd(10**12, ""),
    "roles that multiply": lambda: _crowd(200, "{roles: {a: people, b: people, c: people}}"),
    "groups in groups": lambda: _crowd(
        200, "{means: any(a in people where any(b in people where any(c in people)))}"
    ),
    "loops in loops": lambda: _crowd(
        2000,
        "{goal: {effects: {for each: a in people, do: {for each: b in people, do: urge = 1}}}}",
    ),
    "a group for every option": lambda: _crowd(
        1000, "{roles: {a: people, b: people}, means: any(c in people where c.urge > 0)}"
    ),
    "a crowd's relations": lambda: _crowd(10_000, "", ", relations: {trust: {ant: 1}}"),
    "a crowd's actions": lambda: _crowd(10_000, "") + "".join(f"  a{n}:\n" for n in range(5000)),
    "a channel each": lambda: SMALL + "".join(f"  a{n}: {{channel: c{n}}}\n" for n in range(99)),
    "errors without end": lambda: _crowd(5000, f"{{means: [{'ant 0 is me, ' * 20_000}]}}"),
}


class _Longhand(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def enlarged(text: str, times: int) -> str:
    """The world with so many copies of each action, event and story, all written out."""
    world: dict[str, Any] = yaml.load(text, yaml.BaseLoader)
    for section in ("actions", "events", "stories"):
        if entries := world.get(section):
            copies = {f"{name} {n}": v for n in range(1, times) for name, v in entries.items()}
            world[section] = entries | copies
    text = yaml.dump(world, Dumper=_Longhand, sort_keys=False, allow_unicode=True, width=10**6)
    return text.replace(": ''\n", ":\n")


def _seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(3))


def _refuse(text: str) -> None:
    with suppress(WorldError):
        loads(text)
        raise AssertionError("it loaded")


def main() -> None:
    path = max(shipped_worlds().values(), key=lambda path: path.stat().st_size)
    print(f"{path.stem}, enlarged{'':8} kB  seconds  ms per kB")
    for times in 1, 2, 5, 10, 15:
        text = enlarged(path.read_text(encoding="utf-8"), times)
        seconds, size = _seconds(partial(loads, text)), len(text.encode()) / 1000
        print(f"  {times:2} times {size:22.0f} {seconds:8.2f} {seconds / size * 1000:10.2f}")
    print(f"\nrefusing{'':19} seconds  peak MB")
    for name, make in HOSTILE.items():
        refuse = partial(_refuse, make())
        seconds = _seconds(refuse)
        tracemalloc.start()
        refuse()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"  {name:26}{seconds:7.2f} {peak:8.1f}")


if __name__ == "__main__":
    main()
