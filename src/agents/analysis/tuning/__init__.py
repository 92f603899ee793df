"""The smallest edit to a world's numerals that makes a wish come true."""

from agents.analysis.tuning.findings import NumeralChange, SideEffect, Tuning, WishResult
from agents.analysis.tuning.tuning import tune

__all__ = ["NumeralChange", "SideEffect", "Tuning", "WishResult", "tune"]
