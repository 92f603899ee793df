"""Of any moment: why it happened, why something else did not, and what would have changed it."""
