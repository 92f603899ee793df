"""Steps 1 and 2: options, scores and picking; the search for a plan; and the one chooser."""
