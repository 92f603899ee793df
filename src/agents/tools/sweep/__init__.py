"""What usually happens: a world run on many seeds."""

from agents.tools.sweep.findings import Frequency, MeanHours, Sweep, SweepCase
from agents.tools.sweep.sweeping import sweep

__all__ = ["Frequency", "MeanHours", "Sweep", "SweepCase", "sweep"]
