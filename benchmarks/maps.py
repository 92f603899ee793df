"""What a map costs: to load, and with the route between every two squares worked out.

Run with `python -m benchmarks.maps [SIDE]`. Times are process time; memory is the process's peak.
"""

import resource
import sys
import time

from agents import Simulation, loads


def field(side):
    """Open ground, where one unit weighs every square by how near the others are to it."""
    rows = "".join(f"    {'.' * side}\n" for _ in range(side))
    return f"""\
characters: {{Ann: , Bo: {{place: B2}}, Cy: {{place: A{side}}}}}
actions:
  move:
    who: Ann
    roles: {{tile: places where travel <= 10 s}}
    base: min(distance(tile, p) for p in people)
    goal: {{at: tile}}
map:
  step: 2 s
  key: {{.: floor}}
  rows: |
{rows}"""


def main(side=40):
    def report(stage):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{stage:28}{time.process_time() - start:6.2f} s{megabytes:6.0f} MB")

    start = time.process_time()
    world = loads(field(side))
    report(f"{side} × {side} loaded")
    Simulation(world).step()
    report("and the first decision made")
    for origin in world.places:
        world.routes[origin]
    report("and every route known")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
