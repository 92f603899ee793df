"""Ω, D and A as plain data, which knows nothing of how a world is run."""
