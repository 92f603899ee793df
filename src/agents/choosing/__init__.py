"""Steps 1 and 2: the options, their scores, and the one chooser that answers every question."""
