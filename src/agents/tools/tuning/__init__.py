"""The smallest edit to a world's numerals that makes a wish come true."""

from agents.tools.tuning.findings import NumeralChange, SideEffect, Tuning, WishResult
from agents.tools.tuning.tuning import tune

__all__ = ["NumeralChange", "SideEffect", "Tuning", "WishResult", "tune"]
