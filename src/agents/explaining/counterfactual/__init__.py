"""Why not that, and what would it take? Every change offered has been tried, by deciding again."""

from agents.explaining.counterfactual.answer import Adjustment, Clause, Counterfactual, Remedy
from agents.explaining.counterfactual.ask import what_would_it_take

__all__ = [
    "Adjustment",
    "Clause",
    "Counterfactual",
    "Remedy",
    "what_would_it_take",
]
