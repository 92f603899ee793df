"""Why not that, and what would it take? Every change offered has been tried, by deciding again."""

from agents.analysis.counterfactual.answer import Adjustment, Clause, Counterfactual, Remedy
from agents.analysis.counterfactual.ask import what_would_it_take
from agents.analysis.record import Record, records

__all__ = [
    "Adjustment",
    "Clause",
    "Counterfactual",
    "Record",
    "Remedy",
    "records",
    "what_would_it_take",
]
