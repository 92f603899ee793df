"""Expressions, effects and text: from what a writer typed to a typed tree."""
