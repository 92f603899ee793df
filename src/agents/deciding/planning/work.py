"""What planning costs, in units of about a microsecond.

Work is counted and never timed, so that a planner gives up at the same point on every machine.
"""

from __future__ import annotations

from functools import partial

from agents.engine.lookahead import can_bisect
from agents.engine.program import Lazy
from agents.language import effects, tree
from agents.language.variants import VariantList
from agents.model.world import World
from agents.state.data import StateData

#: For each stage: finding the steps, the exact search, and the guided one.
MAX_WORK = 2_000_000
#: Once a decision has spent this much, it plans for no further objective.
MAX_DECISION = 4_000_000

FILLING = 10  # to look at one way of filling an action's roles
GROUNDING = 100  # to make a step of it
ASKING = 40  # to ask the engine, besides the cells and the expressions
TAKING = 8  # to go to a node by what it has said
CELLS_COPIED = 32  # in one unit
_NODES_RUN = 8  # likewise
_HOST_CALL = 200  # in nodes


def running(world: World, *nodes: tree.Node) -> int:
    """The most that it takes to run some expressions and effects."""
    return sum(map(world.derived(_sizes).__getitem__, nodes)) // _NODES_RUN


def picturing(state: StateData) -> int:
    """To see the world as a planner believes it, and to copy it for the mind's eye."""
    world = state.world
    cast = len(world.characters) * (10 + len(world.personal))
    return cast + 2 * (ASKING + len(world.matters) + len(world.places) + len(world.things))


def watching(world: World, condition: tree.Expr, minutes: int) -> int:
    """To find at which of some minutes a condition turns."""
    looks = minutes.bit_length() if world.derived(_bisectable)[condition] else minutes
    return looks * (2 + running(world, condition))


def _sizes(world: World) -> dict[tree.Node, int]:
    def size(node: tree.Node) -> int:
        if isinstance(node, VariantList):  # or more lines could make a planner give up sooner
            return 0
        inner = sum(sizes[child] for child in node.children())
        if isinstance(node, tree.Group | tree.Aggregate | effects.ForEach):
            return (1 + inner) * world.vocabulary.size(node.collection)
        if isinstance(node, tree.Nearest):
            return inner + len(node.places)
        return inner + (_HOST_CALL if isinstance(node, tree.StateCall) else 1)

    sizes = Lazy(size)
    return sizes


def _bisectable(world: World) -> dict[tree.Expr, bool]:
    return Lazy(partial(can_bisect, world))
