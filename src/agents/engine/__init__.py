"""Ω, D and A at one moment, and the two ways of running a world's language on them."""
