"""A run and its events: keeping them, and going back to any moment by replay."""
