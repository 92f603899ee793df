"""A world as data: what its file says, checked, and never changed by a run."""
