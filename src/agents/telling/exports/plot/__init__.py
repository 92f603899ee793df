"""A run's scenes in words: as cards, as a synopsis, as arcs, and as who feels what for whom."""
