"""Prose and exports."""
