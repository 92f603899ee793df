"""What usually happens: a world run on many seeds."""

from agents.analysis.sweep.findings import Case, Frequency, MeanHours, Sweep
from agents.analysis.sweep.sweeping import sweep

__all__ = ["Case", "Frequency", "MeanHours", "Sweep", "sweep"]
