"""The cast over time. `scheduler` has the one loop; the other modules are its parts."""
