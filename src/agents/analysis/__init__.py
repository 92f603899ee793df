"""Questions about a world or a run: why, why not, how often, and what is worth telling."""
