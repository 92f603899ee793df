"""Typed trees to Python functions.

The source is made of fixed fragments, slot numbers and numerals. Every name and text that a writer
typed reaches it as a constant in its namespace, so a world file can never become code.
"""
