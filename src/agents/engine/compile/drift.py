"""Drift as Python source: a character's rates, and their values after some time at them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agents.clock import HOUR
from agents.engine.compile.code import Code, compiled
from agents.engine.compile.expressions import Expressions
from agents.language.symbols import Owner, Variable
from agents.language.tree import Expr
from agents.model.world import World


def compile_rates(world: World, drifts: dict[Variable, Expr]) -> Callable[..., Any]:
    """Rates per second. Where all are numerals, Python folds them into one constant."""
    return compiled(world, _write_rates, frozenset(drifts.items()))


def _write_rates(world: World, pairs: frozenset[tuple[Variable, Expr]]) -> Code:
    writer, drifts = Expressions(world), dict(pairs)
    rates = [
        f"{writer.finite(drifts[v], writer.emit(drifts[v]))} / {HOUR}, " if v in drifts else "0.0, "
        for v in world.personal
    ]
    writer.code.line(f"return ({''.join(rates)})")
    return writer.code


def compile_drifted(world: World) -> Callable[..., Any]:
    """New lists of a character's motives and stats at ``now``."""
    return compiled(world, _write_drifted)


def _write_drifted(world: World) -> Code:
    writer = Expressions(world, "me, now")
    code = writer.code
    code.line("elapsed = now - me.stamp + 0.0")
    code.line(f"[{', '.join(f'r{i}' for i in range(len(world.personal)))}] = me.rates")
    lists = []
    for owner, stored in (Owner.MOTIVE, "me.motives"), (Owner.STAT, "me.stats"):
        slots = {writer.rate_slot(variable): variable for variable in world.variables[owner]}
        code.line(f"[{', '.join(f'x{i}' for i in slots)}] = {stored}")
        values = (
            writer.clamped(variable, f"x{i} + r{i} * elapsed", writer.drifted_within(variable))
            if variable in world.rates
            else f"x{i}"
            for i, variable in slots.items()
        )
        lists.append(f"[{', '.join(values)}]")
    code.line(f"return {', '.join(lists)}")
    return code
