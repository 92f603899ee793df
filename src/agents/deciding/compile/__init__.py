"""Steps 1 and 2 as generated Python: an optimiser, tested against the steps."""
