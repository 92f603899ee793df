"""The cast over time. `scheduler` is the whole of it for a core world; `director` adds the rest."""
