"""What usually happens: a world run on many seeds."""

from agents.analysis.sweep.findings import Frequency, MeanHours, Sweep, SweepCase
from agents.analysis.sweep.sweeping import sweep

__all__ = ["Frequency", "MeanHours", "Sweep", "SweepCase", "sweep"]
