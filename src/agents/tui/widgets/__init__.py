"""The parts of the desk that are always in sight, and the two widgets all others are made from."""
