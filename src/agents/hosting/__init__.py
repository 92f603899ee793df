"""The front doors for a program: `Simulation` for Python, and `serve` for any other."""
